import type { CodeKind, Profile } from "harmonies-client";
import { useState } from "preact/hooks";
import { CopyField } from "../parts/CopyField";
import { Confirm } from "../parts/Dialog";
import { DeadEnd, Loading, Notice } from "../parts/Notice";
import { NameField, TextField } from "../parts/fields";
import { absolute, links, useTitle } from "../routes";
import { server } from "../server/client";
import { asPlayer, keepPlayer, ownProfile, rename } from "../server/player";
import { useAction, useAnswer } from "../server/requests";
import { load, save } from "../server/saved";
import { date, t } from "../texts";
import { History, Summary } from "./Profile";

interface Part {
  profile: Profile;
  onChange: () => void;
}

export function OwnProfile() {
  const { value, error, again } = useAnswer(
    async (signal) => ({ profile: await ownProfile(signal) }),
    [],
  );
  useTitle(t("profile.own"));
  if (error) return <DeadEnd error={error} retry={again} />;
  if (!value) return <Loading />;
  const { profile } = value;
  if (!profile)
    return (
      <section class="panel narrow">
        <h1>{t("profile.own")}</h1>
        <p>{t("profile.none")}</p>
        <a class="button primary" href={links.home}>
          {t("new.title")}
        </a>
        <h2>{t("signIn")}</h2>
        <SignIn onChange={again} />
      </section>
    );
  return (
    <div class="people" key={profile.id}>
      <div class="lists">
        <Summary profile={profile}>
          <Rename profile={profile} onChange={again} />
          <CopyField label={t("profile.link")} text={absolute(links.player(profile.id))} />
        </Summary>
        <History id={profile.id} />
      </div>
      <section class="panel">
        <h2>{t("devices")}</h2>
        <Devices />
        <details>
          <summary>{t("signIn")}</summary>
          <p class="muted">{t("signIn.replaces", { name: profile.name })}</p>
          <SignIn onChange={again} />
        </details>
        <Delete onChange={again} />
      </section>
    </div>
  );
}

function Rename({ profile, onChange }: Part) {
  const [name, setName] = useState(profile.name);
  const action = useAction();
  const changed = !["", profile.name].includes(name.trim());
  return (
    <form
      class="field-row"
      onSubmit={action.onSubmit(async () => changed && rename(name.trim()).then(onChange))}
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

function Devices() {
  const { me } = asPlayer();
  const devices = useAnswer((signal) => me.listTokens({ signal }), [], 5000);
  const [shown, setShown] = useState<{ kind: CodeKind; code: string }>();
  const action = useAction();
  const make = (kind: CodeKind) => () =>
    action.run(async () => setShown({ kind, code: (await me.createCode(kind)).code }));
  return (
    <>
      <ul class="players devices">
        {devices.value?.tokens.map(({ id, label, created_at, current }) => (
          <li key={id}>
            <span class="name">{label ?? t("devices.since", { date: date(created_at) })}</span>
            {current ? (
              <span class="tag">{t("devices.this")}</span>
            ) : (
              <button onClick={() => action.run(() => me.revokeToken(id).then(devices.again))}>
                {t("devices.revoke")}
              </button>
            )}
          </li>
        ))}
      </ul>
      <div class="buttons">
        <button onClick={make("link")}>{t("devices.link")}</button>
        <button onClick={make("recovery")}>{t("devices.recovery")}</button>
      </div>
      {shown && (
        <div class="code">
          <CopyField
            key={shown.code}
            label={t(shown.kind === "link" ? "devices.linkCode" : "devices.recoveryCode")}
            text={shown.code}
          />
        </div>
      )}
      <Notice error={action.error ?? devices.error} />
    </>
  );
}

function SignIn({ onChange }: Pick<Part, "onChange">) {
  const [code, setCode] = useState("");
  const action = useAction();
  async function signIn() {
    keepPlayer(await server().createToken({ code: code.trim() }));
    onChange();
  }
  return (
    <form class="field-row" onSubmit={action.onSubmit(signIn)}>
      <TextField label={t("signIn.code")} value={code} onChange={setCode} />
      <button aria-disabled={action.busy}>{t("signIn.submit")}</button>
      <Notice
        error={action.error}
        meanings={{ unauthenticated: "error.wrongCode", invalid_request: "error.wrongCode" }}
      />
    </form>
  );
}

function Delete({ onChange }: Pick<Part, "onChange">) {
  const [asking, setAsking] = useState(false);
  const action = useAction();
  async function erase() {
    await asPlayer().me.delete();
    keepPlayer(undefined);
    save("plan", { ...load<object>("plan"), names: [] });
    onChange();
  }
  return (
    <>
      <div class="buttons">
        <button class="quiet" aria-disabled={action.busy} onClick={() => setAsking(true)}>
          {t("delete")}
        </button>
      </div>
      <Notice error={action.error} />
      {asking && (
        <Confirm
          title={t("delete.title")}
          no={t("cancel")}
          yes={t("delete.yes")}
          onYes={() => action.run(erase)}
          onClose={() => setAsking(false)}
        >
          {t("delete.warning")}
        </Confirm>
      )}
    </>
  );
}
