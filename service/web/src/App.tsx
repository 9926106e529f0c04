import type { Language, MountainScoring } from "harmonies-client";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { LazyConsole } from "./admin/LazyConsole";
import { PortraitLibrary } from "./art/Portrait";
import { GameScreen } from "./game/GameScreen";
import { Header } from "./parts/Header";
import { MountainsInPlay } from "./parts/HowToPlay";
import { DeadEnd, Loading } from "./parts/Notice";
import { Ladder } from "./people/Ladder";
import { OwnProfile } from "./people/OwnProfile";
import { PlayerProfile } from "./people/Profile";
import { useFragment } from "./routes";
import { Scorer } from "./scorer/Scorer";
import { CatalogContext } from "./server/catalog";
import { server } from "./server/client";
import { useAnswer } from "./server/requests";
import { Home } from "./start/Home";
import { Join } from "./start/Join";
import { chooseLanguage, language } from "./texts";

export function App() {
  const [lang, setLang] = useState(language);
  const [mountains, setMountains] = useState<MountainScoring>();
  const { latest: catalog, ...asked } = useAnswer(
    (signal) => server().getCatalog({ lang, signal }),
    [lang],
  );
  const fragment = useFragment();
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    if (fragment) main.current?.focus({ preventScroll: true });
  }, [fragment]);
  useEffect(() => void (document.documentElement.lang = lang), [lang]);

  function switchTo(chosen: Language) {
    chooseLanguage(chosen);
    setLang(chosen);
  }

  return (
    <CatalogContext.Provider value={catalog ?? null}>
      <MountainsInPlay.Provider value={setMountains}>
        <PortraitLibrary />
        <Header ready={!!catalog} mountains={mountains} onLanguage={switchTo} />
        <main ref={main} tabIndex={-1}>
          {catalog ? (
            <Screen key={fragment} fragment={fragment} />
          ) : asked.error ? (
            <DeadEnd error={asked.error} retry={asked.again} />
          ) : (
            <Loading />
          )}
        </main>
      </MountainsInPlay.Provider>
    </CatalogContext.Provider>
  );
}

function Screen({ fragment }: { fragment: string }) {
  const [crash] = useErrorBoundary((error) => console.error(error));
  if (crash) return <DeadEnd error={crash} retry={() => location.reload()} />;
  // Stopping at any other character forgives the full stop that a chat adds to a link.
  const [, screen, id, invite] = /^#\/(\w+)(?:\/([\w-]+))?(?:\/([\w-]+))?/.exec(fragment) ?? [];
  if (screen === "score") return <Scorer />;
  if (screen === "admin") return <LazyConsole />;
  if (screen === "me") return <OwnProfile />;
  if (screen === "leaderboard") return <Ladder />;
  if (screen === "player" && id) return <PlayerProfile id={id} />;
  if (screen === "join" && id) return <Join id={id} invite={invite} />;
  if ((screen === "game" || screen === "replay" || screen === "review") && id)
    return <GameScreen id={id} view={screen} />;
  return <Home />;
}
