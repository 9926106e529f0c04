import type { Competition } from "harmonies-client";
import { Notice } from "../parts/Notice";
import { go, links } from "../routes";
import { server } from "../server/client";
import { usePlayer } from "../server/player";
import { useAction, useAnswer } from "../server/requests";
import { t } from "../texts";
import { Entry } from "./Entry";
import { StandingRows } from "./Standings";
import { stageText, termsText } from "./words";

const LEADERS = 3;
const REFRESH_MILLISECONDS = 15_000;

/** Today's deal, for the start screen. The lists beside it tell of an outage. */
export function Daily() {
  const token = usePlayer()?.token;
  const { latest, again } = useAnswer(
    async (signal) => {
      const today = await server({ token }).getDaily(undefined, { signal });
      const { standings } = await server()
        .contest(today.id)
        .standings({ limit: LEADERS }, { signal });
      return { today, leaders: standings.filter(({ games }) => games) };
    },
    [token],
    REFRESH_MILLISECONDS,
  );
  if (!latest) return null;
  const { today, leaders } = latest;
  return (
    <section class="panel daily">
      <div class="heading-row">
        <h2>{t("daily")}</h2>
        <a href={links.competition(today.id)}>{t("standings")}</a>
      </div>
      <p>{t("daily.about")}</p>
      <small>
        {termsText(today)} · {stageText(today)}
      </small>
      <Par competition={today} />
      <StandingRows competition={today} rows={leaders} />
      <Entry competition={today} onChange={again} />
    </section>
  );
}

export function Par({ competition: { par } }: { competition: Competition }) {
  return (
    <p class="par">
      {par === null ? t("daily.parPending") : t("daily.par", { points: t("points", { n: par }) })}
    </p>
  );
}

export function DayBefore({ competition }: { competition: Competition }) {
  const action = useAction();
  async function open() {
    const day = new Date(Date.parse(competition.starts_at ?? "") - 86_400_000);
    go(links.competition((await server().getDaily(day.toISOString().slice(0, 10))).id));
  }
  return (
    <>
      <button class="quiet" onClick={() => action.run(open)}>
        {t("daily.before")}
      </button>
      <Notice error={action.error} meanings={{ not_found: "daily.none" }} />
    </>
  );
}
