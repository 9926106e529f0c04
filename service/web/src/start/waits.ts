/** The server forgets a waiting table that closes. This browser remembers enough to say why. */
import type { Game, GameSummary } from "harmonies-client";
import { savedPlayer } from "../server/player";
import { load, save, savedNames } from "../server/saved";
import { serverNow } from "../server/time";

export type Fate = "cancelled" | "expired" | "calledOff";

interface Wait {
  game: GameSummary;
  /** The player for whom it was seen. Another might not be let in, and would take it for gone. */
  viewer: string | undefined;
  fate?: Fate;
}

const ENTRY = "wait.";
const KEPT_MILLISECONDS = 7 * 86_400_000;

export function noteTable(game: GameSummary): void {
  const wait = load<Wait>(ENTRY + game.id);
  if (game.status === "waiting") save(ENTRY + game.id, { game, viewer: savedPlayer()?.id });
  else if (!wait) return;
  else if (game.status === "abandoned" && game.seats.some(({ kind }) => kind === "open"))
    save(ENTRY + game.id, { ...wait, fate: "calledOff" });
  else forgetTable(game.id);
}

export function forgetTable(id: string): void {
  save(ENTRY + id, undefined);
}

/** Why a table is gone, if it was waiting when this browser last saw it. */
export function fateOf(id: string, lastSeen?: Game): Fate | undefined {
  const wait = load<Wait>(ENTRY + id);
  const game = lastSeen ?? wait?.game;
  if (wait?.fate || game?.status !== "waiting") return wait?.fate;
  return serverNow() + 1000 < Date.parse(game.expires_at) ? "cancelled" : "expired";
}

/** Settles its fate now, since later every table looks expired. */
export function noteGone(id: string): void {
  const wait = load<Wait>(ENTRY + id);
  if (wait) save(ENTRY + id, { ...wait, fate: fateOf(id) });
}

export function ownWaits(): Wait[] {
  const all = savedNames(ENTRY).flatMap((id) => load<Wait>(ENTRY + id) ?? []);
  const old = all.filter(
    ({ game }) => Date.parse(game.expires_at) + KEPT_MILLISECONDS < serverNow(),
  );
  for (const { game } of old) forgetTable(game.id);
  return all.filter((wait) => !old.includes(wait) && wait.viewer === savedPlayer()?.id);
}
