import { useState } from "preact/hooks";
import { Dialog } from "../parts/Dialog";
import { Notice } from "../parts/Notice";
import { TextField } from "../parts/fields";
import { useCatalog } from "../server/catalog";
import { type SignedOut, keepPlayer, signIn } from "../server/player";
import { useAction } from "../server/requests";
import { useSaved } from "../server/saved";
import { t } from "../texts";
import { isolated } from "../words";

export function SignIn() {
  const catalog = useCatalog();
  const [code, setCode] = useState("");
  const action = useAction();
  return (
    <form class="field-row" onSubmit={action.onSubmit(() => signIn(catalog, code.trim()))}>
      <TextField label={t("signIn.code")} value={code} onChange={setCode} />
      <button aria-disabled={action.busy}>{t("signIn.submit")}</button>
      <Notice
        error={action.error}
        meanings={{ unauthenticated: "error.wrongCode", invalid_request: "error.wrongCode" }}
      />
    </form>
  );
}

/** A browser that has lost its player makes no new one until its owner says so. */
export function SignedOutDialog() {
  const former = useSaved<SignedOut>("signedOut");
  const [closedAt, setClosedAt] = useState<number>();
  if (!former || former.at === closedAt) return null;
  return (
    <Dialog title={t("signedOut.title")} onClose={() => setClosedAt(former.at)}>
      <p>{t("signedOut.why", { name: isolated(former.name) })}</p>
      <SignIn />
      <button onClick={() => keepPlayer(undefined)}>{t("signedOut.anew")}</button>
    </Dialog>
  );
}
