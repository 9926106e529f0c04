import type { Game, SeatSummary } from "harmonies-client";
import { useRef, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { Notice } from "../parts/Notice";
import { absolute, go, links, useTitle } from "../routes";
import { server } from "../server/client";
import { type Keys, forgetGame } from "../server/keyring";
import { useAction } from "../server/requests";
import { optionsText, seatName } from "../words";

export function WaitingRoom({ game, keys }: { game: Game; keys: Keys }) {
  const { id, options } = game;
  const action = useAction();
  const joinLink =
    keys.invite || options.visibility === "public" ? links.join(id, keys.invite) : null;
  useTitle("Waiting for players");

  async function cancel() {
    await server().table(id, keys.host).delete();
    forgetGame(id);
    go(links.home);
  }

  return (
    <section class="panel narrow">
      <h1>Waiting for players</h1>
      <p class="muted">{optionsText(options)}</p>
      <SeatList seats={game.seats} />
      {joinLink && <InviteLink url={absolute(joinLink)} />}
      <p class="muted">The game starts as soon as every seat is taken.</p>
      <Notice error={action.error} />
      <div class="buttons">
        {joinLink && !keys.tokens.some(Boolean) && (
          <a class="button" href={joinLink}>
            Take a seat
          </a>
        )}
        {keys.host && <button onClick={() => action.run(cancel)}>Cancel the game</button>}
      </div>
    </section>
  );
}

export function SeatList({ seats }: { seats: SeatSummary[] }) {
  return (
    <ol class="seat-list">
      {seats.map(({ kind }, n) => (
        <li class={kind}>
          <Icon name={kind === "bot" ? "bot" : kind === "open" ? "clock" : "person"} />
          <span class="name">{seatName(seats, n)}</span>
        </li>
      ))}
    </ol>
  );
}

function InviteLink({ url }: { url: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setOutcome("Copied. Send it to your friends.");
    } catch {
      // Browsers give the clipboard only to pages on https or localhost.
      setOutcome("The link is selected: copy it from there.");
    }
  }
  return (
    <div class="invite">
      <label class="field">
        <span>Invite link</span>
        <input
          ref={field}
          type="text"
          readOnly
          value={url}
          onFocus={() => field.current?.select()}
        />
      </label>
      <button class="primary" onClick={copy}>
        <Icon name="link" /> Copy
      </button>
      <p role="status">{outcome}</p>
      {/^(localhost|127\..*|\[::1\])$/.test(location.hostname) && (
        <small>
          This address works only on this computer. For friends elsewhere, start the server with{" "}
          <code>--host 0.0.0.0</code> and open it by its network address.
        </small>
      )}
    </div>
  );
}
