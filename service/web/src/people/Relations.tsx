/** What a player can do about another: follow, block and report. */
import type { Me, Profile, ReportKind } from "harmonies-client";
import { useState } from "preact/hooks";
import { Careful, Opener } from "../parts/Dialog";
import { Notes, Notice } from "../parts/Notice";
import { Menu, Switch, TextField } from "../parts/fields";
import { useCatalog } from "../server/catalog";
import { asPlayer, becomePlayer, usePlayer } from "../server/player";
import { useAction, useAnswer } from "../server/requests";
import { useOwnGames } from "../calls/context";
import { StartFailure } from "../start/StartFailure";
import { typedName } from "../start/plan";
import { t } from "../texts";
import { playerName } from "../words";
import { ChallengeButton } from "./Challenge";

const LONGEST_REPORT = 1000;

export function Relations({ other }: { other: Profile }) {
  const catalog = useCatalog();
  const own = usePlayer()?.id;
  const action = useAction();
  const { id, built_in } = other;
  const { latest: known, again } = useAnswer(
    async (signal) => {
      if (!own || built_in) return undefined;
      const { me } = asPlayer();
      const [{ players }, { blocks }] = await Promise.all([
        me.listFollowing({ signal }),
        me.listBlocks({ signal }),
      ]);
      const has = (people: { id: string }[]) => people.some((each) => each.id === id);
      return { followed: has(players), blocked: has(blocks) };
    },
    [own],
  );
  const act = (request: (me: Me) => Promise<void>) => () =>
    action.run(async () => {
      await request((await becomePlayer(catalog, typedName())).me);
      again();
    });
  const name = playerName(other);
  const open = other.challenges !== "nobody";

  return (
    <>
      <Notes notes={known?.blocked ? [t("block.active")] : open ? [] : [t("challenge.closed")]} />
      <div class="buttons">
        {open && !known?.blocked && <ChallengeButton rival={other} primary />}
        {!built_in && !known?.blocked && (
          <>
            <button onClick={act((me) => (known?.followed ? me.unfollow(id) : me.follow(id)))}>
              {t(known?.followed ? "follow.undo" : "follow")}
            </button>
            <Careful
              label={t("block")}
              look="quiet"
              title={t("block.title", { name })}
              yes={t("block.yes")}
              onYes={act((me) => me.block(id))}
            >
              {t("block.note")}
            </Careful>
          </>
        )}
        {known?.blocked && <button onClick={act((me) => me.unblock(id))}>{t("block.undo")}</button>}
        {!built_in && (
          <Opener label={t("report")} look="quiet" title={t("report.title", { name })}>
            {(close) => <Report id={id} onDone={close} />}
          </Opener>
        )}
      </div>
      <StartFailure
        error={action.error}
        meanings={{ forbidden: "error.notPossible", not_found: "error.noPlayer" }}
      />
    </>
  );
}

function Report({ id, onDone }: { id: string; onDone: () => void }) {
  const catalog = useCatalog();
  const [kind, setKind] = useState<ReportKind>("name");
  const [text, setText] = useState("");
  const [aboutGame, setAboutGame] = useState(true);
  const [sent, setSent] = useState(false);
  const action = useAction();
  const { value: met } = useAnswer((signal) => asPlayer().me.listOpponents({ signal }), []);
  const running = useOwnGames().games.find(
    ({ game }) => game.status === "playing" && game.seats.some(({ player_id }) => player_id === id),
  );
  const game =
    running?.game.id ?? met?.opponents.find(({ player }) => player.id === id)?.last_game_id;
  const kinds = (["name", "cheating", "stalling", "other"] as const).map(
    (each) => [each, t(`admin.kind.${each}`)] as const,
  );

  async function send() {
    const { me } = await becomePlayer(catalog, typedName());
    await me.report({
      player_id: id,
      kind,
      text: text.trim() || null,
      game_id: (aboutGame && game) || null,
    });
    setSent(true);
  }

  if (sent)
    return (
      <>
        <p role="status">{t("report.sent")}</p>
        <button onClick={onDone}>{t("ok")}</button>
      </>
    );
  return (
    <form class="new-game" onSubmit={action.onSubmit(send)}>
      <Menu<ReportKind> label={t("report.kind")} options={kinds} value={kind} onChange={setKind} />
      <TextField
        label={t("report.text")}
        placeholder={t("optional")}
        maxLength={LONGEST_REPORT}
        value={text}
        onChange={setText}
      />
      {game && (
        <Switch
          label={t("report.game")}
          note={t("report.gameNote")}
          value={aboutGame}
          onChange={setAboutGame}
        />
      )}
      <Notice error={action.error} meanings={{ not_found: "error.noPlayer" }} />
      <button class="primary large" aria-disabled={action.busy}>
        {t("report.send")}
      </button>
    </form>
  );
}
