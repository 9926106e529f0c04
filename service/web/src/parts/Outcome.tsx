/** Who won and why, for a game's result and for the scorer. */
import type { Standings } from "harmonies-client";
import { Icon } from "../art/Icon";
import { isKey, list, t } from "../texts";

type Ranked = Pick<Standings, "scores" | "winners"> & { cubes?: number[] };

export function outcomeText({ scores, winners }: Ranked, names: string[]): string {
  if (scores.length === 1) return t("points", { n: scores[0]?.total ?? 0 });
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

export function Suns({ count }: { count: number | null | undefined }) {
  if (typeof count !== "number") return null;
  return (
    <p class="suns">
      {Array.from({ length: count }, () => (
        <Icon name="sun" />
      ))}
      <b>{t("suns", { n: count })}</b>
    </p>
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
