import { useEffect } from "preact/hooks";
import { pause } from "./client";
import { asPlayer, savedPlayer } from "./player";
import { LOOK_MILLISECONDS, takeTurn } from "./tabs";

const WAIT_SECONDS = 25;
const cursors = new Map<string, string>();

/** Calls `onNews` whenever something happens in any of the player's games. It is one request. */
export function useFeed(onNews: () => void): void {
  const id = savedPlayer()?.id;
  useEffect(() => {
    const leaving = new AbortController();
    if (id) void follow(id, onNews, leaving.signal);
    return () => leaving.abort();
  }, [id]);
}

async function follow(id: string, onNews: () => void, leaving: AbortSignal): Promise<void> {
  while (!leaving.aborted && savedPlayer()?.id === id) {
    const { holding, turn: asking } = takeTurn("feed", leaving);
    const query = { after: cursors.get(id), wait: holding ? WAIT_SECONDS : 0 };
    // An outage shows in the list of games, which is read on a timer too.
    const feed = await asPlayer()
      .me.events(query, asking)
      .catch(() => undefined);
    if (feed) cursors.set(id, feed.cursor);
    if (feed?.events.length) onNews();
    else if (!feed || !holding) await pause(LOOK_MILLISECONDS, asking.signal);
    asking.abort();
  }
}
