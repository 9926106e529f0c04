import { HarmoniesError } from "harmonies-client";

const ADVICE: Record<string, string> = {
  unreachable:
    "The server cannot be reached. Nothing is lost: check your connection and try again.",
  unexpected_answer:
    "Something other than the server answered. Check your connection and try again.",
  unavailable: "The server is not available just now. Nothing is lost: try again in a moment.",
  rate_limited: "That was too many requests at once. Wait a minute and try again.",
  not_found:
    "This game does not exist, has expired, or is private. Check the link, or start a new one.",
  stale_version: "The game moved on before that arrived. Look at the table and choose again.",
  game_full: "Every seat is taken. Ask for a new invite, or start a game of your own.",
  forbidden: "This link does not let you in. Ask the host for the whole invite link.",
};

/** What went wrong and what to do, for a player. The API's own texts also speak to programmers. */
export function advice(error: unknown): string {
  if (!(error instanceof HarmoniesError))
    return "Something broke in this page. Reload it to go on.";
  return ADVICE[error.code] ?? error.problem?.errors?.[0]?.detail ?? error.message;
}
