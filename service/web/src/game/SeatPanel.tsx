import type { Catalog, HeldCard, Move, Seat, Side } from "harmonies-client";
import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon";
import { Portrait } from "../art/Portrait";
import { Board, type Marks } from "../parts/Board";
import { Card } from "../parts/Card";
import { classes } from "../parts/classes";
import { cardOf, cubesOf, isSpirit, useCatalog } from "../server/catalog";
import { cardText, list, spiritText, tokensText } from "../words";

interface Props {
  name: string;
  seat: Seat;
  side: Side;
  active?: boolean;
  marks?: Marks;
  /** Shown under the name. */
  note?: ComponentChildren;
  /** Shows unfinished cards as small as the finished ones. */
  brief?: boolean;
}

/** A seat to look at: its name and score, its board and its cards. */
export function SeatPanel({ name, seat, side, active, marks, note, brief }: Props) {
  const catalog = useCatalog();
  const open = brief ? [] : unfinished(catalog, seat.cards);
  return (
    <article class={classes("panel seat", active && "active")}>
      <SeatHeading name={name} seat={seat} />
      {note !== undefined && <p class="seat-note">{note}</p>}
      <div class="seat-body">
        <Board
          label={`Board of ${name}`}
          side={side}
          stacks={seat.board}
          cubes={seat.cubes}
          marks={marks}
        />
        <div class="held">
          {open.map(({ id, placed }) => (
            <Card key={id} id={id} placed={placed} />
          ))}
        </div>
      </div>
      <CardChips cards={seat.cards.filter((card) => !open.includes(card))} />
    </article>
  );
}

export function SeatHeading({ name, seat }: Pick<Props, "name" | "seat">) {
  return (
    <div class="seat-heading">
      <Icon name={seat.kind === "bot" ? "bot" : "person"} />
      <h2 class="name">{name}</h2>
      {seat.resigned && <span class="tag">resigned</span>}
      <span class="total">
        {seat.score.total}
        <span class="unseen"> points</span>
      </span>
    </div>
  );
}

export function unfinished(catalog: Catalog, cards: HeldCard[]): HeldCard[] {
  return cards.filter(({ id, placed }) => placed < cubesOf(cardOf(catalog, id)));
}

export function CardChips({ cards }: { cards: HeldCard[] }) {
  const catalog = useCatalog();
  if (!cards.length) return null;
  return (
    <ul class="chips" aria-label="Cards">
      {cards.map(({ id, placed }) => {
        const card = cardOf(catalog, id);
        return (
          <li key={id} title={cardText(card)} class={isSpirit(card) ? "spirit" : undefined}>
            <Portrait card={id} />
            <span>
              {card.name}{" "}
              <b>
                {placed}/{cubesOf(card)}
              </b>
              {isSpirit(card) && placed > 0 && <small>{spiritText(card)}</small>}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** A turn in one line. Where the tokens went shows on the board. */
export function turnSummary(catalog: Catalog, moves: readonly Move[]): string {
  const placed = moves.flatMap((move) => (move.type === "place_token" ? [move.color] : []));
  const cards = (type: Move["type"]) =>
    list([
      ...new Set(
        moves.flatMap((move) =>
          move.type === type && "card" in move ? [cardOf(catalog, move.card).name] : [],
        ),
      ),
    ]);
  const parts = Object.entries({
    placed: tokensText(placed),
    took: cards("take_card"),
    settled: cards("place_cube"),
  })
    .filter(([, what]) => what)
    .map((part) => part.join(" "));
  const when = moves.at(-1)?.type === "end_turn" ? "Last turn" : "This turn";
  return parts.length ? `${when}: ${parts.join("; ")}.` : "";
}
