/**
 * What a move will make of the game, to show until the server answers. It moves pieces and reads
 * the catalog's stacks. Points, and habitats that are new, wait for the answer.
 */
import type { Catalog, Color, Game, Move, Seat, Turn } from "harmonies-client";
import { sideOf, unfinished } from "../server/catalog";

export function foresee(catalog: Catalog, before: Game, move: Move): Game {
  const game = { ...structuredClone(before), legal_moves: [] as Move[] };
  const { turn } = game;
  const seat = game.seats[turn?.seat ?? -1];
  if (!turn || !seat || move.type === "end_turn") return game;
  if (move.type === "take_tokens") {
    turn.hand = game.spaces.splice(move.space, 1, [])[0] ?? [];
    turn.took_tokens = true;
  } else if (move.type === "take_card") {
    game.row = game.row.filter((card) => card !== move.card);
    turn.took_card = true;
  } else if (move.type === "place_token") turn.hand.splice(turn.hand.indexOf(move.color), 1);
  applyToSeat(seat, move);
  game.legal_moves = [
    ...openMoves(catalog, game, turn, seat),
    ...sureCubes(catalog, before, move, seat),
  ];
  return game;
}

/** Changes the seat's board and cards as a legal move does, but not its score. */
export function applyToSeat(seat: Seat, move: Move): void {
  if (move.type === "place_token") (seat.board[move.cell] ??= []).push(move.color);
  else if (move.type === "take_card" || move.type === "choose_spirit")
    seat.cards.push({ id: move.card, placed: 0 });
  else if (move.type === "place_cube") {
    seat.cubes[move.cell] = move.card;
    for (const card of seat.cards) if (card.id === move.card) card.placed++;
  }
}

function* openMoves(catalog: Catalog, game: Game, turn: Turn, seat: Seat): Generator<Move> {
  const isStack = (tokens: Color[]) =>
    catalog.stacks.some((stack) => `${stack.tokens}` === `${tokens}`);
  const hasRoom = unfinished(catalog, seat.cards).length < catalog.limits.max_unfinished_cards;
  for (const [space, tokens] of game.spaces.entries())
    if (tokens.length && !turn.took_tokens) yield { type: "take_tokens", space };
  if (hasRoom && !turn.took_card) for (const card of game.row) yield { type: "take_card", card };
  for (const color of new Set(turn.hand)) {
    for (const { name: cell } of sideOf(catalog, game.options.side).cells)
      if (!seat.cubes[cell] && isStack([...(seat.board[cell] ?? []), color]))
        yield { type: "place_token", color, cell };
  }
  if (!turn.took_tokens || turn.hand.length) return;
  yield { type: "end_turn" };
  if (game.seats.length === 1 && !turn.took_card)
    for (const discard of game.row) yield { type: "end_turn", discard };
}

/** The cubes that could be placed before, and still can. A stack that grows may spoil a habitat. */
function sureCubes(catalog: Catalog, before: Game, move: Move, seat: Seat): Move[] {
  if (move.type === "place_token" && seat.board[move.cell]?.length !== 1) return [];
  const open = unfinished(catalog, seat.cards).map(({ id }) => id);
  return (before.legal_moves ?? []).filter(
    (cube) => cube.type === "place_cube" && open.includes(cube.card) && !seat.cubes[cube.cell],
  );
}
