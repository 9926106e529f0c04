import type { Color, ScoreRequest } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { StackIcon } from "../art/Stack";
import { Board } from "../parts/Board";
import { Notice } from "../parts/Notice";
import { ScoreSheet, earningCells, useSpotlight } from "../parts/ScoreSheet";
import { MountainChoice, SideChoice } from "../parts/fields";
import { useTitle } from "../routes";
import { sideOf, useCatalog } from "../server/catalog";
import { server } from "../server/client";
import { useAnswer } from "../server/requests";
import { load, save } from "../server/saved";
import { capital, count, stackText } from "../words";
import { CardList } from "./CardList";

type Entry = Required<ScoreRequest>;

const BLANK: Entry = { side: "A", mountain_scoring: "standard", board: {}, cards: [] };

/** Scores a board from a physical table. */
export function Scorer() {
  const catalog = useCatalog();
  const [entry, setEntry] = useState(() => load<Entry>("scorer") ?? BLANK);
  const [cleared, setCleared] = useState<Entry>();
  const [brush, setBrush] = useState<Color[]>(["blue"]);
  const spotlight = useSpotlight();
  useTitle("Score a board");

  // Stacks on cells that only the other side has are kept, so that switching sides loses nothing.
  const cells: string[] = sideOf(catalog, entry.side).cells.map(({ name }) => name);
  const board = Object.fromEntries(
    Object.entries(entry.board).filter(([cell]) => cells.includes(cell)),
  );
  const score = useAnswer(
    (signal) => server().scoreBoard({ ...entry, board }, { signal }),
    [entry],
  );

  function change(part: Partial<Entry>) {
    setEntry({ ...entry, ...part });
    save("scorer", { ...entry, ...part });
    setCleared(undefined);
    spotlight.clear();
  }
  function paint(cell: string) {
    const { [cell]: before, ...others } = entry.board;
    const erasing = !brush.length || before?.join() === brush.join();
    change({ board: erasing ? others : { ...others, [cell]: brush } });
  }
  function clear() {
    change({ board: {}, cards: [] });
    setCleared(entry);
  }

  return (
    <div class="scorer">
      <div class="intro">
        <h1>Score a board</h1>
        <p class="muted">
          Playing with the real thing? Pick a stack, then tap the cells where it stands.
        </p>
      </div>
      <section class="panel settings" aria-label="Options">
        <SideChoice value={entry.side} onChange={(side) => change({ side })} />
        <MountainChoice
          value={entry.mountain_scoring}
          onChange={(mountain_scoring) => change({ mountain_scoring })}
        />
        <button onClick={cleared ? () => change(cleared) : clear}>
          {cleared ? "Bring it back" : "Clear the board"}
        </button>
      </section>
      <section class="panel entry" aria-label="Board">
        <Palette brush={brush} onPick={setBrush} />
        <div class="heading-row">
          <p>
            <b>{brush.length ? capital(stackText(catalog, brush)) : "Eraser"}</b>
          </p>
          <p role="status">{score.value && count(score.value.total, "point")}</p>
        </div>
        <Board
          label="Your board"
          side={entry.side}
          stacks={board}
          marks={earningCells(score.value, spotlight.category)}
          onCell={paint}
        />
      </section>
      <section class="panel result" aria-label="Score">
        <Notice error={score.error} retry={score.again} />
        {score.value && (
          <ScoreSheet
            columns={[{ name: "Points", score: score.value }]}
            spirits
            spotlight={spotlight}
          />
        )}
      </section>
      <CardList cards={entry.cards} onChange={(cards) => change({ cards })} />
    </div>
  );
}

function Palette({ brush, onPick }: { brush: Color[]; onPick: (stack: Color[]) => void }) {
  const catalog = useCatalog();
  const byTerrain = catalog.stacks.toSorted((a, b) =>
    (b.terrain ?? "").charAt(0).localeCompare((a.terrain ?? "").charAt(0)),
  );
  return (
    <div class="palette" role="radiogroup" aria-label="Stack to place">
      {[...byTerrain.map(({ tokens }) => tokens), []].map((stack) => {
        const name = stack.length ? stackText(catalog, stack) : "eraser";
        return (
          <label title={name}>
            <input
              type="radio"
              name="brush"
              value={stack.join()}
              aria-label={name}
              checked={stack.join() === brush.join()}
              onChange={() => onPick(stack)}
            />
            {stack.length ? <StackIcon stack={stack} /> : <Icon name="close" />}
          </label>
        );
      })}
    </div>
  );
}
