"""What lies open on the table, and the rules of a turn."""

from itertools import compress
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from harmonies_engine import habitats
from harmonies_engine.board import Board
from harmonies_engine.cards import (
    ANIMALS,
    CARDS,
    CUBES,
    Animal,
    AnimalId,
    CardId,
    HeldCard,
    SpiritId,
)
from harmonies_engine.errors import IllegalMove
from harmonies_engine.moves import (
    ChooseSpirit,
    EndTurn,
    Move,
    PlaceCube,
    PlaceToken,
    TakeCard,
    TakeTokens,
)
from harmonies_engine.scoring import ExplainedScore, MountainScoring, Score, explain, score
from harmonies_engine.sides import SIDES, SideName
from harmonies_engine.tokens import COLORS, GROWN, Color

Trigger = Literal["board_full", "bag_empty"]

CARD_LIMIT = 4
FULL_BOARD_EMPTY_CELLS = 2

# Moves are immutable, so listing them only looks them up.
_TAKE_TOKENS = tuple(TakeTokens(space) for space in range(5))
_TAKE_CARD = {card: TakeCard(card) for card in ANIMALS}
_PLACE_TOKEN = {
    (name, color): tuple(PlaceToken(color, cell) for cell in side.cells)
    for name, side in SIDES.items()
    for color in COLORS
}
# For `bytes.translate`: by a stack's code, whether a token can go on it.
_TAKES = {color: bytes(GROWN[color]).ljust(256, b"\0") for color in COLORS}
_COVERED = 255  # stands for any stack under a cube


class Player(Struct, frozen=True):
    """A board, and the cards taken so far, in order."""

    board: Board
    cards: tuple[HeldCard, ...] = ()

    def unfinished(self) -> list[CardId]:
        return [card.id for card in self.cards if card.placed < CUBES[card.id]]


class Layout(Struct, frozen=True, kw_only=True):
    """The fields and rules of a Position, which has no need of a Game for any of them."""

    mountain_scoring: MountainScoring
    spirits: bool
    players: tuple[Player, ...]
    spaces: tuple[tuple[Color, ...], ...]
    row: tuple[AnimalId, ...]
    bag: tuple[int, ...]
    deck: int
    offer: tuple[SpiritId, ...] = ()
    turn: int = 1
    hand: tuple[Color, ...] = ()
    took_tokens: bool = False
    took_card: bool = False
    trigger: Trigger | None = None
    over: bool = False
    discarded: tuple[AnimalId, ...] = ()

    @property
    def seat(self) -> int:
        """The seat to move."""
        return (self.turn - 1) % len(self.players)

    @property
    def player(self) -> Player:
        """The player to move."""
        return self.players[(self.turn - 1) % len(self.players)]

    @property
    def side(self) -> SideName:
        return self.players[0].board.side

    @property
    def solo(self) -> bool:
        return len(self.players) == 1

    def seen_animals(self) -> list[AnimalId]:
        """The animal cards that are known to have left the deck."""
        held = [CARDS[card.id] for player in self.players for card in player.cards]
        return [*(card.id for card in held if isinstance(card, Animal)), *self.discarded, *self.row]

    def score(self, seat: int) -> Score:
        player = self.players[seat]
        return score(player.board, player.cards, self.mountain_scoring)

    def explain(self, seat: int) -> ExplainedScore:
        player = self.players[seat]
        return explain(player.board, player.cards, self.mountain_scoring)

    def legal_moves(self) -> list[Move]:
        """Every move that `apply` accepts, each once."""
        player = self.player
        if self.over:
            return []
        if self.spirits and not player.cards:
            return [ChooseSpirit(card) for card in self.offer]
        moves: list[Move] = []
        unfinished = player.unfinished()
        if not self.took_tokens:
            moves += [_TAKE_TOKENS[space] for space, tokens in enumerate(self.spaces) if tokens]
        if not self.took_card and len(unfinished) < CARD_LIMIT:
            moves += [_TAKE_CARD[card] for card in self.row]
        moves += _placements(player.board, self.hand, unfinished)
        if self.took_tokens and not self.hand:
            moves.append(EndTurn())
            if self.solo and not self.took_card:
                moves += [EndTurn(card) for card in self.row]
        return moves

    def apply(self, move: Move) -> Self:
        """The position after the move. Nothing is refilled: only a Game knows what comes next."""
        if self.over:
            raise IllegalMove("game_over", "The game is over.")
        if self.spirits and not self.player.cards and not isinstance(move, ChooseSpirit):
            raise IllegalMove("spirit_not_chosen", "Choose a spirit before any other move.")
        match move:
            case PlaceToken():
                return self._place_token(move)
            case TakeTokens():
                return self._take_tokens(move)
            case EndTurn():
                return self._end_turn(move)
            case TakeCard():
                return self._take_card(move)
            case PlaceCube():
                return self._place_cube(move)
            case ChooseSpirit():
                return self._choose_spirit(move)
        raise TypeError(f"{move!r} is not a move")

    def _seating(self, board: Board, cards: tuple[HeldCard, ...]) -> tuple[Player, ...]:
        seat = self.seat
        return (*self.players[:seat], Player(board, cards), *self.players[seat + 1 :])

    def _holding(self, card: CardId) -> tuple[Player, ...]:
        return self._seating(self.player.board, (*self.player.cards, HeldCard(card, 0)))

    def _row_without(self, card: AnimalId) -> tuple[AnimalId, ...]:
        if card not in self.row:
            raise IllegalMove("card_not_in_row", f"The {card} is not in the row.")
        return tuple(other for other in self.row if other != card)

    def _choose_spirit(self, move: ChooseSpirit) -> Self:
        if move.card not in self.offer:
            raise IllegalMove("spirit_not_offered", f"The {move.card} is not on offer to you.")
        return replace(self, players=self._holding(move.card), offer=())

    def _take_tokens(self, move: TakeTokens) -> Self:
        space = move.space
        if self.took_tokens:
            raise IllegalMove("tokens_already_taken", "You already took tokens this turn.")
        if not 0 <= space < len(self.spaces):
            raise IllegalMove("unknown_space", f"The spaces are 0 to {len(self.spaces) - 1}.")
        if not self.spaces[space]:
            unfilled = " Only a Game refills it: see Position.determinize." if any(self.bag) else ""
            raise IllegalMove("space_empty", f"Space {space} is empty.{unfilled}")
        spaces = (*self.spaces[:space], (), *self.spaces[space + 1 :])
        return replace(self, spaces=spaces, hand=self.spaces[space], took_tokens=True)

    def _take_card(self, move: TakeCard) -> Self:
        if self.took_card:
            raise IllegalMove("card_already_taken", "You already took a card this turn.")
        row = self._row_without(move.card)
        if len(self.player.unfinished()) >= CARD_LIMIT:
            raise IllegalMove("card_limit", f"You already hold {CARD_LIMIT} unfinished cards.")
        return replace(self, players=self._holding(move.card), row=row, took_card=True)

    def _place_token(self, move: PlaceToken) -> Self:
        if move.color not in self.hand:
            holds = ", ".join(self.hand) or "nothing"
            raise IllegalMove("token_not_in_hand", f"Your hand holds {holds}: no {move.color}.")
        player, used = self.player, self.hand.index(move.color)
        board = player.board.with_token(move.color, move.cell)
        hand = self.hand[:used] + self.hand[used + 1 :]
        return replace(self, players=self._seating(board, player.cards), hand=hand)

    def _place_cube(self, move: PlaceCube) -> Self:
        player = self.player
        if move.card not in player.unfinished():
            if any(card.id == move.card for card in player.cards):
                raise IllegalMove("card_finished", f"The {move.card} has no cube left.")
            raise IllegalMove("card_not_held", f"You do not hold the {move.card}.")
        board = player.board.with_cube(move.card, move.cell)
        cards = tuple(
            HeldCard(card.id, card.placed + 1) if card.id == move.card else card
            for card in player.cards
        )
        return replace(self, players=self._seating(board, cards))

    def _end_turn(self, move: EndTurn) -> Self:
        if not self.took_tokens:
            raise IllegalMove("tokens_not_taken", "Take tokens and place them before ending.")
        if self.hand:
            raise IllegalMove("tokens_not_placed", f"Still to place: {', '.join(self.hand)}.")
        if move.discard and (not self.solo or self.took_card):
            raise IllegalMove(
                "discard_not_allowed", "Only a solo player who took no card this turn may discard."
            )
        trigger = self.trigger
        if not trigger and self.player.board.empty_cells <= FULL_BOARD_EMPTY_CELLS:
            trigger = "board_full"
        if not trigger and not any(self.bag):
            trigger = "bag_empty"
        over = trigger is not None and self.seat == len(self.players) - 1
        return replace(
            self,
            spaces=((),) * len(self.spaces) if self.solo else self.spaces,
            row=self._row_without(move.discard) if move.discard else self.row,
            turn=self.turn if over else self.turn + 1,
            took_tokens=False,
            took_card=False,
            trigger=trigger,
            over=over,
            discarded=(*self.discarded, move.discard) if move.discard else self.discarded,
        )


def _placements(board: Board, hand: tuple[Color, ...], cards: list[CardId]) -> list[Move]:
    moves: list[Move] = []
    if hand:
        codes, index = bytearray(board.codes), SIDES[board.side].index
        for cell, _ in board.cubes:
            codes[index[cell]] = _COVERED
        for color in dict.fromkeys(hand):
            moves += compress(_PLACE_TOKEN[board.side, color], codes.translate(_TAKES[color]))
    if cards and (cards := habitats.with_material(board.codes, cards)):
        terrains = board.terrain_masks()
        for card in cards:
            if cells := habitats.matches(board.side, terrains, card):
                cells &= ~board.cube_mask()
                moves += [PlaceCube(card, cell) for cell in SIDES[board.side].names(cells)]
    return moves
