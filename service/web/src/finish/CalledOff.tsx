/** A challenge or a rematch that was declined, or a game that ended before it had begun. */
import type { Game } from "harmonies-client";
import { useEffect } from "preact/hooks";
import type { Session } from "../game/session";
import { ChallengeRivals } from "../people/Challenge";
import { links, useTitle } from "../routes";
import { useChallengedNames } from "../server/names";
import { savedPlayer } from "../server/player";
import { forgetTable } from "../start/waits";
import { type Key, t } from "../texts";
import { optionsText, seatName } from "../words";

export function wasCalledOff({ status, seats, competition_id }: Game, { state }: Session): boolean {
  // An attempt at a competition's deal has a score, however it ended.
  const attempt = competition_id && seats.length === 1;
  return status === "abandoned" && !attempt && state.events.some(({ type }) => type === "declined");
}

export function CalledOff({ game, session }: { game: Game; session: Session }) {
  const seats = useChallengedNames(game.seats);
  const by = session.state.events.findLast(({ type }) => type === "declined")?.seat ?? null;
  const title = t(whatHappened(game, by), { name: seatName(seats, by ?? 0) });
  useTitle(title);
  useEffect(() => forgetTable(game.id), []);
  const { competition_id, options } = game;
  const matched = !competition_id && options.visibility === "public" && session.seats.length > 0;
  return (
    <section class="panel narrow">
      <h1>{title}</h1>
      <p class="muted">{optionsText(game.options)}</p>
      <p>{t(competition_id ? "calledOff.competition" : "calledOff.counts")}</p>
      <div class="buttons">
        <a class="button primary" href={links.home}>
          {t("toStart")}
        </a>
        {competition_id && (
          <a class="button" href={links.competition(competition_id)}>
            {t("standings")}
          </a>
        )}
        {matched && savedPlayer() && (
          <a class="button" href={links.match(options.rated ? "rated" : "quick")}>
            {t("match.again")}
          </a>
        )}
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
