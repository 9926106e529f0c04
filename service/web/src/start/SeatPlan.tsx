/** The part of the new-game form that says who sits where. */
import { Icon } from "../art/Icon";
import { Menu, NameField } from "../parts/fields";
import { useCatalog } from "../server/catalog";
import { usePlayer } from "../server/player";
import { t } from "../texts";
import { type Plan, type Sitter, equalRating, resolved } from "./plan";

const NEWCOMERS_RATING = 1500;

export interface PlanProps {
  plan: Plan;
  change: (part: Partial<Plan>) => void;
}

export function SeatPlan({ plan, change }: PlanProps) {
  const { sitters, names } = plan;
  const { limits } = useCatalog();
  return (
    <div class="seat-plan">
      {sitters.map((_, n) => (
        <div class="seat-line">
          <SeatChoice plan={plan} change={change} seat={n} />
          {n > 0 && (
            <button
              type="button"
              class="quiet"
              aria-label={t("new.remove", { n: n + 1 })}
              onClick={() =>
                change({ sitters: sitters.toSpliced(n, 1), names: names.toSpliced(n, 1) })
              }
            >
              <Icon name="close" />
            </button>
          )}
        </div>
      ))}
      {sitters.length < limits.max_players && (
        <button
          type="button"
          class="quiet"
          onClick={() => change({ sitters: [...sitters, sitters.slice(1).at(-1) ?? "equal"] })}
        >
          <Icon name="plus" /> {t("new.add")}
        </button>
      )}
    </div>
  );
}

function SeatChoice({
  plan: { sitters, names, rated },
  change,
  seat,
}: PlanProps & { seat: number }) {
  const { bot_levels, limits } = useCatalog();
  const player = usePlayer();
  const sitter = resolved(sitters[seat] ?? "open", limits);
  const kinds: [Sitter | "rating", string][] = [
    ["player", t("new.here")],
    ["open", t("new.invited")],
    ...bot_levels.map((level): [Sitter, string] => [level, t(`level.${level}`)]),
    ["rating", t("new.byRating")],
  ];
  const place = (chosen: Sitter) => change({ sitters: sitters.with(seat, chosen) });
  const own = player && seat === sitters.indexOf("player") && player.name;
  return (
    <>
      <Menu
        label={t("new.seat", { n: seat + 1 })}
        options={kinds}
        value={typeof sitter === "number" ? "rating" : sitter}
        onChange={(kind) =>
          place(kind !== "rating" ? kind : equalRating(limits) ? "equal" : NEWCOMERS_RATING)
        }
      />
      {sitter === "player" && !(rated && player) && (
        <NameField
          label={t("new.name", { n: seat + 1 })}
          placeholder={own || t("optional")}
          value={names[seat] ?? ""}
          onChange={(name) =>
            change({ names: sitters.map((_, n) => (n === seat ? name : (names[n] ?? ""))) })
          }
        />
      )}
      {typeof sitter === "number" && (
        <label class="field">
          <span>
            {t("new.rating", { least: limits.min_bot_rating, most: limits.max_bot_rating })}
          </span>
          <input
            type="number"
            required
            min={limits.min_bot_rating}
            max={limits.max_bot_rating}
            value={sitter || ""}
            onInput={({ currentTarget }) => place(currentTarget.valueAsNumber || 0)}
          />
        </label>
      )}
    </>
  );
}
