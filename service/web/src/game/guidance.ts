/** What to do next, in a headline and one sentence. */
import type { CardId, Catalog, Game } from "harmonies-client";
import { reasonText } from "../review/reasons";
import { cardOf } from "../server/catalog";
import { t } from "../texts";
import { capital, moveText, seatName, tokenLabel } from "../words";
import type { TurnControls } from "./turn";

export function guidance(catalog: Catalog, game: Game, controls: TurnControls): [string, string] {
  const { turn, seats } = game;
  if (!turn) return [t("guide.over"), t("guide.overNote")];
  const name = seatName(seats, turn.seat);
  if (turn.timed_out) return [t("guide.timeout"), t("guide.timeoutNote", { name })];
  if (!controls.mine)
    return [t("guide.other", { name }), t(turn.took_tokens ? "guide.placing" : "guide.choosing")];

  const { choices, advised, placements } = controls;
  const about = (id: CardId) => ({ card: cardOf(catalog, id).name });
  const [placement] = placements;
  const [cube] = choices.cubes;
  const alsoCube = cube && t("guide.alsoCube", about(cube.card));
  const alsoCard = choices.cards.length > 0 && t("guide.alsoCard");
  const noRoom = !turn.took_card && game.row.length > 0 && t("guide.noRoom");
  const [idea] = controls.reasons;
  const names = seats.map((_, seat) => seatName(seats, seat));
  if (controls.saving) return [t("guide.saving"), t("guide.savingNote")];
  if (controls.swapping) return [t("guide.swap"), t("guide.swapNote")];
  if (controls.thinking) return [t("guide.thinking"), t("guide.thinkingNote")];
  if (advised) {
    const why = idea
      ? t("guide.hintIdea", { reason: reasonText(catalog, idea, names) })
      : t("guide.hintNote");
    return [capital(moveText(catalog, advised)), why];
  }
  if (choices.spirits.length) return [t("guide.spirit"), t("guide.spiritNote")];
  if (placement?.type === "place_cube")
    return [t("guide.settle", about(placement.card)), t("guide.settleNote")];
  if (placement)
    return [
      t("guide.place", { token: tokenLabel(placement.color) }),
      alsoCube || t("guide.placeNote"),
    ];
  if (choices.spaces.length)
    return [t("guide.take"), alsoCube || alsoCard || noRoom || t("guide.takeNote")];
  if (turn.hand.length) return [t("guide.stuck"), t("guide.stuckNote")];
  if (alsoCard) return [t("guide.card"), t("guide.cardNote")];
  return [t("guide.end"), t(choices.swaps.length ? "guide.endSwapNote" : "guide.endNote")];
}
