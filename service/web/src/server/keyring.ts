/** The secrets of this browser's games. Each game has its own entry, so tabs never collide. */
import type { GameSummary } from "harmonies-client";
import { load, save, savedNames } from "./saved";

export interface Keys {
  /** By seat. Friends on one screen hold several. */
  tokens: (string | null)[];
  host?: string | undefined;
  invite?: string | undefined;
  savedAt?: number;
}

const ENTRY = "game.";

export function keysOf(id: string): Keys {
  return load<Keys>(ENTRY + id) ?? { tokens: [] };
}

export function keepKeys(id: string, keys: Keys): void {
  save(ENTRY + id, { ...keys, savedAt: Date.now() });
}

export function keepSeat(
  game: Pick<GameSummary, "id" | "seats">,
  seat: number,
  token: string,
): void {
  const keys = keysOf(game.id);
  const tokens = game.seats.map((_, n) => (n === seat ? token : (keys.tokens[n] ?? null)));
  keepKeys(game.id, { ...keys, tokens });
}

export function forgetGame(id: string): void {
  save(ENTRY + id, undefined);
}

/** A token that may see the game, if this browser has one. */
export function viewingToken({ tokens, host }: Keys): string | undefined {
  return tokens.find(Boolean) ?? host;
}

/** Newest first. */
export function keptGames(): string[] {
  return savedNames(ENTRY).sort((a, b) => (keysOf(b).savedAt ?? 0) - (keysOf(a).savedAt ?? 0));
}
