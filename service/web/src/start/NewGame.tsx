import type { OnTimeout, Visibility } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "../art/Icon";
import { Notes } from "../parts/Notice";
import { ClockChoice, Menu, MountainChoice, NameField, SideChoice, Switch } from "../parts/fields";
import { go, links } from "../routes";
import { useCatalog } from "../server/catalog";
import { keepKeys } from "../server/keyring";
import { becomePlayer, savedPlayer } from "../server/player";
import { useAction } from "../server/requests";
import { t } from "../texts";
import { StartFailure } from "./StartFailure";
import {
  MODES,
  type Mode,
  type Plan,
  type Sitter,
  canBeRated,
  modeOf,
  requestFor,
  savePlan,
  savedPlan,
  settled,
} from "./plan";

const MODE_ICONS: [Mode, IconName][] = [
  ["bots", "bot"],
  ["solo", "sun"],
  ["screen", "people"],
  ["invite", "link"],
];

interface Part {
  plan: Plan;
  change: (part: Partial<Plan>) => void;
}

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
    const name = plan.names[plan.sitters.indexOf("player")]?.trim();
    // On a shared screen the first seat may be a friend's, whose name is not the player's new one.
    const shared = plan.sitters.filter((sitter) => sitter === "player").length > 1;
    const player = await becomePlayer(catalog, shared && savedPlayer() ? "" : name);
    const { game, tokens, host_token, invite } = await player.createGame(requestFor(plan));
    keepKeys(game.id, { tokens, host: host_token, invite });
    go(links.game(game.id));
  }

  return (
    <form class="panel new-game" onSubmit={action.onSubmit(start)}>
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
      <Seats plan={plan} change={change} />
      <Options plan={plan} change={change} />
      <StartFailure error={action.error} />
      <button class="primary large" aria-disabled={action.busy}>
        {t(plan.sitters.includes("open") ? "new.invite" : "new.start")}
      </button>
    </form>
  );
}

function Seats({ plan: { sitters, names }, change }: Part) {
  const { bot_levels, limits } = useCatalog();
  const kinds: [Sitter, string][] = [
    ["player", t("new.here")],
    ["open", t("new.invited")],
    ...bot_levels.map((level): [Sitter, string] => [level, t(`level.${level}`)]),
  ];
  const rename = (seat: number, name: string) =>
    change({ names: sitters.map((_, n) => (n === seat ? name : (names[n] ?? ""))) });
  return (
    <div class="seat-plan">
      {sitters.map((sitter, n) => (
        <div class="seat-line">
          <Menu
            label={t("new.seat", { n: n + 1 })}
            options={kinds}
            value={sitter}
            onChange={(kind) => change({ sitters: sitters.with(n, kind) })}
          />
          {sitter === "player" && (
            <NameField
              label={t("new.name", { n: n + 1 })}
              value={names[n] ?? ""}
              onChange={(name) => rename(n, name)}
            />
          )}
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
          onClick={() => change({ sitters: [...sitters, sitters.slice(1).at(-1) ?? "easy"] })}
        >
          <Icon name="plus" /> {t("new.add")}
        </button>
      )}
    </div>
  );
}

function Options({ plan, change }: Part) {
  const bound = <Key extends keyof Plan>(key: Key) => ({
    value: plan[key],
    onChange: (value: Plan[Key]) => change({ [key]: value }),
  });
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
        <Switch label={t("new.spirits")} note={t("new.spiritsNote")} {...bound("spirits")} />
        {canBeRated(plan) && (
          <Switch label={t("new.rated")} note={t("new.ratedNote")} {...bound("rated")} />
        )}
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
