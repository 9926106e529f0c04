import type { Competition, Standing } from "harmonies-client";
import type { Meanings } from "../server/advice";
import { date, moment, number, t } from "../texts";
import { duration, isolated, playerName } from "../words";

export const MEANINGS: Meanings = {
  not_found: "competition.error.gone",
  forbidden: "competition.error.notForYou",
  limit_reached: "competition.error.full",
  too_early: "competition.error.tooEarly",
  competition_closed: "competition.error.closed",
};

/** Only the daily deal has a game that sets par. */
export function isDaily({ par_game_id }: Competition): boolean {
  return par_game_id !== null;
}

export function competitionName(competition: Competition): string {
  if (!isDaily(competition)) return isolated(competition.name);
  return t("daily.of", { date: date(competition.starts_at ?? "", { timeZone: "UTC" }) });
}

export function termsText({
  format,
  side,
  spirits,
  rated,
  turn_seconds,
  entrants,
}: Competition): string {
  return [
    t(`competition.format.${format}`),
    t("option.side", { side }),
    spirits && t("option.spirits"),
    rated && t("option.rated"),
    turn_seconds && t("option.clock", { time: duration(turn_seconds) }),
    entrants !== "any" && t(`competition.entrants.${entrants}`).toLowerCase(),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function stageText({ status, starts_at, closes_at, round, rounds }: Competition): string {
  if (status === "open")
    return starts_at ? t("competition.starts", { time: moment(starts_at) }) : t("competition.open");
  if (status === "cancelled") return t("competition.cancelled");
  if (status === "finished") return t("competition.finished");
  if (closes_at) return t("competition.closes", { time: moment(closes_at) });
  return t("competition.round", { n: Math.max(round, 1), rounds: rounds ?? "…" });
}

export function entrantName({ player_id, name }: Pick<Standing, "player_id" | "name">): string {
  return player_id && name ? playerName({ id: player_id, name }) : t("standings.deleted");
}

export function ownResult({ format, you }: Competition): string {
  if (!you?.games) return "";
  const points = format === "same_deal" ? t("points", { n: you.points }) : number(you.points);
  return t(you.rank ? "competition.yours" : "competition.yoursUnlisted", {
    points,
    rank: you.rank ?? 0,
  });
}
