import type { HistoryGame, Profile } from "harmonies-client";
import { More } from "../parts/More";
import { Notice } from "../parts/Notice";
import { placeText } from "../parts/Outcome";
import { links } from "../routes";
import { server } from "../server/client";
import { asPlayer, savedPlayer } from "../server/player";
import { usePages } from "../server/requests";
import { type Key, date, t } from "../texts";
import { seatName, signed } from "../words";

export function History({ profile }: { profile: Profile }) {
  const { id } = profile;
  const own = id === savedPlayer()?.id;
  const { items, more, error, again } = usePages<HistoryGame>(
    async (cursor, signal) => {
      const page = await (own ? asPlayer() : server()).listHistory(id, { cursor }, { signal });
      return [page.games, page.next_cursor];
    },
    [id],
  );
  const note = items && !more && whyShort(profile, items.length, own);
  return (
    <section class="panel history">
      <h2>{t("profile.history")}</h2>
      <ul class="games">
        {items?.map((game) => (
          <HistoryLine key={game.id} game={game} playerId={id} />
        ))}
      </ul>
      {note && <p class="muted">{t(note)}</p>}
      <Notice error={error} retry={again} />
      <More onPress={more} />
    </section>
  );
}

function whyShort({ stats, built_in }: Profile, listed: number, own: boolean): Key | undefined {
  if (built_in) return "profile.botHistory";
  if (listed < stats.games) return own ? "profile.notKept" : "profile.notPublic";
  return listed ? undefined : "profile.noHistory";
}

function HistoryLine({ game, playerId }: { game: HistoryGame; playerId: string }) {
  const { seats, suns } = game;
  const own = seats.find(({ player_id }) => player_id === playerId);
  const change = own?.rating_change;
  return (
    <li>
      <a href={links.game(game.id)}>
        <span class="game-line">
          <b class="name">{seats.map((_, n) => seatName(seats, n)).join(", ")}</b>
          <small>
            <b>{seats.map(({ total }) => total).join(" : ")}</b> · {date(game.finished_at)} ·{" "}
            {t(`finish.reason.${game.reason}`)}
            {own &&
              !own.counted &&
              ` · ${t(game.annulled ? "admin.annulled" : "profile.uncounted")}`}
            {typeof change === "number" &&
              ` · ${t("profile.rating")} ${signed(Math.round(change))}`}
          </small>
        </span>
        <span class={own?.rank === 1 && seats.length > 1 ? "verb won" : "verb"}>
          {suns === null ? placeText(own?.rank ?? 0) : t("suns", { n: suns })}
        </span>
      </a>
    </li>
  );
}
