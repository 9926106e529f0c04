/** Who won and why, for a game's result and for the scorer. */
import type { HeldCard, Side, Standings } from "harmonies-client";
import { Icon } from "../art/Icon";
import { cardOf, isSpirit, useCatalog } from "../server/catalog";
import { type Key, isKey, list, t } from "../texts";

type Ranked = Pick<Standings, "scores" | "winners"> & { cubes?: number[] };

export function outcomeText({ scores, winners }: Ranked, names: string[]): string {
  if (scores.length === 1) return t("points", { n: scores[0]?.total ?? 0 });
  return winnersText(winners, names);
}

export function winnersText(winners: number[], names: string[]): string {
  const best = winners.map((seat) => names[seat] ?? "");
  return t(best.length > 1 ? "finish.shared" : "finish.wins", {
    names: list(best),
    name: best.join(),
  });
}

/** Says how a tie for the win was settled, among the seats that `count`. */
export function tieNotes(result: Ranked | null | undefined, count = (_: number) => true): string[] {
  if (!result) return [];
  const { scores, winners, cubes = [] } = result;
  const best = scores[winners[0] ?? 0]?.total;
  const level = [...scores.keys()].filter((seat) => count(seat) && scores[seat]?.total === best);
  if (level.length < 2) return [];
  if (level.length === winners.length) return [t("note.tie")];
  const settled = level.map((seat) => cubes[seat] ?? 0).sort((a, b) => b - a);
  return [t("note.tieBreak", { cubes: settled.join(" : ") })];
}

interface SunsProps {
  result: Pick<Standings, "scores" | "suns"> | null | undefined;
  side: Side;
  cards: readonly HeldCard[];
}

/** A solo game's suns, and what each was for. */
export function Suns({ result, side, cards }: SunsProps) {
  const catalog = useCatalog();
  if (typeof result?.suns !== "number") return null;
  const scale = catalog.scales.suns;
  const reached = scale.thresholds.filter((least) => least <= (result.scores[0]?.total ?? 0));
  const next = scale.thresholds[reached.length];
  const spirit = cards.map(({ id }) => cardOf(catalog, id)).find(isSpirit);
  const shares: [Key, number][] = [
    ["suns.forPoints", reached.length],
    ["suns.forSide", scale.extra_by_side[side] ?? 0],
    ["suns.forNoSpirit", spirit ? 0 : scale.extra_without_spirit],
    ["suns.forGroupSpirit", spirit?.scoring.per === "group" ? scale.extra_for_group_spirit : 0],
  ];
  const earned = shares.flatMap(([key, n]) =>
    n ? [t(key, { n, side, least: reached.at(-1) ?? 0 })] : [],
  );
  return (
    <div class="suns">
      {Array.from({ length: result.suns }, () => (
        <Icon name="sun" />
      ))}
      <b>{t("suns", { n: result.suns })}</b>
      <p class="muted">
        {earned.length > 0 && `${list(earned)}.`} {next && t("suns.next", { n: next })}
      </p>
    </div>
  );
}

export function placeText(rank: number): string {
  const key = `place.${rank}`;
  return isKey(key) ? t(key) : "";
}

export function Place({ rank }: { rank: number }) {
  return (
    <span class="place">
      {rank === 1 && <Icon name="crown" />} {placeText(rank)}
    </span>
  );
}
