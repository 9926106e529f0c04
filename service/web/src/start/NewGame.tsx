import type { OnTimeout, Visibility } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "../art/Icon";
import { Notes } from "../parts/Notice";
import {
  ClockChoice,
  Menu,
  MountainChoice,
  RatedSwitch,
  SideChoice,
  SpiritsSwitch,
  Switch,
  binder,
} from "../parts/fields";
import { go, links } from "../routes";
import { useCatalog } from "../server/catalog";
import { keepKeys } from "../server/keyring";
import { becomePlayer } from "../server/player";
import { useAction } from "../server/requests";
import { t } from "../texts";
import { type PlanProps, SeatPlan } from "./SeatPlan";
import { StartFailure } from "./StartFailure";
import {
  MODES,
  type Mode,
  type Plan,
  canBeRated,
  modeOf,
  requestFor,
  savePlan,
  savedPlan,
  settled,
  typedName,
} from "./plan";

const MODE_ICONS: [Mode, IconName][] = [
  ["bots", "bot"],
  ["solo", "sun"],
  ["screen", "people"],
  ["invite", "link"],
];

export function NewGame() {
  const catalog = useCatalog();
  const [wish, setWish] = useState(savedPlan);
  const plan = settled(wish);
  const action = useAction();

  function change(part: Partial<Plan>) {
    setWish({ ...wish, ...part });
    savePlan({ ...wish, ...part });
  }

  async function start() {
    const player = await becomePlayer(catalog, typedName(plan));
    const { game, tokens, host_token, invite } = await player.createGame(
      requestFor(plan, catalog.limits),
    );
    keepKeys(game.id, { tokens, host: host_token, invite });
    go(links.game(game.id));
  }

  return (
    <form id="new-game" class="panel new-game" onSubmit={action.onSubmit(start)}>
      <h2>{t("new.title")}</h2>
      <div class="modes" role="radiogroup" aria-label={t("new.kind")}>
        {MODE_ICONS.map(([mode, icon]) => (
          <label>
            <input
              type="radio"
              name="mode"
              checked={modeOf(plan.sitters) === mode}
              onChange={() => change({ sitters: MODES[mode] })}
            />
            <Icon name={icon} />
            {t(`new.mode.${mode}`)}
          </label>
        ))}
      </div>
      <SeatPlan plan={plan} change={change} />
      <Options plan={plan} change={change} />
      <StartFailure error={action.error} />
      <button class="primary large" aria-disabled={action.busy}>
        {t(plan.sitters.includes("open") ? "new.invite" : "new.start")}
      </button>
    </form>
  );
}

function Options({ plan, change }: PlanProps) {
  const bound = binder(plan, change);
  const visibilities = (["unlisted", "public", "private"] as const).map(
    (who) => [who, t(`new.visible.${who}`)] as const,
  );
  const timeouts = (["bot_turn", "resign"] as const).map(
    (what) => [what, t(`new.onTimeout.${what}`)] as const,
  );
  // What was remembered from the last game must not lie hidden.
  const [unusual] = useState(
    plan.mountain_scoring !== "standard" || (!!plan.turn_seconds && plan.on_timeout === "resign"),
  );
  return (
    <>
      <div class="option-grid">
        <SideChoice {...bound("side")} />
        <ClockChoice needed={plan.rated} {...bound("turn_seconds")} />
        <SpiritsSwitch {...bound("spirits")} />
        {canBeRated(plan) && <RatedSwitch {...bound("rated")} />}
        {!plan.rated && (
          <Switch label={t("new.hints")} note={t("new.hintsNote")} {...bound("hints")} />
        )}
      </div>
      <details open={unusual}>
        <summary>{t("new.more")}</summary>
        <div class="option-grid">
          <Menu<Visibility>
            label={t("new.visibility")}
            options={visibilities}
            {...bound("visibility")}
          />
          {!plan.rated && <MountainChoice {...bound("mountain_scoring")} />}
          {plan.turn_seconds && (
            <Menu<OnTimeout> label={t("new.timeout")} options={timeouts} {...bound("on_timeout")} />
          )}
        </div>
      </details>
      {plan.visibility === "public" && plan.sitters.includes("open") && (
        <Notes notes={[t("new.publicWarning")]} />
      )}
    </>
  );
}
