import type { Game } from "harmonies-client";
import { useRef } from "preact/hooks";
import { Careful } from "../parts/Dialog";
import { Notes, Notice } from "../parts/Notice";
import { classes } from "../parts/classes";
import { useTitle } from "../routes";
import { useCatalog } from "../server/catalog";
import { useAction } from "../server/requests";
import { t } from "../texts";
import { seatName } from "../words";
import { Dock } from "./Dock";
import { GameBar } from "./GameBar";
import { Market } from "./Market";
import { OwnSeat } from "./OwnSeat";
import { SeatPanel, turnSummary } from "./SeatPanel";
import { useAttention } from "./attention";
import { useFits } from "./fits";
import { useShortcuts } from "./keyboard";
import { latestTurn, recentCells, standing } from "./log";
import { clockedOut, seatNotes } from "./notes";
import type { Session } from "./session";
import { useTurnControls } from "./turn";

export function Playing({ game, session }: { game: Game; session: Session }) {
  const catalog = useCatalog();
  const table = useRef<HTMLDivElement>(null);
  const played = standing(session.state.events);
  const controls = useTurnControls(session, game, played);
  useShortcuts(game, controls);
  useAttention(table, controls, game.version);
  useTitle(t(controls.mine ? "play.yourTurn" : "play.title"));

  const own = frontSeat(game, session);
  const ownSeat = game.seats[own ?? -1];
  const fits = useFits(session, game, own);
  const outOfTime = clockedOut(session.state.events);
  const others = game.seats.map((seat, index) => {
    if (index === own) return null;
    const moves = latestTurn(played, index);
    return (
      <SeatPanel
        key={index}
        name={seatName(game.seats, index)}
        seat={seat}
        side={game.options.side}
        active={index === game.turn?.seat}
        marks={recentCells(moves)}
        outOfTime={outOfTime.includes(index)}
        note={turnSummary(catalog, moves)}
      />
    );
  });

  return (
    <div ref={table} class={classes("table", ownSeat && "seated")} data-seats={game.seats.length}>
      <div class="table-top">
        <GameBar
          game={game}
          own={own}
          onResign={(seat) => void session.end(() => session.table(seat).resign())}
        />
        <Notes notes={seatNotes(game, outOfTime)} />
        {own !== undefined && game.seats.some(({ pending }) => pending) && (
          <RematchOffer leave={() => session.table(own).leave()} />
        )}
      </div>
      <Market spaces={game.spaces} row={game.row} controls={ownSeat && controls} fitOf={fits.of} />
      {own !== undefined && ownSeat && (
        <OwnSeat
          game={game}
          index={own}
          seat={ownSeat}
          session={session}
          controls={controls}
          fits={fits}
          outOfTime={outOfTime.includes(own)}
        />
      )}
      <div class="others">{others}</div>
      <Dock game={game} session={session} controls={controls} />
    </div>
  );
}

function RematchOffer({ leave }: { leave: () => Promise<void> }) {
  const action = useAction();
  return (
    <div class="note offer">
      <p>{t("rematch.offer")}</p>
      <Careful
        label={t("rematch.decline")}
        title={t("rematch.declineTitle")}
        yes={t("stalled.callOffYes")}
        onYes={() => action.run(leave)}
      >
        {t("rematch.declineNote")}
      </Careful>
      <Notice error={action.error} />
    </div>
  );
}

/** Of this browser's seats, the one that is to move or that moved last. */
function frontSeat({ seats, turn }: Game, session: Session): number | undefined {
  const held = session.seats;
  const playing = held.filter((seat) => !seats[seat]?.resigned);
  return (
    playing.findLast((seat) => seat <= (turn?.seat ?? seats.length)) ?? playing.at(-1) ?? held[0]
  );
}
