import type { Color } from "harmonies-client";
import { Icon } from "../art/Icon";
import { StackIcon } from "../art/Stack";
import { useCatalog } from "../server/catalog";
import { t } from "../texts";
import { stackText } from "../words";

export function Palette({ brush, onPick }: { brush: Color[]; onPick: (stack: Color[]) => void }) {
  const catalog = useCatalog();
  const byTerrain = catalog.stacks.toSorted((a, b) =>
    (b.terrain ?? "").charAt(0).localeCompare((a.terrain ?? "").charAt(0)),
  );
  return (
    <div class="palette" role="radiogroup" aria-label={t("scorer.palette")}>
      {[...byTerrain.map(({ tokens }) => tokens), []].map((stack) => {
        const name = stack.length ? stackText(catalog, stack) : t("scorer.eraser");
        return (
          <label title={name}>
            <input
              type="radio"
              name="brush"
              value={stack.join()}
              aria-label={name}
              checked={stack.join() === brush.join()}
              onChange={() => onPick(stack)}
            />
            {stack.length ? <StackIcon stack={stack} /> : <Icon name="close" />}
          </label>
        );
      })}
    </div>
  );
}
