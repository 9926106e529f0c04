"""A game together with how it came about: its moves and resignations, in order."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from harmonies_engine.board import Board
from harmonies_engine.cards import AnimalId, HeldCard
from harmonies_engine.errors import IllegalMove, Impossible
from harmonies_engine.layout import Player
from harmonies_engine.moves import ChooseSpirit, EndTurn, Move, PlaceCube, PlaceToken, TakeCard
from harmonies_engine.position import MAX_PLAYERS, Game
from harmonies_engine.result import Result, judge
from harmonies_engine.tokens import Color

ResignationReason = Literal["resignation", "timeout"]


class Resignation(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat gave up, or its clock did, once `after_moves` moves had been played."""

    seat: Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)]
    after_moves: Annotated[int, Meta(ge=0, le=1000)]
    reason: ResignationReason = "resignation"


class Replay:
    """Plays moves on from a game, and remembers every position on the way.

        replay = Replay(Game.new(Deal.from_seed(1)))
        replay.play(TakeTokens(0))
        replay.undo()

    `games[n]` is the game after the first n of `moves`. Unlike a Game, a Replay changes in place.
    """

    def __init__(self, start: Game) -> None:
        self.games = [start]
        self.moves: list[Move] = []
        self.resignations: list[Resignation] = []

    @classmethod
    def of_turn(
        cls,
        game: Game,
        moves: Sequence[Move],
        spaces: tuple[tuple[Color, ...], ...],
        row: tuple[AnimalId, ...],
    ) -> Self:
        """The turn under way in `game`, from its moves and the spaces and row that it began with.

        It needs none of the earlier turns, so it costs the same at any point of a game.
        """
        position, player = game.position, game.position.player
        for move in reversed(moves):
            player = _before(player, move)
        players = (
            *position.players[: position.seat],
            player,
            *position.players[position.seat + 1 :],
        )
        start = replace(position, players=players, spaces=spaces, row=row)
        start = replace(start, hand=(), took_tokens=False, took_card=False)
        offer = Game(game.deal, start).offer(start.seat)
        replay = cls(Game(game.deal, replace(start, offer=offer)))
        replay.extend(moves)
        return replay

    @property
    def game(self) -> Game:
        """The game as it stands."""
        return self.games[-1]

    @property
    def cut_short(self) -> ResignationReason | None:
        """Why the game ended early, if resignations have left it at most one seat."""
        left = len(self.game.position.players) - len(self.resignations)
        return self.resignations[-1].reason if self.resignations and left <= 1 else None

    @property
    def over(self) -> bool:
        return self.game.position.over or self.cut_short is not None

    def result(self) -> Result | None:
        """None while the game goes on, and for a solo game that was given up."""
        position = self.game.position
        if not self.over or len(self.resignations) == len(position.players):
            return None
        resigned = [gone.seat for gone in self.resignations]
        return judge(position, resigned=resigned, reason=self.cut_short)

    def play(self, move: Move) -> None:
        """Raises IllegalMove, and then changes nothing."""
        if self.cut_short:
            raise IllegalMove("game_over", "A resignation ended the game.")
        self.games.append(self.game.apply(move))
        self.moves.append(move)

    def undo(self, count: int = 1) -> None:
        """Take back the last moves. Resignations stand, and move up to before those moves."""
        kept = len(self.moves) - count
        if not 0 <= kept <= len(self.moves):
            raise ValueError(f"There are {len(self.moves)} moves to take back, not {count}.")
        del self.moves[kept:], self.games[kept + 1 :]
        self.resignations = [
            replace(gone, after_moves=min(gone.after_moves, kept)) for gone in self.resignations
        ]

    def resign(self, seat: int, reason: ResignationReason = "resignation") -> None:
        """Raises Impossible unless the seat is still playing."""
        gone = [resignation.seat for resignation in self.resignations]
        if self.over or seat in gone or not 0 <= seat < len(self.game.position.players):
            raise Impossible("/resignations", f"Seat {seat} is not playing at that point.")
        self.resignations.append(Resignation(seat, len(self.moves), reason))

    def extend(self, moves: Sequence[Move], resignations: Sequence[Resignation] = ()) -> None:
        """Play a record's moves, with each resignation in its place among them.

        Resignations that lie beyond the last move are left out, so `moves` may be cut short. After
        an IllegalMove the replay stands just before that move.
        """
        played = 0
        for index, gone in enumerate(resignations):
            if gone.after_moves > len(moves):
                continue
            at = f"/resignations/{index}"
            if gone.after_moves < played:
                raise Impossible(at, "List resignations in the order they happened.")
            self.extend(moves[played : gone.after_moves])
            played = gone.after_moves
            try:
                self.resign(gone.seat, gone.reason)
            except Impossible as error:
                raise Impossible(at, error.detail) from None
        for move in moves[played:]:
            self.play(move)

    def turns(self) -> list[range]:
        """For each turn that has ended, the indexes of its moves."""
        ends = [n for n, move in enumerate(self.moves, 1) if isinstance(move, EndTurn)]
        return [range(*span) for span in pairwise([0, *ends])]

    def steps(self) -> Iterator[Move | Resignation]:
        """Moves and resignations in the order in which they happened."""
        played = 0
        for gone in self.resignations:
            yield from self.moves[played : gone.after_moves]
            yield gone
            played = gone.after_moves
        yield from self.moves[played:]


def _before(player: Player, move: Move) -> Player:
    """The player as they were before this, their last move."""
    board, cards = player.board, player.cards
    match move:
        case TakeCard() | ChooseSpirit():
            cards = cards[:-1]
        case PlaceCube():
            board = replace(board, cubes=board.cubes[:-1])
            cards = tuple(HeldCard(c.id, c.placed - (c.id == move.card)) for c in cards)
        case PlaceToken():
            stacks = board.stacks()
            stacks[move.cell] = stacks[move.cell][:-1]
            board = replace(Board.of(stacks, board.side), cubes=board.cubes)
    return Player(board, cards)
