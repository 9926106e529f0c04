import type { Frame, Game, Review as Reviewed, ReviewedTurn } from "harmonies-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { BackBar } from "../finish/BackBar";
import type { Session } from "../game/session";
import { Notice } from "../parts/Notice";
import { Menu } from "../parts/fields";
import { links, usePlace, useTitle } from "../routes";
import { server } from "../server/client";
import { useAnswer } from "../server/requests";
import { percent, t, tenths } from "../texts";
import { seatName } from "../words";
import { Chart } from "./Chart";
import { JudgedTurn } from "./JudgedTurn";

const COSTLY_SHOWN = 5;
const ONE_COLUMN = "(width < 860px)";

/** It opens at `turn`, or with 0 at the one that mattered most. */
export function Review({ game, session, turn }: { game: Game; session: Session; turn: number }) {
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
      <Notice error={error} meanings={{ game_not_over: "finish.secret" }} retry={again} />
      {value?.review.turns[0] ? (
        <Findings
          game={game}
          {...value}
          first={value.review.turns[0]}
          linked={value.review.turns.find(({ number }) => number === turn)}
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
  linked: ReviewedTurn | undefined;
  own: number;
}

function Findings({ game, review: { turns, seats, ratings }, frames, first, linked, own }: Props) {
  const [seat, setSeat] = useState(linked?.seat ?? own);
  const [picked, setPicked] = useState(linked);
  const judged = useRef<HTMLElement>(null);
  const names = game.seats.map((_, n) => seatName(game.seats, n));
  const round = (turn: ReviewedTurn) => Math.ceil(turn.number / names.length);
  const turning = turns.find(({ number }) => number === seats[seat]?.turning_point);
  const costly = turns
    .filter((turn) => turn.seat === seat && turn.points_lost > 0)
    .sort((a, b) => b.points_lost - a.points_lost)
    .slice(0, COSTLY_SHOWN);
  const chosen = picked ?? turning ?? costly[0] ?? first;
  usePlace(links.review(game.id, picked?.number));

  function choose(turn: ReviewedTurn, final = true) {
    setPicked(turn);
    if (final && matchMedia(ONE_COLUMN).matches) judged.current?.scrollIntoView();
  }
  useEffect(() => linked && choose(linked), []);
  const chooser = (turn: ReviewedTurn) => (
    <button aria-pressed={turn === chosen} onClick={() => choose(turn)}>
      {t("play.round", { n: round(turn) })} <b>−{tenths(turn.points_lost)}</b>
    </button>
  );

  return (
    <>
      <div class="lists">
        <section class="panel">
          {turning && (
            <div class="turning costly">
              <h2>{t("review.turning")}</h2>
              <p>
                {t("review.fell", {
                  round: round(turning),
                  name: names[seat] ?? "",
                  played: percent(turning.played?.win_probability ?? 0),
                  better: percent(turning.better?.win_probability ?? 0),
                })}
              </p>
              {chooser(turning)}
            </div>
          )}
          <h2>{t("review.costly")}</h2>
          <div class="buttons costly">{costly.map(chooser)}</div>
          <p>
            {costly.length
              ? t("review.mean", { points: tenths(seats[seat]?.points_lost ?? 0) })
              : t("review.flawless")}
          </p>
          <small>{t(names.length > 1 ? "review.meaning" : "review.meaningSolo")}</small>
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
        </section>
        <Chart turns={turns} names={names} chosen={chosen} rated={!!ratings} onChoose={choose} />
      </div>
      <section ref={judged} class="panel judged">
        <JudgedTurn
          turn={chosen}
          before={frames[chosen.frame]?.game ?? game}
          names={names}
          neighbours={[-1, 1].map((way) =>
            turns.find(({ number }) => number === chosen.number + way * names.length),
          )}
          onChoose={setPicked}
        />
      </section>
    </>
  );
}
