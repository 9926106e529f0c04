import { useEffect } from "preact/hooks";
import { links, useTitle } from "../routes";
import { t } from "../texts";
import { type Fate, forgetTable } from "./waits";

export function ClosedTable({ id, fate }: { id: string; fate: Fate }) {
  const title = t(fate === "expired" ? "closed.expired" : "closed.cancelled");
  useTitle(title);
  // The list of games tells of an expired invite until it has been seen.
  useEffect(() => () => void (fate === "expired" && forgetTable(id)), []);
  return (
    <section class="panel narrow">
      <h1>{title}</h1>
      <p>{t("closed.note")}</p>
      <div class="buttons">
        <a class="button primary" href={links.home}>
          {t("new.title")}
        </a>
      </div>
    </section>
  );
}
