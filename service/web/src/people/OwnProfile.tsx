import type { Me, Profile } from "harmonies-client";
import { useState } from "preact/hooks";
import { CopyField } from "../parts/CopyField";
import { Careful } from "../parts/Dialog";
import { DeadEnd, Loading, Notice } from "../parts/Notice";
import { download } from "../parts/download";
import { NameField } from "../parts/fields";
import { absolute, links, useTitle } from "../routes";
import { server } from "../server/client";
import { keepPlayer, ownProfile, savedPlayer, usePlayer } from "../server/player";
import { useAction, useAnswer } from "../server/requests";
import { t } from "../texts";
import { playerName } from "../words";
import { Circle } from "./Circle";
import { Devices } from "./Devices";
import { History } from "./History";
import { OwnPlace } from "./Ladder";
import { Summary } from "./Profile";
import { SignIn } from "./SignIn";

/** `me` has the token that read `profile`, so a press acts on the player who is shown. */
interface Part {
  me: Me;
  profile: Profile;
  onChange: () => void;
}

export function OwnProfile() {
  const { latest, error, again } = useAnswer(
    async (signal) => {
      const profile = await ownProfile(signal);
      return { profile, me: server({ token: savedPlayer()?.token }).me };
    },
    [usePlayer()?.name],
  );
  useTitle(t("profile.own"));
  if (error && !latest) return <DeadEnd error={error} retry={again} />;
  if (!latest) return <Loading />;
  const { profile, me } = latest;
  if (!profile)
    return (
      <section class="panel narrow">
        <h1>{t("profile.own")}</h1>
        <p>{t("profile.none")}</p>
        <a class="button primary" href={links.home}>
          {t("new.title")}
        </a>
        <h2>{t("signIn")}</h2>
        <SignIn />
      </section>
    );
  const [part, name] = [{ me, profile, onChange: again }, playerName(profile)];
  return (
    <div class="people" key={profile.id}>
      <div class="lists">
        <Summary profile={profile}>
          <OwnPlace profile={profile} />
          <Rename key={profile.name} {...part} />
          <CopyField label={t("profile.link")} text={absolute(links.player(profile.id))} />
        </Summary>
        <History profile={profile} />
      </div>
      <div class="lists">
        <Circle {...part} />
        <section class="panel">
          <h2>{t("devices")}</h2>
          <Devices me={me} name={name} />
          <details>
            <summary>{t("signIn")}</summary>
            <p class="muted">{t("signIn.replaces", { name })}</p>
            <SignIn />
          </details>
        </section>
        <OwnData {...part} />
      </div>
    </div>
  );
}

function Rename({ me, profile, onChange }: Part) {
  const [name, setName] = useState(profile.name);
  const action = useAction();
  const changed = !["", profile.name].includes(name.trim());
  return (
    <form
      class="field-row"
      onSubmit={action.onSubmit(async () => changed && me.rename(name.trim()).then(onChange))}
    >
      <NameField
        label={t("join.name")}
        placeholder={profile.name}
        value={name}
        onChange={setName}
      />
      <button aria-disabled={!changed || action.busy}>{t("profile.rename")}</button>
      <Notice error={action.error} />
    </form>
  );
}

function OwnData({ me, profile }: Part) {
  const action = useAction();
  async function erase() {
    await me.delete();
    // Another tab may have signed in as someone else meanwhile.
    if ([undefined, profile.id].includes(savedPlayer()?.id)) keepPlayer(undefined);
  }
  return (
    <section class="panel">
      <h2>{t("profile.data")}</h2>
      <div class="buttons">
        <button
          onClick={() =>
            action.run(async () => download("harmonies-player.json", await me.export()))
          }
        >
          {t("profile.download")}
        </button>
        <Careful
          label={t("delete")}
          look="quiet"
          busy={action.busy}
          title={t("delete.title", { name: playerName(profile) })}
          yes={t("delete.yes")}
          onYes={() => action.run(erase)}
        >
          {t("delete.warning")}
        </Careful>
      </div>
      <Notice error={action.error} />
    </section>
  );
}
