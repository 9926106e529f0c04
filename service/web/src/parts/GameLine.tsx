import type { GameOptions, SeatSummary } from "harmonies-client";
import { t } from "../texts";
import { optionsText, seatName } from "../words";

interface Props {
  game: { seats: SeatSummary[]; options: GameOptions };
  state: string;
  href: string;
  verb: string;
  /** It waits for this browser's player. */
  urgent?: boolean;
}

export function GameLine({ game: { seats, options }, state, href, verb, urgent }: Props) {
  const names = seats.flatMap(({ kind }, n) => (kind === "open" ? [] : [seatName(seats, n)]));
  return (
    <li>
      <a href={href}>
        <span class="game-line">
          <b class="name">{names.join(", ") || t("list.empty")}</b>
          <small>
            {state} · {optionsText(options)}
          </small>
        </span>
        <span class={urgent ? "verb urgent" : "verb"}>{verb}</span>
      </a>
    </li>
  );
}
