import { isOver } from "harmonies-client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { CalledOff, wasCalledOff } from "../finish/CalledOff";
import { Finish } from "../finish/Finish";
import { Replay } from "../finish/Replay";
import { useMountainsInPlay } from "../parts/HowToPlay";
import { DeadEnd, Loading } from "../parts/Notice";
import { Review } from "../review/Review";
import { useCatalog } from "../server/catalog";
import { failedWith } from "../server/client";
import { keysOf } from "../server/keyring";
import { ClosedTable } from "../start/ClosedTable";
import { WaitingRoom } from "../start/WaitingRoom";
import { fateOf } from "../start/waits";
import { t } from "../texts";
import { Playing } from "./Playing";
import { Session } from "./session";

interface Props {
  id: string;
  view: "game" | "replay" | "review";
  /** The frame of a replay, or the turn of a review. */
  place: number;
}

/** Follows one game, and shows the screen that its status calls for. */
export function GameScreen({ id, view, place }: Props) {
  const catalog = useCatalog();
  const [, redraw] = useState({});
  const [tries, setTries] = useState(0);
  const session = useMemo(
    () => new Session(id, keysOf(id), catalog, () => redraw({})),
    [id, tries],
  );
  useEffect(() => {
    void session.follow();
    return () => session.close();
  }, [session]);

  const { game, connected, busy, lost } = session.state;
  useMountainsInPlay(game?.options.mountain_scoring);
  const fate = failedWith(lost, "not_found") && fateOf(id, game);
  if (fate) return <ClosedTable id={id} fate={fate} />;
  if (lost) return <DeadEnd error={lost} retry={() => setTries(tries + 1)} />;
  if (!game) return <Loading />;
  return (
    <div class="game" data-version={session.savedVersion} aria-busy={busy}>
      {!connected && (
        <p class="offline" role="alert">
          {t("offline")}
        </p>
      )}
      {game.status === "waiting" ? (
        <WaitingRoom game={game} session={session} />
      ) : !isOver(game) ? (
        <Playing game={game} session={session} />
      ) : wasCalledOff(game, session) ? (
        <CalledOff game={game} session={session} />
      ) : view === "replay" ? (
        <Replay game={game} session={session} start={place} />
      ) : view === "review" ? (
        <Review game={game} session={session} turn={place} />
      ) : (
        <Finish game={game} session={session} />
      )}
    </div>
  );
}
