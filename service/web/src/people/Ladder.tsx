import type { LeaderboardKind, PlayerPage, Profile } from "harmonies-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { More } from "../parts/More";
import { Notice } from "../parts/Notice";
import { Choice } from "../parts/fields";
import { links, useTitle } from "../routes";
import { server } from "../server/client";
import { ownProfile, savedPlayer } from "../server/player";
import { useAnswer, usePages } from "../server/requests";
import { t } from "../texts";
import { playerName } from "../words";
import { ChallengeButton } from "./Challenge";
import { Tags } from "./Profile";

export function Ladder() {
  const [view, setView] = useState<{ kind: LeaderboardKind; around?: string }>({ kind: "all" });
  const { value: profile } = useAnswer(ownProfile, []);
  const { kind, around } = view;
  const kinds = (["all", "people", "bots"] as const).map(
    (each) => [each, t(`ladder.kind.${each}`)] as const,
  );
  useTitle(t("ladder"));
  return (
    <div class="people">
      <section class="panel leaderboard">
        <h1>{t("ladder")}</h1>
        {profile && (
          <div class="heading-row">
            <OwnPlace profile={profile} />
            {profile.rank !== null && (
              <button
                onClick={() =>
                  setView(
                    around
                      ? { kind }
                      : { kind: profile.bot ? "bots" : "people", around: profile.id },
                  )
                }
              >
                {t(around ? "standings.top" : "standings.findMe")}
              </button>
            )}
          </div>
        )}
        <Choice<LeaderboardKind>
          label={t("ladder.show")}
          options={kinds}
          value={kind}
          onChange={(kind) => setView({ kind })}
        />
        <Players
          key={`${kind} ${around}`}
          // A profile's rank is on its own leaderboard, and `all` joins two.
          place={({ rank }, index) => (kind === "all" ? index + 1 : rank)}
          toOwnRow={!!around}
          ask={(cursor, signal) =>
            server().getLeaderboard(cursor ? { kind, cursor } : view, { signal })
          }
        />
      </section>
      <section class="panel programs">
        <h2>{t("ladder.programs")}</h2>
        <Players
          ask={(cursor, signal) => server().listBots({ online: true, cursor }, { signal })}
        />
      </section>
    </div>
  );
}

/** Where the player stands on the leaderboard, or why they are not on it. */
export function OwnPlace({ profile: { rank, rating } }: { profile: Profile }) {
  const { value: info } = useAnswer((signal) => server().getServer({ signal }), []);
  if (rank !== null) return <p>{t("ladder.place", { n: rank })}</p>;
  return (
    <p class="muted">
      {rating.games_to_list
        ? t("ladder.needsGames", { n: rating.games_to_list })
        : t("ladder.lapsed")}{" "}
      {info?.features.includes("ranked_sign_in") && t("ladder.needsSignIn")}
    </p>
  );
}

interface Props {
  ask: (cursor: string | undefined, signal: AbortSignal) => Promise<PlayerPage>;
  /** Without places, each line has a button to challenge. */
  place?: (profile: Profile, index: number) => number | null;
  toOwnRow?: boolean;
}

function Players({ ask, place, toOwnRow }: Props) {
  const { items, more, error, again } = usePages<Profile>(async (cursor, signal) => {
    const page = await ask(cursor, signal);
    return [page.players, page.next_cursor];
  }, []);
  const rows = useRef<HTMLOListElement>(null);
  useEffect(() => {
    if (toOwnRow)
      rows.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [!items]);
  return (
    <>
      {place && items?.length === 0 && <p class="muted">{t("ladder.empty")}</p>}
      <ol ref={rows} class="players">
        {items?.map((profile, n) => (
          <li key={profile.id} aria-current={profile.id === savedPlayer()?.id}>
            {place && <span class="muted">{place(profile, n)}</span>}
            <a class="name" href={links.player(profile.id)}>
              {playerName(profile)}
            </a>
            {place && <Tags profile={{ ...profile, online: profile.online && !profile.bot }} />}
            <b>{Math.round(profile.rating.value)}</b>
            {!place && <ChallengeButton rival={profile} />}
          </li>
        ))}
      </ol>
      <Notice error={error} retry={again} />
      <More onPress={more} />
    </>
  );
}
