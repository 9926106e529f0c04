import { useState } from "preact/hooks";
import { GameLine } from "../parts/GameLine";
import { Notice } from "../parts/Notice";
import { links } from "../routes";
import { type Key, t } from "../texts";
import { useOwnGames } from "../calls/context";
import { type OwnGame, isCall } from "../calls/ownGames";

const FINISHED_SHOWN = 3;
const VERBS: Partial<Record<OwnGame["state"], Key>> = {
  challenge: "list.answer",
  calledOff: "list.open",
  expired: "list.open",
  over: "list.result",
  abandoned: "list.open",
};

export function YourGames() {
  const [older, setOlder] = useState(false);
  const { games, error, again } = useOwnGames();
  if (!games.length && !error) return null;
  const current = games.filter(({ state }) => state !== "over" && state !== "abandoned");
  const shown = current.length + FINISHED_SHOWN;
  return (
    <section class="panel your-games">
      <h2>{t("list.yours")}</h2>
      <Notice error={error} retry={again} />
      {!!error && games[0] && <p class="muted">{t("list.stale")}</p>}
      <ul class="games">
        {games.slice(0, older ? undefined : shown).map(({ game, state }) => (
          <GameLine
            key={game.id}
            game={game}
            state={t(`list.state.${state}`)}
            href={links.game(game.id)}
            verb={t(VERBS[state] ?? "list.resume")}
            urgent={state === "turn" || isCall({ game, state })}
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
