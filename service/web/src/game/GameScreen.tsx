import { isOver } from "harmonies-client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Finish } from "../finish/Finish";
import { Replay } from "../finish/Replay";
import { DeadEnd, Loading } from "../parts/Notice";
import { keysOf } from "../server/keyring";
import { WaitingRoom } from "../start/WaitingRoom";
import { Playing } from "./Playing";
import { Session } from "./session";

/** Follows one game, and shows the screen that its status calls for. */
export function GameScreen({ id, replay }: { id: string; replay: boolean }) {
  const [, redraw] = useState({});
  const [tries, setTries] = useState(0);
  const session = useMemo(() => new Session(id, keysOf(id), () => redraw({})), [id, tries]);
  useEffect(() => {
    void session.follow();
    return () => session.close();
  }, [session]);

  const { game, events, connected, busy, lost } = session.state;
  if (lost) return <DeadEnd error={lost} retry={() => setTries(tries + 1)} />;
  if (!game) return <Loading />;
  return (
    <div class="game" data-version={game.version} aria-busy={busy}>
      {!connected && (
        <p class="offline" role="alert">
          Connection lost. Your game is safe; reconnecting…
        </p>
      )}
      {game.status === "waiting" ? (
        <WaitingRoom game={game} keys={session.keys} />
      ) : !isOver(game) ? (
        <Playing game={game} session={session} />
      ) : replay ? (
        <Replay game={game} events={events} />
      ) : (
        <Finish game={game} session={session} />
      )}
    </div>
  );
}
