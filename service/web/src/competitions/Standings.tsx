import type { Competition, Standing } from "harmonies-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../parts/Notice";
import { links } from "../routes";
import { server } from "../server/client";
import { savedPlayer } from "../server/player";
import { useAnswer } from "../server/requests";
import { number, t } from "../texts";
import { Pager } from "./Pager";
import { MEANINGS, entrantName } from "./words";

const PAGE = 20;

interface Props {
  /** It is read again whenever this is. */
  competition: Competition;
  /** What the organizer can do to an entrant. */
  control?: ((row: Standing) => ComponentChildren) | undefined;
}

export function Standings({ competition, control }: Props) {
  const { id, you, players } = competition;
  const [wanted, setPlace] = useState<{ cursor?: string; around?: string }>({});
  const own = you?.rank ? you.player_id : null;
  // Whoever has left has no row to be around.
  const place = wanted.around && !own ? {} : wanted;
  const { latest: page, error } = useAnswer(
    (signal) =>
      server()
        .contest(id)
        .standings({ ...place, limit: PAGE }, { signal }),
    [competition, wanted],
  );
  const cursor = page?.next_cursor;
  return (
    <section class="panel">
      <div class="heading-row">
        <h2>{t("standings")}</h2>
        <span class="muted">{t("competition.players", { n: players })}</span>
      </div>
      {page && <StandingRows competition={competition} rows={page.standings} control={control} />}
      <Notice error={error} meanings={MEANINGS} />
      <Pager
        first={!!(place.cursor || place.around) && (() => setPlace({}))}
        next={!!cursor && (() => setPlace({ cursor }))}
      >
        {own && page && !page.standings.some(({ player_id }) => player_id === own) && (
          <button class="quiet" onClick={() => setPlace({ around: own })}>
            {t("standings.findMe")}
          </button>
        )}
      </Pager>
    </section>
  );
}

export function StandingRows({
  competition: { format, status },
  rows,
  control,
}: Props & { rows: Standing[] }) {
  if (!rows.length) return <p class="muted">{t("standings.empty")}</p>;
  const begun = status !== "open";
  return (
    <ol class="players ranking">
      {rows.map((row) => (
        <li aria-current={row.player_id === savedPlayer()?.id}>
          {begun && <span class="muted">{row.rank}</span>}
          <span class="game-line">
            <a class="name" href={row.player_id ? links.player(row.player_id) : undefined}>
              {entrantName(row)}
            </a>
            <small>
              {[
                row.games > 0 && t(`standings.tiebreak.${format}`, { n: number(row.tiebreak) }),
                row.withdrawn && t("standings.withdrawn"),
              ]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </span>
          {begun && <b>{row.games || row.byes ? number(row.points) : "–"}</b>}
          {control?.(row)}
        </li>
      ))}
    </ol>
  );
}
