import { Icon } from "../art/Icon";
import { Landscape } from "../art/Landscape";
import { links } from "../routes";
import { t } from "../texts";
import { Lobby } from "./Lobby";
import { NewGame } from "./NewGame";
import { YourGames } from "./YourGames";

export function Home() {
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
      </section>
      <NewGame />
      <div class="lists">
        <YourGames />
        <Lobby />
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
