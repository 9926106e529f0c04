"""From what an organizer asks for to a competition's terms."""

from datetime import datetime

from harmonies_service.features.competitions import advancing
from harmonies_service.features.competitions.model import StoredCompetition
from harmonies_service.features.competitions.pairing import round_robin_rounds
from harmonies_service.features.competitions.schemas import NewCompetition
from harmonies_service.features.games.model.event_log import spell_deal
from harmonies_service.features.games.play.starting import options_of, secret_deal
from harmonies_service.features.games.wire.requests import NewGame
from harmonies_service.refusal import FieldError, invalid_fields
from harmonies_service.settings import Settings
from harmonies_service.wire.decoding import check_name

_GAMES_PER_PAIR = 2


def blank(competition_id: str, wish: NewCompetition, owner: str, now: int) -> StoredCompetition:
    """No bot stands in for anyone, so a clock that runs out loses the game."""
    rules = NewGame(
        (),
        side=wish.side,
        spirits=wish.spirits,
        visibility=wish.visibility,
        turn_seconds=wish.turn_seconds,
        on_timeout="resign",
        rated=wish.rated,
    )
    solo = wish.format == "same_deal"
    return StoredCompetition(
        id=competition_id,
        name=wish.name,
        format=wish.format,
        owner=owner,
        options=options_of(rules),
        listed=wish.visibility == "public",
        entrants=wish.entrants,
        created_at=now,
        starts_at=_ms(wish.starts_at),
        closes_at=_ms(wish.closes_at),
        deal=spell_deal(secret_deal()) if solo else b"",
        games_per_pair=_games_per_pair(wish),
        rounds=1 if solo else wish.rounds,
    )


def check(settings: Settings, wish: NewCompetition, now: int) -> None:
    """Names everything that does not fit the format or the server's limits."""
    check_name(settings, wish.name, "/name")
    kind, solo = wish.format, wish.format == "same_deal"
    starts, closes, year = _ms(wish.starts_at), _ms(wish.closes_at), now + advancing.HORIZON_MS
    most, rounds = most_players(settings, wish), settings.max_rounds
    faults = [
        FieldError(f"/{name}", f"`{kind}` takes no `{name}`.", "not_allowed")
        for name, fits in {
            "closes_at": solo,
            "turn_seconds": not solo,
            "rated": not solo,
            "rounds": kind == "swiss",
            "games_per_pair": kind == "round_robin",
        }.items()
        if getattr(wish, name) and not fits
    ]
    if not getattr(wish, needed := "closes_at" if solo else "turn_seconds"):
        faults.append(FieldError(f"/{needed}", f"`{kind}` needs `{needed}`.", "missing_field"))
    limits = f"this server allows {settings.max_entrants} entrants and {rounds} rounds"
    too_small = {
        "closes_at": closes and closes <= max(now, starts or 0) and "after now and `starts_at`",
        "starts_at": not solo and starts is not None and starts <= now and "in the future",
        "max_players": not solo and wish.max_players == 1 and "at least 2",
    }
    too_large = {
        "closes_at": (closes or 0) > year and "within a year",
        "starts_at": (starts or 0) > year and "within a year",
        "rounds": (wish.rounds or 0) > rounds and f"at most {rounds}",
        "games_per_pair": (_games_per_pair(wish) or 0) > rounds and f"at most {rounds}",
        "max_players": (wish.max_players or 0) > most and f"at most {most}, as {limits}",
    }
    faults += [
        FieldError(f"/{n}", f"It must be {w}.", "too_small") for n, w in too_small.items() if w
    ]
    faults += [
        FieldError(f"/{n}", f"It must be {w}.", "too_large") for n, w in too_large.items() if w
    ]
    if faults:
        raise invalid_fields(faults)


def most_players(settings: Settings, wish: NewCompetition) -> int:
    if not (each := _games_per_pair(wish)):
        return settings.max_entrants
    fitting = settings.max_rounds // each + 1
    fitting -= round_robin_rounds(fitting, each) > settings.max_rounds
    return min(fitting, settings.max_entrants)


def _games_per_pair(wish: NewCompetition) -> int | None:
    return wish.games_per_pair or _GAMES_PER_PAIR if wish.format == "round_robin" else None


def _ms(time: datetime | None) -> int | None:
    return None if time is None else max(round(time.timestamp() * 1000), 1)
