import { Notice } from "../parts/Notice";
import { failedWith } from "../server/client";
import { save } from "../server/saved";

/** Why no game was opened. A server that wants its API key gets a field for it. */
export function StartFailure({ error }: { error: unknown }) {
  if (!failedWith(error, "unauthenticated")) return <Notice error={error} />;
  return (
    <div class="notice" role="alert">
      <p>
        This server opens games only with its key. Ask whoever runs it, enter the key, and try
        again.
      </p>
      <label class="field">
        <span>Server key</span>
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
