import type { OnTimeout, Visibility } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "../art/Icon";
import { Menu, MountainChoice, NameField, SideChoice, Switch } from "../parts/fields";
import { go, links } from "../routes";
import { useCatalog } from "../server/catalog";
import { server } from "../server/client";
import { keepKeys } from "../server/keyring";
import { useAction } from "../server/requests";
import { capital, duration } from "../words";
import { StartFailure } from "./StartFailure";
import {
  MODES,
  type Mode,
  type Plan,
  type Sitter,
  modeOf,
  requestFor,
  savePlan,
  savedPlan,
} from "./plan";

const MODE_TILES: [Mode, IconName, string][] = [
  ["bots", "bot", "Against bots"],
  ["solo", "sun", "Solo"],
  ["screen", "people", "On one screen"],
  ["invite", "link", "Invite friends"],
];
const CLOCKS = [null, 30, 60, 120, 300, 86400].map(
  (seconds) => [seconds, seconds ? `${duration(seconds)} a turn` : "No clock"] as const,
);
const TIMEOUTS = [
  ["bot_turn", "A bot ends the turn"],
  ["resign", "The player resigns"],
] as const;
const VISIBILITIES = [
  ["unlisted", "Anyone with the link"],
  ["public", "Everyone, in the lobby"],
  ["private", "Only the players"],
] as const;

interface Part {
  plan: Plan;
  change: (part: Partial<Plan>) => void;
}

export function NewGame() {
  const [plan, setPlan] = useState(savedPlan);
  const action = useAction();

  function change(part: Partial<Plan>) {
    setPlan({ ...plan, ...part });
    savePlan({ ...plan, ...part });
  }

  async function start() {
    const { game, tokens, host_token, invite } = await server().createGame(requestFor(plan));
    keepKeys(game.id, { tokens, host: host_token, invite });
    go(links.game(game.id));
  }

  return (
    <form
      class="panel new-game"
      onSubmit={(event) => {
        event.preventDefault();
        void action.run(start);
      }}
    >
      <h2>New game</h2>
      <div class="modes" role="radiogroup" aria-label="Kind of game">
        {MODE_TILES.map(([mode, icon, label]) => (
          <label>
            <input
              type="radio"
              name="mode"
              checked={modeOf(plan.sitters) === mode}
              onChange={() => change({ sitters: MODES[mode] })}
            />
            <Icon name={icon} />
            {label}
          </label>
        ))}
      </div>
      <Seats plan={plan} change={change} />
      <Options plan={plan} change={change} />
      <StartFailure error={action.error} />
      <button class="primary large" aria-disabled={action.busy}>
        {plan.sitters.includes("open") ? "Create the invite" : "Start the game"}
      </button>
    </form>
  );
}

function Seats({ plan: { sitters, names }, change }: Part) {
  const { bot_levels, limits } = useCatalog();
  const kinds: [Sitter, string][] = [
    ["player", "On this screen"],
    ["open", "By invite"],
    ...bot_levels.map((level): [Sitter, string] => [level, `${capital(level)} bot`]),
  ];
  const rename = (seat: number, name: string) =>
    change({ names: sitters.map((_, n) => (n === seat ? name : (names[n] ?? ""))) });
  return (
    <div class="seat-plan">
      {sitters.map((sitter, n) => (
        <div class="seat-line">
          <Menu
            label={`Seat ${n + 1}`}
            options={kinds}
            value={sitter}
            onChange={(kind) => change({ sitters: sitters.with(n, kind) })}
          />
          {sitter === "player" && (
            <NameField
              label={`Name in seat ${n + 1}`}
              value={names[n] ?? ""}
              onChange={(name) => rename(n, name)}
            />
          )}
          {n > 0 && (
            <button
              type="button"
              class="quiet"
              aria-label={`Remove seat ${n + 1}`}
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
          <Icon name="plus" /> Add a seat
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
  return (
    <>
      <div class="option-grid">
        <SideChoice {...bound("side")} />
        <Menu label="Clock" options={CLOCKS} {...bound("turn_seconds")} />
        <Switch label="Spirits" note="A personal way to score" {...bound("spirits")} />
        <Switch label="Hints" note="Ask the bot for advice" {...bound("hints")} />
      </div>
      <details>
        <summary>More options</summary>
        <div class="option-grid">
          <Menu<Visibility> label="Who can watch" options={VISIBILITIES} {...bound("visibility")} />
          <MountainChoice {...bound("mountain_scoring")} />
          {plan.turn_seconds && (
            <Menu<OnTimeout>
              label="When time runs out"
              options={TIMEOUTS}
              {...bound("on_timeout")}
            />
          )}
        </div>
      </details>
    </>
  );
}
