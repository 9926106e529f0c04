/** Reading a game's event log. */
import type { GameEvent, Move } from "harmonies-client";
import type { Marks } from "../parts/Board";
import { t } from "../texts";

export type Played = GameEvent & { seat: number; move: Move };

/** The moves that were not undone. */
export function standing(events: readonly GameEvent[]): Played[] {
  const played: Played[] = [];
  for (const event of events) {
    if (event.type === "moved") played.push(event as Played);
    if (event.type === "undone") played.pop();
  }
  return played;
}

/** A seat's turn under way, or else its last one. */
export function latestTurn(played: readonly Played[], seat: number): Move[] {
  const own = played.filter((event) => event.seat === seat).map((event) => event.move);
  return own.slice(own.slice(0, -1).findLastIndex((move) => move.type === "end_turn") + 1);
}

export function recentCells(moves: readonly Move[]): Marks {
  const cells = moves.flatMap((move) => ("cell" in move ? [move.cell] : []));
  return Object.fromEntries(
    cells.map((cell) => [cell, { look: "recent", text: t("play.recent") }]),
  );
}

/** Whether the clock ended this seat's last turn, and it has not moved since. */
export function missedLastTurn(events: readonly GameEvent[], seat: number): boolean {
  const own = events.filter(
    (event) => event.seat === seat && !["seat_changed", "clock_extended"].includes(event.type),
  );
  const timeout = own.findLastIndex(({ type }) => type === "timed_out");
  const end = own.findIndex(({ move }, n) => n > timeout && move?.type === "end_turn");
  return timeout >= 0 && end === own.length - 1;
}
