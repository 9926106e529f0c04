/** The player's games, together with those whose seats only this browser holds. */
import { type Game, type GameSummary, isOver } from "harmonies-client";
import { failedWith, server } from "../server/client";
import { forgetGame, keepSeat, keptGames, keysOf, viewingToken } from "../server/keyring";
import { ownProfile, savedPlayer } from "../server/player";

/** In the order in which games are listed. */
const STATES = ["challenge", "turn", "rematch", "playing", "waiting", "over"] as const;
/** An outage should show soon. The list is read again anyway. */
const IMPATIENT = { retries: 1 };

export interface OwnGame {
  game: Game | GameSummary;
  state: (typeof STATES)[number];
}

export async function ownGames(signal: AbortSignal): Promise<OwnGame[]> {
  const games = new Map((await listed(signal)).map((game) => [game.id, game as OwnGame["game"]]));
  // A Set also visits the rematches that are added on the way.
  const kept = new Set(keptGames());
  for (const id of kept) {
    const game = games.get(id) ?? (await read(id, viewingToken(keysOf(id)), signal));
    if (!game) continue;
    games.set(id, game);
    if (game.rematch && !kept.has(game.rematch) && (await keepRematch(game, signal)))
      kept.add(game.rematch);
  }
  const rank = ({ state }: OwnGame) => STATES.indexOf(state);
  return [...games.values()]
    .map((game) => ({ game, state: stateOf(game) }))
    .sort((a, b) => rank(a) - rank(b) || b.game.updated_at.localeCompare(a.game.updated_at));
}

async function listed(signal: AbortSignal): Promise<GameSummary[]> {
  const token = savedPlayer()?.token;
  if (!token) return [];
  try {
    // The second finds a turn that has waited while many other games came and went.
    const queries = [{ sort: "updated" as const }, { my_turn: true }];
    const pages = await Promise.all(
      queries.map((query) =>
        server({ ...IMPATIENT, token }).listMyGames({ ...query, limit: 100 }, { signal }),
      ),
    );
    return pages.flatMap((page) => page.games);
  } catch (error) {
    if (!failedWith(error, "unauthenticated") || (await ownProfile(signal))) throw error;
    return [];
  }
}

async function read(id: string, token: string | undefined, signal: AbortSignal) {
  try {
    return await server(IMPATIENT).table(id, token).get({ legal_moves: false }, { signal });
  } catch (error) {
    if (!failedWith(error, "not_found") && !failedWith(error, "unauthenticated")) throw error;
    forgetGame(id);
    return undefined;
  }
}

/** Seats keep their tokens in a rematch, but not their places. False if none of them is ours. */
async function keepRematch({ id, rematch }: OwnGame["game"], signal: AbortSignal) {
  for (const token of keysOf(id).tokens) {
    const game = token && rematch && (await read(rematch, token, signal));
    if (game && game.you !== null) keepSeat({ game, seat: game.you, token });
  }
  return !!rematch && keysOf(rematch).tokens.some(Boolean);
}

function stateOf(game: OwnGame["game"]): OwnGame["state"] {
  const { seats, you } = game;
  const { tokens } = keysOf(game.id);
  if (game.status === "waiting") return challengedSeat(game) < 0 ? "waiting" : "challenge";
  const toMove = "turn" in game ? game.turn?.seat : game.seat_to_move;
  if (isOver(game) || typeof toMove !== "number") return "over";
  if (game.your_turn || (tokens[toMove] && !seats[toMove]?.resigned)) return "turn";
  return seats[you ?? -1]?.pending ? "rematch" : "playing";
}

/** The seat that is kept for this browser's player, or else -1. */
export function challengedSeat({ seats }: OwnGame["game"]): number {
  return seats.findIndex(
    ({ kind, player_id }) => kind === "open" && player_id === savedPlayer()?.id,
  );
}
