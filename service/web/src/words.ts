/** How things are called, on screen and to a screen reader. */
import type {
  Catalog,
  Color,
  GameOptions,
  Move,
  ScoreCategory,
  SeatSummary,
  Spirit,
} from "harmonies-client";
import { type AnyCard, cardOf, isSpirit, terrainOf } from "./server/catalog";

export const TOKEN_NAMES: Record<Color, string> = {
  blue: "water",
  gray: "stone",
  brown: "wood",
  green: "leaves",
  yellow: "field",
  red: "brick",
};

export const CATEGORY_NAMES: Record<ScoreCategory, string> = {
  trees: "Trees",
  mountains: "Mountains",
  fields: "Fields",
  buildings: "Buildings",
  water: "Water",
  animals: "Animals",
  spirit: "Spirit",
};

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${Math.abs(amount) === 1 ? "" : "s"}`;
}

export function signed(points: number): string {
  return points < 0 ? `−${-points}` : `+${points}`;
}

const LIST = new Intl.ListFormat("en-GB");

export function list(items: readonly string[]): string {
  return LIST.format(items);
}

export function seatName(seats: readonly SeatSummary[], seat: number): string {
  const { name, kind, level } = seats[seat] ?? {};
  // The isolates keep a right-to-left name from turning the sentence around it.
  if (name) return /[^ -~]/.test(name) ? `\u2068${name}\u2069` : name;
  if (kind === "open") return "Open seat";
  if (!level) return `Player ${seat + 1}`;
  const twins = seats.filter((other) => other.level === level).length > 1;
  return `${capital(level)} bot${twins ? ` ${seat + 1}` : ""}`;
}

export function terrainName(terrain: string): string {
  return terrain.replace(/(\d)$/, " of height $1");
}

export function tokensText(tokens: readonly Color[]): string {
  return tokens.map((color) => TOKEN_NAMES[color]).join(", ");
}

export function stackText(catalog: Catalog, stack: readonly Color[]): string {
  const terrain = terrainOf(catalog, stack);
  if (!terrain) return tokensText(stack) || "empty";
  return terrain === "building"
    ? `building on ${tokensText(stack.slice(0, 1))}`
    : terrainName(terrain);
}

export function spiritText({ scoring }: Spirit): string {
  if (scoring.per === "cell") {
    const parts = Object.entries(scoring.points).map(
      ([on, points]) => `${points} for each ${terrainName(on)}`,
    );
    return `Scores ${list(parts)}.`;
  }
  const sizes = scoring.points_by_size;
  if (sizes.length === 1) return `Scores ${sizes[0]} for each ${scoring.of} group, of any size.`;
  const parts = sizes.map(
    (points, n) => `${points} for size ${n + 1}${n === sizes.length - 1 ? " or more" : ""}`,
  );
  return `Each ${scoring.of} group scores ${list(parts)}.`;
}

export function cardText(card: AnyCard): string {
  const [home, ...around] = card.habitat.map(({ terrain }) => terrainName(terrain));
  const worth = isSpirit(card) ? spiritText(card) : `Scores ${card.points.join(", ")}.`;
  return `${card.name}. Lives on ${home}, with ${list(around)}. ${worth}`;
}

export function moveText(catalog: Catalog, move: Move): string {
  switch (move.type) {
    case "choose_spirit":
      return `choose the ${cardOf(catalog, move.card).name}`;
    case "take_tokens":
      return `take the tokens of space ${move.space + 1}`;
    case "take_card":
      return `take the ${cardOf(catalog, move.card).name}`;
    case "place_token":
      return `place ${TOKEN_NAMES[move.color]} on ${move.cell}`;
    case "place_cube":
      return `settle the ${cardOf(catalog, move.card).name} on ${move.cell}`;
    case "end_turn":
      return move.discard
        ? `swap the ${cardOf(catalog, move.discard).name} and end the turn`
        : "end the turn";
  }
}

export function duration(seconds: number): string {
  if (seconds >= 86400) return count(Math.round(seconds / 86400), "day");
  if (seconds >= 3600) return count(Math.round(seconds / 3600), "hour");
  return seconds % 60 ? count(seconds, "second") : count(seconds / 60, "minute");
}

export function optionsText(options: GameOptions): string {
  return [
    `Side ${options.side}`,
    options.spirits && "spirits",
    options.mountain_scoring === "linear" && "linear mountains",
    options.turn_seconds && `${duration(options.turn_seconds)} a turn`,
    options.hints && "hints",
    options.fixed_deal && "fixed deal",
  ]
    .filter(Boolean)
    .join(" · ");
}
