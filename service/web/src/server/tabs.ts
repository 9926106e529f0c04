/**
 * Over HTTP/1.1 a browser has six connections to a host, for all its tabs together. So only the
 * tabs that were used last hold one open, and the others look in now and then.
 */
const HOLDERS = { game: 3, feed: 1 };
export const LOOK_MILLISECONDS = 3000;

const own = Math.random();
const channel = openChannel();
const usedSince = new Set<unknown>();
const changes = new EventTarget();

/** Whether this tab may hold such a connection now. `turn` aborts when that or `outer` ends. */
export function takeTurn(connection: keyof typeof HOLDERS, outer: AbortSignal) {
  const mayHold = () => usedSince.size < HOLDERS[connection];
  const [holding, turn] = [mayHold(), new AbortController()];
  const { signal } = turn;
  outer.addEventListener("abort", () => turn.abort(), { signal });
  changes.addEventListener("change", () => holding === mayHold() || turn.abort(), { signal });
  return { holding, turn };
}

/** Firefox refuses a channel where cookies are blocked. Each tab then takes itself to be alone. */
function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel("harmonies.tabs");
  } catch {
    return undefined;
  }
}

function claim(): void {
  channel?.postMessage(own);
  usedSince.clear();
  changes.dispatchEvent(new Event("change"));
}

channel?.addEventListener("message", ({ data }) => {
  usedSince.add(data);
  changes.dispatchEvent(new Event("change"));
});
for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, claim);
claim();
