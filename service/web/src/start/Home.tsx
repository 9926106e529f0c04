import { Icon } from "../art/Icon";
import { Landscape } from "../art/Landscape";
import { Daily } from "../competitions/Daily";
import { RecoveryOffer } from "../people/Recovery";
import { links, useTitle } from "../routes";
import { ownProfile, savedPlayer } from "../server/player";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { Lobby } from "./Lobby";
import { NewGame } from "./NewGame";
import { YourGames } from "./YourGames";

export function Home() {
  const { value: profile } = useAnswer(ownProfile, []);
  useTitle(t("home.title"));
  return (
    <div class="home">
      <section class="hero">
        <Landscape />
        <h1>
          {t("home.motto1")}
          <br />
          {t("home.motto2")}
        </h1>
        <p>{t("home.lead")}</p>
        {!savedPlayer() && (
          <button class="primary" form="new-game">
            {t("home.playNow")}
          </button>
        )}
      </section>
      <NewGame />
      <div class="lists">
        <YourGames />
        {!!profile?.stats.games && <RecoveryOffer />}
        <Daily />
        <Lobby />
        <a class="panel signpost" href={links.competitions}>
          <Icon name="cup" /> {t("home.competitions")}
        </a>
        <a class="panel signpost" href={links.scorer}>
          <Icon name="sheet" /> {t("home.scorer")}
        </a>
        <a class="panel signpost" href={links.ladder}>
          <Icon name="crown" /> {t("home.ladder")}
        </a>
      </div>
      <p class="colophon">
        {t("home.colophon")} <a href="docs">{t("home.api")}</a>
      </p>
    </div>
  );
}
