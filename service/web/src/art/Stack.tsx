/** Tokens as discs seen from a low angle. Each color has an emblem on top and a mark on its rim. */
import type { Color } from "harmonies-client";

const RX = 20;
const RY = 14;
export const THICKNESS = 6.5;
const RIM = `M${-RX} 0v${THICKNESS}a${RX} ${RY} 0 0 0 ${2 * RX} 0V0z`;

const EMBLEMS: Record<Color, string> = {
  blue: "M-12-4q3-4 6 0t6 0 6 0 6 0M-12 4q3-4 6 0t6 0 6 0 6 0",
  gray: "M-12 6L-3-9L3 1L6-4L12 6ZM-6.5-3L-3-1L0-3.5",
  brown: "M-11 0a11 7.5 0 1 0 22 0a11 7.5 0 1 0-22 0M-4.5 0a4.5 2.8 0 1 0 9 0a4.5 2.8 0 1 0-9 0",
  green: "M-8 6C-11-6 0-9 10-8C11 3 3 9-8 6ZM-11 8.5L3-3",
  yellow: "M0 9V-9M0-2l-4.5-4.5M0-2l4.5-4.5M0 4l-4.5-4.5M0 4l4.5-4.5M-9 7l-3-9M9 7l3-9",
  red: "M-10-6H10V6H-10ZM-10 0H10M0-6V0M-4 0V6M5 0V6",
};
const HOUSE = "M-11 0L0-9L11 0M-8-2V7H8V-2M0 7V2";

/** Only colors that can lie under another need a mark on the rim. */
const RIM_MARKS: Partial<Record<Color, string>> = {
  gray: "M-11 17.5l2.5-3 2.5 4M-2.5 19l2.5-3.5 2.5 3.5M6 18.5l2.5-4 2.5 3",
  brown: "M-9 15.7h.1M0 17.2h.1M9 15.7h.1",
  red: "M-10 14v3M-3.5 15.5v3M3.5 15.5v3M10 14v3",
};

/** A stack that stands on the origin, for use inside a picture. */
export function StackArt({ stack }: { stack: readonly Color[] }) {
  return (
    <>
      {stack.length > 0 && <ellipse class="shadow" cy="2" rx={RX + 2} ry={RY + 1} />}
      {stack.map((color, level) => (
        <g key={`${level}${color}`} transform={`translate(0 ${-THICKNESS * (level + 1)})`}>
          <g class={`token ${color}`}>
            <path class="rim" d={RIM} />
            <ellipse class="face" rx={RX} ry={RY} />
            {level === stack.length - 1 ? (
              <path class="emblem" d={color === "red" && level > 0 ? HOUSE : EMBLEMS[color]} />
            ) : (
              <path class="emblem mark" d={RIM_MARKS[color]} />
            )}
          </g>
        </g>
      ))}
    </>
  );
}

/** A stack's height as a number, which is quicker to read than its layers. */
export function Height({ height, transform }: { height: number; transform: string }) {
  return (
    <g class="height" transform={transform} aria-hidden="true">
      <circle r="11" />
      <text y="6.5">{height}</text>
    </g>
  );
}

/** A stack as a picture of its own. */
export function StackIcon({ stack }: { stack: readonly Color[] }) {
  const rise = THICKNESS * stack.length;
  return (
    <svg
      class="stack-icon"
      viewBox={`-24 ${-RY - rise - 2} 48 ${2 * RY + rise + 6}`}
      aria-hidden="true"
    >
      <StackArt stack={stack} />
      {showsHeight(stack) && (
        <Height height={stack.length} transform="translate(-15 8) scale(.75)" />
      )}
    </svg>
  );
}

/** A building has only one height, so it needs no number. */
export function showsHeight(stack: readonly Color[]): boolean {
  return stack.length > 1 && stack.at(-1) !== "red";
}
