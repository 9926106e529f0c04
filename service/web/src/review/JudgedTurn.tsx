/** One turn of a review: what was played, what was better, and why. */
import type { Game, Move, Outlook, ReviewedTurn, Seat, TurnReason } from "harmonies-client";
import { Icon } from "../art/Icon";
import { Market } from "../game/Market";
import { SeatPanel } from "../game/SeatPanel";
import { applyToSeat } from "../game/foresight";
import { recentCells } from "../game/log";
import { Board } from "../parts/Board";
import { Card } from "../parts/Card";
import { links } from "../routes";
import { unfinished, useCatalog } from "../server/catalog";
import { number, percent, t, tenths } from "../texts";
import { capital, moveText } from "../words";
import { namedCells, reasonText } from "./reasons";

interface Props {
  turn: ReviewedTurn;
  /** The game as the turn began. */
  before: Game;
  names: string[];
  /** The same seat's turns of the round before and of the round after. */
  neighbours: (ReviewedTurn | undefined)[];
  onChoose: (turn: ReviewedTurn) => void;
}

export function JudgedTurn({ turn, before, names, neighbours, onChoose }: Props) {
  const catalog = useCatalog();
  const { reasons, points_lost } = turn;
  const seat = before.seats[turn.seat];
  if (!seat) return null;
  const improvable =
    JSON.stringify(turn.moves) !== JSON.stringify(turn.best) &&
    (points_lost > 0 || turn.grade !== "best");
  const shared = { before, seat, reasons };
  const cards = unfinished(catalog, seat.cards);
  return (
    <>
      <div class="seat-heading">
        <h2 class="name">
          {t("review.turn", {
            round: Math.ceil(turn.number / names.length),
            name: names[turn.seat] ?? "",
          })}
        </h2>
        <span class={`tag ${turn.grade}`}>{t(`review.grade.${turn.grade}`)}</span>
        {turn.by_bot && seat.kind !== "bot" && <span class="tag">{t("review.byBot")}</span>}
      </div>
      <div class="buttons">
        {neighbours.map((other, later) => (
          <button
            aria-label={t(later ? "review.later" : "review.earlier")}
            aria-disabled={!other}
            data-repeats
            onClick={() => other && onChoose(other)}
          >
            <Icon name={later ? "forward" : "back"} />
          </button>
        ))}
        <a class="button" href={links.replay(before.id, turn.frame)}>
          <Icon name="play" /> {t("review.replay")}
        </a>
      </div>
      <div class="why" role="status">
        <p>{improvable ? t("review.lost", { points: tenths(points_lost) }) : t("review.best")}</p>
        {improvable && reasons.length > 0 && (
          <>
            <h3>{t("review.why")}</h3>
            <ol>
              {reasons.map((reason) => (
                <li>{reasonText(catalog, reason, names)}</li>
              ))}
            </ol>
          </>
        )}
      </div>
      <div class="turns">
        <Turn {...shared} moves={turn.moves} outlook={turn.played} />
        {improvable && <Turn {...shared} moves={turn.best} outlook={turn.better} better />}
      </div>
      <h3>{t("review.before")}</h3>
      <Market spaces={before.spaces} row={before.row} />
      {cards.length > 0 && (
        <>
          <h3>{t("review.cardsOf", { name: names[turn.seat] ?? "" })}</h3>
          <div class="held">
            {cards.map(({ id, placed }) => (
              <Card key={id} id={id} placed={placed} />
            ))}
          </div>
        </>
      )}
      <div class="others">
        {before.seats.map(
          (rival, n) =>
            n !== turn.seat && (
              <SeatPanel
                key={n}
                name={names[n] ?? ""}
                seat={{ ...rival, pending: false }}
                side={before.options.side}
                {...namedCells(reasons, (reason) => reason.seat === n)}
              />
            ),
        )}
      </div>
    </>
  );
}

interface TurnProps {
  before: Game;
  seat: Seat;
  moves: Move[];
  /** A review from release 1.1 has none. */
  outlook: Outlook | null;
  reasons: TurnReason[];
  better?: boolean;
}

/** A turn drawn on the board that it began with. */
function Turn({ before, seat, moves, outlook, reasons, better }: TurnProps) {
  const catalog = useCatalog();
  const title = t(better ? "review.better" : "review.played");
  const after = structuredClone(seat);
  for (const move of moves) applyToSeat(after, move);
  const placed = recentCells(moves);
  if (better) for (const mark of Object.values(placed)) mark.look = "hinted";
  // Only the cells that the better turn keeps empty are to be seen on the played one.
  const isHere = ({ code }: TurnReason) => (better ? code !== "denies" : code === "keeps_room");
  return (
    <div class={better ? "hinted" : "recent"}>
      <h3>{title}</h3>
      {outlook && <Figures outlook={outlook} />}
      <Board
        label={title}
        side={before.options.side}
        stacks={after.board}
        cubes={after.cubes}
        {...namedCells(reasons, isHere, placed)}
      />
      <ol>
        {moves.map(
          (move) =>
            (move.type !== "end_turn" || move.discard) && (
              <li>{capital(moveText(catalog, move))}</li>
            ),
        )}
      </ol>
    </div>
  );
}

function Figures({ outlook: { total, expected_score, win_probability } }: { outlook: Outlook }) {
  const figures = [
    [t("review.total"), number(total)],
    [t("review.atEnd"), number(Math.round(expected_score))],
    ...(win_probability === null ? [] : [[t("review.chances"), percent(win_probability)]]),
  ];
  return (
    <dl class="figures">
      {figures.map(([label, figure]) => (
        <div>
          <dt>{label}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
