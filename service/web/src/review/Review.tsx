import type { Frame, Game, Move, Review as Reviewed, ReviewedTurn } from "harmonies-client";
import { useState } from "preact/hooks";
import { BackBar } from "../finish/Replay";
import { Market } from "../game/Market";
import { recentCells } from "../game/log";
import type { Session } from "../game/session";
import { Board, type Mark } from "../parts/Board";
import { Notice } from "../parts/Notice";
import { Menu } from "../parts/fields";
import { useTitle } from "../routes";
import { useCatalog } from "../server/catalog";
import { server } from "../server/client";
import { useAnswer } from "../server/requests";
import { number, t } from "../texts";
import { capital, moveText, seatName } from "../words";
import { Chart } from "./Chart";

const COSTLY_SHOWN = 5;

export function Review({ game, session }: { game: Game; session: Session }) {
  const [progress, setProgress] = useState<Reviewed>();
  const { value, error, again } = useAnswer(async (signal) => {
    const table = session.table();
    const { api } = server({ token: table.token });
    const request = { params: { path: { id: game.id }, query: { wait: 1 } }, signal };
    let { data: review } = await api.POST("/v1/games/{id}/review", {
      params: { path: { id: game.id } },
      signal,
    });
    while (review?.status === "pending") {
      setProgress(review);
      review = (await api.GET("/v1/games/{id}/review", request)).data;
    }
    return review && { review, frames: (await table.frames({}, { signal })).frames };
  }, []);
  useTitle(t("review"));
  const [n, count] = [progress?.turns.length ?? 0, progress?.turn_count];
  return (
    <div class="review">
      <BackBar title={t("review")} game={game} />
      <Notice error={error} retry={again} />
      {value?.review.turns[0] ? (
        <Findings
          game={game}
          {...value}
          first={value.review.turns[0]}
          own={session.seats[0] ?? 0}
        />
      ) : (
        !error && (
          <section class="panel narrow">
            <p role="status">
              {value
                ? t("review.nothing")
                : count
                  ? t("review.working", { n, count })
                  : t("loading")}
            </p>
            {!value && <progress aria-label={t("review")} value={n} max={count ?? 1} />}
          </section>
        )
      )}
    </div>
  );
}

interface Props {
  game: Game;
  review: Reviewed;
  frames: Frame[];
  first: ReviewedTurn;
  own: number;
}

function Findings({ game, review, frames, first, own }: Props) {
  const [seat, setSeat] = useState(own);
  const [picked, setPicked] = useState<ReviewedTurn>();
  const names = game.seats.map((_, n) => seatName(game.seats, n));
  const costly = review.turns
    .filter((turn) => turn.seat === seat && turn.points_lost > 0)
    .sort((a, b) => b.points_lost - a.points_lost)
    .slice(0, COSTLY_SHOWN);
  const chosen = picked ?? costly[0] ?? first;
  const before = frames[chosen.frame]?.game ?? game;
  const tenths = (points = 0) =>
    number(points, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const round = (turn: ReviewedTurn) => Math.ceil(turn.number / names.length);
  const standIn = chosen.by_bot && game.seats[chosen.seat]?.kind !== "bot";
  return (
    <>
      <div class="lists">
        <Chart turns={review.turns} names={names} chosen={chosen} onChoose={setPicked} />
        <section class="panel">
          <h2>{t("review.costly")}</h2>
          {names.length > 1 && (
            <Menu
              label={t("review.whose")}
              options={[...names.entries()]}
              value={seat}
              onChange={(other) => {
                setSeat(other);
                setPicked(undefined);
              }}
            />
          )}
          <div class="buttons costly">
            {costly.map((turn) => (
              <button aria-pressed={turn === chosen} onClick={() => setPicked(turn)}>
                {t("play.round", { n: round(turn) })} <b>−{tenths(turn.points_lost)}</b>
              </button>
            ))}
          </div>
          <p class="muted">
            {costly.length
              ? t("review.mean", { points: tenths(review.seats[seat]?.points_lost) })
              : t("review.flawless")}
          </p>
        </section>
      </div>
      <section class="panel judged">
        <div class="seat-heading">
          <h2 class="name">
            {t("review.turn", { round: round(chosen), name: names[chosen.seat] ?? "" })}
          </h2>
          {standIn && <span class="tag">{t("review.byBot")}</span>}
        </div>
        <p role="status">
          {chosen.points_lost
            ? t("review.lost", { points: tenths(chosen.points_lost) })
            : t("review.best")}
        </p>
        <div class="turns">
          <Turn
            title={t("review.played")}
            before={before}
            seat={chosen.seat}
            moves={chosen.moves}
            look="recent"
          />
          {chosen.points_lost > 0 && (
            <Turn
              title={t("review.better")}
              before={before}
              seat={chosen.seat}
              moves={chosen.best}
              look="hinted"
            />
          )}
        </div>
        <Market spaces={before.spaces} row={before.row} />
      </section>
    </>
  );
}

interface TurnProps {
  title: string;
  before: Game;
  seat: number;
  moves: Move[];
  look: Mark["look"];
}

/** A turn drawn on the board that it began with. Its moves are legal, so this only adds pieces. */
function Turn({ title, before, seat, moves, look }: TurnProps) {
  const catalog = useCatalog();
  const { board = {}, cubes = {} } = structuredClone(before.seats[seat]) ?? {};
  for (const move of moves) {
    if (move.type === "place_token") (board[move.cell] ??= []).push(move.color);
    if (move.type === "place_cube") cubes[move.cell] = move.card;
  }
  const marks = recentCells(moves);
  for (const mark of Object.values(marks)) mark.look = look;
  return (
    <div class={look}>
      <h3>{title}</h3>
      <Board label={title} side={before.options.side} stacks={board} cubes={cubes} marks={marks} />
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
