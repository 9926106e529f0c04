/** The moderator's key lives in this variable alone, so it goes with the tab or a reload. */
import type { Admin } from "harmonies-client";
import type { Meanings } from "../server/advice";
import { server } from "../server/client";

let key: string | undefined;

export const MEANINGS: Meanings = {
  unauthenticated: "admin.wrongKey",
  forbidden: "admin.wrongKey",
  not_found: "admin.gone",
};

export const isOpen = () => key !== undefined;

export function admin(): Admin {
  return server({ token: key }).admin;
}

export async function open(typed: string): Promise<void> {
  // A header cannot hold every character, and no key has the others.
  const token = typed.trim().replace(/[^!-~]/g, "?");
  await server({ token, retries: 0 }).admin.getLog({ limit: 1 });
  key = token;
}

export function close(): void {
  key = undefined;
}
