/** The people around a player: those followed, met and blocked, and who may challenge. */
import type { Challengers, Me, Profile } from "harmonies-client";
import type { ComponentChildren } from "preact";
import { Notice } from "../parts/Notice";
import { Menu } from "../parts/fields";
import { links } from "../routes";
import { useAction, useAnswer } from "../server/requests";
import { t } from "../texts";
import { playerName } from "../words";
import { ChallengeButton } from "./Challenge";

const OPPONENTS_SHOWN = 10;

interface Props {
  me: Me;
  profile: Profile;
  onChange: () => void;
}

export function Circle({ me, profile, onChange }: Props) {
  const { value, error, again } = useAnswer(
    (signal) =>
      Promise.all([
        me.listFollowing({ signal }),
        me.listOpponents({ signal }),
        me.listBlocks({ signal }),
      ]),
    [],
  );
  const action = useAction();
  const [following, met, blocked] = [value?.[0].players, value?.[1].opponents, value?.[2].blocks];
  const challengers = (["anyone", "following", "nobody"] as const).map(
    (who) => [who, t(`circle.challengers.${who}`)] as const,
  );
  const unblocked = met?.filter(({ player }) => !blocked?.some(({ id }) => id === player.id));
  return (
    <section class="panel circle">
      <h2>{t("circle.following")}</h2>
      {following?.length === 0 && <p class="muted">{t("circle.nobody")}</p>}
      <ul class="players following">
        {following?.map((player) => (
          <Person key={player.id} player={player} note={player.online ? t("profile.online") : ""}>
            <ChallengeButton rival={player} />
          </Person>
        ))}
      </ul>
      {!!unblocked?.length && <h2>{t("circle.opponents")}</h2>}
      <ul class="players opponents">
        {unblocked?.slice(0, OPPONENTS_SHOWN).map(({ player, games, wins, losses }) => (
          <Person key={player.id} player={player} note={t("circle.score", { games, wins, losses })}>
            <ChallengeButton rival={player} />
          </Person>
        ))}
      </ul>
      {!!blocked?.length && <h2>{t("circle.blocked")}</h2>}
      <ul class="players blocked">
        {blocked?.map((player) => (
          <Person key={player.id} player={player} note="">
            <button onClick={() => action.run(() => me.unblock(player.id).then(again))}>
              {t("block.undo")}
            </button>
          </Person>
        ))}
      </ul>
      <Menu<Challengers>
        label={t("circle.whoChallenges")}
        options={challengers}
        value={profile.challenges}
        onChange={(who) => action.run(() => me.allowChallenges(who).then(onChange))}
      />
      <Notice error={action.error ?? error} retry={error ? again : undefined} />
    </section>
  );
}

interface PersonProps {
  player: Pick<Profile, "id" | "name">;
  note: string;
  children: ComponentChildren;
}

function Person({ player, note, children }: PersonProps) {
  return (
    <li>
      <span class="game-line">
        <a class="name" href={links.player(player.id)}>
          {playerName(player)}
        </a>
        <small>{note}</small>
      </span>
      {children}
    </li>
  );
}
