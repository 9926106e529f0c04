import type { Competition } from "harmonies-client";
import { DeadEnd, Loading, Notice } from "../parts/Notice";
import { links, useTitle } from "../routes";
import { server } from "../server/client";
import { asPlayer, ownProfile, usePlayer } from "../server/player";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { DayBefore, Par } from "./Daily";
import { Entry } from "./Entry";
import { Games } from "./Games";
import { Decide, Organizer, Remove } from "./Organizer";
import { Standings } from "./Standings";
import { MEANINGS, competitionName, isDaily, stageText, termsText } from "./words";

const REFRESH_MILLISECONDS = 5000;

export function CompetitionScreen({ id, invite }: { id: string; invite: string | undefined }) {
  const own = usePlayer()?.id;
  const {
    latest: competition,
    error,
    again,
  } = useAnswer((signal) => asPlayer().contest(id).get({ signal }), [own], REFRESH_MILLISECONDS);
  useAnswer(ownProfile, []);
  useTitle(competition ? competitionName(competition) : t("competitions"));
  if (!competition)
    return error ? <DeadEnd error={error} meanings={MEANINGS} retry={again} /> : <Loading />;

  const { format, status, round, organizer_id } = competition;
  const [props, organizing] = [
    { competition, onChange: again },
    organizer_id === own && status !== "cancelled",
  ];
  const secret = format === "same_deal" && status === "running";
  return (
    <div class="people competition">
      <div class="lists">
        <section class="panel">
          <h1>{competitionName(competition)}</h1>
          <p>
            <b>{stageText(competition)}</b>
            <br />
            <span class="muted">{termsText(competition)}</span>
          </p>
          <p>
            {t(`competition.about.${format}`)}{" "}
            {competition.games_per_pair &&
              t("competition.eachPair", { n: competition.games_per_pair })}{" "}
            {format !== "same_deal" && t("competition.tournament")}
          </p>
          {isDaily(competition) && <Par competition={competition} />}
          <Notice error={error} meanings={MEANINGS} retry={again} />
          <Entry {...props} invite={invite} asksName />
          <div class="buttons">
            {format === "same_deal" && status === "finished" && (
              <Replays competition={competition} />
            )}
            {isDaily(competition) && <DayBefore competition={competition} />}
          </div>
        </section>
        <Standings
          competition={competition}
          control={
            organizing ? (row) => <Remove key={row.player_id} {...props} row={row} /> : undefined
          }
        />
      </div>
      <div class="lists">
        {organizing && <Organizer {...props} />}
        {round > 0 && !secret && (
          <Games
            competition={competition}
            control={
              organizing
                ? (game, names) => (
                    <Decide key={game.game_id} {...props} game={game} names={names} />
                  )
                : undefined
            }
          />
        )}
      </div>
    </div>
  );
}

/** The winner's game, and the one that set par. */
function Replays({ competition: { id, par_game_id } }: { competition: Competition }) {
  const { value: best } = useAnswer(async (signal) => {
    const [winner] = (await server().contest(id).standings({ limit: 1 }, { signal })).standings;
    return winner?.game_id;
  }, []);
  return (
    [
      [best, "competition.replayWinner"],
      [par_game_id, "daily.replay"],
    ] as const
  ).map(
    ([game, label]) =>
      game && (
        <a class="button" href={links.replay(game)}>
          {t(label)}
        </a>
      ),
  );
}
