import type { Game } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { StackIcon } from "../art/Stack";
import { Dialog } from "../parts/Dialog";
import { useCatalog } from "../server/catalog";
import { TOKEN_NAMES, count, optionsText, seatName } from "../words";

interface Props {
  game: Game;
  /** The seat that this browser could resign. */
  own: number | undefined;
  onResign: (seat: number) => void;
}

/** Where the game stands: the round, the scores and the bag, and the way out. */
export function GameBar({ game, own, onResign }: Props) {
  const [dialog, setDialog] = useState<"bag" | "resign">();
  const close = () => setDialog(undefined);
  const { seats, turn } = game;
  const inBag = Object.values(game.bag).reduce((sum, tokens) => sum + tokens, 0);
  const mayResign = turn && own !== undefined && !seats[own]?.resigned;
  return (
    <div class="game-bar">
      <h1 class={game.last_round ? "last-round" : undefined}>
        {game.last_round || !turn ? "Last round" : `Round ${Math.ceil(turn.number / seats.length)}`}
      </h1>
      {own === undefined && <span class="tag">Watching</span>}
      <span class="options">{optionsText(game.options)}</span>
      <button class="quiet" onClick={() => setDialog("bag")}>
        Bag {inBag}
      </button>
      {mayResign && (
        <button class="quiet" onClick={() => setDialog("resign")}>
          <Icon name="flag" /> Resign
        </button>
      )}
      {seats.length > 1 && (
        <ol class="standings" aria-label="Scores">
          {seats.map((seat, n) => (
            <li aria-current={n === turn?.seat}>
              <span class="name">{seatName(seats, n)}</span> <b>{seat.score.total}</b>
            </li>
          ))}
        </ol>
      )}
      {dialog === "bag" && <Bag game={game} onClose={close} />}
      {dialog === "resign" && mayResign && (
        <Dialog title="Resign this game?" onClose={close}>
          <p>
            {seatName(seats, own)} gives up{seats.length > 1 && " and ranks last"}. This cannot be
            undone.
          </p>
          <div class="buttons">
            <button onClick={close}>Keep playing</button>
            <button
              class="danger"
              onClick={() => {
                close();
                onResign(own);
              }}
            >
              Yes, resign
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

function Bag({ game, onClose }: { game: Game; onClose: () => void }) {
  const supply = useCatalog().tokens;
  return (
    <Dialog title="Left in the bag" onClose={onClose}>
      <ul class="bag">
        {(Object.keys(TOKEN_NAMES) as (keyof typeof TOKEN_NAMES)[]).map((color) => (
          <li>
            <StackIcon stack={[color]} />
            <span>
              <b>{game.bag[color]}</b> of {supply[color]} {TOKEN_NAMES[color]}
            </span>
          </li>
        ))}
      </ul>
      <p>The deck holds {count(game.deck, "more card")}.</p>
    </Dialog>
  );
}
