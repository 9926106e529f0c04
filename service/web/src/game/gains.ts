/** What each possible placement would bring, as the server previews it. */
import type { CardId, Game } from "harmonies-client";
import type { Marks } from "../parts/Board";
import { cardOf, useCatalog } from "../server/catalog";
import { useAnswer } from "../server/requests";
import { count, signed } from "../words";
import { type Placement, choicesIn, pieceOf } from "./choices";
import type { Session } from "./session";

interface Gain {
  points: number;
  welcomes: CardId | undefined;
}

/** A browser has six connections to a host. The stream and the next move must find one free. */
const PREVIEWS_AT_ONCE = 3;

/** Lights the cells at once, and adds their points when those have come. */
export function usePlacementMarks(session: Session, game: Game, placements: Placement[]): Marks {
  const catalog = useCatalog();
  const { busy, connected } = session.state;
  const question = `${game.version} ${pieceOf(placements[0])}`;
  const { value } = useAnswer(
    async (signal) => ({
      question,
      gains: await gainsOf(session, game, busy ? [] : placements, signal),
    }),
    [question, busy, connected],
  );
  const marks: Marks = {};
  for (const { cell } of placements) {
    const gain = value?.question === question ? value.gains[cell] : undefined;
    const habitat = gain?.welcomes
      ? `, makes a home for the ${cardOf(catalog, gain.welcomes).name}`
      : "";
    marks[cell] = {
      look: "legal",
      badge: gain?.points ? signed(gain.points) : undefined,
      welcomes: gain?.welcomes,
      text: gain ? `place here for ${count(gain.points, "point")}${habitat}` : "place here",
    };
  }
  return marks;
}

async function gainsOf(session: Session, game: Game, placements: Placement[], signal: AbortSignal) {
  const seat = game.you ?? 0;
  const total = ({ seats }: Game) => seats[seat]?.score.total ?? 0;
  const homes = new Set(choicesIn(game).cubes.map(({ card, cell }) => card + cell));
  const gains: Record<string, Gain> = {};
  const waiting = [...placements];

  async function work() {
    for (let move = waiting.shift(); move; move = waiting.shift()) {
      const after = await session
        .table(seat)
        .preview(move, { signal, expectedVersion: game.version });
      const newHome = choicesIn(after).cubes.find(({ card, cell }) => !homes.has(card + cell));
      gains[move.cell] = { points: total(after) - total(game), welcomes: newHome?.card };
    }
  }
  await Promise.all(Array.from({ length: PREVIEWS_AT_ONCE }, work));
  return gains;
}
