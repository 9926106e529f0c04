import type { Game, GameSummary } from "harmonies-client";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import type { Session } from "../game/session";
import { CopyField } from "../parts/CopyField";
import { Careful } from "../parts/Dialog";
import { Notes, Notice } from "../parts/Notice";
import { TextField } from "../parts/fields";
import { absolute, go, links, useTitle } from "../routes";
import { useCatalog } from "../server/catalog";
import { server } from "../server/client";
import { forgetGame } from "../server/keyring";
import { useChallengedNames } from "../server/names";
import { asPlayer } from "../server/player";
import { useAction } from "../server/requests";
import { list, moment, t } from "../texts";
import { fatalTimeouts, optionsText, seatName } from "../words";
import { challengedSeat, summaryOf } from "../calls/ownGames";
import { equalRating } from "./plan";
import { forgetTable, noteTable } from "./waits";

export function WaitingRoom({ game, session }: { game: Game; session: Session }) {
  const { id, options } = game;
  const seats = useChallengedNames(game.seats);
  const rating = equalRating(useCatalog().limits);
  const { host, invite } = session.keys;
  const action = useAction();
  const seated = session.seats.length > 0;
  const challenged = challengedSeat(game) >= 0;
  const free = seats.findIndex(({ kind, player_id }) => kind === "open" && !player_id);
  const joinLink =
    free >= 0 && (invite || options.visibility === "public") && links.join(id, invite);
  const challenger = seats.findIndex(({ kind }) => kind === "player");
  const awaited = seats.flatMap(({ kind, player_id }, n) =>
    kind === "open" && player_id ? [seatName(seats, n)] : [],
  );
  const title = challenged
    ? t("wait.challenged", { name: seatName(seats, Math.max(challenger, 0)) })
    : t(awaited.length ? "wait.for" : "wait.title", { name: list(awaited) });
  useTitle(title);
  useEffect(() => void ((seated || challenged || host) && noteTable(summaryOf(game))), [game]);

  const button = (text: string, request: () => Promise<unknown>, look?: string) => (
    <button class={look} aria-disabled={action.busy} onClick={() => action.run(request)}>
      {text}
    </button>
  );
  const andGoHome = (request: () => Promise<void>) => async () => {
    await request();
    forgetGame(id);
    // Whoever ends a challenge need not be told of it.
    if (awaited.length) forgetTable(id);
    go(links.home);
  };
  const hosted = server().table(id, host);
  const own = challenged ? asPlayer().table(id) : session.table(session.seats[0]);

  return (
    <section class="panel narrow">
      <h1>{title}</h1>
      <Terms game={game} />
      {joinLink && (seated || host) && <InviteLink url={absolute(joinLink)} />}
      {!joinLink && free >= 0 && !seated && !challenged && <InviteEntry id={id} />}
      <p class="muted">{t("wait.starts", { time: moment(game.expires_at) })}</p>
      <Notice error={action.error} />
      <div class="buttons">
        {challenged && button(t("wait.accept"), () => asPlayer().joinGame(id), "primary")}
        {joinLink && !seated && !challenged && (
          <a class="button primary" href={joinLink}>
            {t("wait.sit")}
          </a>
        )}
        {host &&
          free >= 0 &&
          button(t("wait.bot"), () => hosted.fillSeat(free, rating ? { rating } : {}))}
        {host ? (
          <Careful
            label={t("wait.cancel")}
            title={t("wait.cancelTitle")}
            no={t("stalled.wait")}
            yes={t("wait.cancelYes")}
            // Leaving a challenge keeps the game, which can then tell the others what became of it.
            onYes={() =>
              action.run(
                andGoHome(() => (seated && awaited.length ? own.leave() : hosted.delete())),
              )
            }
          >
            {t("wait.cancelNote")}
          </Careful>
        ) : (
          (seated || challenged) &&
          button(
            t(challenged ? "wait.decline" : "wait.leave"),
            andGoHome(() => own.leave()),
          )
        )}
      </div>
    </section>
  );
}

/** What someone who sits down here agrees to, and with whom. */
export function Terms({ game }: { game: Game | GameSummary }) {
  const { options } = game;
  const seats = useChallengedNames(game.seats);
  const fatal = fatalTimeouts(options);
  return (
    <>
      <p class="muted">{optionsText(options)}</p>
      <Notes notes={fatal ? [t("join.forfeits", { n: fatal })] : []} />
      <ol class="seat-list">
        {seats.map(({ kind, bot, name }, n) => (
          <li class={kind}>
            <Icon name={kind === "open" ? "clock" : bot ? "bot" : "person"} />
            <span class="name">{seatName(seats, n)}</span>
            {kind === "open" && name && <small>{t("seat.pending")}</small>}
          </li>
        ))}
      </ol>
    </>
  );
}

function InviteLink({ url }: { url: string }) {
  return (
    <div>
      <CopyField label={t("invite.link")} text={url} />
      {/^(localhost|127\..*|\[::1\])$/.test(location.hostname) && (
        <small>{t("invite.local")}</small>
      )}
    </div>
  );
}

/** For a visitor who was sent the table's address in place of its invite. */
function InviteEntry({ id }: { id: string }) {
  const [text, setText] = useState("");
  const invite = /[\w-]+(?=\W*$)/.exec(text)?.[0];
  return (
    <div class="field-row">
      <TextField label={t("wait.needsInvite")} value={text} onChange={setText} />
      <button
        class="primary"
        aria-disabled={!invite}
        onClick={() => invite && go(links.join(id, invite))}
      >
        {t("wait.sit")}
      </button>
    </div>
  );
}
