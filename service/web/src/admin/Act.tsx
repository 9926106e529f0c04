import type { ModeratorAction } from "harmonies-client";
import { useState } from "preact/hooks";
import { Dialog } from "../parts/Dialog";
import { Notice } from "../parts/Notice";
import { TextField } from "../parts/fields";
import { useAction } from "../server/requests";
import { t } from "../texts";
import { MEANINGS } from "./session";

interface Props {
  action: ModeratorAction;
  /** Whom or what it strikes, in words. */
  target: string;
  act: (reason: string, name: string) => Promise<unknown>;
}

/** A button that names its target and asks for a reason, before anything happens. */
export function Act(props: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button onClick={() => setAsking(true)}>{t(`admin.action.${props.action}`)}</button>
      {asking && <Question {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

function Question({ action, target, act, onClose }: Props & { onClose: () => void }) {
  const [reason, setReason] = useState("");
  const [name, setName] = useState("");
  const { busy, error, onSubmit } = useAction();
  const incomplete = !reason.trim() || (action === "rename" && !name.trim());
  return (
    <Dialog title={t(`admin.action.${action}`)} onClose={onClose}>
      <form class="question" onSubmit={onSubmit(() => act(reason, name).then(onClose))}>
        <p>{target}</p>
        {action === "rename" && (
          <TextField autofocus label={t("admin.newName")} value={name} onChange={setName} />
        )}
        <TextField
          autofocus
          label={t("admin.reason")}
          maxLength={1000}
          value={reason}
          onChange={setReason}
        />
        <Notice error={error} meanings={MEANINGS} />
        <div class="buttons">
          <button type="button" onClick={onClose}>
            {t("cancel")}
          </button>
          <button class="danger" disabled={busy || incomplete}>
            {t("admin.confirm")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
