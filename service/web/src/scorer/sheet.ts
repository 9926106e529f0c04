/** What has been entered into the scorer, with its undo. All tabs share it. */
import type { MountainScoring, SheetBoard, Side } from "harmonies-client";
import { load, save, useSaved } from "../server/saved";

export interface Entry extends Required<SheetBoard> {
  name: string;
}

type Pieces = Required<SheetBoard>;

/** What one player's board and cards were, or all players before a change that left `count`. */
type Step = { seat: number; before: Pieces } | { players: Entry[]; count: number };

export interface Sheet {
  side: Side;
  mountain_scoring: MountainScoring;
  players: Entry[];
  steps?: Step[];
}

const MOST_STEPS = 300;

export const NOBODY: Entry = { name: "", board: {}, cards: [] };
const BLANK: Sheet = { side: "A", mountain_scoring: "standard", players: [NOBODY] };

function savedSheet(): Sheet {
  // Release 1.0 saved a single board.
  const single = load<Omit<Sheet & Entry, "players" | "name">>("scorer");
  if (!single) return load<Sheet>("sheet") ?? BLANK;
  const { board, cards, ...rules } = single;
  return load<Sheet>("sheet") ?? { ...rules, players: [{ name: "", board, cards }] };
}

export function useSheet(): Sheet {
  return useSaved<Sheet>("sheet") ?? savedSheet();
}

/** It starts from what is saved, which another tab may have changed. Without `step`, it has no undo. */
export function changeSheet(
  change: (sheet: Sheet) => Partial<Sheet>,
  step?: (before: Sheet, after: Sheet) => Step,
): void {
  const before = savedSheet();
  const after = { ...before, ...change(before) };
  if (step) after.steps = [...(before.steps ?? []), step(before, after)].slice(-MOST_STEPS);
  save("sheet", after);
}

export function rename(seat: number, name: string): void {
  changeSheet(({ players }) => ({ players: replaced(players, seat, () => ({ name })) }));
}

export function changePieces(seat: number, change: (entry: Entry) => Partial<Pieces>): void {
  changeSheet(
    ({ players }) => ({ players: replaced(players, seat, change) }),
    ({ players }) => {
      const { board, cards } = players[seat] ?? NOBODY;
      return { seat, before: { board, cards } };
    },
  );
}

export function changePlayers(change: (players: Entry[]) => Entry[]): void {
  changeSheet(
    ({ players }) => ({ players: change(players) }),
    ({ players }, after) => ({ players, count: after.players.length }),
  );
}

/**
 * The place of the step that Undo takes back while this player is in view, or -1. It leaves the
 * others' steps alone, so a change to all players must be the very last.
 */
export function undoable({ steps = [] }: Sheet, seat: number): number {
  const at = steps.findLastIndex((step) => "players" in step || step.seat === seat);
  const step = steps[at];
  return step && "players" in step && at < steps.length - 1 ? -1 : at;
}

export function undo(seat: number, mostPlayers: number): void {
  changeSheet((sheet) => {
    const at = undoable(sheet, seat);
    const step = sheet.steps?.[at];
    if (!step) return {};
    const players =
      "players" in step
        ? [...step.players, ...sheet.players.slice(step.count)].slice(0, mostPlayers)
        : replaced(sheet.players, seat, () => step.before);
    return { players, steps: sheet.steps?.toSpliced(at, 1) ?? [] };
  });
}

function replaced(
  players: Entry[],
  seat: number,
  change: (entry: Entry) => Partial<Entry>,
): Entry[] {
  return players.map((entry, n) => (n === seat ? { ...entry, ...change(entry) } : entry));
}
