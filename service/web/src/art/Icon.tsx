const ICONS = {
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0C18 12 15 13 15 15z",
  check: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  help: "M9 9a3 3 0 1 1 4.5 2.6C12.5 12.2 12 13 12 14M12 17.5v.1M12 2a10 10 0 1 0 .1 0",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4A8.5 8.5 0 1 0 20 14.5z",
  sun: "M12 8a4 4 0 1 0 .1 0M12 2v2.5M12 19.5V22M2 12h2.5M19.5 12H22M5 5l1.7 1.7M17.3 17.3L19 19M5 19l1.7-1.7M17.3 6.7L19 5",
  person: "M12 4a4 4 0 1 0 .1 0M4.5 21a7.5 6 0 0 1 15 0",
  people:
    "M9 5a3.5 3.5 0 1 0 .1 0M2.5 20a6.5 5 0 0 1 13 0M16 5.2a3.5 3.5 0 0 1 0 6.6M18 15.5q3.5 1.2 3.5 4.5",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3M12 8V4M9 13v2M15 13v2",
  link: "M10 14a4 4 0 0 0 6 .5l3.5-3.5a4.2 4.2 0 0 0-6-6L12 6.5M14 10a4 4 0 0 0-6-.5L4.5 13a4.2 4.2 0 0 0 6 6l1.5-1.5",
  clock: "M12 3a9 9 0 1 0 .1 0M12 7v5l3 2",
  flag: "M5 21V4h13l-3 4.5L18 13H5",
  sheet: "M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h3",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  rewind: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  skip: "M12 6l6 6-6 6M5 6l6 6-6 6",
  paw: "M12 12c3 0 6 4 5 6.5s-3 .5-5 .5-4 2-5-.5S9 12 12 12M9 4.5a1.5 2 0 1 0 .1 0M15 4.5a1.5 2 0 1 0 .1 0M4 9a1.3 1.8 0 1 0 .1 0M20 9a1.3 1.8 0 1 0 .1 0",
  spark: "M12 3q1 8 9 9q-8 1-9 9q-1-8-9-9q8-1 9-9",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4v2a3 3 0 0 0 3 3M17 6h3v2a3 3 0 0 1-3 3M12 15v5M8 20h8",
  crown: "M4 18L3 7l5.5 4.5L12 5l3.5 6.5L21 7l-1 11z",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
