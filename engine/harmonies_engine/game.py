"""A whole game: a position, and the deal that refills it."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from harmonies_engine.board import Board
from harmonies_engine.cards import SpiritId
from harmonies_engine.deal import Deal
from harmonies_engine.errors import Impossible
from harmonies_engine.moves import EndTurn, Move
from harmonies_engine.position import Player, Position
from harmonies_engine.scoring import MountainScoring
from harmonies_engine.sides import SideName
from harmonies_engine.tokens import COLORS, SUPPLY

MAX_PLAYERS = 4
_TOKENS_A_SPACE = 3


class Game(Struct, frozen=True):
    """An immutable game. `position` is what the seat to move sees."""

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
        return cls(deal, _refilled(bare, deal))

    def legal_moves(self) -> list[Move]:
        return self.position.legal_moves()

    def apply(self, move: Move) -> "Game":
        """The game after the move. Raises IllegalMove."""
        position = self.position.apply(move)
        if isinstance(move, EndTurn) and not position.over:
            position = _refilled(position, self.deal)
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


def _refilled(position: Position, deal: Deal) -> Position:
    bag = deal.bag[len(deal.bag) - sum(position.bag) :]
    spaces = list(position.spaces)
    for space, tokens in enumerate(spaces):
        if not tokens:
            spaces[space], bag = bag[:_TOKENS_A_SPACE], bag[_TOKENS_A_SPACE:]
    # The row has as many places as there are spaces.
    cards = deal.animals[len(deal.animals) - position.deck :][: len(spaces) - len(position.row)]
    return replace(
        position,
        spaces=tuple(spaces),
        row=position.row + cards,
        bag=tuple(map(bag.count, COLORS)),
        deck=position.deck - len(cards),
        offer=_offer(position, deal, position.seat),
    )
