import type { CompetitionFormat, CompetitionVisibility, Opponents, Side } from "harmonies-client";
import type { NewCompetition as Wish } from "harmonies-client";
import { useRef, useState } from "preact/hooks";
import {
  ClockChoice,
  Menu,
  NameField,
  RatedSwitch,
  SideChoice,
  SpiritsSwitch,
  Switch,
  binder,
} from "../parts/fields";
import { go, links } from "../routes";
import { Objection } from "../server/advice";
import { useCatalog } from "../server/catalog";
import { becomePlayer } from "../server/player";
import { useAction } from "../server/requests";
import { serverNow } from "../server/time";
import { StartFailure } from "../start/StartFailure";
import { RATED_CLOCK, typedName } from "../start/plan";
import { t } from "../texts";
import { duration } from "../words";
import { keepInvite } from "./invites";

const [HOUR, DAY] = [3600, 86_400];
const BLANK = {
  name: "",
  format: "same_deal" as CompetitionFormat,
  side: "A" as Side,
  spirits: false,
  visibility: "unlisted" as CompetitionVisibility,
  entrants: "any" as Opponents,
  /** In the device's time zone, or empty. */
  starts: "",
  lasts: 7 * DAY,
  turn_seconds: RATED_CLOCK as number | null,
  rounds: null as number | null,
  rated: false,
  playing: true,
};

export function NewCompetition() {
  const catalog = useCatalog();
  const [form, setForm] = useState(BLANK);
  const bound = binder(form, (part) => setForm({ ...form, ...part }));
  const action = useAction();
  const tried = useRef<{ form: typeof BLANK; wish: Wish }>(null);
  const solo = form.format === "same_deal";

  async function create() {
    // A second try must be the same request, with the same close.
    if (tried.current?.form !== form) tried.current = { form, wish: wishFor(form) };
    const { wish } = tried.current;
    const player = await becomePlayer(catalog, typedName());
    const { contest, invite } = await player.createCompetition(wish);
    keepInvite(contest.id, invite);
    // If this fails, the next screen has a button for it. Asking here again would make a second one.
    if (!solo && form.playing && form.entrants !== "bots") await contest.join().catch(() => {});
    go(links.competition(contest.id));
  }

  const formats = (["same_deal", "swiss", "round_robin"] as const).map(
    (each) => [each, t(`competition.format.${each}`)] as const,
  );
  const listings = (["unlisted", "public"] as const).map(
    (each) => [each, t(`competition.visibility.${each}`)] as const,
  );
  const entrants = (["any", "people", "bots"] as const).map(
    (each) => [each, t(`competition.entrants.${each}`)] as const,
  );
  const lengths = [HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY].map(
    (each) => [each, duration(each)] as const,
  );
  const rounds = [null, 3, 4, 5, 6, 7, 9].map(
    (each) => [each, `${each ?? t("competition.byEntrants")}`] as const,
  );
  return (
    <form class="new-game" onSubmit={action.onSubmit(create)}>
      <NameField label={t("competition.name")} placeholder="" required {...bound("name")} />
      <Menu label={t("competition.kind")} options={formats} {...bound("format")} />
      <small>{t(`competition.about.${form.format}`)}</small>
      {solo ? (
        <Menu label={t("competition.lasts")} options={lengths} {...bound("lasts")} />
      ) : (
        <ClockChoice needed {...bound("turn_seconds")} />
      )}
      <Menu label={t("competition.whoJoins")} options={listings} {...bound("visibility")} />
      {!solo && form.entrants !== "bots" && (
        <Switch
          label={t("competition.playing")}
          note={t("competition.playingNote")}
          {...bound("playing")}
        />
      )}
      <details>
        <summary>{t("new.more")}</summary>
        <div class="option-grid">
          <SideChoice {...bound("side")} />
          <SpiritsSwitch {...bound("spirits")} />
          {!solo && <RatedSwitch {...bound("rated")} />}
          {form.format === "swiss" && (
            <Menu label={t("competition.rounds")} options={rounds} {...bound("rounds")} />
          )}
          <Menu label={t("competition.whoPlays")} options={entrants} {...bound("entrants")} />
          <label class="field">
            <span>{t(solo ? "competition.startOrNow" : "competition.startOrByHand")}</span>
            <input
              type="datetime-local"
              value={form.starts}
              onInput={({ currentTarget }) => bound("starts").onChange(currentTarget.value)}
            />
          </label>
        </div>
      </details>
      <StartFailure error={action.error} />
      <button class="primary large" aria-disabled={action.busy}>
        {t("competition.create")}
      </button>
    </form>
  );
}

function wishFor({
  starts,
  lasts,
  turn_seconds,
  rounds,
  rated,
  playing: _,
  ...shared
}: typeof BLANK): Wish {
  const start = starts ? Date.parse(starts) : undefined;
  if (start !== undefined && start <= serverNow()) throw new Objection("competition.error.past");
  const time = (at: number) => new Date(at).toISOString();
  const wish = { ...shared, name: shared.name.trim(), starts_at: start ? time(start) : null };
  if (shared.format === "same_deal")
    return { ...wish, closes_at: time((start ?? serverNow()) + lasts * 1000) };
  return { ...wish, turn_seconds, rated, rounds: shared.format === "swiss" ? rounds : null };
}
