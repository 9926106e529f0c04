/** What has been entered into the scorer, with its undo. All tabs share it. */
import type { MountainScoring, SheetBoard, Side } from "harmonies-client";
import { load, save, useSaved } from "../server/saved";

type Pieces = Required<SheetBoard>;

export interface Entry extends Pieces {
  /** Tells players apart while another tab adds and removes some. */
  key: number;
  name: string;
  /** Their pieces before each change, with the `count` of that change. */
  past: { at: number; pieces: Pieces }[];
}

export interface Sheet {
  side: Side;
  mountain_scoring: MountainScoring;
  players: Entry[];
  removed: { at: number; seat: number; entry: Entry }[];
  /** How many changes there have been. */
  count: number;
}

export const NO_PIECES: Pieces = { board: {}, cards: [] };
export const NOBODY: Entry = { key: 0, name: "", past: [], ...NO_PIECES };
const BLANK: Sheet = {
  side: "A",
  mountain_scoring: "standard",
  players: [NOBODY],
  removed: [],
  count: 0,
};
const [MOST_STEPS, MOST_REMOVED] = [100, 4];

function savedSheet(): Sheet {
  // Release 1.0 saved a single board, and 1.1 had no keys and no past.
  const { board, cards, ...rules } = load<Partial<Sheet & Pieces>>("scorer") ?? {};
  const single = board && cards && { ...rules, players: [{ ...NOBODY, board, cards }] };
  const sheet = { ...BLANK, ...(load<Sheet>("sheet") ?? single) };
  return {
    ...sheet,
    players: sheet.players.map((entry, n) => ({ ...NOBODY, ...entry, key: entry.key ?? -n })),
  };
}

export function useSheet(): Sheet {
  useSaved("sheet");
  return savedSheet();
}

/** It starts from what is saved, which another tab may have changed. `count` is this change's. */
export function changeSheet(change: (sheet: Sheet) => Partial<Sheet>): number {
  const saved = savedSheet();
  const sheet = { ...saved, count: saved.count + 1 };
  save("sheet", { ...sheet, ...change(sheet) });
  return sheet.count;
}

/** Gives their key. */
export function addPlayer(most: number): number {
  return changeSheet(({ players, count }) => ({
    players: [...players, { ...NOBODY, key: count }].slice(0, most),
  }));
}

export function removePlayer(key: number): void {
  changeSheet(({ players, removed, count: at }) => {
    const seat = players.findIndex((entry) => entry.key === key);
    const entry = players[seat];
    if (!entry || players.length < 2) return {};
    return {
      players: players.toSpliced(seat, 1),
      removed: [...removed, { at, seat, entry }].slice(-MOST_REMOVED),
    };
  });
}

export function rename(key: number, name: string): void {
  changeSheet(({ players }) => ({
    players: players.map((entry) => (entry.key === key ? { ...entry, name } : entry)),
  }));
}

export function changePieces(keys: number[], change: (pieces: Pieces) => Partial<Pieces>): void {
  changeSheet(({ players, count: at }) => ({
    players: players.map((entry) => {
      if (!keys.includes(entry.key)) return entry;
      const pieces = { board: entry.board, cards: entry.cards };
      return {
        ...entry,
        ...change(pieces),
        past: [...entry.past, { at, pieces }].slice(-MOST_STEPS),
      };
    }),
  }));
}

/** The count of the change that Undo takes back while this player is in view, or 0. */
export function undoable({ players, removed }: Sheet, key: number, most: number): number {
  const own = players.find((entry) => entry.key === key)?.past.at(-1)?.at ?? 0;
  return Math.max(own, (players.length < most && removed.at(-1)?.at) || 0);
}

/** It leaves the others' own changes alone. Gives the key of the player whom it has changed. */
export function undo(key: number, most: number): number {
  const sheet = savedSheet();
  const [at, gone] = [undoable(sheet, key, most), sheet.removed.at(-1)];
  if (gone?.at === at) {
    changeSheet(({ players, removed }) => ({
      players: players.toSpliced(gone.seat, 0, gone.entry),
      removed: removed.slice(0, -1),
    }));
    return gone.entry.key;
  }
  changeSheet(({ players }) => ({
    players: players.map((entry) => {
      const last = entry.past.at(-1);
      return last?.at === at ? { ...entry, ...last.pieces, past: entry.past.slice(0, -1) } : entry;
    }),
  }));
  return key;
}
