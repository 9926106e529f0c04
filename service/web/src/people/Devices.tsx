import type { Me, TokenInfo, TokenList } from "harmonies-client";
import { useState } from "preact/hooks";
import { CopyField } from "../parts/CopyField";
import { Careful } from "../parts/Dialog";
import { Notice } from "../parts/Notice";
import { Switch } from "../parts/fields";
import { keepPlayer } from "../server/player";
import { useAction, useAnswer } from "../server/requests";
import { moment, t } from "../texts";
import { isolated } from "../words";
import { DEVICES_MILLISECONDS, RecoveryCode } from "./Recovery";

export function Devices({ me, name }: { me: Me; name: string }) {
  const {
    value: all,
    error,
    again,
  } = useAnswer((signal) => me.listTokens({ signal }), [], DEVICES_MILLISECONDS);
  const [link, setLink] = useState<string>();
  const action = useAction();
  async function signOut({ id, current }: TokenInfo, lost: boolean) {
    await me.revokeToken(id, { lost });
    if (current) keepPlayer(undefined);
    else again();
  }
  return (
    <>
      <ul class="players devices">
        {all?.tokens.map((device) => (
          <Device
            key={device.id}
            device={device}
            all={all}
            name={name}
            onSignOut={(lost) => action.run(() => signOut(device, lost))}
          />
        ))}
      </ul>
      <div class="buttons">
        <button onClick={() => action.run(async () => setLink((await me.createCode("link")).code))}>
          {t("devices.link")}
        </button>
      </div>
      {link && (
        <div class="code">
          <CopyField key={link} label={t("devices.linkCode")} text={link} />
        </div>
      )}
      <Notice error={action.error ?? error} />
      <RecoveryCode me={me} />
    </>
  );
}

interface DeviceProps {
  device: TokenInfo;
  all: TokenList;
  /** The player's. */
  name: string;
  onSignOut: (lost: boolean) => void;
}

function Device({ device, all: { tokens, recovery_code }, name, onSignOut }: DeviceProps) {
  const { id, created_at, last_used_at, current } = device;
  const [lost, setLost] = useState(false);
  const label = device.label ? isolated(device.label) : t("devices.unnamed");
  const since = t("devices.since", { date: moment(created_at) });
  const lastWayIn = tokens.length === 1 && !recovery_code;
  const madeTheCode = recovery_code && (recovery_code.token_id ?? id) === id;
  return (
    <li>
      <span class="game-line">
        <span>
          <b>{label}</b> {current && <span class="tag">{t("devices.this")}</span>}
        </span>
        <small>
          {since}
          {!current && last_used_at && ` · ${t("devices.used", { date: moment(last_used_at) })}`}
        </small>
      </span>
      <Careful
        label={t("devices.revoke")}
        title={current ? t("devices.leaveTitle", { name }) : t("devices.revokeTitle", { label })}
        yes={t("devices.revokeYes")}
        onYes={() => onSignOut(lost)}
      >
        {since}. {t(lastWayIn ? "devices.lastWay" : "devices.needsCode")}
        {!current && madeTheCode && (
          <Switch
            label={t("devices.lost")}
            note={t("devices.lostNote")}
            value={lost}
            onChange={setLost}
          />
        )}
      </Careful>
    </li>
  );
}
