/** A player's own part in a competition: joining, playing and leaving. */
import type { Competition, Contest } from "harmonies-client";
import { useState } from "preact/hooks";
import { Careful } from "../parts/Dialog";
import { go, links } from "../routes";
import { useCatalog } from "../server/catalog";
import { becomePlayer, savedPlayer } from "../server/player";
import { useAction } from "../server/requests";
import { useOwnGames } from "../calls/context";
import { NameField } from "../parts/fields";
import { StartFailure } from "../start/StartFailure";
import { typedName } from "../start/plan";
import { t } from "../texts";
import { inviteOf, keepInvite } from "./invites";
import { MEANINGS, competitionName, isDaily, ownResult } from "./words";

interface Props {
  competition: Competition;
  /** From the link that led here. */
  invite?: string | undefined;
  /** Of a visitor who is no player yet. The start screen has a field of its own. */
  asksName?: boolean;
  onChange: () => void;
}

export function Entry({ competition, invite: linked, asksName, onChange }: Props) {
  const { id, format, status, you } = competition;
  const catalog = useCatalog();
  const action = useAction();
  const [name, setName] = useState("");
  const running = useOwnGames().games.find(
    ({ game }) => game.competition_id === id && game.status === "playing",
  );
  const invite = linked ?? inviteOf(id) ?? null;
  const act = (request: (contest: Contest) => Promise<unknown>) => () =>
    action.run(async () => {
      await request((await becomePlayer(catalog, name.trim() || typedName())).contest(id));
      if (invite && !inviteOf(id)) keepInvite(id, invite);
      onChange();
    });
  const play = act(async (contest) => go(links.game((await contest.play({ invite })).game.id)));
  const solo = format === "same_deal";
  const taking = !!you && !you.withdrawn && ["open", "running"].includes(status);
  const result = ownResult(competition);

  return (
    <>
      {result && <p class="note">{result}</p>}
      {taking && !running && !(solo && status === "running") && (
        <p class="muted">{t("competition.entered")}</p>
      )}
      {you?.withdrawn && <p class="muted">{t("competition.withdrawn")}</p>}
      {asksName && !savedPlayer() && (status === "open" || (solo && status === "running")) && (
        <NameField label={t("join.name")} value={name} onChange={setName} />
      )}
      <div class="buttons">
        {running ? (
          <a class="button primary" href={links.game(running.game.id)}>
            {t("competition.resume")}
          </a>
        ) : solo && you?.games ? (
          <button onClick={play}>{t("competition.ownGame")}</button>
        ) : solo && status === "running" ? (
          <button class="primary" aria-disabled={action.busy} onClick={play}>
            {t(isDaily(competition) ? "daily.play" : "competition.play")}
          </button>
        ) : (
          status === "open" &&
          !you && (
            <button
              class="primary"
              aria-disabled={action.busy}
              onClick={act((contest) => contest.join({ invite }))}
            >
              {t("competition.join")}
            </button>
          )
        )}
        {taking && !(solo && status === "running") && (
          <Careful
            label={t("competition.leave")}
            look="quiet"
            title={t("competition.leaveTitle", { name: competitionName(competition) })}
            yes={t("competition.leaveYes")}
            onYes={act((contest) => contest.leave())}
          >
            {t(status === "open" ? "competition.leaveEarly" : "competition.leaveLate")}
          </Careful>
        )}
      </div>
      <StartFailure
        error={action.error}
        meanings={you?.games ? { ...MEANINGS, not_found: "competition.error.gameGone" } : MEANINGS}
      />
    </>
  );
}
