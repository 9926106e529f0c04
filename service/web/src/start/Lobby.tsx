import { useState } from "preact/hooks";
import { GameLine } from "../parts/GameLine";
import { Notice } from "../parts/Notice";
import { go, links } from "../routes";
import { useCatalog } from "../server/catalog";
import { server } from "../server/client";
import { keysOf } from "../server/keyring";
import { becomePlayer, savedPlayer } from "../server/player";
import { useAction, useAnswer } from "../server/requests";
import { t } from "../texts";
import { StartFailure } from "./StartFailure";
import { typedName } from "./plan";

const PAGE = 6;
const LONG_PAGE = 50;
const REFRESH_MILLISECONDS = 5000;

/** Public games, to join or to watch. */
export function Lobby() {
  const [limit, setLimit] = useState(PAGE);
  const lobby = useAnswer(
    (signal) =>
      Promise.all(
        (["waiting", "playing"] as const).map((status) =>
          server({ retries: 1 }).listGames({ status, limit }, { signal }),
        ),
      ),
    [limit],
    REFRESH_MILLISECONDS,
  );
  const pages = lobby.error ? undefined : lobby.latest;
  const games = pages?.flatMap((page) => page.games);
  const catalog = useCatalog();
  const action = useAction();
  const match = (kind: "quick" | "rated") => () =>
    action.run(() => becomePlayer(catalog, typedName()).then(() => go(links.match(kind))));

  return (
    <section class="panel lobby">
      <h2>{t("lobby.title")}</h2>
      <div class="buttons">
        <button aria-disabled={action.busy} onClick={match("quick")}>
          {t("lobby.quick")}
        </button>
        <button aria-disabled={action.busy} onClick={match("rated")}>
          {t("lobby.rated")}
        </button>
      </div>
      <StartFailure error={action.error} />
      <Notice error={lobby.error} retry={lobby.again} />
      {games?.length === 0 && <p class="muted">{t("lobby.nobody")}</p>}
      <ul class="games">
        {games?.map((game) => {
          const open = game.seats.filter(
            ({ kind, player_id }) => kind === "open" && !player_id,
          ).length;
          const own =
            keysOf(game.id).tokens.some(Boolean) ||
            game.seats.some(({ player_id }) => player_id === savedPlayer()?.id);
          const joining = open > 0 && !own;
          const state = game.status === "waiting" ? "waiting" : "playing";
          return (
            <GameLine
              key={game.id}
              game={game}
              state={open ? t("lobby.open", { n: open }) : t(`list.state.${state}`)}
              href={joining ? links.join(game.id) : links.game(game.id)}
              verb={t(joining ? "list.join" : own ? "list.resume" : "list.watch")}
            />
          );
        })}
      </ul>
      {limit === PAGE && pages?.some((page) => page.next_cursor) && (
        <button class="quiet" onClick={() => setLimit(LONG_PAGE)}>
          {t("lobby.more")}
        </button>
      )}
    </section>
  );
}
