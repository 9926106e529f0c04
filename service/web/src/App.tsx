import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { PortraitLibrary } from "./art/Portrait";
import { GameScreen } from "./game/GameScreen";
import { Header } from "./parts/Header";
import { DeadEnd, Loading } from "./parts/Notice";
import { useFragment } from "./routes";
import { Scorer } from "./scorer/Scorer";
import { CatalogContext } from "./server/catalog";
import { server } from "./server/client";
import { useAnswer } from "./server/requests";
import { Home } from "./start/Home";
import { Join } from "./start/Join";

export function App() {
  const catalog = useAnswer((signal) => server().getCatalog({ signal }), []);
  const fragment = useFragment();
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    if (fragment) main.current?.focus({ preventScroll: true });
  }, [fragment]);

  return (
    <CatalogContext.Provider value={catalog.value ?? null}>
      <PortraitLibrary />
      <Header ready={!!catalog.value} />
      <main ref={main} tabIndex={-1}>
        {catalog.value ? (
          <Screen key={fragment} fragment={fragment} />
        ) : catalog.error ? (
          <DeadEnd error={catalog.error} retry={catalog.again} />
        ) : (
          <Loading />
        )}
      </main>
    </CatalogContext.Provider>
  );
}

function Screen({ fragment }: { fragment: string }) {
  const [crash] = useErrorBoundary((error) => console.error(error));
  if (crash) return <DeadEnd error={crash} retry={() => location.reload()} />;
  // Stopping at any other character forgives the full stop that a chat adds to a link.
  const [, screen, id, invite] = /^#\/(\w+)(?:\/([\w-]+))?(?:\/([\w-]+))?/.exec(fragment) ?? [];
  if (screen === "score") return <Scorer />;
  if (screen === "join" && id) return <Join id={id} invite={invite} />;
  if ((screen === "game" || screen === "replay") && id)
    return <GameScreen id={id} replay={screen === "replay"} />;
  return <Home />;
}
