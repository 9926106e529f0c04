"""Who takes a seat, and under what name."""

from msgspec.structs import replace

from harmonies_service.games.access import (
    Member,
    digest_of,
    new_secret,
)
from harmonies_service.games.refusal import invalid
from harmonies_service.games.setup import BotSeat, NewSeat, OpenSeat
from harmonies_service.settings import Settings
from harmonies_service.store.records import Sitter


def new_sitter(seat: NewSeat) -> tuple[Sitter, str | None]:
    if isinstance(seat, OpenSeat):
        return Sitter("open"), None
    if isinstance(seat, BotSeat):
        return Sitter("bot", seat.name, seat.level), None
    token = new_secret("seat")
    return Sitter("player", seat.name, token=digest_of(token)), token


def bound(sitter: Sitter, member: Member) -> Sitter:
    return replace(sitter, player=member.digest, name=sitter.name or member.name)


def check_name(settings: Settings, name: str | None, pointer: str) -> None:
    if name and len(name) > settings.max_name_length:
        raise invalid(pointer, f"A name has at most {settings.max_name_length} characters.")
