import type { Game } from "harmonies-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { SeatPanel } from "../game/SeatPanel";
import { seatNotes, useClockedOut, wasAbsent } from "../game/notes";
import type { Session } from "../game/session";
import { Notes, Notice } from "../parts/Notice";
import { Place, Suns, outcomeText, tieNotes } from "../parts/Outcome";
import { ScoreSheet, earningCells, useSpotlight } from "../parts/ScoreSheet";
import { download } from "../parts/download";
import { ChallengeRivals } from "../people/Challenge";
import { RecoveryOffer } from "../people/Recovery";
import { go, links, useTitle } from "../routes";
import { pause } from "../server/client";
import { keepSeat } from "../server/keyring";
import { asPlayer, savedPlayer } from "../server/player";
import { useAction, useAnswer } from "../server/requests";
import { t } from "../texts";
import { optionsText, seatName, signed } from "../words";

const RATING_TRIES = 5;

export function Finish({ game, session }: { game: Game; session: Session }) {
  const { seats, result, options } = game;
  const spotlight = useSpotlight();
  // An abandoned game has no result, yet its boards can be explained.
  const sheet = useAnswer(async (signal) => result ?? session.table().score({ signal }), []);
  const action = useAction();
  const seated = session.seats.length > 0;
  const outOfTime = useClockedOut(session);
  const ownSeat = seats.findIndex(({ player_id }) => player_id === savedPlayer()?.id);
  const { competition_id } = game;
  const { value: competition } = useAnswer(
    async (signal) => (competition_id ? asPlayer().contest(competition_id).get({ signal }) : null),
    [],
  );
  const secret = competition?.format === "same_deal" && competition.status === "running";
  const shown = !secret && (!competition_id || competition);
  const mayRematch = !competition_id && !session.state.archived;
  const headline = verdict(game, session);
  const ranked = [...seats.entries()].sort(
    ([a], [b]) => (result?.ranks[a] ?? 0) - (result?.ranks[b] ?? 0),
  );
  useTitle(headline);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  return (
    <div class="finish">
      <section class="verdict">
        <h1 ref={heading} tabIndex={-1}>
          {headline}
        </h1>
        <Suns result={result} side={options.side} cards={seats[0]?.cards ?? []} />
        <p class="muted">
          {result && `${t(`finish.reason.${result.reason}`)} · `}
          {optionsText(options)}
        </p>
        <Notes
          notes={[
            ...seatNotes(game, outOfTime),
            ...tieNotes(result, (seat) => !seats[seat]?.resigned),
            ...(secret ? [t("finish.secret")] : []),
          ]}
        />
        {options.rated && ownSeat >= 0 && <RatingChange id={game.id} seat={ownSeat} />}
        <div class="buttons">
          {seated && mayRematch && (
            <button
              class="primary"
              aria-disabled={action.busy}
              onClick={() => action.run(() => rematch(session))}
            >
              {t(game.rematch ? "finish.joinRematch" : "finish.rematch")}
            </button>
          )}
          {!seated && game.rematch && (
            <a class="button primary" href={links.game(game.rematch)}>
              {t("finish.watchRematch")}
            </a>
          )}
          {competition_id && (
            <a class="button primary" href={links.competition(competition_id)}>
              <Icon name="cup" /> {t("standings")}
            </a>
          )}
          {!mayRematch && <ChallengeRivals seats={seats} />}
          {shown && (
            <>
              <a class="button" href={links.review(game.id)}>
                <Icon name="hint" /> {t("review")}
              </a>
              <a class="button" href={links.replay(game.id)}>
                <Icon name="play" /> {t("replay")}
              </a>
              <button onClick={() => action.run(() => downloadRecord(session))}>
                <Icon name="download" /> {t("finish.record")}
              </button>
            </>
          )}
          <a class="button" href={links.home}>
            {t("new.title")}
          </a>
        </div>
        <Notice error={action.error} meanings={{ forbidden: "error.refused" }} />
        {ownSeat >= 0 && result && <RecoveryOffer />}
      </section>
      <section class="panel" aria-label={t("sheet")}>
        <ScoreSheet
          columns={ranked.map(([n, { score }]) => ({ name: seatName(seats, n), score }))}
          spirits={options.spirits}
          spotlight={spotlight}
        />
      </section>
      <div class="others">
        {ranked.map(([n, seat]) => (
          <SeatPanel
            key={n}
            name={seatName(seats, n)}
            seat={{ ...seat, pending: false }}
            side={options.side}
            marks={earningCells(sheet.value?.scores[n], spotlight.category)}
            note={result && seats.length > 1 ? <Place rank={result.ranks[n] ?? 0} /> : undefined}
            outOfTime={outOfTime.includes(n)}
            brief
          />
        ))}
      </div>
    </div>
  );
}

function verdict(game: Game, session: Session): string {
  const { result, seats } = game;
  if (!result && game.competition_id && seats.length === 1)
    return t("finish.attempt", { points: t("points", { n: seats[0]?.score.total ?? 0 }) });
  if (!result) return t("finish.abandoned");
  const names = seats.map((_, seat) => seatName(seats, seat));
  const [winner = 0, ...others] = result.winners;
  if (seats.length > 1 && !others.length) {
    if (wasAbsent(game, winner)) return t("finish.botWins", { name: names[winner] ?? "" });
    if (session.seats.join() === `${winner}`) return t("finish.you");
  }
  return outcomeText(result, names);
}

/** It is worked out a moment after the game's end, so this asks until it is there. */
function RatingChange({ id, seat }: { id: string; seat: number }) {
  const [known, setKnown] = useState<number | null>();
  useAnswer(async (signal) => {
    for (let tries = 0; tries < RATING_TRIES && !signal.aborted; tries++) {
      const { games } = await asPlayer().me.history({}, { signal });
      const found = games.find((game) => game.id === id);
      if (found) return setKnown(found.seats[seat]?.rating_change);
      await pause(1000, signal);
    }
  }, []);
  if (known === null) return <Notes notes={[t("finish.unrated")]} />;
  return known === undefined ? null : (
    <p class="tag">{t("finish.rating", { change: signed(Math.round(known)) })}</p>
  );
}

/** Asks for each of this browser's seats, and so learns the seat that each token has now. */
async function rematch(session: Session): Promise<void> {
  let next = session.id;
  for (const seat of session.seats) {
    const game = await (await session.table(seat).rematch()).get();
    const token = session.keys.tokens[seat];
    if (token && game.you !== null) keepSeat(game, game.you, token);
    next = game.id;
  }
  go(links.game(next));
}

async function downloadRecord(session: Session): Promise<void> {
  download(`harmonies-${session.id}.json`, await session.table().record());
}
