import type { Color } from "harmonies-client";
import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { Board } from "../parts/Board";
import { useMountainsInPlay } from "../parts/HowToPlay";
import { Notes, Notice } from "../parts/Notice";
import { Suns, outcomeText, tieNotes } from "../parts/Outcome";
import { ScoreSheet, earningCells, useSpotlight } from "../parts/ScoreSheet";
import { MountainChoice, NameField, SideChoice } from "../parts/fields";
import { useTitle } from "../routes";
import { sideOf, useCatalog } from "../server/catalog";
import { isOutage, server } from "../server/client";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { seatName, stackText } from "../words";
import { CardList } from "./CardList";
import { Palette } from "./Palette";
import { type Entry, NOBODY, useSheet } from "./sheet";

/** Scores a game at a physical table. */
export function Scorer() {
  const catalog = useCatalog();
  const { sheet, change, undo } = useSheet();
  const { side, mountain_scoring, players } = sheet;
  const [wanted, setWanted] = useState(0);
  const [brush, setBrush] = useState<Color[]>(["blue"]);
  const spotlight = useSpotlight();
  useTitle(t("scorer"));
  useMountainsInPlay(mountain_scoring);

  // Stacks on cells that only the other side has are kept, so that switching sides loses nothing.
  const cells: string[] = sideOf(catalog, side).cells.map(({ name }) => name);
  const boards = players.map(({ board, cards }) => ({
    board: Object.fromEntries(Object.entries(board).filter(([cell]) => cells.includes(cell))),
    cards,
  }));
  const request = { side, mountain_scoring, boards };
  const scored = useAnswer(
    (signal) => server({ retries: 1 }).scoreTable(request, { signal }),
    [JSON.stringify(request)],
  );
  const result = scored.value?.scores.length === players.length ? scored.value : undefined;
  const seat = Math.min(wanted, players.length - 1);
  const player = players[seat] ?? NOBODY;
  const names = players.map((_, n) => seatName(players, n));
  const total = (n: number) => result?.scores[n]?.total ?? "…";

  function edit(part: Partial<Entry>) {
    change({ players: players.with(seat, { ...player, ...part }) }, "name" in part);
    spotlight.clear();
  }
  function paint(cell: string) {
    const { [cell]: before, ...others } = player.board;
    const erasing = !brush.length || before?.join() === brush.join();
    edit({ board: erasing ? others : { ...others, [cell]: brush } });
  }
  function addPlayer() {
    change({ players: [...players, NOBODY] });
    setWanted(players.length);
  }

  return (
    <div class="scorer">
      <div class="intro">
        <h1>{t("scorer")}</h1>
        <p class="muted">{t("scorer.lead")}</p>
      </div>
      <section class="panel settings" aria-label={t("scorer.options")}>
        <SideChoice value={side} onChange={(side) => change({ side })} />
        <MountainChoice
          value={mountain_scoring}
          onChange={(mountain_scoring) => change({ mountain_scoring })}
        />
        <button
          onClick={() => change({ players: players.map(({ name }) => ({ ...NOBODY, name })) })}
        >
          {t("scorer.reset")}
        </button>
      </section>
      <div class="lists">
        <div class="sitters" role="group" aria-label={t("scorer.players")}>
          {boards.map(({ board }, n) => (
            <button aria-pressed={n === seat} onClick={() => setWanted(n)}>
              <span aria-hidden="true">
                <Board label={names[n] ?? ""} side={side} stacks={board} />
              </span>
              <span class="name">{names[n]}</span> <b>{total(n)}</b>
            </button>
          ))}
          {players.length < catalog.limits.max_players && (
            <button class="quiet" onClick={addPlayer}>
              <Icon name="plus" /> {t("scorer.add")}
            </button>
          )}
        </div>
        <section class="panel entry" aria-label={t("scorer.board")}>
          <div class="field-row">
            <NameField
              label={t("scorer.name")}
              value={player.name}
              onChange={(name) => edit({ name })}
            />
            <button aria-disabled={!undo} onClick={undo}>
              <Icon name="undo" /> {t("play.undo")}
            </button>
          </div>
          <Palette brush={brush} onPick={setBrush} />
          <div class="heading-row">
            <p class="muted">
              {t("scorer.brush", {
                stack: brush.length ? stackText(catalog, brush) : t("scorer.eraser"),
              })}
            </p>
            <b class="running-total">
              {t("sheet.total")}:{" "}
              <span role="status">
                {result ? t("points", { n: total(seat) }) : t("scorer.counting")}
              </span>
            </b>
          </div>
          <Board
            label={t("seat.board", { name: names[seat] ?? "" })}
            side={side}
            stacks={boards[seat]?.board ?? {}}
            marks={earningCells(result?.scores[seat], spotlight.category)}
            onCell={paint}
          />
          <div class="buttons">
            <button onClick={() => edit({ board: {}, cards: [] })}>{t("scorer.clear")}</button>
            {players.length > 1 && (
              <button class="quiet" onClick={() => change({ players: players.toSpliced(seat, 1) })}>
                {t("scorer.remove")}
              </button>
            )}
          </div>
        </section>
      </div>
      <div class="lists">
        <CardList cards={player.cards} onChange={(cards) => edit({ cards })} />
        <section class="panel result" aria-label={t("sheet")}>
          <Notice error={scored.error} retry={isOutage(scored.error) ? scored.again : undefined} />
          <h2>{result ? outcomeText(result, names) : t("scorer.counting")}</h2>
          <Suns count={result?.suns} />
          <Notes notes={tieNotes(result)} />
          <ScoreSheet
            columns={names.map((name, n) => ({ name, score: result?.scores[n] }))}
            spirits
            spotlight={spotlight}
          />
        </section>
      </div>
    </div>
  );
}
