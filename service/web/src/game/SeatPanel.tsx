import type { Catalog, HeldCard, Move, Seat, Side, Site } from "harmonies-client";
import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon";
import { Portrait } from "../art/Portrait";
import { Board, type Marks } from "../parts/Board";
import { Card } from "../parts/Card";
import { classes } from "../parts/classes";
import { links } from "../routes";
import { cardOf, cubesOf, isSpirit, unfinished, useCatalog } from "../server/catalog";
import { list, t } from "../texts";
import { cardText, spiritText, tokensText } from "../words";

interface Props {
  name: string;
  seat: Seat;
  side: Side;
  active?: boolean;
  marks?: Marks;
  site?: Site;
  /** Shown under the name. */
  note?: ComponentChildren;
  /** Shows unfinished cards as small as the finished ones. */
  brief?: boolean;
  /** It was put out by the clock, not by its own choice. */
  outOfTime?: boolean | undefined;
}

/** A seat to look at: its name and score, its board and its cards. */
export function SeatPanel({
  name,
  seat,
  side,
  active,
  marks,
  site,
  note,
  brief,
  outOfTime,
}: Props) {
  const catalog = useCatalog();
  const open = brief ? [] : unfinished(catalog, seat.cards);
  return (
    <article class={classes("panel seat", active && "active")}>
      <SeatHeading name={name} seat={seat} outOfTime={outOfTime} />
      {note !== undefined && <p class="seat-note">{note}</p>}
      <div class="seat-body">
        <Board
          label={t("seat.board", { name })}
          side={side}
          stacks={seat.board}
          cubes={seat.cubes}
          marks={marks}
          site={site}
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

export function SeatHeading({ name, seat, outOfTime }: Pick<Props, "name" | "seat" | "outOfTime">) {
  return (
    <div class="seat-heading">
      <Icon name={seat.bot ? "bot" : "person"} />
      <h2 class="name">
        {seat.player_id ? <a href={links.player(seat.player_id)}>{name}</a> : name}
      </h2>
      {seat.bot && seat.player_id && <span class="tag">{t("program")}</span>}
      {seat.resigned && (
        <span class="tag">{t(outOfTime ? "seat.outOfTime" : "seat.resigned")}</span>
      )}
      {seat.pending && <span class="tag">{t("seat.pending")}</span>}
      <span class="total">
        {seat.score.total}
        <span class="unseen">{t("points", { n: seat.score.total }).replace(/^-?\d+/, "")}</span>
      </span>
    </div>
  );
}

export function CardChips({ cards }: { cards: HeldCard[] }) {
  const catalog = useCatalog();
  if (!cards.length) return null;
  return (
    <ul class="chips" aria-label={t("cards")}>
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
  const done = [
    ["turn.placed", tokensText(placed)],
    ["turn.took", cards("take_card")],
    ["turn.settled", cards("place_cube")],
  ] as const;
  const what = done.flatMap(([key, what]) => (what ? [t(key, { what })] : [])).join("; ");
  return what && t(moves.at(-1)?.type === "end_turn" ? "turn.last" : "turn.this", { what });
}
