import { useState } from "preact/hooks";
import { GameLine } from "../parts/GameLine";
import { Notice } from "../parts/Notice";
import { links, useTitle } from "../routes";
import { useFeed } from "../server/feed";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { ownGames } from "./ownGames";

const FINISHED_SHOWN = 3;
/** The feed tells of the player's games at once. This is for seats that only the browser holds. */
const REFRESH_MILLISECONDS = 8000;

export function YourGames() {
  const [older, setOlder] = useState(false);
  const { value: games = [], error, again } = useAnswer(ownGames, [], REFRESH_MILLISECONDS);
  useFeed(again);
  const [first] = games;
  const urgent = (state?: string) => ["challenge", "turn", "rematch"].includes(state ?? "");
  useTitle(first && urgent(first.state) ? t(`list.state.${first.state}`) : t("home.title"));
  if (!games.length && !error) return null;
  const shown = games.filter(({ state }) => state !== "over").length + FINISHED_SHOWN;
  return (
    <section class="panel your-games">
      <h2>{t("list.yours")}</h2>
      <Notice error={error} retry={again} />
      {!!error && first && <p class="muted">{t("list.stale")}</p>}
      <ul class="games">
        {games.slice(0, older ? undefined : shown).map(({ game, state }) => (
          <GameLine
            key={game.id}
            game={game}
            state={t(`list.state.${state}`)}
            href={links.game(game.id)}
            verb={t(
              state === "over"
                ? "list.result"
                : state === "challenge"
                  ? "list.answer"
                  : "list.resume",
            )}
            urgent={urgent(state)}
          />
        ))}
      </ul>
      {!older && games.length > shown && (
        <button class="quiet" onClick={() => setOlder(true)}>
          {t("list.older")}
        </button>
      )}
    </section>
  );
}
