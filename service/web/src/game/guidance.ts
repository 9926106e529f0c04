/** What to do next, in a headline and one sentence. */
import type { Catalog, Color, Game } from "harmonies-client";
import { cardOf } from "../server/catalog";
import { TOKEN_NAMES, capital, moveText, seatName } from "../words";
import type { TurnControls } from "./turn";

export function guidance(catalog: Catalog, game: Game, controls: TurnControls): [string, string] {
  const { turn, seats } = game;
  if (!turn) return ["The game is over", "Counting the points…"];
  const name = seatName(seats, turn.seat);
  if (turn.timed_out) return ["Time ran out", `A bot finishes this turn for ${name}.`];
  if (!controls.mine)
    return [`${name} is playing`, turn.took_tokens ? "Placing tokens…" : "Choosing tokens…"];

  const { choices, advised, placements } = controls;
  const [placement] = placements;
  const [cube] = choices.cubes;
  const alsoCube = cube && `The ${cardOf(catalog, cube.card).name} can settle: choose its card.`;
  const alsoCard = choices.cards.length > 0 && "You may also take an animal card.";
  const noRoom =
    !turn.took_card && game.row.length > 0 && "To take another card, finish one of yours.";
  if (controls.swapping) return ["Choose the card to swap", "It is replaced, and your turn ends."];
  if (controls.thinking) return ["Thinking of a hint…", "You need not wait for it."];
  if (advised)
    return [capital(moveText(catalog, advised)), "Follow this hint, or go your own way."];
  if (choices.spirits.length)
    return ["Choose your spirit", "Once it settles, it scores in its own way."];
  if (placement?.type === "place_cube") {
    return [
      `Settle the ${cardOf(catalog, placement.card).name}`,
      "Its habitat is ready. Choose a lit cell.",
    ];
  }
  if (placement)
    return [
      `Place the ${tokenLabel(placement.color)}`,
      alsoCube || "Choose a lit cell, or another token first.",
    ];
  if (choices.spaces.length)
    return ["Take three tokens", alsoCube || alsoCard || noRoom || "Choose one of the spaces."];
  if (turn.hand.length)
    return ["No cell takes that token", "Undo, and place your tokens another way."];
  return alsoCard
    ? ["Take a card, or end your turn", "Animals are worth building for."]
    : [
        "End your turn",
        choices.swaps.length ? "Or swap a card of the row as you do." : "Until then, you can undo.",
      ];
}

export function tokenLabel(color: Color): string {
  return `${TOKEN_NAMES[color]} (${color})`;
}
