import { useEffect, useState } from "preact/hooks";
import { links, useTitle } from "../routes";
import { asPlayer, savedPlayer } from "../server/player";
import { t } from "../texts";
import { duration } from "../words";
import { StartFailure } from "./StartFailure";
import { seek } from "./seeking";

/** What the Python client's bots ask for too, so that people and programs meet. */
const RATED_MATCH = { rated: true, turn_seconds: 60 };

export function Matching({ rated }: { rated: boolean }) {
  const [error, setError] = useState<unknown>();
  const [tries, setTries] = useState(0);
  const again = () => setTries((count) => count + 1);
  useTitle(t("match.title"));
  useEffect(() => {
    if (!savedPlayer()) return location.replace(links.home);
    const leaving = new AbortController();
    const { signal } = leaving;
    // The browser can bring a page back that it has put away.
    const onShow = ({ persisted }: PageTransitionEvent) => persisted && again();
    addEventListener("pagehide", () => leaving.abort(), { signal });
    addEventListener("pageshow", onShow);
    setError(undefined);
    seek(asPlayer(), rated ? RATED_MATCH : {}, signal).then(
      (id) => id && !signal.aborted && location.replace(links.game(id)),
      (failure: unknown) => signal.aborted || setError(failure),
    );
    return () => {
      leaving.abort();
      removeEventListener("pageshow", onShow);
    };
  }, [tries]);

  return (
    <section class="panel narrow">
      <h1>{t("match.title")}</h1>
      {rated && <p>{t("match.rated", { time: duration(RATED_MATCH.turn_seconds) })}</p>}
      <p class="muted">{t("match.stay")}</p>
      {error ? <StartFailure error={error} /> : <progress aria-label={t("match.title")} />}
      <div class="buttons">
        {!!error && (
          <button class="primary" onClick={again}>
            {t("retry")}
          </button>
        )}
        <a class="button" href={links.home}>
          {t("match.stop")}
        </a>
      </div>
    </section>
  );
}
