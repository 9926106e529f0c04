import { type GameSummary, isOver } from "harmonies-client";
import { useEffect, useState } from "preact/hooks";
import { DeadEnd, Loading, Notice } from "../parts/Notice";
import { NameField } from "../parts/fields";
import { links, useTitle } from "../routes";
import { useCatalog } from "../server/catalog";
import { failedWith } from "../server/client";
import { keepKeys, keepSeat, keysOf } from "../server/keyring";
import { asPlayer, becomePlayer, ownProfile, usePlayer } from "../server/player";
import { useAction, useAnswer } from "../server/requests";
import { type Key, t } from "../texts";
import { StartFailure } from "./StartFailure";
import { Terms } from "./WaitingRoom";
import { challengedSeat } from "../calls/ownGames";
import { typedName } from "./plan";

const REFRESH_MILLISECONDS = 4000;

export function Join({ id, invite }: { id: string; invite: string | undefined }) {
  const catalog = useCatalog();
  const [name, setName] = useState(() => typedName());
  const player = usePlayer();
  const action = useAction();
  const { value, error, again } = useAnswer(
    async (signal) => {
      await ownProfile(signal);
      return asPlayer().previewJoin(id, { invite: invite ?? null }, { signal });
    },
    [action.error],
    REFRESH_MILLISECONDS,
  );
  const game = error ? undefined : value;
  // Replacing takes the invite out of the history, and keeps Back from leading here again.
  const enter = () => location.replace(links.game(id));
  useTitle(t("join.title"));
  useEffect(() => {
    if (keysOf(id).tokens.some(Boolean) || typeof game?.you === "number") enter();
  }, [game]);

  async function join() {
    const typed = name.trim();
    // A server that makes players only with its key still takes guests.
    const guest = await becomePlayer(catalog, typed).catch((refusal: unknown) => {
      if (!failedWith(refusal, "unauthenticated") || game?.options.rated) throw refusal;
      return asPlayer();
    });
    const seated = await guest.joinGame(id, {
      name: (!game?.options.rated && typed) || null,
      invite: invite ?? null,
    });
    keepSeat(seated.game, seated.seat, seated.token);
    keepKeys(id, { ...keysOf(id), invite });
    enter();
  }

  const state = stateOf(game, error);
  if (!state) return error ? <DeadEnd error={error} retry={again} /> : <Loading />;
  const free = state === "join.free";
  return (
    <form class="panel narrow" onSubmit={action.onSubmit(join)}>
      <h1>{t(state)}</h1>
      {game && <Terms game={game} />}
      {free && !(player && game?.options.rated) && (
        <NameField
          label={t(player ? "join.nameHere" : "join.name")}
          placeholder={player?.name ?? t("optional")}
          value={name}
          onChange={setName}
        />
      )}
      {free ? <StartFailure error={action.error} /> : <Notice error={error} />}
      <div class="buttons">
        {free ? (
          <button class="primary" aria-disabled={action.busy}>
            {t("join.join")}
          </button>
        ) : (
          <a class="button primary" href={links.home}>
            {t("toStart")}
          </a>
        )}
        {game && game.options.visibility !== "private" && (
          <a class="button" href={links.game(id)}>
            {t("list.watch")}
          </a>
        )}
      </div>
    </form>
  );
}

function stateOf(game: GameSummary | undefined, error: unknown): Key | undefined {
  if (failedWith(error, "not_found")) return "join.gone";
  if (failedWith(error, "forbidden")) return "join.badLink";
  if (!game) return undefined;
  if (isOver(game)) return game.status === "abandoned" ? "join.gone" : "join.over";
  const open = game.seats.some(({ kind, player_id }) => kind === "open" && !player_id);
  return open || challengedSeat(game) >= 0 ? "join.free" : "join.full";
}
