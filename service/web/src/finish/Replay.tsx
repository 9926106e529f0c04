import type { Frame, Game } from "harmonies-client";
import { useEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "../art/Icon";
import { StackIcon } from "../art/Stack";
import { Market } from "../game/Market";
import { SeatPanel } from "../game/SeatPanel";
import { recentCells } from "../game/log";
import { seatNotes, useClockedOut } from "../game/notes";
import type { Session } from "../game/session";
import { DeadEnd, Loading, Notes } from "../parts/Notice";
import { links, usePlace, useTitle } from "../routes";
import { useCatalog } from "../server/catalog";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { moveText, seatName, tokensText } from "../words";
import { BackBar } from "./BackBar";

const STEP_MILLISECONDS = 650;

interface Props {
  game: Game;
  /** The frame to show first. */
  start: number;
}

/** All frames come in one answer, so stepping through them needs no connection. */
export function Replay({ session, ...props }: Props & { session: Session }) {
  const page = useAnswer((signal) => session.table().frames({}, { signal }), []);
  const outOfTime = useClockedOut(session);
  useTitle(t("replay"));
  if (page.value) return <Player {...props} frames={page.value.frames} outOfTime={outOfTime} />;
  return page.error ? <DeadEnd error={page.error} retry={page.again} /> : <Loading />;
}

function Player({
  game,
  start,
  frames,
  outOfTime,
}: Props & { frames: Frame[]; outOfTime: number[] }) {
  const catalog = useCatalog();
  const last = frames.length - 1;
  const [step, setStep] = useState(Math.min(start, last));
  const [running, setRunning] = useState(false);
  const { game: then = game, seat: mover, move, by_bot } = frames[step] ?? {};
  const standIn = by_bot && game.seats[mover ?? 0]?.kind !== "bot";
  const turn = (then.turn ?? frames[step - 1]?.game.turn)?.number ?? 1;
  const round = t("play.round", { n: Math.ceil(turn / game.seats.length) });
  usePlace(links.replay(game.id, step));

  useEffect(() => {
    if (step === last) setRunning(false);
    const timer = running
      ? setTimeout(() => setStep(Math.min(step + 1, last)), STEP_MILLISECONDS)
      : undefined;
    return () => clearTimeout(timer);
  }, [running, step]);

  function jump(to: number) {
    setRunning(false);
    setStep(Math.max(0, Math.min(to, last)));
  }
  function toggle() {
    if (step === last) setStep(0);
    setRunning(!running);
  }
  const turnEnds = [...frames.keys()].filter((n) => frames[n]?.move?.type === "end_turn");
  const buttons: [IconName, string, () => void][] = [
    ["rewind", t("replay.previousTurn"), () => jump(turnEnds.findLast((n) => n < step) ?? 0)],
    ["back", t("replay.previous"), () => jump(step - 1)],
    [running ? "pause" : "play", t(running ? "replay.pause" : "replay.play"), toggle],
    ["forward", t("replay.next"), () => jump(step + 1)],
    ["skip", t("replay.nextTurn"), () => jump(turnEnds.find((n) => n > step) ?? last)],
  ];

  return (
    <div class="table replaying" data-seats={game.seats.length}>
      <div class="table-top">
        <BackBar title={t("replay")} game={game}>
          <a class="button quiet" href={links.review(game.id, turn)}>
            {t("replay.review")}
          </a>
        </BackBar>
        <Notes notes={seatNotes(then, outOfTime)} />
      </div>
      <Market spaces={then.spaces} row={then.row} />
      <div class="others">
        {then.seats.map((seat, n) => (
          <SeatPanel
            key={n}
            name={seatName(game.seats, n)}
            seat={{ ...seat, pending: false }}
            side={game.options.side}
            active={mover === n}
            outOfTime={outOfTime.includes(n)}
            marks={recentCells(move && mover === n ? [move] : [])}
          />
        ))}
      </div>
      <section class="dock replay" aria-label={t("replay.controls")}>
        <div class="guidance" role="status">
          <p class="headline">
            {move
              ? t(standIn ? "replay.byBot" : "replay.move", {
                  name: seatName(game.seats, mover ?? 0),
                  move: moveText(catalog, move),
                })
              : t("replay.start")}
          </p>
          <p class="sentence">
            {round} · {t("replay.step", { n: step, last })}
          </p>
        </div>
        <div
          class="hand"
          role="img"
          aria-label={`${t("play.hand")}: ${tokensText(then.turn?.hand ?? []) || t("empty")}`}
        >
          {then.turn?.hand.map((color) => (
            <StackIcon stack={[color]} />
          ))}
        </div>
        <input
          type="range"
          aria-label={t("replay.slider")}
          min={0}
          max={last}
          value={step}
          onInput={({ currentTarget }) => jump(currentTarget.valueAsNumber)}
        />
        <div class="turn-buttons">
          {buttons.map(([icon, label, onPress]) => (
            <button
              class={onPress === toggle ? "primary" : undefined}
              aria-label={label}
              title={label}
              data-repeats={onPress !== toggle || undefined}
              onClick={onPress}
            >
              <Icon name={icon} />
            </button>
          ))}
        </div>
      </section>
    </div>
  );
}
