// React Native lacks AbortSignal.any, .timeout, .reason and .throwIfAborted.

import { HarmoniesError } from "./error.js";

const FIRST_PAUSE_SECONDS = 0.1;
const LONGEST_PAUSE_SECONDS = 5;

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) {
    throw signal.reason ?? Object.assign(new Error("Aborted"), { name: "AbortError" });
  }
}

/** Aborts its signal after `seconds` without a `feed`, when `outer` does, or on `stop`. */
export class Watchdog {
  private readonly controller = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;
  readonly signal = this.controller.signal;

  constructor(
    private readonly seconds: number,
    private readonly outer: AbortSignal | undefined,
  ) {
    throwIfAborted(outer);
    outer?.addEventListener("abort", this.stop);
    this.feed();
  }

  feed(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.stop, this.seconds * 1000);
  }

  readonly stop = (): void => {
    clearTimeout(this.timer);
    this.outer?.removeEventListener("abort", this.stop);
    this.controller.abort();
  };
}

/** Throws `error` unless it is worth another try, and waits until that is due. */
export async function backOff(
  error: unknown,
  failures: number,
  signal: AbortSignal | undefined,
): Promise<void> {
  throwIfAborted(signal);
  if (!(error instanceof HarmoniesError && error.transient)) throw error;
  const longest = Math.min(FIRST_PAUSE_SECONDS * 2 ** failures, LONGEST_PAUSE_SECONDS);
  // The random part keeps clients that failed together from coming back together.
  const seconds = (error.retryAfter ?? longest / 2) + (Math.random() * longest) / 2;
  const alarm = new Watchdog(seconds, signal).signal;
  await new Promise((wake) => alarm.addEventListener("abort", wake));
  throwIfAborted(signal);
}
