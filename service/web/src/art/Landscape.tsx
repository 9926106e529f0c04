import type { CardId } from "harmonies-client";

const TREES = [
  [520, 168, 0.8],
  [556, 172, 1.1],
  [590, 176, 0.7],
  [1010, 160, 1],
  [1046, 156, 1.4],
  [1088, 162, 0.9],
  [1150, 166, 1.2],
];

const ANIMALS: [CardId, string][] = [
  ["condor", "translate(700 44) rotate(-8) scale(.9)"],
  ["duck", "translate(800 203) scale(.8)"],
  ["flamingo", "translate(735 196) scale(-1.1 1.1)"],
  ["squirrel", "translate(985 172) scale(.65)"],
  ["butterfly", "translate(640 150) rotate(18) scale(.4)"],
];

/** The valley behind the page's title: by day in the light theme, by night in the dark one. */
export function Landscape() {
  return (
    <svg
      class="landscape"
      viewBox="0 0 1200 240"
      preserveAspectRatio="xMaxYMax slice"
      aria-hidden="true"
    >
      <circle class="sun" cx="1010" cy="62" r="34" />
      <path
        class="far"
        d="M380 190L560 110l50 26 80-56 70 60 90-104 90 96 50-30 80 44 70-70 60 50v114H380z"
      />
      <path
        class="snow"
        d="M850 36l30 32-17-4-12 12-10-13-17 4zM690 80l21 18-13-1-8 8-7-8-16-1zM1140 76l22 18-14 0-8 8-6-9-12 1z"
      />
      <path class="hill" d="M0 196Q260 186 440 172t360-6 400-16v90H0z" />
      <path class="field" d="M0 214Q300 190 520 192t200 48H0z" />
      <path class="meadow" d="M760 240q60-56 200-54t240 6v48z" />
      <path
        class="river"
        d="M836 164q-50 6-36 16t-70 14-130 46h270q-30-20 0-36t-22-26q-18-7 4-15z"
      />
      {TREES.map(([x, y, size]) => (
        <g transform={`translate(${x} ${y}) scale(${size})`}>
          <path class="trunk" d="M-2 4h4v-20h-4z" />
          <path class="crown" d="M0-52C20-40 22-10 0-10S-20-40 0-52" />
        </g>
      ))}
      <g transform="translate(922 170)">
        <path class="wall" d="M-15 0v-20h30V0z" />
        <path class="roof" d="M-20-19L0-35l20 16z" />
        <path class="window" d="M-4 0v-12h8V0z" />
      </g>
      {ANIMALS.map(([card, transform]) => (
        <use href={`#portrait-${card}`} transform={transform} />
      ))}
    </svg>
  );
}
