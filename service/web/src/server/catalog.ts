/** The boards, stacks and cards, as the server describes them. */
import type { Animal, CardId, Catalog, CatalogSide, Color, Side, Spirit } from "harmonies-client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

export type AnyCard = Animal | Spirit;

export const CatalogContext = createContext<Catalog | null>(null);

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

function found<T>(value: T | null | undefined, name: string): T {
  if (!value) throw new Error(`Missing: ${name}`);
  return value;
}
