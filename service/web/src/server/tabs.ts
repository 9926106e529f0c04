/**
 * Over HTTP/1.1 a browser has six connections to a host, for all its tabs together. So only the
 * tabs that were used last hold one open, and the others look in now and then.
 */
const HOLDERS = 3;
export const LOOK_MILLISECONDS = 3000;

const own = Math.random();
const channel = new BroadcastChannel("harmonies.tabs");
const usedSince = new Set<unknown>();
let turn = new AbortController();

export function mayHoldConnection(): boolean {
  return usedSince.size < HOLDERS;
}

/** Aborts when `mayHoldConnection` changes, or when `outer` aborts. */
export function untilTurnChanges(outer: AbortSignal): AbortController {
  const both = new AbortController();
  for (const signal of [outer, turn.signal])
    signal.addEventListener("abort", () => both.abort(), { signal: both.signal });
  return both;
}

function note(change: () => void): void {
  const before = mayHoldConnection();
  change();
  if (before === mayHoldConnection()) return;
  turn.abort();
  turn = new AbortController();
}

function claim(): void {
  channel.postMessage(own);
  note(() => usedSince.clear());
}

channel.onmessage = ({ data }) => note(() => usedSince.add(data));
for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, claim);
claim();
