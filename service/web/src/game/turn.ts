/** The turn as this browser may play it: what is picked, and what each press does. */
import { type Game, type Move, isMyTurn } from "harmonies-client";
import { useState } from "preact/hooks";
import { type Piece, choicesIn, pieceOf, placementsOf } from "./choices";
import type { Played } from "./log";
import type { Session } from "./session";

export type TurnControls = ReturnType<typeof useTurnControls>;

export function useTurnControls(session: Session, game: Game, played: readonly Played[]) {
  // Both last only until the game changes.
  const [picked, setPicked] = useState<{ step: number; piece: Piece }>();
  const [swappingAt, setSwappingAt] = useState<number>();
  const [uncoveredFor, setUncoveredFor] = useState<number>();

  const { turn } = game;
  const mine = isMyTurn(game);
  const choices = choicesIn(game);
  // Others look at a shared screen, and must not see the offer, or a hint about it.
  const covered =
    choices.spirits.length > 0 && session.seats.length > 1 && uncoveredFor !== turn?.number;
  const { presses, state } = session;
  const { step } = state;
  const hint = covered ? undefined : state.hint;
  const advice = typeof hint === "object" ? hint : undefined;
  const swapping = swappingAt === step;
  const wanted = picked?.step === step ? picked.piece : undefined;
  // A hint makes way while a press would do something else than it says.
  const aside = swapping || (wanted && wanted !== pieceOf(advice?.moves[0]));
  const advised = aside ? undefined : advice?.moves[0];
  const wishes = [
    wanted,
    pieceOf(advised),
    ...(turn?.hand ?? []),
    turn?.took_tokens ? choices.cubes[0]?.card : undefined,
  ];
  const piece = wishes.find((wish) => placementsOf(choices, wish).length);
  const lastMove = played.at(-1)?.move;
  // The log does not have the presses that wait.
  const logged = !state.busy && lastMove && lastMove.type !== "end_turn";
  const moved = turn?.took_tokens || turn?.took_card || presses.canUndo || logged;
  const acting = mine && !presses.endsTurn;
  const play = (move: Move | undefined) => void (move && session.play(move));

  function askOrFollow() {
    if (advised) return play(advised);
    setPicked(undefined);
    setSwappingAt(undefined);
    if (!advice) void session.askForHint();
  }

  return {
    mine,
    choices,
    advised,
    reasons: advice?.reasons ?? [],
    saving: state.busy && !game.legal_moves?.length,
    thinking: hint === "thinking",
    piece,
    placements: placementsOf(choices, piece),
    swapping,
    play,
    uncover: covered ? () => setUncoveredFor(turn?.number) : undefined,
    pick: (piece: Piece) => setPicked({ step, piece }),
    toggleSwapping: () => setSwappingAt(swapping ? undefined : step),
    undo: acting && moved ? () => session.undo() : undefined,
    hint: acting && game.options.hints && !covered ? askOrFollow : undefined,
    end: choices.end && (() => play(choices.end)),
  };
}
