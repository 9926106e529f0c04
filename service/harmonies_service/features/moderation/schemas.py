"""What the routes of moderation take and answer."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from harmonies_service.features.games.wire.schemas import Time
from harmonies_service.features.players.schemas import Profile, TokenInfo
from harmonies_service.features.sign_in.schemas import IdentityInfo
from harmonies_service.storage.keys import ID_PATTERN
from harmonies_service.wire.decoding import Body, Name
from harmonies_service.wire.names import Named

ReportKind = Literal["name", "cheating", "stalling", "other"]
ReportStatus = Literal["open", "closed"]
Action = Literal[
    "rename", "ban", "unban", "unrank", "rerank", "create_code", "remove_identity",
    "delete_player", "annul", "close_report", "reopen_report",
]  # fmt: skip
NAMES = [
    Named("ReportKind", ReportKind, "What a player is reported for.", grows=True),
    Named("ReportStatus", ReportStatus, "A report is `open` until a moderator closes it."),
    Named("ModeratorAction", Action, "What a moderator did.", grows=True),
]

REASON_PATTERN = r"^[\s\S]{1,1000}$"
Reason = Annotated[str, Meta(min_length=1, max_length=1000, description="It goes in the log.")]
_Id = Annotated[str, Meta(pattern=f"^{ID_PATTERN}$", max_length=24)]


class NewReport(Body, frozen=True):
    """A complaint about another player, who is not told."""

    player_id: _Id
    kind: ReportKind
    game_id: _Id | None = None
    text: Annotated[str, Meta(max_length=1000)] | None = None


class Report(Struct):
    """A complaint. Its `text` goes when either player is deleted."""

    id: str
    player_id: str
    player_name: Annotated[str | None, Meta(description="As it is now; null once deleted.")]
    reporter_id: Annotated[str | None, Meta(description="Null once they are deleted.")]
    kind: ReportKind
    game_id: str | None
    text: str | None
    status: ReportStatus
    created_at: Time


class ReportPage(Struct):
    """Reports, newest first. Send `next_cursor` as `cursor` until it is null."""

    reports: list[Report]
    next_cursor: str | None


class ReportChange(Body, frozen=True):
    """Closes a report, or opens it again."""

    status: ReportStatus
    reason: Reason


class ModeratedPlayer(Profile):
    """A profile, with what only moderators see."""

    banned: bool
    unranked: bool
    devices: list[TokenInfo]
    identities: list[IdentityInfo]


class ModeratedPlayerPage(Struct):
    """Players by name. Send `next_cursor` as `cursor` until it is null."""

    players: list[ModeratedPlayer]
    next_cursor: str | None


class PlayerChange(Body, frozen=True):
    """What is left out stays as it is."""

    reason: Reason
    name: Annotated[Name | None, Meta(description="It replaces the old one in past games too.")] = (
        None
    )
    banned: bool | None = None
    unranked: bool | None = None


class Justification(Body, frozen=True):
    """Why a moderator does this."""

    reason: Reason


class LogEntry(Struct):
    """One change that a moderator made."""

    at: Time
    moderator: str
    action: Action
    target: Annotated[str, Meta(description="The id of a player, a game or a report.")]
    reason: str


class LogPage(Struct):
    """Entries, newest first. Send `next_cursor` as `cursor` until it is null."""

    entries: list[LogEntry]
    next_cursor: str | None
