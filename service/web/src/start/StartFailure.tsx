import { Notice } from "../parts/Notice";
import type { Meanings } from "../server/advice";
import { failedWith } from "../server/client";
import { save } from "../server/saved";
import { t } from "../texts";

/** Why no game was opened. A server that wants its API key gets a field for it. */
export function StartFailure({ error, meanings }: { error: unknown; meanings?: Meanings }) {
  if (!failedWith(error, "unauthenticated")) return <Notice error={error} meanings={meanings} />;
  return (
    <div class="notice" role="alert">
      <p>{t("serverKey.needed")}</p>
      <label class="field">
        <span>{t("serverKey")}</span>
        <input
          type="password"
          autocomplete="off"
          // Anything else cannot go into a header, and would stop every request of the page.
          onInput={({ currentTarget }) =>
            save("apiKey", currentTarget.value.replace(/[^ -~]/g, "").trim())
          }
        />
      </label>
    </div>
  );
}
