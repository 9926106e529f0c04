import type { Game, GameSummary } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import type { Session } from "../game/session";
import { CopyField } from "../parts/CopyField";
import { Notes, Notice } from "../parts/Notice";
import { TextField } from "../parts/fields";
import { absolute, go, links, useTitle } from "../routes";
import { server } from "../server/client";
import { forgetGame } from "../server/keyring";
import { asPlayer } from "../server/player";
import { useAction } from "../server/requests";
import { t } from "../texts";
import { fatalTimeouts, optionsText, seatName } from "../words";
import { challengedSeat } from "./ownGames";

export function WaitingRoom({ game, session }: { game: Game; session: Session }) {
  const { id, options, seats } = game;
  const { host, invite } = session.keys;
  const action = useAction();
  const seated = session.seats.length > 0;
  const challenged = challengedSeat(game) >= 0;
  const free = seats.findIndex(({ kind, player_id }) => kind === "open" && !player_id);
  const joinLink =
    free >= 0 && (invite || options.visibility === "public") && links.join(id, invite);
  const challenger = seats.findIndex(({ kind }) => kind === "player");
  const title = challenged
    ? t("wait.challenged", { name: seatName(seats, Math.max(challenger, 0)) })
    : t("wait.title");
  useTitle(title);

  const button = (text: string, request: () => Promise<unknown>, look?: string) => (
    <button class={look} aria-disabled={action.busy} onClick={() => action.run(request)}>
      {text}
    </button>
  );
  const andGoHome = (request: () => Promise<void>) => async () => {
    await request();
    forgetGame(id);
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
      <p class="muted">{t("wait.starts")}</p>
      <Notice error={action.error} />
      <div class="buttons">
        {challenged && button(t("wait.accept"), () => asPlayer().joinGame(id), "primary")}
        {joinLink && !seated && !challenged && (
          <a class="button primary" href={joinLink}>
            {t("wait.sit")}
          </a>
        )}
        {host && free >= 0 && button(t("wait.bot"), () => hosted.fillSeat(free))}
        {host
          ? button(
              t("wait.cancel"),
              andGoHome(() => hosted.delete()),
            )
          : (seated || challenged) &&
            button(
              t(challenged ? "wait.decline" : "wait.leave"),
              andGoHome(() => own.leave()),
            )}
      </div>
    </section>
  );
}

/** What someone who sits down here agrees to, and with whom. */
export function Terms({ game: { options, seats } }: { game: Game | GameSummary }) {
  const fatal = fatalTimeouts(options);
  return (
    <>
      <p class="muted">{optionsText(options)}</p>
      <Notes notes={fatal ? [t("join.forfeits", { n: fatal })] : []} />
      <ol class="seat-list">
        {seats.map(({ kind, bot }, n) => (
          <li class={kind}>
            <Icon name={kind === "open" ? "clock" : bot ? "bot" : "person"} />
            <span class="name">{seatName(seats, n)}</span>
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
