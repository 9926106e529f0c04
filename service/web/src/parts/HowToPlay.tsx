import type { Catalog, MountainScoring, ScoreCategory } from "harmonies-client";
import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { StackIcon } from "../art/Stack";
import { stackOf, useCatalog } from "../server/catalog";
import { list, t } from "../texts";
import { Card } from "./Card";
import { Dialog } from "./Dialog";

export const MountainsInPlay = createContext((_: MountainScoring | undefined) => {});

/** While this screen shows, the help gives the mountains' points by its scale. */
export function useMountainsInPlay(scale: MountainScoring | undefined): void {
  const tell = useContext(MountainsInPlay);
  useEffect(() => {
    tell(scale);
    return () => tell(undefined);
  }, [scale]);
}

function landscapes({ scales }: Catalog, scale?: MountainScoring) {
  const { mountains, river } = scales;
  const points = (n: number) => t("points", { n });
  const oneOf = (numbers: number[]) => ({ points: list(numbers, "disjunction") });
  const rows: [ScoreCategory, string[], string][] = [
    ["trees", ["tree1", "tree2", "tree3"], t("help.trees", oneOf(scales.trees))],
    [
      "mountains",
      ["mountain1", "mountain2", "mountain3"],
      t("help.mountains", oneOf(mountains[scale ?? "standard"])) +
        (scale ? "" : ` ${t("help.linear", oneOf(mountains.linear))}`),
    ],
    ["fields", ["field", "field"], t("help.fields", { points: points(scales.field) })],
    [
      "buildings",
      ["building"],
      t("help.buildings", { points: points(scales.building), n: scales.building_colors }),
    ],
    [
      "water",
      ["water", "water", "water"],
      t("help.river", {
        n: river.points.length,
        points: river.points.join(", "),
        more: river.each_further,
      }),
    ],
    ["water", ["water"], t("help.islands", { points: points(scales.island) })],
  ];
  return rows;
}

interface Props {
  mountains: MountainScoring | undefined;
  onClose: () => void;
}

export function HowToPlay({ mountains, onClose }: Props) {
  const catalog = useCatalog();
  const { suns, last_round_empty_cells } = catalog.scales;
  const keys = [
    ["1–5", t("help.digits")],
    [t("help.arrows"), t("help.move")],
    ["Enter", t("play.here")],
    ["U", t("play.undo").toLowerCase()],
    ["H", t("play.hint").toLowerCase()],
    ["E", t("move.end")],
  ];
  return (
    <Dialog title={t("help")} wide onClose={onClose}>
      <p>{t("help.lead")}</p>
      <div class="help">
        <section>
          <h3>{t("play.yourTurn")}</h3>
          <ol>
            <li>{t("help.take")}</li>
            <li>{t("help.place")}</li>
            <li>{t("help.card", { n: catalog.limits.max_unfinished_cards })}</li>
            <li>{t("help.end")}</li>
          </ol>
          <h3>{t("category.animals")}</h3>
          <div class="help-card">
            <Card id="salmon" placed={1} still />
            <p>{t("help.animals")}</p>
          </div>
          <h3>{t("help.ending")}</h3>
          <p>
            {t("help.trigger", { n: last_round_empty_cells })} {t("help.tie")}
          </p>
        </section>
        <section>
          <h3>{t("help.landscapes")}</h3>
          <ul class="help-landscapes">
            {landscapes(catalog, mountains).map(([category, terrains, text]) => (
              <li>
                <span>
                  {terrains.map((terrain) => (
                    <StackIcon stack={stackOf(catalog, terrain)} />
                  ))}
                </span>
                <p>
                  <b>{t(`category.${category}`)}.</b> {text}
                </p>
              </li>
            ))}
          </ul>
          <h3>{t("new.mode.solo")}</h3>
          <p>
            {t("help.swap")}{" "}
            {t("help.suns", {
              thresholds: suns.thresholds.join(", "),
              side: suns.extra_by_side["A"] ?? 0,
              none: suns.extra_without_spirit,
              group: suns.extra_for_group_spirit,
            })}
          </p>
          <h3>{t("help.keyboard")}</h3>
          <ul class="help-keys">
            {keys.map(([key, does]) => (
              <li>
                <kbd>{key}</kbd> {does}
              </li>
            ))}
          </ul>
        </section>
      </div>
      <div class="buttons">
        <button class="primary" onClick={onClose}>
          {t("help.done")}
        </button>
      </div>
    </Dialog>
  );
}
