"""Events as bytes. The log is most of a game's memory, so each word takes one byte."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec
from msgspec import Struct

from harmonies_engine import Move
from harmonies_service.clock import to_datetime
from harmonies_service.store.codec import FORMAT, damaged, newer
from harmonies_service.store.records import Event, Revealed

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
    "turtle",
)  # fmt: skip
_BYTE_OF = {word: byte for byte, word in enumerate(_WORDS)}
_MOVE_TYPES = {kind.__struct_config__.tag: kind for kind in get_args(Move)}


class _Entry(Struct, array_like=True, omit_defaults=True):
    at: int
    words: bytes  # the type, the seat, then the move if there is one
    mark: bytes = b""
    revealed: tuple[bytes, ...] = ()  # the row, then each space


_decoder = msgspec.msgpack.Decoder(_Entry)


def pack_event(event: Event, mark: bytes = b"") -> bytes:
    """`mark` sets this entry apart from an equal one that a racing commit wrote."""
    words: list[object] = [event.type, event.seat]
    if move := event.move:
        words += (move.__struct_config__.tag, *msgspec.structs.astuple(move))
    shown = event.revealed
    revealed = (_spell(shown.row), *map(_spell, shown.spaces)) if shown else ()
    entry = _Entry(round(event.at.timestamp() * 1000), _spell(words), mark, revealed)
    return bytes((FORMAT,)) + msgspec.msgpack.encode(entry)


def packed_time(ms: int) -> bytes:
    """How an entry of this time spells it."""
    return msgspec.msgpack.encode(ms)


def unpack_event(blob: bytes, version: int) -> Event:
    try:
        if blob[0] > FORMAT:
            raise newer(blob[0])
        entry = _decoder.decode(blob[1:])
        kind, seat, *words = _read(entry.words)
        move = _MOVE_TYPES[words[0]](*words[1:]) if words else None
        lists = [_read(spelled) for spelled in entry.revealed]
        revealed = Revealed(tuple(lists[1:]), lists[0]) if lists else None
        return Event(version, to_datetime(entry.at), kind, seat, move, revealed)
    except (msgspec.DecodeError, LookupError, TypeError, ValueError):
        raise damaged() from None


def _spell(words: Iterable[object]) -> bytes:
    return bytes([_BYTE_OF[word] for word in words])


def _read(spelled: bytes) -> tuple[Any, ...]:
    return tuple([_WORDS[byte] for byte in spelled])
