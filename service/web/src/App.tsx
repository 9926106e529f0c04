import type { Language, MountainScoring } from "harmonies-client";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { LazyConsole } from "./admin/LazyConsole";
import { PortraitLibrary } from "./art/Portrait";
import { Calls } from "./calls/Calls";
import { OwnGamesProvider } from "./calls/context";
import { CompetitionScreen } from "./competitions/CompetitionScreen";
import { Competitions } from "./competitions/Competitions";
import { GameScreen } from "./game/GameScreen";
import { Header } from "./parts/Header";
import { MountainsInPlay } from "./parts/HowToPlay";
import { DeadEnd, Loading } from "./parts/Notice";
import { Ladder } from "./people/Ladder";
import { OwnProfile } from "./people/OwnProfile";
import { PlayerProfile } from "./people/Profile";
import { SignedOutDialog } from "./people/SignIn";
import { routeOf, useFragment } from "./routes";
import { Scorer } from "./scorer/Scorer";
import { CatalogContext, fetchCatalog } from "./server/catalog";
import { usePlayerChanges } from "./server/player";
import { useAnswer } from "./server/requests";
import { askTheTime } from "./server/time";
import { Home } from "./start/Home";
import { Join } from "./start/Join";
import { Matching } from "./start/Matching";
import { TakeKeys } from "./start/TakeKeys";
import { chooseLanguage, language } from "./texts";

const TIME_MILLISECONDS = 60_000;

export function App() {
  const [lang, setLang] = useState(language);
  const [mountains, setMountains] = useState<MountainScoring>();
  const { latest: catalog, ...asked } = useAnswer(
    async (signal) => (await Promise.all([fetchCatalog(lang, signal), askTheTime(signal)]))[0],
    [lang],
  );
  const fragment = useFragment();
  const playerChanges = usePlayerChanges();
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    if (fragment) main.current?.focus({ preventScroll: true });
  }, [fragment]);
  useEffect(() => void (document.documentElement.lang = lang), [lang]);
  useEffect(() => {
    // The last answer stays good through an outage.
    const timer = setInterval(() => askTheTime().catch(() => {}), TIME_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);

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
            <OwnGamesProvider key={playerChanges} fragment={fragment}>
              <Calls />
              <Screen key={fragment} fragment={fragment} />
              <SignedOutDialog />
            </OwnGamesProvider>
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
  const { screen, id, rest } = routeOf(fragment);
  if (screen === "score") return <Scorer />;
  if (screen === "admin") return <LazyConsole />;
  if (screen === "me") return <OwnProfile />;
  if (screen === "leaderboard") return <Ladder />;
  if (screen === "competitions") return <Competitions />;
  if (!id) return <Home />;
  if (screen === "competition") return <CompetitionScreen id={id} invite={rest[0]} />;
  if (screen === "player") return <PlayerProfile id={id} />;
  if (screen === "match") return <Matching rated={id === "rated"} />;
  if (screen === "join") return <Join id={id} invite={rest[0]} />;
  if (screen === "seat") return <TakeKeys id={id} secrets={rest} />;
  if (screen === "game" || screen === "replay" || screen === "review")
    return <GameScreen id={id} view={screen} place={Math.max(parseInt(rest[0] ?? "") || 0, 0)} />;
  return <Home />;
}
