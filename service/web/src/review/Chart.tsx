import type { ReviewedTurn } from "harmonies-client";
import { number, t } from "../texts";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [400, 150, 36, 8];

interface Props {
  turns: ReviewedTurn[];
  names: string[];
  chosen: ReviewedTurn;
  /** Whether the chances allow for the seats' ratings. */
  rated: boolean;
  /** It is not `final` while the slider is being moved. */
  onChoose: (turn: ReviewedTurn, final: boolean) => void;
}

/** Each seat's chance to win after every turn or, in solo, the score to expect. */
export function Chart({ turns, names, chosen, rated, onChoose }: Props) {
  const solo = names.length === 1;
  const title = t(solo ? "review.expected" : "review.chances");
  const values = (turn: ReviewedTurn) => turn.win_probabilities ?? [turn.expected_score];
  const top = solo ? Math.ceil(Math.max(...turns.flatMap(values)) / 50) * 50 : 1;
  const shown = (value: number) =>
    number(value, { style: solo ? "decimal" : "percent", maximumFractionDigits: 0 });
  const step = (WIDTH - LEFT - MARGIN) / Math.max(turns.length - 1, 1);
  const x = (turn: ReviewedTurn) => LEFT + (turn.number - 1) * step;
  const y = (value = 0) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - value / top);
  return (
    <section class="panel">
      <h2>{title}</h2>
      <svg
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={t("review.chart", { title, n: turns.length })}
      >
        {[0, top / 2, top].map((level) => (
          <g class="level">
            <path d={`M${LEFT} ${y(level)}H${WIDTH - MARGIN}`} />
            <text x={LEFT - 5} y={y(level) + 3}>
              {shown(level)}
            </text>
          </g>
        ))}
        <path class="cursor" d={`M${x(chosen)} 0V${HEIGHT}`} />
        {names.map((_, seat) => (
          <g class={`series series-${seat}`}>
            <polyline
              points={turns.map((turn) => `${x(turn)},${y(values(turn)[seat])}`).join(" ")}
            />
            <circle cx={x(chosen)} cy={y(values(chosen)[seat])} r="3.5" />
          </g>
        ))}
        {turns.map((turn) => (
          <rect
            x={x(turn) - step / 2}
            width={step}
            height={HEIGHT}
            onClick={() => onChoose(turn, true)}
          />
        ))}
      </svg>
      <input
        type="range"
        aria-label={t("play.turn")}
        min={1}
        max={turns.length}
        value={chosen.number}
        onInput={({ currentTarget }) =>
          onChoose(turns[currentTarget.valueAsNumber - 1] ?? chosen, false)
        }
        onPointerUp={() => onChoose(chosen, true)}
      />
      <ul class="legend">
        {names.map((name, seat) => (
          <li>
            <svg class={`series series-${seat}`} viewBox="0 0 24 8" aria-hidden="true">
              <polyline points="1,4 23,4" />
            </svg>
            <span class="name">{name}</span> <b>{shown(values(chosen)[seat] ?? 0)}</b>
          </li>
        ))}
      </ul>
      <small>{t(rated ? "review.byRatings" : "review.assumes")}</small>
    </section>
  );
}
