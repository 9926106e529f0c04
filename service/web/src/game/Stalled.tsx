/** The ways out of a game whose other player does not move. */
import type { Game } from "harmonies-client";
import { Careful } from "../parts/Dialog";
import { useSecondsUntil } from "../server/time";
import { moment, t } from "../texts";
import { seatName } from "../words";
import type { Session } from "./session";

/** Before this, a player is only thinking. */
const IDLE_SECONDS = 60;

export function Stalled({ game, session }: { game: Game; session: Session }) {
  const { seats, turn, claimable_at, updated_at } = game;
  const idle = -useSecondsUntil(updated_at) >= IDLE_SECONDS;
  const claimable = useSecondsUntil(claimable_at ?? updated_at) <= 0 && !!claimable_at;
  const own = session.seats.find((seat) => !seats[seat]?.resigned);
  const mover = turn && !session.holds(turn.seat) ? seats[turn.seat] : undefined;
  if (!turn || own === undefined || mover?.kind !== "player" || mover.resigned) return null;
  // A rematch that is not accepted has a way out of its own.
  if (game.competition_id || seats.some(({ pending }) => pending)) return null;

  const about = { name: seatName(seats, turn.seat) };
  const hasMoved = session.state.events.some(
    ({ type, seat, by_bot }) => type === "moved" && seat === turn.seat && !by_bot,
  );
  if (!hasMoved)
    return (
      <div class="note">
        <p>{t("stalled.noMove", about)}</p>
        <Careful
          label={t("stalled.callOff")}
          title={t("stalled.callOffTitle", about)}
          no={t("stalled.wait")}
          yes={t("stalled.callOffYes")}
          onYes={() => session.end(() => session.table(own).leave())}
        >
          {t("calledOff.counts")}
        </Careful>
      </div>
    );
  if (!claimable_at || !(idle || claimable)) return null;
  return (
    <div class="note">
      <p>
        {t(claimable ? "stalled.away" : "stalled.from", { ...about, time: moment(claimable_at) })}
      </p>
      {claimable && (
        <Careful
          label={t("stalled.claim")}
          title={t("stalled.claimTitle", about)}
          no={t("stalled.wait")}
          yes={t("stalled.claimYes")}
          onYes={() => session.end(() => session.table(own).claim())}
        >
          {t("stalled.claimNote", about)}
        </Careful>
      )}
    </div>
  );
}
