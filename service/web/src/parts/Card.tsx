import type { CardId, Seat, Side, Site, Spirit } from "harmonies-client";
import { useMemo, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { Height, StackArt, StackIcon, THICKNESS } from "../art/Stack";
import { HEXAGON, STAND, moveTo, viewBox } from "../art/hexes";
import { type AnyCard, cardOf, cubesOf, isSpirit, stackOf, useCatalog } from "../server/catalog";
import { t } from "../texts";
import { cardText, tokensText } from "../words";
import { Board } from "./Board";
import { Dialog } from "./Dialog";
import { classes } from "./classes";

/** Where a card is nearest to fitting on a seat's board. Without a `site`, it fits nowhere. */
export interface Fit {
  site: Site | undefined;
  seat: Seat;
  side: Side;
  /** Told whether the card is being pointed at. */
  onPoint: (pointed: boolean) => void;
}

interface Props {
  id: CardId;
  /** Cubes on the board, for a card that someone holds. */
  placed?: number | undefined;
  /** What pressing it does, and a word for that. Without one, pressing shows it larger. */
  action?: { verb: string; run: () => void } | false | undefined;
  /** On a small screen, pressing shows it larger first, with a button for the action. */
  careful?: boolean;
  /** It is only a picture. */
  still?: boolean;
  fit?: Fit | undefined;
  look?: string | false | undefined;
}

const SMALL_SCREEN = "(width < 700px), (pointer: coarse)";

export function Card({ id, placed, action, careful, still, fit, look }: Props) {
  const catalog = useCatalog();
  const [enlarged, setEnlarged] = useState(false);
  const card = cardOf(catalog, id);
  const home = stackOf(catalog, card.habitat[0]?.terrain ?? "").at(-1);
  const progress = placed !== undefined && t("card.settled", { placed, cubes: cubesOf(card) });
  const text = [cardText(card), progress, fit && siteText(fit.site)].filter(Boolean).join(" ");
  const shared = {
    class: classes("card", home, isSpirit(card) && "spirit", action && "available", look),
    "data-card": id,
    title: text,
  };
  // The table is drawn again at every move, and most of its elements are on cards.
  const face = useMemo(() => <Face card={card} placed={placed ?? 0} />, [card, placed]);
  if (still)
    return (
      <div role="img" aria-label={text} {...shared}>
        {face}
      </div>
    );

  function press() {
    if (action && !(careful && matchMedia(SMALL_SCREEN).matches)) action.run();
    else setEnlarged(true);
  }
  return (
    <>
      <button
        {...shared}
        data-verb={action ? action.verb : undefined}
        onClick={press}
        onPointerEnter={({ pointerType }) => fit?.onPoint(pointerType === "mouse")}
        onPointerLeave={() => fit?.onPoint(false)}
        onFocus={({ currentTarget }) => fit?.onPoint(currentTarget.matches(":focus-visible"))}
        onBlur={() => fit?.onPoint(false)}
      >
        <span class="unseen">{action ? `${action.verb}: ${text}` : text}</span>
        {face}
        {fit && <Lacks site={fit.site} />}
      </button>
      {enlarged && (
        <Dialog title={card.name} onClose={() => setEnlarged(false)}>
          <div class="enlarged">
            <Card id={id} placed={placed} still />
            {fit && (
              <Board
                label={siteText(fit.site)}
                side={fit.side}
                stacks={fit.seat.board}
                cubes={fit.seat.cubes}
                site={fit.site}
              />
            )}
          </div>
          <p>{text}</p>
          {action && (
            <button
              class="primary large"
              onClick={() => {
                setEnlarged(false);
                action.run();
              }}
            >
              {action.verb}
            </button>
          )}
        </Dialog>
      )}
    </>
  );
}

function siteText(site: Site | undefined): string {
  if (!site) return t("site.none");
  const tokens = tokensText(site.missing.map(({ color }) => color));
  return t(tokens ? "site.lacks" : "site.ready", { cell: site.cells[0] ?? "", tokens });
}

function Lacks({ site }: { site: Site | undefined }) {
  return (
    <span class="lacks" aria-hidden="true">
      {site ? site.missing.map(({ color }) => <i class={color} />) : <Icon name="close" />}
    </span>
  );
}

function Face({ card, placed }: { card: AnyCard; placed: number }) {
  return (
    <>
      <svg class="card-art" viewBox="-50 -25 100 50" aria-hidden="true">
        <circle class="card-sun" cx="33" cy="-12" r="6" />
        <path class="card-hill" d="M-51 9Q-30-3-5 10T51 5V26H-51z" />
        <use href={`#portrait-${card.id}`} transform="translate(0 2) scale(1.05)" />
      </svg>
      <span class="card-name" aria-hidden="true">
        {card.name}
      </span>
      <Habitat card={card} />
      {isSpirit(card) ? (
        <SpiritPoints spirit={card} />
      ) : (
        <span class="pips" aria-hidden="true">
          {card.points.map((points, n) => (
            <span class={n < placed ? "earned" : undefined}>{points}</span>
          ))}
        </span>
      )}
    </>
  );
}

function Habitat({ card }: { card: AnyCard }) {
  const catalog = useCatalog();
  const cells = card.habitat.map((cell) => ({ ...cell, stack: stackOf(catalog, cell.terrain) }));
  const backToFront = cells.toSorted((a, b) => 2 * a.r + a.q - (2 * b.r + b.q));
  return (
    <svg class="habitat" viewBox={viewBox(cells, cells.length > 2 ? 4 : 17)} aria-hidden="true">
      {cells.map((cell) => (
        <polygon
          class={cell === cells[0] ? "home" : undefined}
          points={HEXAGON}
          transform={moveTo(cell)}
        />
      ))}
      {backToFront.map((cell) => (
        <g transform={`${moveTo(cell)} ${STAND} scale(1.15)`}>
          <StackArt stack={cell.stack} />
          {cell === cells[0] && <Cube y={-THICKNESS * cell.stack.length - 9} />}
        </g>
      ))}
      {cells.map(
        (cell) =>
          /\d/.test(cell.terrain) && (
            <Height height={cell.stack.length} transform={`${moveTo(cell)} translate(-17 14)`} />
          ),
      )}
    </svg>
  );
}

function Cube({ y }: { y: number }) {
  return (
    <path
      class="habitat-cube"
      transform={`translate(12 ${y})`}
      d="M0-9l8 4v10L0 9l-8-4V-5zM-8-5L0-1l8-4M0-1V9"
    />
  );
}

function SpiritPoints({ spirit: { scoring } }: { spirit: Spirit }) {
  const catalog = useCatalog();
  if (scoring.per === "cell") {
    return (
      <span class="spirit-points" aria-hidden="true">
        {Object.entries(scoring.points).map(([terrain, points]) => (
          <span>
            <StackIcon stack={stackOf(catalog, terrain)} />
            {points}
          </span>
        ))}
      </span>
    );
  }
  return (
    <span class="spirit-points" aria-hidden="true">
      <span>
        <StackIcon stack={stackOf(catalog, scoring.of)} />
        <span class="roomy">{t("card.group")}</span> {scoring.points_by_size.join("/")}
      </span>
    </span>
  );
}
