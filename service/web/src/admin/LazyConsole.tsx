import { useEffect, useRef } from "preact/hooks";
import { DeadEnd, Loading } from "../parts/Notice";
import { useTitle } from "../routes";
import { useCatalog } from "../server/catalog";
import { useAnswer } from "../server/requests";
import { language, t } from "../texts";

/** The moderators' console is a bundle of its own, so that no player has to load it. */
export function LazyConsole() {
  const place = useRef<HTMLDivElement>(null);
  const catalog = useCatalog();
  const { value: bundle, error } = useAnswer<typeof import("./main")>(
    () => import(new URL("admin.js", import.meta.url).href),
    [],
  );
  useEffect(() => bundle?.show(place.current!, language, catalog), [bundle, language, catalog]);
  useTitle(t("admin.title"));
  if (error) return <DeadEnd error={error} retry={() => location.reload()} />;
  return (
    <>
      {!bundle && <Loading />}
      <div ref={place} />
    </>
  );
}
