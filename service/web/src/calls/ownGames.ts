/** The player's games, together with those whose seats only this browser holds. */
import { type Game, type GameSummary, isOver } from "harmonies-client";
import { failedWith, server } from "../server/client";
import { forgetGame, keepKeys, keepSeat, keptGames, keysOf, viewingToken } from "../server/keyring";
import { ownProfile, savedPlayer } from "../server/player";
import { fateOf, forgetTable, noteGone, noteTable, ownWaits } from "../start/waits";

/** In the order in which games are listed. */
const STATES = [
  "challenge",
  "turn",
  "rematch",
  "begun",
  "calledOff",
  "playing",
  "waiting",
  "expired",
  "over",
  "abandoned",
] as const;
/** An outage should show soon. The list is read again anyway. */
const IMPATIENT = { retries: 1 };

export interface OwnGame {
  game: GameSummary;
  state: (typeof STATES)[number];
}

export async function ownGames(signal: AbortSignal): Promise<OwnGame[]> {
  const games = new Map((await listed(signal)).map((game) => [game.id, game]));
  // A Set also visits the rematches that are added on the way.
  const kept = new Set(keptGames());
  for (const id of kept) {
    // Release 1.1 kept keys without their owner.
    if (games.has(id) && !keysOf(id).owner) keepKeys(id, keysOf(id));
    const game = games.get(id) ?? (await read(id, viewingToken(keysOf(id)), signal));
    if (!game) continue;
    games.set(id, game);
    if (game.rematch && !kept.has(game.rematch) && (await keepRematch(game, signal)))
      kept.add(game.rematch);
  }
  for (const game of games.values()) noteTable(game);
  for (const { game, fate } of ownWaits()) {
    const found =
      !fate && !games.has(game.id) && (await read(game.id, savedPlayer()?.token, signal));
    if (found) forgetTable(found.id); // It goes on without this player.
  }
  const own = [...games.values()].map((game): OwnGame => ({ game, state: stateOf(game) }));
  for (const { game, fate } of ownWaits()) if (fate === "expired") own.push({ game, state: fate });
  const rank = ({ state }: OwnGame) => STATES.indexOf(state === "abandoned" ? "over" : state);
  return own.sort(
    (a, b) => rank(a) - rank(b) || b.game.updated_at.localeCompare(a.game.updated_at),
  );
}

/** Whether someone else, or a clock, waits for this browser's player there. */
export function isCall({ game, state }: OwnGame): boolean {
  if (state === "turn") return !!game.deadline || hasCompany(game);
  return ["challenge", "rematch", "begun", "calledOff"].includes(state);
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
    return summaryOf(
      await server(IMPATIENT).table(id, token).get({ legal_moves: false }, { signal }),
    );
  } catch (error) {
    if (!failedWith(error, "not_found") && !failedWith(error, "unauthenticated")) throw error;
    if (failedWith(error, "not_found")) noteGone(id);
    forgetGame(id);
    return undefined;
  }
}

export function summaryOf(game: Game): GameSummary {
  const { turn, seats, result } = game;
  return {
    ...game,
    seat_to_move: turn?.seat ?? null,
    turn_number: turn?.number ?? null,
    deadline: turn?.deadline ?? null,
    totals: seats.map(({ score }) => score.total),
    winners: result?.winners ?? null,
  };
}

/** Seats keep their tokens in a rematch, but not their places. False if none of them is ours. */
async function keepRematch({ id, rematch }: GameSummary, signal: AbortSignal) {
  for (const token of keysOf(id).tokens) {
    const game = token && rematch && (await read(rematch, token, signal));
    if (game && game.you !== null) keepSeat(game, game.you, token);
  }
  return !!rematch && keysOf(rematch).tokens.some(Boolean);
}

function stateOf(game: GameSummary): OwnGame["state"] {
  const { seats, you, status, seat_to_move: toMove, turn_number } = game;
  const { tokens } = keysOf(game.id);
  if (status === "waiting") return challengedSeat(game) < 0 ? "waiting" : "challenge";
  if (status === "abandoned" && fateOf(game.id) === "calledOff") return "calledOff";
  // An attempt at a competition's deal scores as it stands.
  if (status === "abandoned" && !(game.competition_id && seats.length === 1)) return status;
  if (isOver(game) || toMove === null) return "over";
  if (game.your_turn || (tokens[toMove] && !seats[toMove]?.resigned)) return "turn";
  if (seats[you ?? -1]?.pending) return "rematch";
  const yetToMove = (turn_number ?? 0) <= (you ?? -1) && !seats.some(({ pending }) => pending);
  return yetToMove && hasCompany(game) ? "begun" : "playing";
}

function hasCompany({ id, seats, you }: GameSummary): boolean {
  return seats.some(({ kind }, n) => kind === "player" && n !== you && !keysOf(id).tokens[n]);
}

/** The seat that is kept for this browser's player, or else -1. */
export function challengedSeat({ seats }: Pick<GameSummary, "seats">): number {
  return seats.findIndex(
    ({ kind, player_id }) => kind === "open" && player_id === savedPlayer()?.id,
  );
}
