/** The recovery code: making one, and offering that to a player who has something to lose. */
import type { Me, RecoveryCodeInfo } from "harmonies-client";
import { useEffect, useState } from "preact/hooks";
import { CopyField } from "../parts/CopyField";
import { Confirm } from "../parts/Dialog";
import { Notice } from "../parts/Notice";
import { Objection } from "../server/advice";
import { isOutage } from "../server/client";
import { asPlayer } from "../server/player";
import { useAction, useAnswer } from "../server/requests";
import { save, useSaved } from "../server/saved";
import { date, t } from "../texts";

export const DEVICES_MILLISECONDS = 5000;
/** Well under the week after which Safari erases the storage of a site that was not visited. */
const SNOOZE_MILLISECONDS = 2 * 86_400_000;

interface Shown {
  code: string;
  /** When the code before it was made, and once that is known, when it was. */
  madeAt: (string | null | undefined)[];
}

export function RecoveryCode({ me }: { me: Me }) {
  const [shown, setShown] = useState<Shown>();
  const [replacing, setReplacing] = useState<RecoveryCodeInfo>();
  const action = useAction();
  const { value: stored } = useAnswer(
    async (signal) => shown && me.listTokens({ signal }),
    [shown?.code],
    shown && DEVICES_MILLISECONDS,
  );
  // Another tab or device can replace it while it is on the screen.
  useEffect(() => {
    const at = stored?.recovery_code?.created_at;
    if (!stored || !shown || shown.madeAt.includes(at)) return;
    setShown(shown.madeAt.length < 2 ? { ...shown, madeAt: [...shown.madeAt, at] } : undefined);
  }, [stored]);

  async function make(former?: RecoveryCodeInfo) {
    setShown(undefined);
    const { code } = await me.createCode("recovery").catch((error: unknown) => {
      throw isOutage(error) ? new Objection("recovery.unsure") : error;
    });
    setShown({ code, madeAt: [former?.created_at] });
  }
  async function ask() {
    const { recovery_code: former } = await me.listTokens();
    if (former) setReplacing(former);
    else await make();
  }

  return (
    <>
      <div class="buttons">
        <button aria-disabled={action.busy} onClick={() => action.run(ask)}>
          {t("devices.recovery")}
        </button>
      </div>
      {shown && (
        <div class="code">
          <CopyField key={shown.code} label={t("devices.recoveryCode")} text={shown.code} />
        </div>
      )}
      <Notice error={action.error} />
      {replacing && (
        <Confirm
          title={t("recovery.replaceTitle")}
          no={t("recovery.keep")}
          yes={t("recovery.replace")}
          onYes={() => action.run(() => make(replacing))}
          onClose={() => setReplacing(undefined)}
        >
          {replacing.created_at
            ? t("recovery.endsFrom", { date: date(replacing.created_at) })
            : t("recovery.ends")}
        </Confirm>
      )}
    </>
  );
}

export function RecoveryOffer() {
  const { me } = asPlayer();
  const { value } = useAnswer((signal) => me.listTokens({ signal }), []);
  const snoozed = (useSaved<number>("recoveryOffered") ?? 0) + SNOOZE_MILLISECONDS > Date.now();
  if (!value || value.recovery_code || snoozed) return null;
  return (
    <section class="panel recovery-offer" aria-label={t("devices.recovery")}>
      <div class="heading-row">
        <p>{t("recovery.offer")}</p>
        <button class="quiet" onClick={() => save("recoveryOffered", Date.now())}>
          {t("recovery.hide")}
        </button>
      </div>
      <RecoveryCode me={me} />
    </section>
  );
}
