import type { LeaderboardKind, PlayerPage, Profile } from "harmonies-client";
import { useState } from "preact/hooks";
import { Notice } from "../parts/Notice";
import { Choice } from "../parts/fields";
import { links, useTitle } from "../routes";
import { server } from "../server/client";
import { savedPlayer } from "../server/player";
import { usePages } from "../server/requests";
import { t } from "../texts";
import { playerName } from "../words";
import { ChallengeButton } from "./Challenge";
import { More, Tags } from "./Profile";

export function Ladder() {
  const [kind, setKind] = useState<LeaderboardKind>("all");
  const kinds = (["all", "people", "bots"] as const).map(
    (each) => [each, t(`ladder.kind.${each}`)] as const,
  );
  useTitle(t("ladder"));
  return (
    <div class="people">
      <section class="panel leaderboard">
        <h1>{t("ladder")}</h1>
        <Choice<LeaderboardKind>
          label={t("ladder.show")}
          options={kinds}
          value={kind}
          onChange={setKind}
        />
        <Players
          key={kind}
          ranked
          ask={(cursor, signal) => server().getLeaderboard({ kind, cursor }, { signal })}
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

interface Props {
  ask: (cursor: string | undefined, signal: AbortSignal) => Promise<PlayerPage>;
  /** Shows places. Otherwise each line has a button to challenge. */
  ranked?: boolean;
}

function Players({ ask, ranked }: Props) {
  const { items, more, error, again } = usePages<Profile>(async (cursor, signal) => {
    const page = await ask(cursor, signal);
    return [page.players, page.next_cursor];
  }, []);
  return (
    <>
      {ranked && items?.length === 0 && <p class="muted">{t("ladder.empty")}</p>}
      <ol class="players">
        {items?.map((profile, n) => (
          <li key={profile.id} aria-current={profile.id === savedPlayer()?.id}>
            {ranked && <span class="muted">{n + 1}</span>}
            <a class="name" href={links.player(profile.id)}>
              {playerName(profile)}
            </a>
            {ranked && <Tags profile={{ ...profile, online: profile.online && !profile.bot }} />}
            <b>{Math.round(profile.rating.value)}</b>
            {!ranked && <ChallengeButton rival={profile} />}
          </li>
        ))}
      </ol>
      <Notice error={error} retry={again} />
      <More onPress={more} />
    </>
  );
}
