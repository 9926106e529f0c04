/** What each possible placement would bring, as the server tells it. */
import type { Game, LegalMoves } from "harmonies-client";
import type { Marks } from "../parts/Board";
import { cardOf, useCatalog } from "../server/catalog";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import { signed } from "../words";
import { type Placement, pieceOf } from "./choices";
import type { Fits } from "./fits";
import type { Session } from "./session";

/** Lights the cells at once, and adds their points when those have come. */
export function usePlacementMarks(
  session: Session,
  game: Game,
  placements: Placement[],
  fits: Fits,
): Marks {
  const catalog = useCatalog();
  const placing = placements.length > 0;
  const { value: legal } = useAnswer(
    async (signal) =>
      placing ? session.table().legalMoves({ effects: true }, { signal }) : undefined,
    [session.savedVersion, placing, session.state.connected],
  );
  const marks: Marks = {};
  for (const move of placements) {
    const points = legal?.version === game.version ? pointsOf(legal, move) : undefined;
    const welcomes = move.type === "place_token" ? fits.completedBy(move) : undefined;
    const texts = [
      points === undefined
        ? t("play.here")
        : t("play.hereFor", { points: t("points", { n: points }) }),
      welcomes && t("play.welcomes", { card: cardOf(catalog, welcomes).name }),
    ];
    marks[move.cell] = {
      look: "legal",
      badge: points ? signed(points) : undefined,
      welcomes,
      text: texts.filter(Boolean).join(", "),
    };
  }
  return marks;
}

function pointsOf({ moves, effects }: LegalMoves, move: Placement): number | undefined {
  const same = moves.findIndex(
    (other) => pieceOf(other) === pieceOf(move) && "cell" in other && other.cell === move.cell,
  );
  return effects?.[same]?.points;
}
