import type { CardId, CatalogCell, Color, Side, Site } from "harmonies-client";
import { useRef, useState } from "preact/hooks";
import { Medallion } from "../art/Portrait";
import { Height, StackArt, THICKNESS, showsHeight } from "../art/Stack";
import { HEXAGON, STAND, moveTo, neighbourFor, viewBox } from "../art/hexes";
import { cardOf, sideOf, useCatalog } from "../server/catalog";
import { stackText } from "../words";
import { classes } from "./classes";

/** How one cell stands out. */
export interface Mark {
  look?: "legal" | "hinted" | "recent" | "earning" | undefined;
  /** It takes a piece, though it has another look. */
  legal?: boolean;
  badge?: string | undefined;
  /** An animal that could settle after this placement. */
  welcomes?: CardId | undefined;
  /** The same for a screen reader. */
  text?: string | undefined;
}

export type Marks = Record<string, Mark>;

interface Props {
  label: string;
  side: Side;
  stacks: Record<string, Color[]>;
  cubes?: Record<string, CardId>;
  marks?: Marks | undefined;
  /** A habitat to outline, with its missing tokens drawn faintly. */
  site?: Site | undefined;
  /** Makes the cells buttons, which the arrow keys move between. */
  onCell?: ((cell: string) => void) | undefined;
}

export function Board({ label, side, stacks, cubes = {}, marks = {}, site, onCell }: Props) {
  const catalog = useCatalog();
  const { cells } = sideOf(catalog, side);
  const picture = useRef<SVGSVGElement>(null);
  const [visited, setVisited] = useState<string>();
  const tabStop = cells.find(({ name }) => name === visited) ?? cells[cells.length >> 1];
  const explaining = Object.values(marks).some(({ look }) => look === "earning");

  function describe({ name }: CatalogCell): string {
    const cube = cubes[name];
    const parts = [
      stackText(catalog, stacks[name] ?? []),
      cube && cardOf(catalog, cube).name,
      marks[name]?.text,
    ];
    return `${name}: ${parts.filter(Boolean).join(", ")}`;
  }

  function onKey(event: KeyboardEvent, cell: CatalogCell) {
    if (event.key === "Enter" || event.key === " ") event.repeat || onCell?.(cell.name);
    else if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const next = neighbourFor(event.key, cell, cells);
    if (next) picture.current?.querySelector<SVGElement>(`[data-cell="${next.name}"]`)?.focus();
  }

  const asButton = (cell: CatalogCell) => ({
    role: "button" as const,
    tabindex: cell === tabStop ? 0 : -1,
    "aria-label": describe(cell),
    onClick: () => onCell?.(cell.name),
    onKeyDown: (event: KeyboardEvent) => onKey(event, cell),
    onFocus: () => setVisited(cell.name),
  });
  const contents = () => cells.filter(({ name }) => stacks[name] || marks[name]).map(describe);

  return (
    <svg
      ref={picture}
      class={classes("board", explaining && "explaining")}
      viewBox={viewBox(cells, 8)}
      role={onCell ? "group" : "img"}
      aria-label={onCell ? label : [label, ...contents()].join(". ")}
    >
      {cells.map((cell) => (
        <polygon class="ground" points={HEXAGON} transform={moveTo(cell)} />
      ))}
      {cells.map((cell) => {
        const stack = stacks[cell.name];
        return (
          <g
            key={cell.name}
            class={classes("cell", marks[cell.name]?.look, marks[cell.name]?.legal && "legal")}
            data-cell={cell.name}
            transform={moveTo(cell)}
            {...(onCell && asButton(cell))}
          >
            <polygon points={HEXAGON} />
            {!stack && (
              <text class="cell-name" y="3">
                {cell.name}
              </text>
            )}
            <g class="contents" transform={STAND}>
              <StackArt stack={stack ?? []} />
              {stack && showsHeight(stack) && (
                <Height height={stack.length} transform="translate(-19 -3) scale(.55)" />
              )}
            </g>
          </g>
        );
      })}
      {cells.map(
        (cell) =>
          site?.cells.includes(cell.name) && (
            <SiteCell cell={cell} site={site} stack={stacks[cell.name] ?? []} />
          ),
      )}
      {/* These reach past their cells, so they come last, where no neighbour covers them. */}
      {cells.map((cell) => (
        <Cube cell={cell} card={cubes[cell.name]} look={marks[cell.name]?.look} />
      ))}
      {cells.map((cell) => (
        <Badge cell={cell} mark={marks[cell.name]} />
      ))}
    </svg>
  );
}

function SiteCell({ cell, site, stack }: { cell: CatalogCell; site: Site; stack: Color[] }) {
  const missing = site.missing.filter((token) => token.cell === cell.name);
  return (
    <g class="site" data-site={cell.name} transform={moveTo(cell)}>
      <polygon points={HEXAGON} />
      <g class="ghost" transform={`${STAND} translate(0 ${-THICKNESS * stack.length})`}>
        <StackArt stack={missing.map(({ color }) => color)} />
      </g>
    </g>
  );
}

function Cube({
  cell,
  card,
  look,
}: {
  cell: CatalogCell;
  card: CardId | undefined;
  look: Mark["look"];
}) {
  if (!card) return null;
  return (
    <g
      class={classes("cube", look)}
      data-cube={cell.name}
      transform={`${moveTo(cell)} translate(15 -9) scale(.46)`}
    >
      <Medallion card={card} />
    </g>
  );
}

function Badge({ cell, mark }: { cell: CatalogCell; mark: Mark | undefined }) {
  if (!mark?.badge && !mark?.welcomes) return null;
  return (
    <g
      class={classes("badge", mark.badge?.startsWith("−") && "loss")}
      data-badge={cell.name}
      transform={moveTo(cell)}
      aria-hidden="true"
    >
      {mark.badge && (
        <>
          <rect x="-14" y="7" width="28" height="16" rx="8" />
          <text y="19">{mark.badge}</text>
        </>
      )}
      {mark.welcomes && (
        <g class="welcome" transform="translate(-14 -12) scale(.36)">
          <Medallion card={mark.welcomes} />
        </g>
      )}
    </g>
  );
}
