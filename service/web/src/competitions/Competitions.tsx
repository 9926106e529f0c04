import type { Competition } from "harmonies-client";
import { Opener } from "../parts/Dialog";
import { More } from "../parts/More";
import { Notice } from "../parts/Notice";
import { links, useTitle } from "../routes";
import { server } from "../server/client";
import { asPlayer, savedPlayer } from "../server/player";
import { usePages } from "../server/requests";
import { t } from "../texts";
import { Daily } from "./Daily";
import { NewCompetition } from "./NewCompetition";
import { competitionName, ownResult, stageText, termsText } from "./words";

export function Competitions() {
  useTitle(t("competitions"));
  return (
    <div class="people">
      <div class="lists">
        <section class="panel">
          <h1>{t("competitions")}</h1>
          <p>{t("competitions.lead")}</p>
          <div class="buttons">
            <Opener label={t("competitions.new")} look="primary" title={t("competitions.new")}>
              {() => <NewCompetition />}
            </Opener>
          </div>
        </section>
        {savedPlayer() && <List mine />}
        <List mine={false} />
      </div>
      <Daily />
    </div>
  );
}

function List({ mine }: { mine: boolean }) {
  const { items, more, error, again } = usePages<Competition>(async (cursor, signal) => {
    const page = await (mine ? asPlayer() : server()).listCompetitions(
      { mine, cursor },
      { signal },
    );
    return [page.competitions, page.next_cursor];
  }, []);
  return (
    <section class={mine ? "panel own-competitions" : "panel"}>
      <h2>{t(mine ? "competitions.yours" : "competitions.public")}</h2>
      {items?.length === 0 && <p class="muted">{t("competitions.none")}</p>}
      <ul class="games">
        {items?.map((each) => (
          <li key={each.id}>
            <a href={links.competition(each.id)}>
              <span class="game-line">
                <b class="name">{competitionName(each)}</b>
                <span class="facts">
                  {stageText(each)} · {t("competition.players", { n: each.players })}
                </span>
                <small>{ownResult(each) || termsText(each)}</small>
              </span>
              <span class="verb">{t("list.open")}</span>
            </a>
          </li>
        ))}
      </ul>
      <Notice error={error} retry={again} />
      <More onPress={more} />
    </section>
  );
}
