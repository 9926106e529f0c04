/** What only a competition's organizer can do. */
import type { BotLevel, Competition, CompetitionGame, Contest, Standing } from "harmonies-client";
import { useState } from "preact/hooks";
import { CopyField } from "../parts/CopyField";
import { Careful, Opener } from "../parts/Dialog";
import { Notice } from "../parts/Notice";
import { Menu } from "../parts/fields";
import { absolute, links } from "../routes";
import { useCatalog } from "../server/catalog";
import { asPlayer } from "../server/player";
import { useAction } from "../server/requests";
import { list, t } from "../texts";
import { inviteOf } from "./invites";
import { MEANINGS, competitionName, entrantName } from "./words";

interface Props {
  competition: Competition;
  onChange: () => void;
}

function useOrders({ competition, onChange }: Props) {
  const action = useAction();
  const order = (request: (contest: Contest) => Promise<unknown>) => () =>
    action.run(() => request(asPlayer().contest(competition.id)).then(onChange));
  const meanings = { ...MEANINGS, forbidden: "error.notPossible" } as const;
  return { order, failure: <Notice error={action.error} meanings={meanings} /> };
}

export function Organizer(props: Props) {
  const { id, status, visibility, entrants, format, players } = props.competition;
  const levels = useCatalog().bot_levels.map((each) => [each, t(`level.${each}`)] as const);
  const [level, setLevel] = useState<BotLevel>("medium");
  const { order, failure } = useOrders(props);
  const name = competitionName(props.competition);
  const invite = visibility === "unlisted" ? inviteOf(id) : undefined;
  const admitting = status === "open" || format === "same_deal";
  if (status !== "open" && status !== "running") return null;
  return (
    <section class="panel">
      <h2>{t("organizer")}</h2>
      {visibility === "public" || invite || !admitting ? (
        <CopyField
          label={t(admitting ? "invite.link" : "organizer.link")}
          text={absolute(links.competition(id, admitting ? invite : undefined))}
        />
      ) : (
        <p class="muted">{t("organizer.noInvite")}</p>
      )}
      {admitting && entrants !== "people" && (
        <div class="field-row">
          <Menu label={t("organizer.bot")} options={levels} value={level} onChange={setLevel} />
          <button onClick={order((contest) => contest.enterBot(level))}>
            {t("organizer.enterBot")}
          </button>
        </div>
      )}
      <div class="buttons">
        {status === "open" && (
          <Careful
            label={t("organizer.start")}
            look="primary"
            title={t("organizer.startTitle", { name })}
            yes={t("organizer.startYes")}
            onYes={order((contest) => contest.start())}
          >
            {t("competition.players", { n: players })}.{" "}
            {format !== "same_deal" && t("organizer.startNote")}
          </Careful>
        )}
        <Careful
          label={t("organizer.cancel")}
          look="quiet"
          title={t("organizer.cancelTitle", { name })}
          no={t("organizer.keep")}
          yes={t("wait.cancelYes")}
          onYes={order((contest) => contest.cancel())}
        >
          {t("organizer.cancelNote")}
        </Careful>
      </div>
      {failure}
    </section>
  );
}

export function Remove({ row, ...props }: Props & { row: Standing }) {
  const { order, failure } = useOrders(props);
  const { player_id: id, withdrawn } = row;
  if (!id || withdrawn) return null;
  return (
    <>
      <Careful
        label={t("organizer.remove")}
        look="quiet"
        title={t("organizer.removeTitle", { name: entrantName(row) })}
        yes={t("organizer.removeYes")}
        onYes={order((contest) => contest.remove(id))}
      >
        {t("organizer.removeNote")}
      </Careful>
      {failure}
    </>
  );
}

export function Decide({
  game,
  names,
  onChange,
  competition,
}: Props & { game: CompetitionGame; names: string[] }) {
  const { game_id: id, player_ids } = game;
  if (!id || names.length < 2) return null;
  return (
    <Opener
      label={t("organizer.decide")}
      look="quiet"
      title={t("organizer.decideTitle", { names: list(names) })}
    >
      {(close) => (
        <Verdicts
          competition={competition}
          onChange={() => [close(), onChange()]}
          game={id}
          verdicts={[
            ...player_ids.flatMap((winner, n): Verdict[] =>
              winner ? [[winner, t("finish.wins", { name: names[n] ?? "" })]] : [],
            ),
            [null, t("organizer.draw")],
          ]}
        />
      )}
    </Opener>
  );
}

type Verdict = [winner: string | null, label: string];

function Verdicts({ game, verdicts, ...props }: Props & { game: string; verdicts: Verdict[] }) {
  const { order, failure } = useOrders(props);
  return (
    <>
      <p>{t("organizer.decideNote")}</p>
      {verdicts.map(([winner, label]) => (
        <button class="wrapping" onClick={order((contest) => contest.decide(game, winner))}>
          {label}
        </button>
      ))}
      {failure}
    </>
  );
}
