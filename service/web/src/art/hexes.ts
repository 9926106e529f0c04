/** Where flat-topped hexagons lie in a picture. */

export interface Axial {
  q: number;
  r: number;
}

const RADIUS = 32;
const HALF_HEIGHT = 26;
const GAP = 0.95;

export const HEXAGON = [
  [-1, 0],
  [-0.5, -1],
  [0.5, -1],
  [1, 0],
  [0.5, 1],
  [-0.5, 1],
]
  .map(([x = 0, y = 0]) => `${x * RADIUS * GAP},${y * HALF_HEIGHT * GAP}`)
  .join(" ");

/** How far below a cell's centre its stack stands, so that a tall one stays in the cell. */
export const STAND = "translate(0 8)";

export function centre({ q, r }: Axial): { x: number; y: number } {
  return { x: 1.5 * RADIUS * q, y: HALF_HEIGHT * (2 * r + q) };
}

export function moveTo(cell: Axial): string {
  const { x, y } = centre(cell);
  return `translate(${x} ${y})`;
}

export function viewBox(cells: readonly Axial[], margin: number): string {
  const xs = cells.map((cell) => centre(cell).x);
  const ys = cells.map((cell) => centre(cell).y);
  const left = Math.min(...xs) - RADIUS - margin;
  const top = Math.min(...ys) - HALF_HEIGHT - margin;
  const right = Math.max(...xs) + RADIUS + margin;
  const bottom = Math.max(...ys) + HALF_HEIGHT + margin;
  return `${left} ${top} ${right - left} ${bottom - top}`;
}

/** The cell that an arrow key leads to. Left and right keep the row, so they undo each other. */
export function neighbourFor<T extends Axial>(key: string, from: T, cells: readonly T[]) {
  const row = (cell: Axial) => cell.r + Math.floor(cell.q / 2);
  const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (down) return cells.find((cell) => cell.q === from.q && cell.r === from.r + down);
  if (across) return cells.findLast((cell) => cell.q === from.q + across && row(cell) <= row(from));
  return undefined;
}
