/** What has been entered into the scorer, with its undo. */
import type { MountainScoring, SheetBoard, Side } from "harmonies-client";
import { useState } from "preact/hooks";
import { load, save } from "../server/saved";

export interface Entry extends Required<SheetBoard> {
  name: string;
}

export interface Sheet {
  side: Side;
  mountain_scoring: MountainScoring;
  players: Entry[];
}

export const NOBODY: Entry = { name: "", board: {}, cards: [] };
const BLANK: Sheet = { side: "A", mountain_scoring: "standard", players: [NOBODY] };

function savedSheet(): Sheet {
  // Release 1.0 saved a single board.
  const single = load<Omit<Sheet & Entry, "players" | "name">>("scorer");
  if (!single) return load<Sheet>("sheet") ?? BLANK;
  const { board, cards, ...rules } = single;
  return load<Sheet>("sheet") ?? { ...rules, players: [{ name: "", board, cards }] };
}

export function useSheet() {
  const [history, setHistory] = useState(() => [savedSheet()]);
  const sheet = history.at(-1) ?? BLANK;
  function keep(sheets: Sheet[]) {
    setHistory(sheets);
    save("sheet", sheets.at(-1));
  }
  return {
    sheet,
    /** Typing a name is no step of its own to undo. */
    change: (part: Partial<Sheet>, typing = false) =>
      keep([...history.slice(0, typing ? -1 : undefined), { ...sheet, ...part }]),
    undo: history.length > 1 ? () => keep(history.slice(0, -1)) : undefined,
  };
}
