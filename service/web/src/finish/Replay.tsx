import type { Game, GameEvent } from "harmonies-client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Icon, type IconName } from "../art/Icon";
import { Market } from "../game/Market";
import { SeatPanel } from "../game/SeatPanel";
import { recentCells } from "../game/log";
import { Notice } from "../parts/Notice";
import { links, useTitle } from "../routes";
import { useCatalog } from "../server/catalog";
import { server } from "../server/client";
import { useAnswer } from "../server/requests";
import { moveText, optionsText, seatName } from "../words";
import { framesOf } from "./frames";

const STEP_MILLISECONDS = 650;

export function Replay({ game, events }: { game: Game; events: GameEvent[] }) {
  const catalog = useCatalog();
  const frames = useMemo(() => framesOf(game, events), [events]);
  const [step, setStep] = useState(0);
  const [running, setRunning] = useState(false);
  const last = frames.length - 1;
  const { spaces = [], row = [], seats = [], played } = frames[step] ?? {};
  const { side, mountain_scoring } = game.options;
  useTitle("Replay");

  const scores = useAnswer(
    (signal) =>
      Promise.all(
        seats.map(({ board, cards }) =>
          server().scoreBoard({ side, mountain_scoring, board, cards }, { signal }),
        ),
      ),
    [step],
  );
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
  const turnEnds = [...frames.keys()].filter((n) => frames[n]?.played?.move.type === "end_turn");
  const buttons: [IconName, string, () => void][] = [
    ["rewind", "Previous turn", () => jump(turnEnds.findLast((n) => n < step) ?? 0)],
    ["back", "Previous move", () => jump(step - 1)],
    [running ? "pause" : "play", running ? "Pause" : "Play", toggle],
    ["forward", "Next move", () => jump(step + 1)],
    ["skip", "Next turn", () => jump(turnEnds.find((n) => n > step) ?? last)],
  ];

  return (
    <div class="table replaying" data-seats={seats.length}>
      <div class="game-bar">
        <h1>Replay</h1>
        <span class="options">{optionsText(game.options)}</span>
        <a class="button quiet" href={links.game(game.id)}>
          Back to the result
        </a>
      </div>
      <Market spaces={spaces} row={row} />
      <div class="others">
        {game.seats.map((seat, n) => {
          const score = scores.value?.[n] ?? { ...seat.score, total: 0 };
          const active = played?.seat === n;
          return (
            <SeatPanel
              key={n}
              name={seatName(game.seats, n)}
              seat={{ ...seat, ...seats[n], score, resigned: false }}
              side={side}
              active={active}
              marks={recentCells(active ? [played.move] : [])}
            />
          );
        })}
      </div>
      <section class="dock replay" aria-label="Replay controls">
        <Notice error={scores.error} retry={scores.again} />
        <div class="guidance" role="status">
          <p class="headline">
            {played
              ? `${seatName(game.seats, played.seat)}: ${moveText(catalog, played.move)}`
              : "The table is set"}
          </p>
          <p class="sentence">
            Move {step} of {last}
          </p>
        </div>
        <input
          type="range"
          aria-label="Move"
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
