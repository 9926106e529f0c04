/** The boards, stacks and cards, as the server describes them. */
import type {
  Animal,
  CardId,
  Catalog,
  CatalogSide,
  Color,
  HeldCard,
  Language,
  SeatSummary,
  Side,
  Spirit,
} from "harmonies-client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { server } from "./client";

export type AnyCard = Animal | Spirit;

export const CatalogContext = createContext<Catalog | null>(null);

let levelRatings: Catalog["bot_ratings"] = {};

export async function fetchCatalog(lang: Language, signal: AbortSignal): Promise<Catalog> {
  const catalog = await server().getCatalog({ lang, signal });
  levelRatings = catalog.bot_ratings;
  return catalog;
}

/** The rating of a bot that is none of the levels, but lies between them. */
export function ownRating({
  level,
  bot_rating,
}: Partial<Pick<SeatSummary, "level" | "bot_rating">>) {
  return level && bot_rating !== levelRatings[level] ? bot_rating : null;
}

export function useCatalog(): Catalog {
  return found(useContext(CatalogContext), "catalog");
}

export function cardOf({ cards }: Catalog, id: CardId): AnyCard {
  return found(
    [...cards.animals, ...cards.spirits].find((card) => card.id === id),
    id,
  );
}

export function sideOf({ sides }: Catalog, name: Side): CatalogSide {
  return found(
    sides.find((side) => side.name === name),
    name,
  );
}

export function stackOf({ stacks }: Catalog, terrain: string): Color[] {
  return found(
    stacks.find((stack) => stack.terrain === terrain),
    terrain,
  ).tokens;
}

export function terrainOf({ stacks }: Catalog, tokens: readonly Color[]) {
  return stacks.find((stack) => stack.tokens.join() === tokens.join())?.terrain ?? null;
}

export function isSpirit(card: AnyCard): card is Spirit {
  return "scoring" in card;
}

export function cubesOf(card: AnyCard): number {
  return isSpirit(card) ? 1 : card.points.length;
}

export function unfinished(catalog: Catalog, cards: HeldCard[]): HeldCard[] {
  return cards.filter(({ id, placed }) => placed < cubesOf(cardOf(catalog, id)));
}

function found<T>(value: T | null | undefined, name: string): T {
  if (!value) throw new Error(`Missing: ${name}`);
  return value;
}
