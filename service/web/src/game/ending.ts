import type { Game } from "harmonies-client";
import { cardOf, useCatalog } from "../server/catalog";
import { useAnswer } from "../server/requests";
import { t } from "../texts";
import type { Session } from "./session";
import type { TurnControls } from "./turn";

/** Warns that this turn is the seat's last. A preview of ending it tells, so no rule is needed. */
export function useEndWarning(
  session: Session,
  game: Game,
  { mine, choices }: TurnControls,
): string {
  const catalog = useCatalog();
  const { version } = game;
  const { busy, connected } = session.state;
  const { value } = useAnswer(
    async (signal) =>
      choices.end && !busy
        ? session.table(game.turn?.seat).preview(choices.end, { signal, expectedVersion: version })
        : undefined,
    [version, busy, connected],
  );
  const after = value?.version === version ? value : undefined;
  if (!mine || !(game.last_round || after?.last_round)) return "";
  const [cube] = choices.cubes;
  const warning = t(
    after && !after.turn ? "end.endsGame" : game.last_round ? "end.lastTurn" : "end.beginsLast",
  );
  return cube
    ? `${warning} ${t("end.canSettle", { card: cardOf(catalog, cube.card).name })}`
    : warning;
}
