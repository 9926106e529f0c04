import type { Game } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "../art/Icon";
import { StackIcon } from "../art/Stack";
import { Calls } from "../calls/Calls";
import { Clock } from "../parts/Clock";
import { Notes, Notice } from "../parts/Notice";
import { classes } from "../parts/classes";
import { useCatalog } from "../server/catalog";
import { t } from "../texts";
import { seatName, tokenLabel } from "../words";
import { Stalled } from "./Stalled";
import { useEndWarning } from "./ending";
import { guidance } from "./guidance";
import type { Session } from "./session";
import type { TurnControls } from "./turn";

interface Props {
  game: Game;
  session: Session;
  controls: TurnControls;
}

/** Always in view: what to do next, the hand, and the turn's buttons. */
export function Dock({ game, session, controls }: Props) {
  const [headline, sentence] = guidance(useCatalog(), game, controls);
  const { turn, options } = game;
  const { error, dropped } = session.state;
  const seats = session.seats.length;
  const warning = useEndWarning(session, game, controls);
  return (
    <section class={classes("dock", controls.mine && "mine")} aria-label={t("play.turn")}>
      <Calls />
      <Notice error={error} dismiss={() => session.dismissError()} />
      <Notes notes={dropped ? [t("play.dropped")] : []} />
      <Stalled game={game} session={session} />
      {(game.last_round || warning) && (
        <p class="ending" role="status">
          {game.last_round && <b>{t("play.lastRound")}.</b>} {warning}
        </p>
      )}
      <div class="guidance" role="status">
        <p class="headline">
          {controls.mine && turn && (
            <span class="tag name">
              {seats > 1 ? seatName(game.seats, turn.seat) : t("play.yourTurn")}
            </span>
          )}{" "}
          {headline}
        </p>
        <p class="sentence">{sentence}</p>
      </div>
      {turn?.deadline && <Clock deadline={turn.deadline} />}
      <Hand game={game} controls={controls} />
      {seats > 0 && (
        <div class="turn-buttons">
          {controls.choices.swaps.length > 0 && (
            <button aria-pressed={controls.swapping} onClick={controls.toggleSwapping}>
              <Icon name="swap" /> <span class="wide-only">{t("play.swap")}</span>
            </button>
          )}
          <SmallButton icon="undo" label={t("play.undo")} onPress={controls.undo} repeats />
          {options.hints && (
            <SmallButton
              icon={controls.advised ? "play" : "hint"}
              label={t(controls.advised ? "play.follow" : "play.hint")}
              onPress={controls.hint}
              repeats={(controls.advised && controls.advised.type !== "end_turn") || undefined}
            />
          )}
          <button
            class={classes("end-turn", !controls.piece && "primary")}
            aria-disabled={!controls.end}
            onClick={controls.end}
          >
            {t("play.end")}
          </button>
        </div>
      )}
    </section>
  );
}

function Hand({ game, controls }: Omit<Props, "session">) {
  const hand = game.turn?.hand ?? [];
  // Of two tokens of one color, the one that was pressed should rise.
  const [pressed, setPressed] = useState(0);
  const raised =
    hand[pressed] === controls.piece
      ? pressed
      : hand.findIndex((color) => color === controls.piece);
  return (
    <div class="hand" role="group" aria-label={t("play.hand")}>
      {hand.map((color, n) => (
        <button
          aria-label={tokenLabel(color)}
          aria-pressed={n === raised}
          aria-disabled={!controls.mine}
          onClick={() => {
            setPressed(n);
            controls.pick(color);
          }}
        >
          <StackIcon stack={[color]} />
        </button>
      ))}
    </div>
  );
}

function SmallButton({
  icon,
  label,
  onPress,
  repeats,
}: {
  icon: IconName;
  label: string;
  onPress: (() => void) | undefined;
  repeats?: true | undefined;
}) {
  return (
    <button title={label} aria-disabled={!onPress} data-repeats={repeats} onClick={onPress}>
      <Icon name={icon} />
      <span class="wide-only">{label}</span>
    </button>
  );
}
