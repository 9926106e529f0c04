/** The new-game form's content, and the request that it turns into. */
import type { BotLevel, GameOptions, Limits, NewGame, NewSeat } from "harmonies-client";
import { savedPlayer } from "../server/player";
import { load, save } from "../server/saved";

/** A number is a bot of that rating. "equal" is one of the player's own, or `easy` until they have one. */
export type Sitter = "player" | "open" | "equal" | BotLevel | number;

export interface Plan extends Omit<
  GameOptions,
  "fixed_deal" | "max_timeouts" | "origin" | "practice"
> {
  sitters: Sitter[];
  /** By seat, for those that are played on this screen. None of them renames the player. */
  names: string[];
}

const FIRST_PLAN: Plan = {
  sitters: ["player", "equal"],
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
  bots: ["player", "equal"],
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

/** The player's rating, as near as a bot can play it. */
export function equalRating({ min_bot_rating, max_bot_rating }: Limits): number | undefined {
  const rating = savedPlayer()?.rating;
  return rating && Math.min(Math.max(Math.round(rating), min_bot_rating), max_bot_rating);
}

export function resolved(sitter: Sitter, limits: Limits): Exclude<Sitter, "equal"> {
  return sitter === "equal" ? (equalRating(limits) ?? "easy") : sitter;
}

export function requestFor({ sitters, names, ...options }: Plan, limits: Limits): NewGame {
  const seats = sitters.map((each, n): NewSeat => {
    const sitter = resolved(each, limits);
    if (sitter === "player")
      return { kind: "player", name: (!options.rated && names[n]?.trim()) || null };
    if (sitter === "open") return { kind: "open" };
    return typeof sitter === "number"
      ? { kind: "bot", rating: sitter }
      : { kind: "bot", level: sitter };
  });
  return { seats, ...options };
}

/**
 * Who can watch is not remembered: a game that is public by oversight loses its open seats. Nor is
 * a name that the player gave their own seat for one game.
 */
export function savedPlan(): Plan {
  const plan = { ...FIRST_PLAN, ...load<Plan>("plan"), visibility: FIRST_PLAN.visibility };
  const own = savedPlayer() && plan.sitters.indexOf("player");
  return {
    ...plan,
    names: plan.sitters.map((_, seat) => (seat !== own && plan.names[seat]) || ""),
  };
}

export function savePlan(plan: Plan): void {
  save("plan", plan);
}

/** What a visitor who is no player yet has typed into the form as their name. */
export function typedName({ sitters, names } = savedPlan()): string {
  return names[sitters.indexOf("player")]?.trim() ?? "";
}
