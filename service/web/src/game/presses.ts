/** The presses that the server has yet to answer. They are sent one by one, in order. */
import type { Catalog, Game, Move } from "harmonies-client";
import { Objection } from "../server/advice";
import { failedWith } from "../server/client";
import { foresee } from "./foresight";

/** A move, or without one an undo. `seen` is what was on the screen before that move, if known. */
export interface Press {
  move?: Move;
  seen: Game | undefined;
}

export class Presses {
  /** The first is on its way. */
  waiting: Press[] = [];
  /** What was on the screen before each move that this tab has made in this turn. */
  private trail: Game[] = [];

  constructor(private readonly catalog: Catalog) {}

  add(move: Move, seen: Game): void {
    this.waiting.push({ move, seen });
    this.trail = move.type === "end_turn" ? [] : [...this.trail, seen];
  }

  addUndo(): void {
    const seen = this.trail.pop();
    if (this.waiting.length > 1 && this.waiting.at(-1)?.move) this.waiting.pop();
    else this.waiting.push({ seen });
  }

  /** What to tell the player, now that the first has failed on the `saved` game. */
  explain(error: unknown, saved?: Game, newest?: Game): { error: unknown; dropped: boolean } {
    const timeouts = (game?: Game) => game?.seats[saved?.turn?.seat ?? -1]?.timeouts ?? 0;
    if (timeouts(newest) > timeouts(saved))
      return { error: new Objection("play.tooLate"), dropped: false };
    const onlyUndos = this.waiting.every(({ move }) => !move);
    if (onlyUndos && failedWith(error, "nothing_to_undo"))
      return { error: undefined, dropped: false };
    return { error, dropped: this.waiting.length > 1 };
  }

  /** For when the game has gone another way. */
  clear(): void {
    this.waiting = [];
    this.trail = [];
  }

  get canUndo(): boolean {
    return this.trail.length > 0;
  }

  get endsTurn(): boolean {
    return this.waiting.at(-1)?.move?.type === "end_turn";
  }

  /** The game as it will be after all of them. Each adds one to the version. */
  after(saved: Game): Game {
    return this.waiting.reduce((game, { move, seen }) => {
      const next = move
        ? foresee(this.catalog, game, move)
        : (seen ?? { ...game, legal_moves: [] });
      return { ...next, version: game.version + 1 };
    }, saved);
  }
}

/**
 * Whether this press would end the turn over an animal whose habitat has only now shown as ready.
 * Under a clock it goes through, since a player who has walked away would lose more.
 */
export function overlooksCube(press: Press, saved: Game): boolean {
  if (press.move?.type !== "end_turn" || !press.seen || saved.turn?.deadline) return false;
  const { seen } = press;
  const settlers = (game: Game) =>
    (game.legal_moves ?? []).flatMap((each) => (each.type === "place_cube" ? [each.card] : []));
  return settlers(saved).some((card) => !settlers(seen).includes(card));
}
