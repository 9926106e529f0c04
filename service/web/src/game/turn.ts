/** The turn as this browser may play it: what is picked, and what each press does. */
import { type Game, type Move, isMyTurn } from "harmonies-client";
import { useState } from "preact/hooks";
import { type Piece, choicesIn, pieceOf, placementsOf } from "./choices";
import type { Played } from "./log";
import type { Session } from "./session";

export type TurnControls = ReturnType<typeof useTurnControls>;

export function useTurnControls(session: Session, game: Game, played: readonly Played[]) {
  // Both last only until the game changes.
  const [picked, setPicked] = useState<{ version: number; piece: Piece }>();
  const [swappingAt, setSwappingAt] = useState<number>();
  const [uncoveredFor, setUncoveredFor] = useState<number>();

  const { version, turn } = game;
  const mine = isMyTurn(game);
  const choices = choicesIn(game);
  // Others look at a shared screen, and must not see the offer, or a hint about it.
  const covered =
    choices.spirits.length > 0 && session.seats.length > 1 && uncoveredFor !== turn?.number;
  const hint = covered ? undefined : session.state.hint;
  const advised = Array.isArray(hint) ? hint[0] : undefined;
  const wishes = [
    picked?.version === version ? picked.piece : undefined,
    pieceOf(advised),
    ...(turn?.hand ?? []),
    turn?.took_tokens ? choices.cubes[0]?.card : undefined,
  ];
  const piece = wishes.find((wish) => placementsOf(choices, wish).length);
  const lastMove = played.at(-1)?.move;
  const moved = turn?.took_tokens || turn?.took_card || (lastMove && lastMove.type !== "end_turn");
  const play = (move: Move | undefined) => void (move && session.play(move));

  return {
    mine,
    choices,
    advised,
    thinking: hint === "thinking",
    piece,
    placements: placementsOf(choices, piece),
    swapping: swappingAt === version,
    play,
    uncover: covered ? () => setUncoveredFor(turn?.number) : undefined,
    pick: (piece: Piece) => setPicked({ version, piece }),
    toggleSwapping: () => setSwappingAt(swappingAt === version ? undefined : version),
    undo: mine && moved ? () => void session.undo() : undefined,
    hint:
      mine && game.options.hints && !covered
        ? () => (advised ? play(advised) : void session.askForHint())
        : undefined,
    end: choices.end && (() => play(choices.end)),
  };
}
