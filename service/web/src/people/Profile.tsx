import type { HistoryGame, Profile } from "harmonies-client";
import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon";
import { DeadEnd, Loading, Notice } from "../parts/Notice";
import { placeText } from "../parts/Outcome";
import { links, useTitle } from "../routes";
import { server } from "../server/client";
import { asPlayer, savedPlayer } from "../server/player";
import { useAnswer, usePages } from "../server/requests";
import { type Key, date, number, t } from "../texts";
import { playerName, seatName, signed } from "../words";
import { ChallengeButton } from "./Challenge";

export function PlayerProfile({ id }: { id: string }) {
  const { value, error, again } = useAnswer((signal) => server().getPlayer(id, { signal }), []);
  useTitle(value?.name ?? t("profile.title"));
  if (error)
    return <DeadEnd error={error} meanings={{ not_found: "error.noPlayer" }} retry={again} />;
  if (!value) return <Loading />;
  return (
    <div class="people">
      <Summary profile={value}>
        <div class="buttons">
          {id === savedPlayer()?.id ? (
            <a class="button" href={links.me}>
              {t("profile.own")}
            </a>
          ) : (
            <ChallengeButton rival={value} primary />
          )}
        </div>
      </Summary>
      <History id={id} />
    </div>
  );
}

export function Summary({ profile, children }: { profile: Profile; children: ComponentChildren }) {
  const { rating, stats } = profile;
  const figures: [Key, number | null][] = [
    ["profile.games", stats.games],
    ["profile.wins", stats.wins],
    ["profile.best", stats.best_score],
    ["profile.mean", stats.mean_score],
    ["profile.suns", stats.best_suns],
  ];
  return (
    <section class="panel">
      <div class="seat-heading">
        <Icon name={profile.bot ? "bot" : "person"} />
        <h1 class="name">{playerName(profile)}</h1>
        <Tags profile={profile} />
      </div>
      <dl class="figures">
        <div>
          <dt>{t("profile.rating")}</dt>
          <dd>
            {Math.round(rating.value)}{" "}
            {rating.provisional && <small>{t("profile.provisional")}</small>}
          </dd>
        </div>
        {figures.map(([label, figure]) => (
          <div>
            <dt>{t(label)}</dt>
            <dd>{figure === null ? "–" : number(figure, { maximumFractionDigits: 1 })}</dd>
          </div>
        ))}
      </dl>
      {children}
    </section>
  );
}

export function Tags({ profile: { bot, online } }: { profile: Profile }) {
  return (
    <>
      {bot && <span class="tag">{t("program")}</span>}
      {online && <span class="tag">{t("profile.online")}</span>}
    </>
  );
}

export function History({ id }: { id: string }) {
  const { items, more, error, again } = usePages<HistoryGame>(
    async (cursor, signal) => {
      const asker = id === savedPlayer()?.id ? asPlayer() : server();
      const page = await asker.listHistory(id, { cursor }, { signal });
      return [page.games, page.next_cursor];
    },
    [id],
  );
  return (
    <section class="panel history">
      <h2>{t("profile.history")}</h2>
      {items?.length === 0 && <p class="muted">{t("profile.noHistory")}</p>}
      <ul class="games">
        {items?.map((game) => (
          <HistoryLine key={game.id} game={game} playerId={id} />
        ))}
      </ul>
      <Notice error={error} retry={again} />
      <More onPress={more} />
    </section>
  );
}

export function More({ onPress }: { onPress: (() => void) | undefined }) {
  if (!onPress) return null;
  return (
    <button class="quiet" onClick={onPress}>
      {t("more")}
    </button>
  );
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
