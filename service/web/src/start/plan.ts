/** The new-game form's content, and the request that it turns into. */
import type { BotLevel, GameOptions, NewGame, NewSeat } from "harmonies-client";
import { savedPlayer } from "../server/player";
import { load, save } from "../server/saved";

export type Sitter = "player" | "open" | BotLevel;

export interface Plan extends Omit<
  GameOptions,
  "fixed_deal" | "max_timeouts" | "origin" | "practice"
> {
  sitters: Sitter[];
  /** By seat, for those that are played on this screen. */
  names: string[];
}

const FIRST_PLAN: Plan = {
  sitters: ["player", "easy"],
  names: [],
  side: "A",
  spirits: false,
  mountain_scoring: "standard",
  visibility: "unlisted",
  turn_seconds: null,
  on_timeout: "bot_turn",
  hints: true,
  rated: false,
};

export const RATED_CLOCK = 120;

export const MODES = {
  bots: ["player", "easy"],
  solo: ["player"],
  screen: ["player", "player"],
  invite: ["player", "open"],
} satisfies Record<string, Sitter[]>;

export type Mode = keyof typeof MODES;

export function modeOf(sitters: Sitter[]): Mode {
  if (sitters.includes("open")) return "invite";
  if (sitters.length === 1) return "solo";
  return sitters.filter((sitter) => sitter === "player").length > 1 ? "screen" : "bots";
}

/** A rated game has one seat on this screen, and someone to play against. */
export function canBeRated({ sitters }: Plan): boolean {
  return sitters.length > 1 && sitters.filter((sitter) => sitter === "player").length === 1;
}

/** The plan with the options that a rated game must have, if it is to be one. */
export function settled(plan: Plan): Plan {
  if (!plan.rated || !canBeRated(plan)) return { ...plan, rated: false };
  const turn_seconds = plan.turn_seconds ?? RATED_CLOCK;
  return { ...plan, turn_seconds, hints: false, mountain_scoring: "standard" };
}

export function requestFor({ sitters, names, ...options }: Plan): NewGame {
  const seats = sitters.map((sitter, n): NewSeat => {
    if (sitter === "player") return { kind: "player", name: names[n]?.trim() || null };
    return sitter === "open" ? { kind: "open" } : { kind: "bot", level: sitter };
  });
  return { seats, ...options };
}

/** Who can watch is not remembered: a game that is public by oversight loses its open seats. */
export function savedPlan(): Plan {
  const plan = { ...FIRST_PLAN, ...load<Plan>("plan"), visibility: FIRST_PLAN.visibility };
  const names = plan.sitters.map((_, seat) => plan.names[seat] ?? "");
  const own = plan.sitters.indexOf("player");
  return { ...plan, names: own < 0 ? names : names.with(own, ownName()) };
}

export function savePlan(plan: Plan): void {
  save("plan", plan);
}

/** The player's name or, before there is a player, what was typed into the form. */
export function ownName(): string {
  return savedPlayer()?.name ?? load<Plan>("plan")?.names[0]?.trim() ?? "";
}
