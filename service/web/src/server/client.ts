import { Harmonies, HarmoniesError } from "harmonies-client";
import { load } from "./saved";

/** The server that served this page, also behind a proxy's path prefix. */
export function server(): Harmonies {
  return new Harmonies(new URL(".", location.href).href, { apiKey: load<string>("apiKey") });
}

export function failedWith(error: unknown, code: string): boolean {
  return error instanceof HarmoniesError && error.code === code;
}
