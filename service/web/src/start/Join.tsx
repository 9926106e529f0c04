import { useEffect, useState } from "preact/hooks";
import { Notice } from "../parts/Notice";
import { NameField } from "../parts/fields";
import { links, useTitle } from "../routes";
import { server } from "../server/client";
import { keepKeys, keepSeat, keysOf } from "../server/keyring";
import { useAction, useAnswer } from "../server/requests";
import { optionsText } from "../words";
import { SeatList } from "./WaitingRoom";
import { ownName, saveOwnName } from "./plan";

export function Join({ id, invite }: { id: string; invite: string | undefined }) {
  const [name, setName] = useState(ownName);
  const action = useAction();
  // A private game shows nothing before joining, so a failure here is no reason to stop.
  const { value: game } = useAnswer((signal) => server().table(id).get({}, { signal }), []);
  const full = game && game.status !== "waiting";
  // Replacing takes the invite out of the history, and keeps Back from leading here again.
  const enter = () => location.replace(links.game(id));
  useTitle("Join a game");
  useEffect(() => {
    if (keysOf(id).tokens.some(Boolean)) enter();
  }, []);

  async function join() {
    saveOwnName(name);
    keepSeat(await server().joinGame(id, { name: name.trim() || null, invite: invite ?? null }));
    keepKeys(id, { ...keysOf(id), invite });
    enter();
  }

  return (
    <form
      class="panel narrow"
      onSubmit={(event) => {
        event.preventDefault();
        void action.run(join);
      }}
    >
      <h1>{full ? "This table is full" : "There is a seat for you"}</h1>
      {game && <p class="muted">{optionsText(game.options)}</p>}
      {game && <SeatList seats={game.seats} />}
      {!full && <NameField label="Your name" value={name} onChange={setName} />}
      <Notice error={action.error} />
      <div class="buttons">
        {!full && (
          <button class="primary" aria-disabled={action.busy}>
            Join the game
          </button>
        )}
        {game && (
          <a class="button" href={links.game(id)}>
            Watch
          </a>
        )}
      </div>
    </form>
  );
}
