/** The bot's reasons, as sentences and as marks on a board. */
import type { Catalog, Site, TurnReason } from "harmonies-client";
import type { Marks } from "../parts/Board";
import { cardOf } from "../server/catalog";
import { type Key, list, t } from "../texts";
import { tokensText } from "../words";

/** `names` are the seats'. */
export function reasonText(catalog: Catalog, reason: TurnReason, names: string[]): string {
  const { card, category, points, seat } = reason;
  const [cells, missing] = [reason.cells ?? [], reason.missing ?? []];
  const places = list(
    [...new Set(missing.map(({ cell }) => cell))].map((cell) => {
      const stack = missing.filter((token) => token.cell === cell);
      return t("reason.token", {
        token: stack.map(({ color }) => t(`token.${color}`)).join(" + "),
        cell,
      });
    }),
  );
  const cell = cells[0] ?? "";
  return t(sentenceFor(reason), {
    card: card ? cardOf(catalog, card).name : "",
    category: category ? t(`category.${category}`).toLowerCase() : "",
    points: t("points", { n: points ?? 0 }),
    name: names[seat ?? -1] ?? "",
    cell,
    cells: list(cells),
    places,
    tokens: tokensText(missing.map(({ color }) => color)),
    site: t(places ? "reason.lacks" : "reason.ready", { places, cell }),
  });
}

function sentenceFor({ code, category, missing }: TurnReason): Key {
  if (code === "scores" && category) return "reason.scoresIn";
  return code === "denies" && !missing?.length ? "reason.deniesCard" : `reason.code.${code}`;
}

/**
 * Outlines the cells that the `wanted` reasons name, and draws their missing tokens faintly. Each
 * reason puts its number on its first cell.
 */
export function namedCells(
  reasons: TurnReason[],
  wanted: (reason: TurnReason) => boolean,
  under: Marks = {},
): { marks: Marks; site: Site } {
  const [marks, site]: [Marks, Site] = [{ ...under }, { cells: [], missing: [] }];
  for (const [index, reason] of reasons.entries()) {
    const cells = (wanted(reason) && reason.cells) || [];
    site.missing.push(
      ...(reason.missing ?? []).filter(
        ({ cell }) => cells.includes(cell) && !site.cells.includes(cell),
      ),
    );
    site.cells.push(...cells);
    for (const cell of cells) {
      const { look, badge } = marks[cell] ?? {};
      const numbers = [badge, cell === cells[0] && index + 1].filter(Boolean).join();
      marks[cell] = { look, badge: numbers, text: t("reason.named", { n: index + 1 }) };
    }
  }
  return { marks, site };
}
