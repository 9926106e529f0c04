"""A whole game: a position, and the deal that refills it."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from harmonies_engine import api_json
from harmonies_engine.board import Board
from harmonies_engine.cards import SpiritId
from harmonies_engine.deal import Deal
from harmonies_engine.errors import Impossible
from harmonies_engine.moves import EndTurn, Move
from harmonies_engine.position import Player, Position
from harmonies_engine.scoring import MountainScoring
from harmonies_engine.sides import SIDES, SideName
from harmonies_engine.tokens import COLORS, SUPPLY

MAX_PLAYERS = 4
_TOKENS_A_SPACE = 3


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


def _offer(position: Position, deal: Deal, seat: int) -> tuple[SpiritId, ...]:
    if position.spirits and not position.players[seat].cards:
        return deal.spirits[2 * seat : 2 * seat + 2]
    return ()


def refilled(position: Position, deal: Deal) -> Position:
    bag = deal.bag[len(deal.bag) - sum(position.bag) :]
    if tuple(map(bag.count, COLORS)) != position.bag:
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
        bag=tuple(map(bag.count, COLORS)),
        deck=position.deck - len(cards),
        offer=_offer(position, deal, position.seat),
    )


def _unrelated(part: str, fault: str) -> Impossible:
    advice = "For a deal that fits a position, use Position.determinize."
    return Impossible(f"/deal/{part}", f"The deal {fault}. {advice}")
