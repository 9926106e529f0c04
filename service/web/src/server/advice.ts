import { HarmoniesError } from "harmonies-client";
import { type Key, isKey, t } from "../texts";

/** Texts for codes that mean something else in one place, such as `not_found` for a player. */
export type Meanings = Record<string, Key>;

/** The page's own reason not to do something. */
export class Objection extends Error {
  constructor(readonly text: Key) {
    super(text);
  }
}

/** What went wrong and what to do, for a player. The API's own texts speak to programmers. */
export function advice(error: unknown, meanings: Meanings = {}): string {
  if (error instanceof Objection) return t(error.text);
  if (!(error instanceof HarmoniesError)) return t("error.page");
  const fault = error.problem?.errors?.[0];
  const keys = [meanings[error.code] ?? `error.code.${error.code}`, `error.field.${fault?.code}`];
  return t(keys.find(isKey) ?? "error.other", { detail: fault?.detail ?? error.message });
}
