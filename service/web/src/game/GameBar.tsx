import type { Color, Game } from "harmonies-client";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { StackIcon } from "../art/Stack";
import { Confirm, Dialog } from "../parts/Dialog";
import { useCatalog } from "../server/catalog";
import { t } from "../texts";
import { optionsText, seatName } from "../words";

interface Props {
  game: Game;
  /** The seat that this browser could resign. */
  own: number | undefined;
  onResign: (seat: number) => void;
}

/** Where the game stands: the round, the scores and the bag, and the way out. */
export function GameBar({ game, own, onResign }: Props) {
  const [showingBag, setShowingBag] = useState(false);
  // The question is for the seat that asked. On a shared screen, a clock can bring up another.
  const [resigning, setResigning] = useState<number>();
  useEffect(() => setResigning(undefined), [own]);
  const { seats, turn } = game;
  const inBag = Object.values(game.bag).reduce((sum, tokens) => sum + tokens, 0);
  const mayResign = turn && own !== undefined && !seats[own]?.resigned;
  return (
    <div class="game-bar">
      <h1 class={game.last_round ? "last-round" : undefined}>
        {game.last_round || !turn
          ? t("play.lastRound")
          : t("play.round", { n: Math.ceil(turn.number / seats.length) })}
      </h1>
      {own === undefined && <span class="tag">{t("play.watching")}</span>}
      <span class="options">{optionsText(game.options)}</span>
      <button class="quiet" onClick={() => setShowingBag(true)}>
        {t("bag.button", { n: inBag })}
      </button>
      {mayResign && (
        <button class="quiet" onClick={() => setResigning(own)}>
          <Icon name="flag" />{" "}
          <span class={game.last_round ? "wide-only" : undefined}>{t("resign")}</span>
        </button>
      )}
      {seats.length > 1 && (
        <ol class="standings" aria-label={t("play.scores")}>
          {seats.map((seat, n) => (
            <li aria-current={n === turn?.seat}>
              <span class="name">{seatName(seats, n)}</span> <b>{seat.score.total}</b>
            </li>
          ))}
        </ol>
      )}
      {showingBag && <Bag game={game} onClose={() => setShowingBag(false)} />}
      {mayResign && resigning === own && (
        <Confirm
          title={t("resign.title")}
          no={t("resign.no")}
          yes={t("resign.yes")}
          onYes={() => onResign(own)}
          onClose={() => setResigning(undefined)}
        >
          {t(
            seats.length > 1
              ? "resign.last"
              : game.competition_id
                ? "resign.attempt"
                : "resign.solo",
            { name: seatName(seats, own) },
          )}
        </Confirm>
      )}
    </div>
  );
}

function Bag({ game, onClose }: { game: Game; onClose: () => void }) {
  const supplies = Object.entries(useCatalog().tokens) as [Color, number][];
  return (
    <Dialog title={t("bag.title")} onClose={onClose}>
      <ul class="bag">
        {supplies.map(([color, supply]) => (
          <li>
            <StackIcon stack={[color]} />
            <span>
              <b>{game.bag[color]}</b> {t("bag.count", { supply, token: t(`token.${color}`) })}
            </span>
          </li>
        ))}
      </ul>
      <p>{t("bag.deck", { n: game.deck })}</p>
    </Dialog>
  );
}
