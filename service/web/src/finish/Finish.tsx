import type { Game, GameResult } from "harmonies-client";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../art/Icon";
import { SeatPanel } from "../game/SeatPanel";
import type { Session } from "../game/session";
import { Notice } from "../parts/Notice";
import { ScoreSheet, earningCells, useSpotlight } from "../parts/ScoreSheet";
import { go, links, useTitle } from "../routes";
import { server } from "../server/client";
import { keepSeat } from "../server/keyring";
import { useAction, useAnswer } from "../server/requests";
import { count, list, optionsText, seatName } from "../words";

const REASONS: Record<GameResult["reason"], string> = {
  board_full: "A board filled up",
  bag_empty: "The bag ran out",
  resignation: "Ended by resignation",
  timeout: "A clock ran out",
};
const PLACES = ["1st", "2nd", "3rd", "4th"];

export function Finish({ game, session }: { game: Game; session: Session }) {
  const { seats, result, options } = game;
  const spotlight = useSpotlight();
  // An abandoned game has no result, yet its boards can be explained.
  const sheet = useAnswer(async (signal) => result ?? session.table().score({ signal }), []);
  const action = useAction();
  const seated = session.keys.tokens.some(Boolean);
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
        {typeof result?.suns === "number" && (
          <p class="suns">
            {Array.from({ length: result.suns }, () => (
              <Icon name="sun" />
            ))}
            <b>{count(result.suns, "sun")}</b>
          </p>
        )}
        <p class="muted">
          {result && `${REASONS[result.reason]} · `}
          {optionsText(options)}
        </p>
        <div class="buttons">
          {seated && !seats.some(({ kind }) => kind === "open") && (
            <button
              class="primary"
              aria-disabled={action.busy}
              onClick={() => action.run(() => rematch(session))}
            >
              {game.rematch ? "Join the rematch" : "Rematch"}
            </button>
          )}
          {!seated && game.rematch && (
            <a class="button primary" href={links.game(game.rematch)}>
              Watch the rematch
            </a>
          )}
          <a class="button" href={links.replay(game.id)}>
            <Icon name="play" /> Replay
          </a>
          <button onClick={() => action.run(() => downloadRecord(session))}>
            <Icon name="download" /> Download record
          </button>
          <a class="button" href={links.home}>
            New game
          </a>
        </div>
        <Notice error={action.error} />
      </section>
      <section class="panel" aria-label="Score sheet">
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
            seat={seat}
            side={options.side}
            marks={earningCells(sheet.value?.scores[n], spotlight.category)}
            note={result && seats.length > 1 ? <Place rank={result.ranks[n] ?? 0} /> : undefined}
            brief
          />
        ))}
      </div>
    </div>
  );
}

function Place({ rank }: { rank: number }) {
  return (
    <span class="place">
      {rank === 1 && <Icon name="crown" />} {PLACES[rank - 1]} place
    </span>
  );
}

function verdict({ result, seats }: Game, session: Session): string {
  if (!result) return "Game abandoned";
  if (seats.length === 1) return count(result.scores[0]?.total ?? 0, "point");
  const names = result.winners.map((seat) => seatName(seats, seat));
  if (names.length > 1) return `${list(names)} share the win`;
  const alone = session.keys.tokens.filter(Boolean).length === 1;
  return alone && result.winners.some((seat) => session.holds(seat))
    ? "You win"
    : `${names[0]} wins`;
}

/** Asks with each of this browser's tokens, and so learns the seat that each one has now. */
async function rematch({ id, keys }: Session): Promise<void> {
  let next = id;
  for (const token of keys.tokens) {
    if (!token) continue;
    const game = await (await server().table(id, token).rematch()).get();
    if (game.you !== null) keepSeat({ game, seat: game.you, token });
    next = game.id;
  }
  go(links.game(next));
}

async function downloadRecord(session: Session): Promise<void> {
  const record = JSON.stringify(await session.table().record());
  const href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
  Object.assign(document.createElement("a"), {
    href,
    download: `harmonies-${session.id}.json`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
