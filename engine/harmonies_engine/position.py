"""A game without its hidden order, and with it. Each can be made from the other."""

from collections.abc import Iterable
from typing import Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from harmonies_engine import api_json
from harmonies_engine.board import Board
from harmonies_engine.cards import SpiritId
from harmonies_engine.deal import Deal
from harmonies_engine.determinizing import guess_deal
from harmonies_engine.errors import Impossible
from harmonies_engine.layout import FULL_BOARD_EMPTY_CELLS, Layout, Player, Trigger
from harmonies_engine.moves import EndTurn, Move
from harmonies_engine.scoring import MountainScoring
from harmonies_engine.sides import SIDES, SideName
from harmonies_engine.tokens import COLORS, SUPPLY, Color

MAX_PLAYERS = 4
_TOKENS_A_SPACE = 3


class Position(Layout, frozen=True, kw_only=True):
    """A game as one seat sees it. It has no field that could hold the hidden order.

    `bag` counts tokens in the order of COLORS, and `deck` counts cards. `offer` has the spirits
    offered to the seat to move, and is empty for every other viewer. `turn` counts from 1, over
    all seats. `trigger` says why the last round began. `discarded` has the cards that a solo player
    has swapped out.

    A position cannot refill the spaces or the row, so playing on from one stalls after a few turns,
    with no legal move. To play past the end of a turn, `determinize` it.
    """

    @classmethod
    def from_api(cls, game: api_json.Json) -> "Position":
        """The position of a game that the API has answered: a dict, its text, or a client's model.

        It is what that caller sees, so only the seat to move has an `offer`. A game that has ended,
        in whatever way, is `over`. One that has not begun raises ValueError.
        """
        view = api_json.read(game, api_json.GameView, "a game")
        if view.status == "waiting":
            raise ValueError("The game is waiting for players, and has no position yet.")
        players = tuple(
            Player(
                replace(Board.of(s.board, view.options.side), cubes=(*s.cubes.items(),)), s.cards
            )
            for s in view.seats
        )
        placed = sum(len(stack) for seat in view.seats for stack in seat.board.values())
        turn = view.turn or api_json.Turn(max(placed // 3, 1), (), False, False)
        position = cls(
            mountain_scoring=view.options.mountain_scoring,
            spirits=view.options.spirits,
            players=players,
            spaces=view.spaces,
            row=view.row,
            bag=tuple(view.bag.get(color, 0) for color in COLORS),
            deck=view.deck,
            offer=view.seats[(turn.number - 1) % len(players)].spirit_offer or (),
            turn=turn.number,
            hand=turn.hand,
            took_tokens=turn.took_tokens,
            took_card=turn.took_card,
            over=view.turn is None,
            discarded=view.discarded,
        )
        return replace(position, trigger=_first_trigger(position)) if view.last_round else position

    def determinize(self, seed: int) -> "Game":
        """A game that agrees with all of this position, with what is hidden shuffled by the seed.

            game = position.determinize(1)
            while moves := game.legal_moves():
                game = game.apply(moves[0])

        If a turn has just ended, the game has refilled the spaces and the row.
        """
        deal = guess_deal(self, seed)
        if self.over or self.took_tokens or self.took_card:
            return Game(deal, self)
        return Game(deal, refilled(self, deal))


class Game(Struct, frozen=True):
    """An immutable game. `position` is what the seat to move sees.

    The deal must be the one that the position came from: ending a turn raises Impossible if it
    would deal what has been dealt already. For a position without its deal, see `determinize`.
    """

    deal: Deal
    position: Position

    @classmethod
    def new(
        cls,
        deal: Deal,
        players: int = 2,
        *,
        side: SideName = "A",
        spirits: bool = False,
        mountain_scoring: MountainScoring = "standard",
    ) -> Self:
        if not 1 <= players <= MAX_PLAYERS:
            raise Impossible("/seats", f"A game has 1 to {MAX_PLAYERS} players, not {players}.")
        if side not in SIDES:
            raise Impossible("/side", f"The sides are A and B; there is no {side!r}.")
        if mountain_scoring not in get_args(MountainScoring):
            raise Impossible(
                "/mountain_scoring",
                f"Mountains score standard or linear, not {mountain_scoring!r}.",
            )
        deal.check()
        bare = Position(
            mountain_scoring=mountain_scoring,
            spirits=spirits,
            players=(Player(Board.of({}, side)),) * players,
            spaces=((),) * (3 if players == 1 else 5),
            row=(),
            bag=tuple(SUPPLY.values()),
            deck=len(deal.animals),
        )
        return cls(deal, refilled(bare, deal))

    @classmethod
    def from_record(cls, record: api_json.Json, moves: int | None = None) -> "Game":
        """The game of a record from the API, after all its moves or after the first `moves`.

        The record is a dict, its text, or a client's model. A Game knows nothing of resignations,
        so one that they cut short can be played on.
        """
        found = api_json.read(record, api_json.Record, "a record")
        deal = found.deal or (None if found.seed is None else Deal.from_seed(found.seed))
        if deal is None:
            raise Impossible("/deal", "A record needs its `deal`.")
        if moves is not None and moves > len(found.moves):
            raise ValueError(f"The record has {len(found.moves)} moves, not {moves}.")
        scale = found.mountain_scoring
        start = cls.new(
            deal, len(found.seats), side=found.side, spirits=found.spirits, mountain_scoring=scale
        )
        return start.play(found.moves[:moves])

    def legal_moves(self) -> list[Move]:
        return self.position.legal_moves()

    def apply(self, move: Move) -> "Game":
        """The game after the move. Raises IllegalMove."""
        position = self.position.apply(move)
        if isinstance(move, EndTurn) and not position.over:
            position = refilled(position, self.deal)
        return Game(self.deal, position)

    def play(self, moves: Iterable[Move]) -> "Game":
        """The game after all these moves."""
        game = self
        for move in moves:
            game = game.apply(move)
        return game

    def offer(self, seat: int) -> tuple[SpiritId, ...]:
        """The two spirits from which this seat has yet to choose, if any."""
        return _offer(self.position, self.deal, seat)

    def observe(self, seat: int | None) -> Position:
        """What this seat sees. None is a spectator."""
        position = self.position
        return replace(position, offer=()) if position.offer and seat != position.seat else position


def _first_trigger(position: Position) -> Trigger:
    """Why the last round began. Each turn that ends on an empty bag leaves a space empty."""
    ended = position.seat + position.over
    unfilled = position.spaces.count(()) - position.took_tokens
    in_time = ended if position.solo or any(position.bag) else ended - unfilled + 1
    boards = [player.board for player in position.players[:in_time]]
    full = any(board.empty_cells <= FULL_BOARD_EMPTY_CELLS for board in boards)
    return "board_full" if full else "bag_empty"


def _offer(position: Position, deal: Deal, seat: int) -> tuple[SpiritId, ...]:
    if position.spirits and not position.players[seat].cards:
        return deal.spirits[2 * seat : 2 * seat + 2]
    return ()


def refilled(position: Position, deal: Deal) -> Position:
    bag = deal.bag[len(deal.bag) - sum(position.bag) :]
    if _counts(bag) != position.bag:
        raise _unrelated("bag", "has other tokens left than the position's bag")
    spaces = list(position.spaces)
    for space, tokens in enumerate(spaces):
        if not tokens:
            spaces[space], bag = bag[:_TOKENS_A_SPACE], bag[_TOKENS_A_SPACE:]
    # The row has as many places as there are spaces.
    cards = deal.animals[len(deal.animals) - position.deck :][: len(spaces) - len(position.row)]
    if cards and (twice := set(cards).intersection(position.seen_animals())):
        raise _unrelated("animals", f"would deal the {min(twice)} a second time")
    return replace(
        position,
        spaces=tuple(spaces),
        row=position.row + cards,
        bag=_counts(bag),
        deck=position.deck - len(cards),
        offer=_offer(position, deal, position.seat),
    )


def _counts(tokens: tuple[Color, ...]) -> tuple[int, ...]:
    """One string is searched three times as fast as the tuple."""
    return tuple(map(" ".join(tokens).count, COLORS))


def _unrelated(part: str, fault: str) -> Impossible:
    advice = "For a deal that fits a position, use Position.determinize."
    return Impossible(f"/deal/{part}", f"The deal {fault}. {advice}")
