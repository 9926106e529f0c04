/** A challenge or a rematch that was declined, or a game that ended before it had begun. */
import type { Game } from "harmonies-client";
import type { Session } from "../game/session";
import { ChallengeRivals } from "../people/Challenge";
import { links, useTitle } from "../routes";
import { useChallengedNames } from "../server/names";
import { type Key, t } from "../texts";
import { optionsText, seatName } from "../words";

export function wasCalledOff({ status }: Game, { state }: Session): boolean {
  return status === "abandoned" && state.events.some(({ type }) => type === "declined");
}

export function CalledOff({ game, session }: { game: Game; session: Session }) {
  const seats = useChallengedNames(game.seats);
  const by = session.state.events.findLast(({ type }) => type === "declined")?.seat ?? null;
  const title = t(whatHappened(game, by), { name: seatName(seats, by ?? 0) });
  useTitle(title);
  return (
    <section class="panel narrow">
      <h1>{title}</h1>
      <p class="muted">{optionsText(game.options)}</p>
      <p>{t("calledOff.counts")}</p>
      <div class="buttons">
        <a class="button primary" href={links.home}>
          {t("toStart")}
        </a>
        <ChallengeRivals seats={seats} />
      </div>
    </section>
  );
}

function whatHappened({ seats }: Game, by: number | null): Key {
  const seat = seats[by ?? -1];
  if (!seat) return "calledOff.game";
  if (seat.kind === "open") return "calledOff.declined";
  if (seat.pending) return "calledOff.declinedRematch";
  if (seats.some(({ kind }) => kind === "open")) return "calledOff.withdrawn";
  return "calledOff.by";
}
