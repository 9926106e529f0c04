/** Strokes that portraits are painted with, on a canvas from -24 to 24 around the origin. */
import type { JSX } from "preact";

export const INK = "#2f2a2e";
export const SNOW = "#fffdf7";
export const CREAM = "#f6e5c6";
export const PINK = "#eea3a0";
export const GOLD = "#f0b23c";
export const RUST = "#cf6f3a";
export const TAN = "#d3a468";
export const BARK = "#8a5c3c";
export const EARTH = "#5d4033";
export const ASH = "#a3a7ad";
export const SLATE = "#5c6370";
export const MOSS = "#5f9c52";
export const PINE = "#3c7147";
export const TEAL = "#22899a";
export const SKY = "#3d74c0";
export const RED = "#d2453b";

export const disc = (fill: string, x: number, y: number, r: number) => (
  <circle fill={fill} cx={x} cy={y} r={r} />
);

export const oval = (fill: string, x: number, y: number, rx: number, ry: number, turn = 0) => (
  <ellipse fill={fill} rx={rx} ry={ry} transform={`translate(${x} ${y}) rotate(${turn})`} />
);

export const patch = (fill: string, d: string) => <path fill={fill} d={d} />;

export const line = (stroke: string, width: number, d: string) => (
  <path fill="none" stroke={stroke} stroke-width={width} d={d} />
);

/** The strokes and their mirror image. */
export const pair = (...strokes: JSX.Element[]) => (
  <>
    {strokes}
    <g transform="scale(-1 1)">{strokes}</g>
  </>
);

export const eye = (x: number, y: number, r = 1.7) => (
  <>
    {disc(INK, x, y, r)}
    {disc(SNOW, x + r * 0.3, y - r * 0.35, r * 0.33)}
  </>
);

export const eyes = (x: number, y: number, r?: number) => pair(eye(x, y, r));

/** A nose with a smile under it. */
export const nose = (y: number, width = 2.4, fill = INK) => (
  <>
    {line(INK, 0.9, `M0 ${y}v3q-2 2.4-4 .4m4-.4q2 2.4 4 .4`)}
    {oval(fill, 0, y, width, width * 0.7)}
  </>
);

export const whiskers = (y: number, color = SNOW) =>
  pair(line(color, 0.7, `M8 ${y}l11-2m-11 4l11 2`));
