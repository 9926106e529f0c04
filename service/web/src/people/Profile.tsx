import type { Profile } from "harmonies-client";
import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon";
import { DeadEnd, Loading } from "../parts/Notice";
import { links, useTitle } from "../routes";
import { server } from "../server/client";
import { savedPlayer } from "../server/player";
import { useAnswer } from "../server/requests";
import { type Key, number, t } from "../texts";
import { playerName } from "../words";
import { History } from "./History";
import { Relations } from "./Relations";

export function PlayerProfile({ id }: { id: string }) {
  const { value, error, again } = useAnswer((signal) => server().getPlayer(id, { signal }), []);
  useTitle(value?.name ?? t("profile.title"));
  if (error)
    return <DeadEnd error={error} meanings={{ not_found: "error.noPlayer" }} retry={again} />;
  if (!value) return <Loading />;
  return (
    <div class="people">
      <Summary profile={value}>
        {id === savedPlayer()?.id ? (
          <div class="buttons">
            <a class="button" href={links.me}>
              {t("profile.own")}
            </a>
          </div>
        ) : (
          <Relations other={value} />
        )}
      </Summary>
      <History profile={value} />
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
