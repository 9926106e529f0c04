import type { Game } from "harmonies-client";
import { useRef } from "preact/hooks";
import { classes } from "../parts/classes";
import { useTitle } from "../routes";
import { useCatalog } from "../server/catalog";
import { seatName } from "../words";
import { Dock } from "./Dock";
import { GameBar } from "./GameBar";
import { Market } from "./Market";
import { OwnSeat } from "./OwnSeat";
import { SeatPanel, turnSummary } from "./SeatPanel";
import { useAttention } from "./attention";
import { useShortcuts } from "./keyboard";
import { latestTurn, recentCells, standing } from "./log";
import type { Session } from "./session";
import { useTurnControls } from "./turn";

export function Playing({ game, session }: { game: Game; session: Session }) {
  const catalog = useCatalog();
  const table = useRef<HTMLDivElement>(null);
  const played = standing(session.state.events);
  const controls = useTurnControls(session, game, played);
  useShortcuts(game, controls);
  useAttention(table, controls);
  useTitle(controls.mine ? "Your turn" : "Playing");

  const own = frontSeat(game, session);
  const ownSeat = game.seats[own ?? -1];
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
        note={turnSummary(catalog, moves)}
      />
    );
  });

  return (
    <div ref={table} class={classes("table", ownSeat && "seated")} data-seats={game.seats.length}>
      <GameBar game={game} own={own} onResign={(seat) => void session.resign(seat)} />
      <Market spaces={game.spaces} row={game.row} controls={ownSeat && controls} />
      {own !== undefined && ownSeat && (
        <OwnSeat game={game} index={own} seat={ownSeat} session={session} controls={controls} />
      )}
      <div class="others">{others}</div>
      <Dock game={game} session={session} controls={controls} />
    </div>
  );
}

/** Of this browser's seats, the one that is to move or that moved last. */
function frontSeat({ seats, turn }: Game, session: Session): number | undefined {
  const held = [...seats.keys()].filter((seat) => session.holds(seat));
  const playing = held.filter((seat) => !seats[seat]?.resigned);
  return (
    playing.findLast((seat) => seat <= (turn?.seat ?? seats.length)) ?? playing.at(-1) ?? held[0]
  );
}
