/** Sorting the server's legal moves by the thing that a player presses. */
import type { CardId, Color, Game, Move, PlaceCube, PlaceToken } from "harmonies-client";
import { isMyTurn } from "harmonies-client";

/** What goes on the board next: a token of this color, or a cube of this card. */
export type Piece = Color | CardId;
export type Placement = PlaceToken | PlaceCube;
export type Choices = ReturnType<typeof choicesIn>;

export function choicesIn(game: Game) {
  const legal = isMyTurn(game) ? (game.legal_moves ?? []) : [];
  const all = <Type extends Move["type"]>(type: Type) =>
    legal.filter((move): move is Extract<Move, { type: Type }> => move.type === type);
  return {
    spirits: all("choose_spirit"),
    spaces: all("take_tokens"),
    cards: all("take_card"),
    tokens: all("place_token"),
    cubes: all("place_cube"),
    end: all("end_turn").find((move) => !move.discard),
    swaps: all("end_turn").filter((move) => move.discard),
  };
}

export function pieceOf(move: Move | undefined): Piece | undefined {
  if (move?.type === "place_token") return move.color;
  return move?.type === "place_cube" ? move.card : undefined;
}

export function placementsOf({ tokens, cubes }: Choices, piece: Piece | undefined): Placement[] {
  return [...tokens, ...cubes].filter((move) => pieceOf(move) === piece);
}
