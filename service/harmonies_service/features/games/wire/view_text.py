"""A caller's view of a game as plain text. The engine words the position."""

import json

from msgspec.structs import replace

from harmonies_engine import describe
from harmonies_service.clock import to_datetime
from harmonies_service.features.games.model.game import SeatHolder, StoredGame
from harmonies_service.wire.visible_text import printable


def write(game: StoredGame, viewer: int | None) -> str:
    who = "You are watching." if viewer is None else f"You have seat {viewer}."
    lines = [f"Harmonies game {game.id}, version {game.version}: {game.status}. {who}"]
    labels = [_label(holder) for holder in game.seats]
    if game.open_seats:  # Nothing is dealt as far as anyone may know.
        seats = [f"Seat {n} {label or '(taken)'}" for n, label in enumerate(labels)]
        return "\n".join([*lines, *seats, "It begins when every seat is taken.", ""])
    position = game.seen_by(viewer)
    if game.status != "playing":
        position = replace(position, over=True)
    elif viewer == position.seat and game.person_to_move is None:
        lines.append("A bot is playing this turn for you.")
    elif game.deadline:
        lines.append(f"This turn must end by {to_datetime(game.deadline):%Y-%m-%d %H:%M:%S} UTC.")
    offer = () if viewer is None else game.state.offer(viewer)
    lines.append(describe(position, viewer, labels=labels, offer=offer, result=game.result))
    return "\n".join(lines)


def _label(holder: SeatHolder) -> str:
    """A name is in quotes, so that no reader takes it for a part of the game."""
    name = json.dumps(printable(holder.name), ensure_ascii=False) if holder.name else ""
    notes = {
        "open": holder.kind == "open",
        f"{holder.bot_rating or holder.level} bot": holder.kind == "bot",
        "resigned": holder.conduct.resigned,
    }
    return " ".join(filter(None, [name, *(f"({note})" for note, holds in notes.items() if holds)]))
