import type { Game, Seat } from "harmonies-client";
import { useEffect } from "preact/hooks";
import { Board } from "../parts/Board";
import { Card } from "../parts/Card";
import { CategoryIcon, categories, earningCells, useSpotlight } from "../parts/ScoreSheet";
import { classes } from "../parts/classes";
import { cardOf, isSpirit, unfinished, useCatalog } from "../server/catalog";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { seatName, spiritText } from "../words";
import { CardChips, SeatHeading } from "./SeatPanel";
import { SpiritChoice } from "./SpiritChoice";
import { pieceOf } from "./choices";
import type { Fits } from "./fits";
import { usePlacementMarks } from "./gains";
import { missedLastTurn } from "./log";
import type { Session } from "./session";
import type { TurnControls } from "./turn";

interface Props {
  game: Game;
  index: number;
  seat: Seat;
  session: Session;
  controls: TurnControls;
  fits: Fits;
  outOfTime: boolean;
}

/** The seat that this browser plays: a board to press, its cards and its score so far. */
export function OwnSeat({ game, index, seat, session, controls, fits, outOfTime }: Props) {
  const catalog = useCatalog();
  const { choices, placements, advised, piece } = controls;
  const spotlight = useSpotlight();
  const explaining = !!spotlight.category;
  useEffect(spotlight.clear, [game.version, piece]);
  const sheet = useAnswer(
    async (signal) => (explaining ? session.table().score({ signal }) : undefined),
    [session.savedVersion, explaining],
  );

  const legal = usePlacementMarks(session, game, placements, fits);
  if (advised && "cell" in advised && pieceOf(advised) === piece) {
    legal[advised.cell] = { ...legal[advised.cell], look: "hinted" };
  }
  const earning = earningCells(sheet.value?.scores[index], spotlight.category);
  const marks = { ...legal, ...earning };
  // The cells stay lit while points are explained. Only their own points make way.
  for (const cell of explaining ? Object.keys(legal) : [])
    marks[cell] = { look: "legal", text: legal[cell]?.text, ...earning[cell], legal: true };
  const open = unfinished(catalog, seat.cards);
  const spirit = open.map(({ id }) => cardOf(catalog, id)).find(isSpirit);
  const freeSlots = catalog.limits.max_unfinished_cards - open.length;
  const name = seatName(game.seats, index);

  return (
    <article
      class={classes("panel seat own", controls.mine && "active")}
      data-side={game.options.side}
    >
      <SeatHeading name={name} seat={seat} outOfTime={outOfTime} />
      <Board
        label={t("seat.board", { name })}
        side={game.options.side}
        stacks={seat.board}
        cubes={seat.cubes}
        marks={marks}
        site={fits.pointedSite}
        onCell={(cell) => {
          spotlight.clear();
          controls.play(placements.find((move) => move.cell === cell));
        }}
      />
      <div class="belongings">
        {!seat.resigned && missedLastTurn(session.state.events, index) && (
          <p class="notice" role="status">
            {t("note.missed")}
          </p>
        )}
        {choices.spirits.length ? (
          <SpiritChoice key={index} name={name} controls={controls} />
        ) : (
          <div class="held">
            {open.map(({ id, placed }) => {
              const ready = choices.cubes.some(({ card }) => card === id);
              return (
                <Card
                  key={id}
                  id={id}
                  placed={placed}
                  action={ready && { verb: t("card.settle"), run: () => controls.pick(id) }}
                  fit={fits.of(id)}
                  look={ready && classes("ready", piece === id && "picked")}
                />
              );
            })}
            {Array.from({ length: freeSlots }, () => (
              <div class="slot">{t("card.room")}</div>
            ))}
          </div>
        )}
        {spirit && (
          <p class="spirit-note">
            {t("play.spiritNote", { name: spirit.name, worth: spiritText(spirit) })}
          </p>
        )}
        <CardChips cards={seat.cards.filter((card) => !open.includes(card))} />
        <div class="tally" role="group" aria-label={t("play.tally")}>
          {categories(game.options.spirits).map((category) => (
            <button
              aria-pressed={spotlight.isPressed(category)}
              title={t(`category.${category}`)}
              onClick={spotlight.onPress(category)}
            >
              <CategoryIcon category={category} />
              <span class="wide-only">{t(`category.${category}`)}</span>{" "}
              <b>{seat.score[category]}</b>
            </button>
          ))}
        </div>
      </div>
    </article>
  );
}
