import type { Catalog, Color } from "harmonies-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { Board } from "../parts/Board";
import { Careful } from "../parts/Dialog";
import { useMountainsInPlay } from "../parts/HowToPlay";
import { Notes, Notice } from "../parts/Notice";
import { Suns, outcomeText, tieNotes } from "../parts/Outcome";
import { ScoreSheet, earningCells, useSpotlight } from "../parts/ScoreSheet";
import { MountainChoice, NameField, SideChoice } from "../parts/fields";
import { useTitle } from "../routes";
import { cardOf, sideOf, useCatalog } from "../server/catalog";
import { isOutage, server } from "../server/client";
import { useAnswer } from "../server/requests";
import { list, t } from "../texts";
import { seatName, stackText } from "../words";
import { CardList } from "./CardList";
import { Palette } from "./Palette";
import {
  type Entry,
  NOBODY,
  NO_PIECES,
  addPlayer,
  changePieces,
  removePlayer,
  changeSheet,
  rename,
  undo,
  undoable,
  useSheet,
} from "./sheet";

/** Scores a game at a physical table. */
export function Scorer() {
  const catalog = useCatalog();
  const sheet = useSheet();
  const { side, mountain_scoring, players } = sheet;
  const [wanted, setWanted] = useState<number>();
  const [brush, setBrush] = useState<Color[]>(["blue"]);
  const spotlight = useSpotlight();
  // Where the sheet is far from the board, a row that is chosen brings boards of its own.
  const beside = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (spotlight.category && spotlight.isPressed(spotlight.category))
      beside.current?.scrollIntoView({ block: "nearest" });
  }, [spotlight.category]);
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
  const seat = Math.max(
    players.findIndex(({ key }) => key === wanted),
    0,
  );
  const player = players[seat] ?? NOBODY;
  const names = players.map((_, n) => seatName(players, n));
  const total = (n: number) => result?.scores[n]?.total ?? "…";

  const name = names[seat] ?? "";
  const most = catalog.limits.max_players;
  const mayUndo = undoable(sheet, player.key, most) > 0;
  const twice = cardsHeldTwice(catalog, players, names);

  function edit(change: Parameters<typeof changePieces>[1]) {
    changePieces([player.key], change);
    spotlight.clear();
  }
  const paint = (cell: string) =>
    edit(({ board: { [cell]: before, ...others } }) => {
      const erasing = !brush.length || before?.join() === brush.join();
      return { board: erasing ? others : { ...others, [cell]: brush } };
    });

  return (
    <div class="scorer">
      <div class="intro">
        <h1>{t("scorer")}</h1>
        <p class="muted">{t("scorer.lead")}</p>
      </div>
      <section class="panel settings" aria-label={t("scorer.options")}>
        <SideChoice value={side} onChange={(side) => changeSheet(() => ({ side }))} />
        <MountainChoice
          value={mountain_scoring}
          onChange={(mountain_scoring) => changeSheet(() => ({ mountain_scoring }))}
        />
        <Careful
          label={t("scorer.reset")}
          title={t("scorer.resetTitle")}
          yes={t("scorer.clearYes")}
          onYes={() =>
            changePieces(
              players.map(({ key }) => key),
              () => NO_PIECES,
            )
          }
        >
          {t("scorer.resetNote", { names: list(names) })}
        </Careful>
      </section>
      <div class="lists">
        <div class="sitters" role="group" aria-label={t("scorer.players")}>
          {boards.map(({ board }, n) => (
            <button aria-pressed={n === seat} onClick={() => setWanted(players[n]?.key)}>
              <span aria-hidden="true">
                <Board label={names[n] ?? ""} side={side} stacks={board} />
              </span>
              <span class="name">{names[n]}</span> <b>{total(n)}</b>
            </button>
          ))}
          {players.length < most && (
            <button class="quiet" onClick={() => setWanted(addPlayer(most))}>
              <Icon name="plus" /> {t("scorer.add")}
            </button>
          )}
        </div>
        <section class="panel entry" aria-label={t("scorer.board")}>
          <div class="field-row">
            <NameField
              label={t("scorer.name")}
              value={player.name}
              onChange={(name) => rename(player.key, name)}
            />
            <button
              aria-disabled={!mayUndo}
              data-repeats
              onClick={() => setWanted(undo(player.key, most))}
            >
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
            label={t("seat.board", { name })}
            side={side}
            stacks={boards[seat]?.board ?? {}}
            marks={earningCells(result?.scores[seat], spotlight.category)}
            onCell={paint}
          />
          <div class="buttons">
            <Careful
              label={t("scorer.clear")}
              title={t("scorer.clearTitle", { name })}
              yes={t("scorer.clearYes")}
              onYes={() => edit(() => NO_PIECES)}
            >
              {t("scorer.clearNote")}
            </Careful>
            {players.length > 1 && (
              <Careful
                label={t("scorer.remove")}
                look="quiet"
                title={t("organizer.removeTitle", { name })}
                yes={t("organizer.removeYes")}
                onYes={() => removePlayer(player.key)}
              >
                {t("scorer.clearNote")}
              </Careful>
            )}
          </div>
        </section>
      </div>
      <div class="lists">
        <CardList
          cards={player.cards}
          warnings={twice}
          onChange={(cards) => edit(() => ({ cards }))}
        />
        <section class="panel result" aria-label={t("sheet")}>
          <Notice error={scored.error} retry={isOutage(scored.error) ? scored.again : undefined} />
          <h2>{result ? outcomeText(result, names) : t("scorer.counting")}</h2>
          <Suns result={result} side={side} cards={player.cards} />
          <Notes notes={[...twice, ...tieNotes(result)]} />
          <ScoreSheet
            columns={names.map((name, n) => ({ name, score: result?.scores[n] }))}
            spirits
            spotlight={spotlight}
          />
          <div ref={beside} class="beside-sheet">
            {spotlight.category &&
              boards.map(({ board }, n) => (
                <figure>
                  <figcaption class="name">{names[n]}</figcaption>
                  <Board
                    label={t("seat.board", { name: names[n] ?? "" })}
                    side={side}
                    stacks={board}
                    marks={earningCells(result?.scores[n], spotlight.category)}
                  />
                </figure>
              ))}
          </div>
        </section>
      </div>
    </div>
  );
}

/** The game has one of each card. */
function cardsHeldTwice(catalog: Catalog, players: Entry[], names: string[]): string[] {
  const held = new Set(players.flatMap(({ cards }) => cards.map(({ id }) => id)));
  return [...held].flatMap((id) => {
    const holders = names.filter((_, n) => players[n]?.cards.some((card) => card.id === id));
    return holders.length > 1
      ? [t("scorer.twice", { card: cardOf(catalog, id).name, names: list(holders) })]
      : [];
  });
}
