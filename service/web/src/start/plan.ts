/** The new-game form's content, and the request that it turns into. */
import type { BotLevel, GameOptions, NewGame, NewSeat } from "harmonies-client";
import { load, save } from "../server/saved";

export type Sitter = "player" | "open" | BotLevel;

export interface Plan extends Omit<GameOptions, "fixed_deal" | "max_timeouts" | "rated"> {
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
};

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

export function requestFor({ sitters, names, ...options }: Plan): NewGame {
  const seats = sitters.map((sitter, n): NewSeat => {
    if (sitter === "player") return { kind: "player", name: names[n]?.trim() || null };
    return sitter === "open" ? { kind: "open" } : { kind: "bot", level: sitter };
  });
  return { seats, ...options };
}

export function savedPlan(): Plan {
  return { ...FIRST_PLAN, ...load<Plan>("plan") };
}

export function savePlan(plan: Plan): void {
  save("plan", plan);
}

/** The name in the form's first seat also serves for joining the games of others. */
export function ownName(): string {
  return savedPlan().names[0]?.trim() ?? "";
}

export function saveOwnName(name: string): void {
  const plan = savedPlan();
  savePlan({ ...plan, names: [name, ...plan.names.slice(1)] });
}
