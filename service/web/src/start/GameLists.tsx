import { type Game, type GameSummary, isOver } from "harmonies-client";
import { useEffect, useState } from "preact/hooks";
import { Notice } from "../parts/Notice";
import { go, links } from "../routes";
import { failedWith, server } from "../server/client";
import { forgetGame, keepSeat, keptGames, keysOf, viewingToken } from "../server/keyring";
import { useAction, useAnswer } from "../server/requests";
import { count, optionsText, seatName } from "../words";
import { StartFailure } from "./StartFailure";
import { ownName } from "./plan";

const PAGE = 6;
const LONG_PAGE = 50;
const REFRESH_MILLISECONDS = 5000;

/** The games whose secrets this browser holds. */
export function YourGames() {
  const [shown, setShown] = useState(PAGE);
  const { value: games } = useAnswer(
    (signal) =>
      Promise.all(
        keptGames()
          .slice(0, shown)
          .map((id) => kept(id, signal)),
      ),
    [shown],
  );
  const more = keptGames().length > shown;
  if (!games?.some(Boolean) && !more) return null;
  return (
    <section class="panel">
      <h2>Your games</h2>
      <ul class="games">
        {games?.map(
          (game) =>
            game && (
              <GameLine
                game={game}
                state={stateOf(game)}
                href={links.game(game.id)}
                verb={isOver(game) ? "Result" : "Resume"}
              />
            ),
        )}
      </ul>
      {more && (
        <button class="quiet" onClick={() => setShown(shown + PAGE)}>
          Show older games
        </button>
      )}
    </section>
  );
}

async function kept(id: string, signal: AbortSignal): Promise<Game | undefined> {
  try {
    return await server()
      .table(id, viewingToken(keysOf(id)))
      .get({ legal_moves: false }, { signal });
  } catch (error) {
    if (failedWith(error, "not_found")) forgetGame(id);
    return undefined;
  }
}

function stateOf(game: Game): string {
  if (game.status === "waiting") return "Waiting for players";
  if (!game.turn) return "Over";
  return keysOf(game.id).tokens[game.turn.seat] ? "Your turn" : "Under way";
}

/** Public games, to join or to watch. */
export function Lobby() {
  const [limit, setLimit] = useState(PAGE);
  const lobby = useAnswer(
    async (signal) => {
      const statuses = ["waiting", "playing"] as const;
      const pages = await Promise.all(
        statuses.map((status) => server().listGames({ status, limit }, { signal })),
      );
      return {
        games: pages.flatMap((page) => page.games),
        more: pages.some((page) => page.next_cursor),
      };
    },
    [limit],
  );
  const action = useAction();
  // Timed from the last answer, so that a slow one is not cut off by the next question.
  useEffect(() => {
    const timer = setTimeout(lobby.again, REFRESH_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [lobby.value, lobby.error]);

  async function match() {
    const seating = await server().match({ name: ownName() || null });
    keepSeat(seating);
    go(links.game(seating.game.id));
  }

  return (
    <section class="panel lobby">
      <div class="heading-row">
        <h2>Public lobby</h2>
        <button aria-disabled={action.busy} onClick={() => action.run(match)}>
          Quick match
        </button>
      </div>
      <StartFailure error={action.error} />
      <Notice error={lobby.error} />
      {lobby.value?.games.length === 0 && (
        <p class="muted">
          Nobody is here just now. A quick match opens a table for whoever comes next.
        </p>
      )}
      <ul class="games">
        {lobby.value?.games.map((game) => {
          const open = game.seats.filter(({ kind }) => kind === "open").length;
          const state = open ? count(open, "open seat") : "Under way";
          const own = keysOf(game.id).tokens.some(Boolean);
          const joining = open > 0 && !own;
          return (
            <GameLine
              key={game.id}
              game={game}
              state={state}
              href={joining ? links.join(game.id) : links.game(game.id)}
              verb={joining ? "Join" : own ? "Resume" : "Watch"}
            />
          );
        })}
      </ul>
      {lobby.value?.more && limit === PAGE && (
        <button class="quiet" onClick={() => setLimit(LONG_PAGE)}>
          Show more games
        </button>
      )}
    </section>
  );
}

interface LineProps {
  game: Game | GameSummary;
  state: string;
  href: string;
  verb: string;
}

function GameLine({ game: { seats, options }, state, href, verb }: LineProps) {
  const names = seats.flatMap(({ kind }, n) => (kind === "open" ? [] : [seatName(seats, n)]));
  return (
    <li>
      <a href={href}>
        <span class="game-line">
          <b class="name">{names.join(", ") || "Empty table"}</b>
          <small>
            {state} · {optionsText(options)}
          </small>
        </span>
        <span class="verb">{verb}</span>
      </a>
    </li>
  );
}
