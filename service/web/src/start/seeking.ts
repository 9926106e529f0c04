/** Waiting for a stranger. The seat is given up as soon as nobody is looking at it. */
import type { Harmonies, MatchRequest, Table } from "harmonies-client";
import { SERVER_URL, failedWith, pause } from "../server/client";
import { keysOf } from "../server/keyring";
import { LOOK_MILLISECONDS, takeTurn } from "../server/tabs";

/** Each time, a rated match looks among ratings that are further away. */
const ASK_AGAIN_SECONDS = 10;

/** Gives the id of the game that has begun, unless `leaving` comes first. */
export async function seek(
  player: Harmonies,
  wish: MatchRequest,
  leaving: AbortSignal,
): Promise<string | undefined> {
  let table: Table | undefined;
  function getUp() {
    if (table) leave(table);
    table = undefined;
  }
  leaving.addEventListener("abort", getUp);
  try {
    while (!leaving.aborted) {
      const before = table;
      // Not to be aborted: only its answer tells which seat to give up.
      const { game } = await player.match(wish);
      table = player.table(game.id);
      // Someone sat down at the last table while this request was on its way.
      if (before && before.id !== game.id && (await hasBegun(before, leaving))) return before.id;
      // A table that the player hosts has a waiting room of its own.
      const ready = game.status !== "waiting" || keysOf(game.id).host;
      if (!leaving.aborted && (ready || (await hasBegun(table, leaving, game.version)))) {
        table = undefined;
        return game.id;
      }
    }
    return undefined;
  } finally {
    getUp();
  }
}

/** With `after`, it waits a while for the next version. */
async function hasBegun(table: Table, leaving: AbortSignal, after?: number): Promise<boolean> {
  const { holding, turn } = takeTurn("game", leaving);
  turn.abort();
  try {
    if (after && !holding) await pause(LOOK_MILLISECONDS, leaving);
    const waiting = after && holding ? { after, wait: ASK_AGAIN_SECONDS } : {};
    return (await table.get(waiting, { signal: leaving })).status === "playing";
  } catch (error) {
    if (!failedWith(error, "not_found")) throw error;
    return false;
  }
}

/** Not through the client, whose request would not start before a closing tab has gone. */
function leave({ id, token }: Table): void {
  const headers = { Authorization: `Bearer ${token}` };
  // If this is lost, the server frees the seat when the next player comes.
  fetch(`${SERVER_URL}v1/games/${id}/leave`, { method: "POST", headers, keepalive: true }).catch(
    () => {},
  );
}
