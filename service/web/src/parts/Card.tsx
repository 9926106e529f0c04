import type { CardId, Spirit } from "harmonies-client";
import { useMemo } from "preact/hooks";
import { Height, StackArt, StackIcon, THICKNESS } from "../art/Stack";
import { HEXAGON, STAND, moveTo, viewBox } from "../art/hexes";
import { type AnyCard, cardOf, cubesOf, isSpirit, stackOf, useCatalog } from "../server/catalog";
import { cardText } from "../words";
import { classes } from "./classes";

interface Props {
  id: CardId;
  /** Cubes on the board, for a card that someone holds. */
  placed?: number;
  /** Makes it a button. `verb` is what pressing it does, or is missing while it does nothing. */
  onPress?: (() => void) | undefined;
  verb?: string | undefined;
  look?: string | false | undefined;
}

export function Card({ id, placed, onPress, verb, look }: Props) {
  const catalog = useCatalog();
  const card = cardOf(catalog, id);
  const home = stackOf(catalog, card.habitat[0]?.terrain ?? "").at(-1);
  const progress = placed === undefined ? "" : ` ${placed} of ${cubesOf(card)} settled.`;
  const text = cardText(card) + progress;
  const shared = {
    class: classes("card", home, isSpirit(card) && "spirit", verb && "available", look),
    "data-card": id,

    title: text,
  };
  // The table is drawn again at every move, and most of its elements are on cards.
  const face = useMemo(() => <Face card={card} placed={placed ?? 0} />, [card, placed]);
  if (!onPress)
    return (
      <div role="img" aria-label={text} {...shared}>
        {face}
      </div>
    );
  // Never `disabled`, which would drop the keyboard's focus in the middle of a turn.
  return (
    <button {...shared} aria-disabled={!verb} onClick={verb ? onPress : undefined}>
      <span class="unseen">{verb ? `${verb}: ${text}` : text}</span>
      {face}
    </button>
  );
}

function Face({ card, placed }: { card: AnyCard; placed: number }) {
  return (
    <>
      <svg class="card-art" viewBox="-50 -25 100 50" aria-hidden="true">
        <circle class="card-sun" cx="33" cy="-12" r="6" />
        <path class="card-hill" d="M-51 9Q-30-3-5 10T51 5V26H-51z" />
        <use href={`#portrait-${card.id}`} transform="translate(0 2) scale(1.05)" />
      </svg>
      <span class="card-name" aria-hidden="true">
        {card.name}
      </span>
      <Habitat card={card} />
      {isSpirit(card) ? (
        <SpiritPoints spirit={card} />
      ) : (
        <span class="pips" aria-hidden="true">
          {card.points.map((points, n) => (
            <span class={n < placed ? "earned" : undefined}>{points}</span>
          ))}
        </span>
      )}
    </>
  );
}

function Habitat({ card }: { card: AnyCard }) {
  const catalog = useCatalog();
  const cells = card.habitat.map((cell) => ({ ...cell, stack: stackOf(catalog, cell.terrain) }));
  const backToFront = cells.toSorted((a, b) => 2 * a.r + a.q - (2 * b.r + b.q));
  return (
    <svg class="habitat" viewBox={viewBox(cells, cells.length > 2 ? 4 : 17)} aria-hidden="true">
      {cells.map((cell) => (
        <polygon
          class={cell === cells[0] ? "home" : undefined}
          points={HEXAGON}
          transform={moveTo(cell)}
        />
      ))}
      {backToFront.map((cell) => (
        <g transform={`${moveTo(cell)} ${STAND} scale(1.15)`}>
          <StackArt stack={cell.stack} />
          {cell === cells[0] && <Cube y={-THICKNESS * cell.stack.length - 9} />}
        </g>
      ))}
      {cells.map(
        (cell) =>
          /\d/.test(cell.terrain) && (
            <Height height={cell.stack.length} transform={`${moveTo(cell)} translate(-17 14)`} />
          ),
      )}
    </svg>
  );
}

function Cube({ y }: { y: number }) {
  return (
    <path
      class="habitat-cube"
      transform={`translate(12 ${y})`}
      d="M0-9l8 4v10L0 9l-8-4V-5zM-8-5L0-1l8-4M0-1V9"
    />
  );
}

function SpiritPoints({ spirit: { scoring } }: { spirit: Spirit }) {
  const catalog = useCatalog();
  if (scoring.per === "cell") {
    return (
      <span class="spirit-points" aria-hidden="true">
        {Object.entries(scoring.points).map(([terrain, points]) => (
          <span>
            <StackIcon stack={stackOf(catalog, terrain)} />
            {points}
          </span>
        ))}
      </span>
    );
  }
  return (
    <span class="spirit-points" aria-hidden="true">
      <span>
        <StackIcon stack={stackOf(catalog, scoring.of)} />
        <span class="roomy">group</span> {scoring.points_by_size.join("/")}
      </span>
    </span>
  );
}
