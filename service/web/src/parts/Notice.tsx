import { useEffect, useState } from "preact/hooks";
import { links, useTitle } from "../routes";
import { type Meanings, advice } from "../server/advice";
import { isOutage, pause, server } from "../server/client";
import { LOOK_MILLISECONDS } from "../server/tabs";
import { t } from "../texts";

interface Props {
  error: unknown;
  meanings?: Meanings | undefined;
  /** It is also called as soon as the server is back from an outage. */
  retry?: (() => void) | undefined;
  dismiss?: () => void;
}

/** A failure beside the thing that failed. Shows nothing without an error. */
export function Notice({ error, meanings, retry, dismiss }: Props) {
  const [outlived, setOutlived] = useState<unknown>();
  useEffect(() => {
    const leaving = new AbortController();
    if (isOutage(error))
      void serverIsBack(leaving.signal).then((back) => back && (retry ?? setOutlived)(error));
    return () => leaving.abort();
  }, [error]);
  if (!error) return null;
  const over = outlived === error;
  return (
    <div class={over ? "note" : "notice"} role={over ? "status" : "alert"}>
      <p>{over ? t("serverBack") : advice(error, meanings)}</p>
      {retry && <button onClick={retry}>{t("retry")}</button>}
      {dismiss && <button onClick={dismiss}>{t("ok")}</button>}
    </div>
  );
}

async function serverIsBack(signal: AbortSignal): Promise<boolean> {
  while (!signal.aborted) {
    await pause(LOOK_MILLISECONDS, signal);
    const asked = server({ retries: 0 }).listGames({ limit: 1 }, { signal });
    if (await asked.catch(() => undefined)) return true;
  }
  return false;
}

/** A failure that leaves nothing else to show. */
export function DeadEnd(props: Props) {
  useTitle(t("deadEnd"));
  return (
    <section class="panel narrow">
      <h1>{t("deadEnd")}</h1>
      <Notice {...props} />
      <div class="buttons">
        <a class="button primary" href={links.home}>
          {t("toStart")}
        </a>
      </div>
    </section>
  );
}

export function Loading() {
  return (
    <p class="loading" role="status">
      {t("loading")}
    </p>
  );
}

/** What has happened, and stays true. */
export function Notes({ notes }: { notes: string[] }) {
  if (!notes.length) return null;
  return (
    <div class="note" role="status">
      {notes.map((note) => (
        <p>{note}</p>
      ))}
    </div>
  );
}
