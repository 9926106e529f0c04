import { Icon } from "../art/Icon";
import { Clock } from "../parts/Clock";
import { links } from "../routes";
import { list, t } from "../texts";
import { seatName } from "../words";
import { useOwnGames } from "./context";
import type { OwnGame } from "./ownGames";

/** The most pressing of the challenges and turns that wait in other games. */
export function Calls() {
  const {
    calls: [first, ...more],
    putOff,
  } = useOwnGames();
  return (
    <div class="calls" aria-live="polite">
      {first && (
        <p>
          <a href={links.game(first.game.id)}>{callText(first)}</a>
          {first.state === "turn" && first.game.deadline && (
            <Clock deadline={first.game.deadline} />
          )}
          {more.length > 0 && <a href={links.home}>{t("call.more", { n: more.length })}</a>}
          <button class="quiet" aria-label={t("call.later")} onClick={putOff}>
            <Icon name="close" />
          </button>
        </p>
      )}
    </div>
  );
}

function callText({ game: { seats, you, turn_number }, state }: OwnGame): string {
  const name = list(
    seats.flatMap(({ kind }, n) => (n === you || kind === "open" ? [] : [seatName(seats, n)])),
  );
  if (state === "challenge") return t("wait.challenged", { name });
  if (state === "calledOff") return t("list.state.calledOff");
  if (state === "rematch") return t("call.rematch", { name });
  if (state === "begun") return t("call.begun", { name });
  if (!name) return t("play.yourTurn");
  return t((turn_number ?? 0) <= seats.length ? "call.firstTurn" : "call.turn", { name });
}
