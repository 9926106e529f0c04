import type { LogEntry, ModeratedPlayer, Report } from "harmonies-client";
import { useState } from "preact/hooks";
import { TextField } from "../parts/fields";
import { date, language, t } from "../texts";
import { Act } from "./Act";
import { OpenGame } from "./Game";
import { Paged } from "./Paged";
import { Standing } from "./Player";
import { admin } from "./session";

interface Props {
  onPlayer: (id: string) => void;
}

export function Reports({ onPlayer }: Props) {
  const [closed, setClosed] = useState(0);
  return (
    <Paged<Report>
      inputs={[closed]}
      ask={async (cursor, signal) => {
        const page = await admin().listReports({ cursor }, { signal });
        return [page.reports, page.next_cursor];
      }}
    >
      {({ id, player_id, player_name, reporter_id, kind, game_id, text, created_at }) => (
        <>
          <b class="name">{player_name ?? player_id}</b>
          <small>
            {t(`admin.kind.${kind}`)} · {date(created_at)}
            {game_id && ` · ${t("admin.game", { id: game_id })}`}
          </small>
          {text && <p>{text}</p>}
          <div class="buttons">
            <button onClick={() => onPlayer(player_id)}>{t("admin.open")}</button>
            {reporter_id && (
              <button onClick={() => onPlayer(reporter_id)}>{t("admin.reporter")}</button>
            )}
            {game_id && <OpenGame id={game_id} />}
            <Act
              action="close_report"
              target={player_name ?? player_id}
              act={(reason) =>
                admin()
                  .closeReport(id, reason)
                  .then(() => setClosed(closed + 1))
              }
            />
          </div>
        </>
      )}
    </Paged>
  );
}

export function Search({ onPlayer }: Props) {
  const [q, setQ] = useState("");
  return (
    <>
      <TextField label={t("admin.query")} value={q} onChange={setQ} />
      <Paged<ModeratedPlayer>
        inputs={[q]}
        ask={async (cursor, signal) => {
          const page = await admin().findPlayers({ q, cursor }, { signal });
          return [page.players, page.next_cursor];
        }}
      >
        {(player) => (
          <>
            <b class="name">{player.name}</b>
            <Standing player={player} />
            <div class="buttons">
              <button onClick={() => onPlayer(player.id)}>{t("admin.open")}</button>
            </div>
          </>
        )}
      </Paged>
    </>
  );
}

export function Log() {
  return (
    <Paged<LogEntry>
      inputs={[]}
      ask={async (cursor, signal) => {
        const page = await admin().getLog({ cursor }, { signal });
        return [page.entries, page.next_cursor];
      }}
    >
      {({ at, moderator, action, target, reason }) => (
        <>
          <b>{t(`admin.action.${action}`)}</b>
          <small>
            {new Date(at).toLocaleString(language)} · {moderator} · {target}
          </small>
          <p>{reason}</p>
        </>
      )}
    </Paged>
  );
}
