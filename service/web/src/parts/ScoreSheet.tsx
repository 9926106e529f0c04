import type { ExplainedScore, Score, ScoreCategory } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { StackIcon } from "../art/Stack";
import { stackOf, useCatalog } from "../server/catalog";
import { t } from "../texts";
import type { Marks } from "./Board";

const PICTURED_BY: Partial<Record<ScoreCategory, string>> = {
  trees: "tree1",
  mountains: "mountain1",
  fields: "field",
  buildings: "building",
  water: "water",
};

export function categories(spirits: boolean): ScoreCategory[] {
  const landscapes = Object.keys(PICTURED_BY) as ScoreCategory[];
  return [...landscapes, "animals", ...(spirits ? (["spirit"] as const) : [])];
}

export function CategoryIcon({ category }: { category: ScoreCategory }) {
  const catalog = useCatalog();
  const terrain = PICTURED_BY[category];
  if (terrain) return <StackIcon stack={stackOf(catalog, terrain)} />;
  return <Icon name={category === "animals" ? "paw" : "spark"} />;
}

export type Spotlight = ReturnType<typeof useSpotlight>;

/** The category whose cells light up: the one under the mouse, or else the one pressed. */
export function useSpotlight() {
  const [pressed, setPressed] = useState<ScoreCategory>();
  const [hovered, setHovered] = useState<ScoreCategory>();
  return {
    category: hovered ?? pressed,
    clear: () => setPressed(undefined),
    onHover: (category: ScoreCategory) => ({
      onPointerEnter: (event: PointerEvent) =>
        event.pointerType === "mouse" && setHovered(category),
      onPointerLeave: () => setHovered(undefined),
    }),
    onPress: (category: ScoreCategory) => () =>
      setPressed(pressed === category ? undefined : category),
    isPressed: (category: ScoreCategory) => pressed === category,
  };
}

/** The cells that earned a category's points. Each award shows its points once. */
export function earningCells(
  score: ExplainedScore | undefined,
  category: ScoreCategory | undefined,
): Marks {
  const marks: Marks = {};
  for (const { cells, points } of score?.details.filter((one) => one.category === category) ?? []) {
    for (const cell of cells) marks[cell] = { look: "earning", text: t("sheet.earns") };
    const middle = cells[cells.length >> 1];
    if (middle)
      marks[middle] = {
        look: "earning",
        badge: `${points}`,
        text: t("sheet.earnsPoints", { points: t("points", { n: points }) }),
      };
  }
  return marks;
}

interface Props {
  /** A score that is not known yet is left blank. */
  columns: { name: string; score: Score | undefined }[];
  spirits: boolean;
  spotlight: Spotlight;
}

export function ScoreSheet({ columns, spirits, spotlight }: Props) {
  return (
    <table class="sheet" data-columns={columns.length}>
      <caption>{t("sheet.caption")}</caption>
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">{t("category")}</span>
          </th>
          {columns.map(({ name }) => (
            <th scope="col" title={name}>
              <span>{name}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {categories(spirits).map((category) => (
          <tr
            class={spotlight.category === category ? "lit" : undefined}
            onClick={spotlight.onPress(category)}
            {...spotlight.onHover(category)}
          >
            <th scope="row">
              <button aria-pressed={spotlight.isPressed(category)}>
                <CategoryIcon category={category} />
                {t(`category.${category}`)}
              </button>
            </th>
            {columns.map(({ score }) => (
              <td>{score?.[category] ?? "…"}</td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{t("sheet.total")}</th>
          {columns.map(({ score }) => (
            <td>{score?.total ?? "…"}</td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}
