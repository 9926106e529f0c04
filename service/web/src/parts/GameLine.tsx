import type { GameSummary } from "harmonies-client";
import { useChallengedNames } from "../server/names";
import { serverNow } from "../server/time";
import { moment, t } from "../texts";
import { optionsText, seatName } from "../words";
import { Clock } from "./Clock";
import { winnersText } from "./Outcome";

interface Props {
  game: GameSummary;
  state: string;
  href: string;
  verb: string;
  /** It waits for this browser's player. */
  urgent?: boolean;
}

export function GameLine({ game, state, href, verb, urgent }: Props) {
  const seats = useChallengedNames(game.seats);
  const names = seats.map((_, n) => seatName(seats, n));
  const seated = names.filter((_, n) => seats[n]?.kind !== "open" || seats[n].player_id);
  return (
    <li>
      <a href={href}>
        <span class="game-line">
          <b class="name">{seated.join(", ") || t("list.empty")}</b>
          <span class="facts">
            {[state, ...progress(game, names)].join(" · ")}
            {game.deadline && <Clock deadline={game.deadline} />}
          </span>
          <small>{optionsText(game.options)}</small>
        </span>
        <span class={urgent ? "verb urgent" : "verb"}>{verb}</span>
      </a>
    </li>
  );
}

function progress(game: GameSummary, names: string[]): string[] {
  const { status, turn_number, totals, winners, expires_at } = game;
  const score = totals.length > 1 ? totals.join(" : ") : t("points", { n: totals[0] ?? 0 });
  if (status === "waiting")
    return Date.parse(expires_at) > serverNow()
      ? [t("list.until", { time: moment(expires_at) })]
      : [];
  if (turn_number) return [t("play.round", { n: Math.ceil(turn_number / names.length) }), score];
  if (!winners) return game.competition_id && names.length === 1 ? [score] : [];
  return names.length > 1 ? [winnersText(winners, names), score] : [score];
}
