/** The table after each move. The log's moves were legal, so this only moves the pieces. */
import type { Game, GameEvent, Seat } from "harmonies-client";
import { type Played, standing } from "../game/log";

export interface Frame extends Pick<Game, "spaces" | "row"> {
  seats: Pick<Seat, "board" | "cubes" | "cards">[];
  /** The move that led here. The first frame has none. */
  played?: Played;
}

export function framesOf(game: Game, events: readonly GameEvent[]): Frame[] {
  let frame: Frame = {
    spaces: [],
    row: [],
    ...events.find(({ type }) => type === "started")?.revealed,
    seats: game.seats.map(() => ({ board: {}, cubes: {}, cards: [] })),
  };
  return [frame, ...standing(events).map((played) => (frame = after(frame, played)))];
}

function after(before: Frame, played: Played): Frame {
  const frame = { ...structuredClone(before), ...played.revealed, played };
  const { move } = played;
  const seat = frame.seats[played.seat];
  if (!seat) return frame;
  switch (move.type) {
    case "take_tokens":
      frame.spaces[move.space] = [];
      break;
    case "take_card":
    case "choose_spirit":
      frame.row = frame.row.filter((id) => id !== move.card);
      seat.cards.push({ id: move.card, placed: 0 });
      break;
    case "place_token":
      (seat.board[move.cell] ??= []).push(move.color);
      break;
    case "place_cube":
      seat.cubes[move.cell] = move.card;
      for (const card of seat.cards) if (card.id === move.card) card.placed++;
      break;
  }
  return frame;
}
