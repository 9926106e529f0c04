import type { JSX } from "preact";
import type { CardId } from "harmonies-client";
import { birds } from "./animals/birds";
import { insects } from "./animals/insects";
import { mammals } from "./animals/mammals";
import { swimmers } from "./animals/swimmers";

const PORTRAITS: Record<CardId, JSX.Element[]> = { ...mammals, ...birds, ...swimmers, ...insects };

/** Every portrait, drawn once for the page. Cards and boards point at these. */
export function PortraitLibrary() {
  return (
    <svg class="library" aria-hidden="true">
      <defs>
        <clipPath id="medallion">
          <circle r="25" />
        </clipPath>
        {Object.entries(PORTRAITS).map(([id, strokes]) => (
          <g id={`portrait-${id}`} stroke-linecap="round" stroke-linejoin="round">
            {strokes}
          </g>
        ))}
      </defs>
    </svg>
  );
}

/** An animal in a round frame of radius 26, for use inside a picture. */
export function Medallion({ card }: { card: CardId }) {
  return (
    <>
      <circle class="medallion" r="26" />
      <g clip-path="url(#medallion)">
        <use href={`#portrait-${card}`} />
      </g>
    </>
  );
}

export function Portrait({ card }: { card: CardId }) {
  return (
    <svg class="portrait" viewBox="-28 -28 56 56" aria-hidden="true">
      <Medallion card={card} />
    </svg>
  );
}
