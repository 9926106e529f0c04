"""From the engine's position to the kernels' records, and from their moves back."""

from collections.abc import Iterable, Sequence
from typing import cast

from harmonies_bot.kernels import moves
from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.node import Node
from harmonies_bot.kernels.playout import count_groups, ended_turn
from harmonies_bot.kernels.records import new
from harmonies_bot.kernels.simulation import Simulation
from harmonies_engine import (
    ANIMALS,
    COLORS,
    CUBES,
    SIDES,
    SPIRITS,
    STACKS,
    AnimalId,
    CardId,
    ChooseSpirit,
    EndTurn,
    Move,
    PlaceCube,
    PlaceToken,
    Position,
    SideName,
    SpiritId,
    TakeCard,
    TakeTokens,
)

_CARD_NUMBER = {card: number for number, card in enumerate(t.CARD_IDS)}


def encode(position: Position) -> Simulation:
    game = new(Simulation)
    game.players, game.turn = len(position.players), position.turn - 1
    game.last_round = position.trigger is not None
    game.spaces[: len(position.spaces)] = [t.pack(tokens) for tokens in position.spaces]
    game.bag[:], game.bag_size = position.bag, sum(position.bag)
    game.row = _card_mask(position.row)
    # A position does not recall the solo player's discards, so those count as unseen too.
    held = _card_mask(card.id for player in position.players for card in player.cards)
    game.deck, game.deck_size = _card_mask(ANIMALS) & ~game.row & ~held, position.deck
    for seat in range(game.players):
        _encode_seat(position, seat, game.seats[seat])

    node = game.seats[position.seat]
    node.hand, node.hand_size = t.pack(position.hand), len(position.hand)
    node.took_tokens, node.took_card = position.took_tokens, position.took_card
    node.offer[: len(position.offer)] = [_CARD_NUMBER[spirit] for spirit in position.offer]
    if position.solo and position.took_tokens:
        game.spaces[:] = 0
    count_groups(game)
    return game


def encode_turn(position: Position, turn: Sequence[Move]) -> Node:
    """The node that a legal turn leads to, without its moves."""
    for move in turn[:-1]:
        position = position.apply(move)
    node = new(Node)
    ended_turn(encode(position), node)
    node.row = _card_mask(position.apply(turn[-1]).row)
    return node


def decode(turn: Node, side: SideName) -> list[Move]:
    """The moves that led to a node, and the end of the turn."""
    played: list[Move] = []
    for move in turn.moves[: turn.move_count].tolist():
        kind, details = divmod(move, 1 << moves.KIND_SHIFT)
        what, cell = divmod(details, 1 << moves.WHAT_SHIFT)
        match kind:
            case moves.CHOOSE_SPIRIT:
                played.append(ChooseSpirit(cast(SpiritId, t.CARD_IDS[what])))
            case moves.TAKE_TOKENS:
                played.append(TakeTokens(what))
            case moves.TAKE_CARD:
                played.append(TakeCard(cast(AnimalId, t.CARD_IDS[what])))
            case moves.PLACE_TOKEN:
                played.append(PlaceToken(COLORS[what], *SIDES[side].names(1 << cell)))
            case moves.PLACE_CUBE:
                played.append(PlaceCube(t.CARD_IDS[what], *SIDES[side].names(1 << cell)))
            case moves.DISCARD:
                return [*played, EndTurn(cast(AnimalId, t.CARD_IDS[what]))]
    return [*played, EndTurn()]


def _card_mask(cards: Iterable[CardId]) -> int:
    return sum(1 << _CARD_NUMBER[card] for card in cards)


def _encode_seat(position: Position, seat: int, node: Node) -> None:
    player = position.players[seat]
    node.side = tuple(SIDES).index(position.side)
    node.linear_mountains = position.mountain_scoring == "linear"
    for bit, code in zip(SIDES[position.side].bits, player.board.codes, strict=True):
        kind = t.KIND_OF[STACKS[code]]
        node.kinds[bit.bit_length() - 1] = kind
        node.masks[kind] |= bit
    node.cubes = player.board.cube_mask()
    node.unchecked = moves.ALL_TERRAINS
    node.animal_points = position.score(seat).animals
    if position.spirits and not player.cards:
        node.offer[:] = t.HIDDEN_SPIRIT
    slot = 0
    for card in player.cards:
        if card.id in SPIRITS:
            node.spirit, node.spirit_placed = _CARD_NUMBER[card.id], card.placed > 0
        if left := CUBES[card.id] - card.placed:
            node.cards[slot], node.cubes_left[slot] = _CARD_NUMBER[card.id], left
            slot += 1
