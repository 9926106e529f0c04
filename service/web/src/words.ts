/** How things are called, on screen and to a screen reader. */
import type {
  BotLevel,
  Catalog,
  Color,
  GameOptions,
  HabitatCell,
  Move,
  Profile,
  Spirit,
} from "harmonies-client";
import { type AnyCard, cardOf, isSpirit, ownRating, terrainOf } from "./server/catalog";
import { isKey, list, number, t } from "./texts";

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function signed(points: number): string {
  return points < 0 ? `−${-points}` : `+${points}`;
}

/** The isolates keep a right-to-left name from turning the sentence around it. */
export function isolated(name: string): string {
  return /[^ -~\p{Script=Cyrillic}]/u.test(name) ? `\u2068${name}\u2069` : name;
}

interface Seated {
  name: string | null;
  kind?: string;
  level?: BotLevel | null;
  bot_rating?: number | null;
  player_id?: string | null;
}

export function seatName(seats: readonly Seated[], seat: number): string {
  const names = seats.map((holder, n) => {
    const [{ name, kind, level, player_id }, rating] = [holder, ownRating(holder)];
    if (name) return isolated(name);
    if (kind === "open") return t(player_id ? "seat.challenged" : "seat.open");
    if (rating) return t("seat.bot", { rating });
    return level ? t(`level.${level}`) : t("seat.player", { n: n + 1 });
  });
  const name = names[seat] ?? "";
  const twins = seats[seat]?.kind !== "open" && names.indexOf(name) !== names.lastIndexOf(name);
  return twins ? `${name} ${seat + 1}` : name;
}

export function playerName({ id, name }: Pick<Profile, "id" | "name">): string {
  const level = id.replace("bot-", "level.");
  return isKey(level) ? t(level) : isolated(name);
}

export function terrainName(terrain: string): string {
  const [, kind, height] = /(\D+)(\d?)/.exec(terrain) ?? [];
  const key = `terrain.${kind}`;
  const name = isKey(key) ? t(key) : terrain;
  return height ? t("ofHeight", { terrain: name, n: height }) : name;
}

export function tokensText(tokens: readonly Color[]): string {
  return tokens.map((color) => t(`token.${color}`)).join(", ");
}

export function tokenLabel(color: Color): string {
  return `${t(`token.${color}`)} (${t(`color.${color}`)})`;
}

export function stackText(catalog: Catalog, stack: readonly Color[]): string {
  const terrain = terrainOf(catalog, stack);
  if (!terrain) return tokensText(stack) || t("empty");
  return terrain === "building"
    ? t("buildingOn", { base: tokensText(stack.slice(0, 1)) })
    : terrainName(terrain);
}

export function spiritText({ scoring }: Spirit): string {
  if (scoring.per === "cell") {
    const parts = Object.entries(scoring.points).map(([on, n]) =>
      t("card.perCell", { n, terrain: terrainName(on) }),
    );
    return t("card.scores", { points: list(parts) });
  }
  const [sizes, terrain] = [scoring.points_by_size, terrainName(scoring.of)];
  if (sizes.length === 1) return t("card.anyGroup", { n: sizes[0] ?? 0, terrain });
  const parts = sizes.map((points, n) =>
    t(n === sizes.length - 1 ? "card.largerSize" : "card.size", { points, n: n + 1 }),
  );
  return t("card.groups", { terrain, sizes: list(parts) });
}

export function cardText(card: AnyCard): string {
  const steps = ({ q, r }: HabitatCell) => Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
  const [home = "", near = "", far = ""] = [0, 1, 2].map((distance) =>
    list(
      card.habitat
        .filter((cell) => steps(cell) === distance)
        .map(({ terrain }) => terrainName(terrain)),
    ),
  );
  const worth = isSpirit(card)
    ? spiritText(card)
    : t("card.scores", { points: card.points.join(", ") });
  return t(far ? "card.longText" : "card.text", { name: card.name, home, near, far, worth });
}

export function moveText(catalog: Catalog, move: Move): string {
  const id = move.type === "end_turn" ? move.discard : "card" in move && move.card;
  const card = id ? cardOf(catalog, id).name : "";
  switch (move.type) {
    case "choose_spirit":
      return t("move.choose", { card });
    case "take_tokens":
      return t("move.takeTokens", { n: move.space + 1 });
    case "take_card":
      return t("move.takeCard", { card });
    case "place_token":
      return t("move.place", { token: t(`token.${move.color}`), cell: move.cell });
    case "place_cube":
      return t("move.settle", { card, cell: move.cell });
    case "end_turn":
      return t(card ? "move.swap" : "move.end", { card });
  }
}

export function duration(seconds: number): string {
  const [unit, length] =
    seconds >= 86400
      ? ["day", 86400]
      : seconds >= 3600
        ? ["hour", 3600]
        : seconds % 60
          ? ["second", 1]
          : ["minute", 60];
  return number(Math.round(seconds / length), { style: "unit", unit, unitDisplay: "long" });
}

/** How many missed turns lose the game, if any do. */
export function fatalTimeouts({ turn_seconds, on_timeout, max_timeouts }: GameOptions) {
  return turn_seconds && (on_timeout === "resign" ? 1 : max_timeouts);
}

export function optionsText(options: GameOptions): string {
  const fatal = fatalTimeouts(options);
  return [
    t("option.side", { side: options.side }),
    options.rated && t("option.rated"),
    options.spirits && t("option.spirits"),
    options.mountain_scoring === "linear" && t("option.linear"),
    options.turn_seconds && t("option.clock", { time: duration(options.turn_seconds) }),
    fatal && t("option.forfeits", { n: fatal }),
    options.hints && t("option.hints"),
    options.fixed_deal && t("option.fixed"),
  ]
    .filter(Boolean)
    .join(" · ");
}
