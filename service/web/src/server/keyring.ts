/** The secrets of this browser's games. Each game has its own entry, so tabs never collide. */
import type { GameSummary, Player } from "harmonies-client";
import { load, save, savedNames } from "./saved";

export interface Keys {
  /** By seat. Friends on one screen hold several. */
  tokens: (string | null)[];
  host?: string | undefined;
  invite?: string | undefined;
  savedAt?: number;
  /** The player to whom they were given. */
  owner?: string | undefined;
}

const ENTRY = "game.";

export function keysOf(id: string): Keys {
  return load<Keys>(ENTRY + id) ?? { tokens: [] };
}

export function keepKeys(id: string, keys: Keys): void {
  save(ENTRY + id, { ...keys, savedAt: Date.now(), owner: load<Player>("player")?.id });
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

export function forgetGamesOf(player: string): void {
  for (const id of keptGames()) if (keysOf(id).owner === player) forgetGame(id);
}

/** A token that may see the game, if this browser has one. */
export function viewingToken({ tokens, host }: Keys): string | undefined {
  return tokens.find(Boolean) ?? host;
}

/** Newest first. */
export function keptGames(): string[] {
  return savedNames(ENTRY).sort((a, b) => (keysOf(b).savedAt ?? 0) - (keysOf(a).savedAt ?? 0));
}
