import type { Game, Seat } from "harmonies-client";
import { useEffect } from "preact/hooks";
import { Board } from "../parts/Board";
import { Card } from "../parts/Card";
import { CategoryIcon, categories, earningCells, useSpotlight } from "../parts/ScoreSheet";
import { classes } from "../parts/classes";
import { cardOf, isSpirit, useCatalog } from "../server/catalog";
import { useAnswer } from "../server/requests";
import { CATEGORY_NAMES, seatName, spiritText } from "../words";
import { CardChips, SeatHeading, unfinished } from "./SeatPanel";
import { SpiritChoice } from "./SpiritChoice";
import { pieceOf } from "./choices";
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
}

/** The seat that this browser plays: a board to press, its cards and its score so far. */
export function OwnSeat({ game, index, seat, session, controls }: Props) {
  const catalog = useCatalog();
  const { choices, placements, advised, piece } = controls;
  const spotlight = useSpotlight();
  const explaining = !!spotlight.category;
  useEffect(spotlight.clear, [game.version, piece]);
  const sheet = useAnswer(
    async (signal) => (explaining ? session.table().score({ signal }) : undefined),
    [game.version, explaining],
  );

  const legal = usePlacementMarks(session, game, placements);
  if (advised && "cell" in advised && pieceOf(advised) === piece) {
    legal[advised.cell] = { ...legal[advised.cell], look: "hinted" };
  }
  const open = unfinished(catalog, seat.cards);
  const spirit = open.map(({ id }) => cardOf(catalog, id)).find(isSpirit);
  const freeSlots = catalog.limits.max_unfinished_cards - open.length;
  const name = seatName(game.seats, index);

  return (
    <article
      class={classes("panel seat own", controls.mine && "active")}
      data-side={game.options.side}
    >
      <SeatHeading name={name} seat={seat} />
      <Board
        label={`Board of ${name}`}
        side={game.options.side}
        stacks={seat.board}
        cubes={seat.cubes}
        marks={{
          ...(!explaining && legal),
          ...earningCells(sheet.value?.scores[index], spotlight.category),
        }}
        onCell={(cell) =>
          explaining
            ? spotlight.clear()
            : controls.play(placements.find((move) => move.cell === cell))
        }
      />
      <div class="belongings">
        {missedLastTurn(session.state.events, index) && (
          <p class="notice" role="status">
            Your clock ran out, so a bot finished your last turn.
          </p>
        )}
        {choices.spirits.length ? (
          <SpiritChoice
            key={index}
            name={name}
            shared={session.keys.tokens.filter(Boolean).length > 1}
            controls={controls}
          />
        ) : (
          <div class="held">
            {open.map(({ id, placed }) => {
              const ready = choices.cubes.some(({ card }) => card === id);
              return (
                <Card
                  key={id}
                  id={id}
                  placed={placed}
                  verb={ready ? "Settle" : undefined}
                  look={ready && classes("ready", piece === id && "picked")}
                  onPress={() => controls.pick(id)}
                />
              );
            })}
            {Array.from({ length: freeSlots }, () => (
              <div class="slot">Room for a card</div>
            ))}
          </div>
        )}
        {spirit && (
          <p class="spirit-note">
            {spirit.name}, once settled: {spiritText(spirit)}
          </p>
        )}
        <CardChips cards={seat.cards.filter((card) => !open.includes(card))} />
        <div class="tally" role="group" aria-label="Points so far">
          {categories(game.options.spirits).map((category) => (
            <button
              aria-pressed={spotlight.isPressed(category)}
              title={CATEGORY_NAMES[category]}
              onClick={spotlight.onPress(category)}
            >
              <CategoryIcon category={category} />
              <span class="wide-only">{CATEGORY_NAMES[category]}</span>{" "}
              <b>{seat.score[category]}</b>
            </button>
          ))}
        </div>
      </div>
    </article>
  );
}
