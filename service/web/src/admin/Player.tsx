import type { GameSummary, HistoryGame, ModeratedPlayer, PlayerChange } from "harmonies-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { CopyField } from "../parts/CopyField";
import { Loading, Notice } from "../parts/Notice";
import { download } from "../parts/download";
import { useAction, useAnswer } from "../server/requests";
import { date, t } from "../texts";
import { seatName, signed } from "../words";
import { Act } from "./Act";
import { OpenGame } from "./Game";
import { Paged } from "./Paged";
import { MEANINGS, admin } from "./session";

export function Player({ id }: { id: string }) {
  const { value, error, again } = useAnswer((signal) => admin().getPlayer(id, { signal }), []);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.scrollIntoView({ block: "start" }), [!value]);
  return (
    <section class="panel subject" ref={panel}>
      {error ? (
        <Notice error={error} meanings={MEANINGS} retry={again} />
      ) : value ? (
        <>
          <h2 class="name">{value.name}</h2>
          <Standing player={value} />
          <Actions player={value} onChange={again} />
          <Games player={value} onChange={again} />
        </>
      ) : (
        <Loading />
      )}
    </section>
  );
}

export function Standing({ player }: { player: ModeratedPlayer }) {
  const { id, rating, rank, stats, devices, banned, unranked } = player;
  const figures = { rating: Math.round(rating.value), rank: rank ?? "–", devices: devices.length };
  return (
    <>
      <small>{id}</small>
      <p>
        {t("admin.standing", { ...figures, games: stats.games, wins: stats.wins })}{" "}
        {banned && <span class="tag">{t("admin.banned")}</span>}{" "}
        {unranked && <span class="tag">{t("admin.unranked")}</span>}
      </p>
    </>
  );
}

interface Props {
  player: ModeratedPlayer;
  onChange: () => void;
}

function Actions({ player: { id, name, banned, unranked, identities }, onChange }: Props) {
  const [code, setCode] = useState<string>();
  const saving = useAction();
  const target = `${name} (${id})`;
  const update = (change: PlayerChange) => admin().updatePlayer(id, change).then(onChange);
  const save = async () => download(`${id}.json`, await admin().exportPlayer(id));
  return (
    <>
      <div class="buttons">
        <Act action="rename" target={target} act={(reason, name) => update({ reason, name })} />
        <Act
          action={banned ? "unban" : "ban"}
          target={target}
          act={(reason) => update({ reason, banned: !banned })}
        />
        <Act
          action={unranked ? "rerank" : "unrank"}
          target={target}
          act={(reason) => update({ reason, unranked: !unranked })}
        />
        <Act
          action="create_code"
          target={target}
          act={async (reason) => setCode((await admin().createCode(id, reason)).code)}
        />
        <button onClick={() => saving.run(save)}>{t("admin.export")}</button>
        <Act
          action="delete_player"
          target={target}
          act={(reason) => admin().deletePlayer(id, reason).then(onChange)}
        />
      </div>
      <Notice error={saving.error} meanings={MEANINGS} />
      {code && <CopyField label={t("admin.code")} text={code} />}
      <ul class="cases">
        {identities.map((identity) => (
          <li key={identity.id}>
            <small>{identity.issuer}</small>
            <div class="buttons">
              <Act
                action="remove_identity"
                target={`${target}: ${identity.issuer}`}
                act={(reason) => admin().removeIdentity(id, identity.id, reason).then(onChange)}
              />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

function Games({ player, onChange }: Props) {
  // A worker takes a game out a moment later, so the list cannot tell yet.
  const [annulled, setAnnulled] = useState<string[]>([]);
  function line({ id, seats }: GameSummary | HistoryGame, details: string, isAnnulled = false) {
    const names = seats.map((_, n) => seatName(seats, n)).join(", ");
    async function annul(reason: string) {
      await admin().annulGame(id, reason);
      setAnnulled([...annulled, id]);
      setTimeout(onChange, 1000);
    }
    return (
      <>
        <b class="name">{names}</b>
        <small>
          {details} · {id}
        </small>
        <div class="buttons">
          <OpenGame id={id} />
          {isAnnulled || annulled.includes(id) ? (
            <span class="tag">{t("admin.annulled")}</span>
          ) : (
            <Act action="annul" target={`${names} (${id})`} act={annul} />
          )}
        </div>
      </>
    );
  }
  function result({ seats, finished_at }: HistoryGame) {
    const change = seats.find(({ player_id }) => player_id === player.id)?.rating_change;
    const rated = typeof change === "number" ? [signed(Math.round(change))] : [];
    return [seats.map(({ total }) => total).join(" : "), ...rated, date(finished_at)].join(" · ");
  }
  return (
    <>
      <h3>{t("list.state.playing")}</h3>
      <Paged<GameSummary>
        inputs={[player.name, player.banned]}
        ask={async (cursor, signal) => {
          const page = await admin().listGames(
            player.id,
            { status: "playing", cursor },
            { signal },
          );
          return [page.games, page.next_cursor];
        }}
      >
        {(game) => line(game, date(game.updated_at))}
      </Paged>
      <h3>{t("profile.history")}</h3>
      <Paged<HistoryGame>
        inputs={[player.name, player.banned]}
        ask={async (cursor, signal) => {
          const page = await admin().listHistory(player.id, { cursor }, { signal });
          return [page.games, page.next_cursor];
        }}
      >
        {(game) => line(game, result(game), game.annulled)}
      </Paged>
    </>
  );
}
