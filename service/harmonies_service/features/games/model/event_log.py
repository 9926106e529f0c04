"""A game's events, and their bytes. Logs are most of the memory, so a word takes one byte."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from harmonies_engine import (
    ANIMALS,
    SUPPLY,
    AnimalId,
    Color,
    Deal,
    Effect,
    Move,
    PlaceCube,
    PlaceToken,
    ResignationReason,
    TakeTokens,
)
from harmonies_service.storage.errors import damaged, too_new
from harmonies_service.storage.formats import Stored, check_version

EventType = Literal[
    "created", "joined", "started", "moved", "undone",
    "resigned", "timed_out", "finished", "abandoned", "rematch",
    "left", "declined", "accepted", "seat_changed", "clock_extended",
]  # fmt: skip
Revealed = tuple[tuple[tuple[Color, ...], ...], tuple[AnimalId, ...]]  # the spaces and the row


class Resigned(Stored, array_like=True, tag=0):
    reason: ResignationReason


class Moved(Stored, array_like=True, tag=1):
    """Who moved and, if it is known, the move's Effect."""

    by_bot: bool
    points: int | None = None
    shown: bytes = b""  # its tokens, its stack or its habitat

    @classmethod
    def of(cls, by_bot: bool, effect: Effect) -> "Moved":
        shown = effect.tokens or effect.stack or effect.habitat or ()
        return cls(by_bot, effect.points, spell(shown))

    def effect(self, move: Move | None) -> Effect | None:
        if self.points is None:
            return None
        shown = unspell(self.shown)
        kinds = (TakeTokens, PlaceToken, PlaceCube)
        return Effect(self.points, *(shown if isinstance(move, kind) else None for kind in kinds))


class Extended(Stored, array_like=True, tag=2):
    deadline: int


# What only some types of event carry. A new kind joins this union with a new format of the game,
# which is read before its log.
Payload = Resigned | Moved | Extended


class Event(Struct, frozen=True):
    """One change to a game. Its version is its place in the log, counted from 1."""

    version: int
    at: int
    type: EventType
    seat: int | None = None
    move: Move | None = None
    revealed: Revealed | None = None
    payload: Payload | None = None


_FORMAT = 2
# Part of the format: add to the end only.
_WORDS: tuple[Any, ...] = (
    None, 0, 1, 2, 3, 4, "created", "joined", "started", "moved", "undone", "resigned", "timed_out",
    "finished", "abandoned", "rematch", "choose_spirit", "take_tokens", "take_card", "place_token",
    "place_cube", "end_turn", "blue", "gray", "brown", "green", "yellow", "red", "a1", "a2", "a3",
    "a4", "a5", "b1", "b2", "b3", "b4", "c1", "c2", "c3", "c4", "c5", "d1", "d2", "d3", "d4", "e1",
    "e2", "e3", "e4", "e5", "f1", "f2", "f3", "g1", "g2", "g3", "g4", "crocodile", "ray", "salmon",
    "otter", "frog", "duck", "flamingo", "lizard", "shrew", "peacock", "squirrel", "hedgehog",
    "bee", "bear", "rabbit", "macaw", "boar", "koala", "wolf", "kingfisher", "penguin", "bat",
    "fennec", "macaque", "condor", "meerkat", "crow", "alpaca", "arctic_fox", "raccoon", "ladybug",
    "panther", "lion", "butterfly", "stag", "owl", "cat", "stork", "ram", "marmot", "dragonfly",
    "turtle", "left", "declined", "accepted", "seat_changed", "clock_extended",
)  # fmt: skip
_BYTE_OF = {word: byte for byte, word in enumerate(_WORDS)}
MOVE_TYPES = {kind.__struct_config__.tag: kind for kind in get_args(Move)}


class _Entry(Stored, array_like=True):
    at: int
    words: bytes  # the type, the seat, then the move if there is one
    mark: bytes = b""
    revealed: tuple[bytes, ...] = ()  # the row, then each space
    payload: Payload | None = None


_decoder = msgspec.msgpack.Decoder(_Entry)


def pack_event(event: Event, mark: bytes = b"") -> bytes:
    """`mark` sets this entry apart from an equal one that a racing commit wrote."""
    words: list[object] = [event.type, event.seat]
    if event.move:
        words += words_of(event.move)
    shown = event.revealed
    revealed = (spell(shown[1]), *map(spell, shown[0])) if shown else ()
    entry = _Entry(event.at, spell(words), mark, revealed, event.payload)
    return bytes((_FORMAT,)) + msgspec.msgpack.encode(entry)


def unpack_event(blob: bytes, version: int) -> Event:
    try:
        check_version(blob[0], _FORMAT)
        entry = _decoder.decode(blob[1:])
        kind, seat, *words = unspell(entry.words)
        move = move_of(words) if words else None
        lists = [unspell(spelled) for spelled in entry.revealed]
        revealed = (tuple(lists[1:]), lists[0]) if lists else None
        return Event(version, entry.at, kind, seat, move, revealed, entry.payload)
    except (msgspec.DecodeError, LookupError, TypeError, ValueError):
        raise damaged() from None


def words_of(move: Move) -> tuple[object, ...]:
    return move.__struct_config__.tag, *msgspec.structs.astuple(move)


def move_of(words: Sequence[Any]) -> Move:
    move: Move = MOVE_TYPES[words[0]](*words[1:])
    return move


def spell_deal(deal: Deal) -> bytes:
    return spell([*deal.bag, *deal.animals, *deal.spirits])


def unspell_deal(spelled: bytes) -> Deal:
    words, bag = unspell(spelled), sum(SUPPLY.values())
    return Deal(words[:bag], words[bag : bag + len(ANIMALS)], words[bag + len(ANIMALS) :])


def spell(words: Iterable[object]) -> bytes:
    return bytes([_BYTE_OF[word] for word in words])


def unspell(spelled: bytes) -> tuple[Any, ...]:
    try:
        return tuple([_WORDS[byte] for byte in spelled])
    except IndexError:
        raise too_new("has an event of a type that this release does not know") from None
