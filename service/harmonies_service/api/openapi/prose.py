"""The document's words that no docstring holds."""

from harmonies_service.settings import Settings

TAGS = {
    "tables": "Create, find, join and delete games.",
    "play": "Play a seat.",
    "following": "Watch a game: its state, log, stream, scores and record.",
    "hints": "Ask the bot for advice.",
    "reference": "The game's material, and scoring without a stored game.",
    "signals": "Probes and metrics, for operators.",
}

_TURN_SECONDS = "The clock for each turn of a person; null for none."

# By class, for shapes that the engine and the store define and that know nothing of the document.
FIELDS = {
    "Event": {
        "seat": "The seat that it concerns, if any.",
        "move": "With `moved` and `undone`.",
        "revealed": "With `started`, and with a move that ends a turn but not the game.",
    },
    "NewGame": {
        "seats": "In the order of play.",
        "spirits": "Whether each seat starts by choosing a spirit card.",
        "deal": "Fixes the deal. It must hold exactly the game's tokens and cards.",
        "turn_seconds": _TURN_SECONDS,
    },
    "Options": {
        "turn_seconds": _TURN_SECONDS,
        "hints": "Whether seats may ask the bot.",
        "fixed_deal": "The host chose the deal, and so may know what is coming.",
    },
    "Result": {"winners": "The seats of rank 1.", "suns": "The solo game's rating; else null."},
}

_INTRODUCTION = """\
An unofficial server for the board game Harmonies.

**To play**, call `create_game` and keep the seat's token. Call `get_game` with \
`until=my_turn&wait=60&legal_moves=true`, send one of the `legal_moves` to `make_moves`, and \
repeat until the game is `finished`.

**Tokens** travel as `Authorization: Bearer`. Without one the caller is a spectator.

**Errors** are problem details (RFC 9457) with a stable `code`. A refused request changes nothing. \
A path that is not listed here gets 404 `not_found`, and a method 405 `method_not_allowed`.

**Retries** are safe: every POST that changes something takes an `Idempotency-Key`.

**Later releases** add routes, fields and values of the enums marked `x-grows`, and take nothing \
away. Ignore what you don't know.

**Limits.** One address may hold {s.max_waits_per_address} streams and waits open. {rates}"""
_RATES = """\
In a minute it may make {s.rate_requests} requests, {s.rate_games} games ({s.rate_bot_games} of \
bots alone) and {s.rate_players} players, and ask for {s.rate_hints} hints \
({s.rate_seat_hints} for one seat)."""


def introduction(settings: Settings) -> str:
    rates = _RATES.format(s=settings) if settings.rate_limit == "on" else "Rates are not limited."
    return _INTRODUCTION.format(s=settings, rates=rates)
