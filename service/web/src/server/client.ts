import { Harmonies, HarmoniesError, type HarmoniesOptions } from "harmonies-client";
import { fetchOnce } from "./repeats";
import { load } from "./saved";

/** The server that served this page, also behind a proxy's path prefix. */
export const SERVER_URL = new URL(".", location.href).href;

export function server(options: HarmoniesOptions = {}): Harmonies {
  const apiKey = load<string>("apiKey");
  return new Harmonies(SERVER_URL, { apiKey, fetch: fetchOnce, ...options });
}

export function failedWith(error: unknown, code: string): boolean {
  return error instanceof HarmoniesError && error.code === code;
}

export function isOutage(error: unknown): boolean {
  return error instanceof HarmoniesError && error.transient && error.code !== "rate_limited";
}

export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((wake) => {
    const timer = setTimeout(done, signal.aborted ? 0 : milliseconds);
    signal.addEventListener("abort", done);
    function done() {
      clearTimeout(timer);
      signal.removeEventListener("abort", done);
      wake();
    }
  });
}
