import { isOver } from "harmonies-client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Finish } from "../finish/Finish";
import { Replay } from "../finish/Replay";
import { useMountainsInPlay } from "../parts/HowToPlay";
import { DeadEnd, Loading } from "../parts/Notice";
import { Review } from "../review/Review";
import { keysOf } from "../server/keyring";
import { WaitingRoom } from "../start/WaitingRoom";
import { t } from "../texts";
import { Playing } from "./Playing";
import { Session } from "./session";

/** Follows one game, and shows the screen that its status calls for. */
export function GameScreen({ id, view }: { id: string; view: "game" | "replay" | "review" }) {
  const [, redraw] = useState({});
  const [tries, setTries] = useState(0);
  const session = useMemo(() => new Session(id, keysOf(id), () => redraw({})), [id, tries]);
  useEffect(() => {
    void session.follow();
    return () => session.close();
  }, [session]);

  const { game, connected, busy, lost } = session.state;
  useMountainsInPlay(game?.options.mountain_scoring);
  if (lost) return <DeadEnd error={lost} retry={() => setTries(tries + 1)} />;
  if (!game) return <Loading />;
  return (
    <div class="game" data-version={game.version} aria-busy={busy}>
      {!connected && (
        <p class="offline" role="alert">
          {t("offline")}
        </p>
      )}
      {game.status === "waiting" ? (
        <WaitingRoom game={game} session={session} />
      ) : !isOver(game) ? (
        <Playing game={game} session={session} />
      ) : view === "replay" ? (
        <Replay game={game} session={session} />
      ) : view === "review" ? (
        <Review game={game} session={session} />
      ) : (
        <Finish game={game} session={session} />
      )}
    </div>
  );
}
