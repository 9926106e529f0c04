"""Asking the bot for advice."""

import re
from typing import get_args

from msgspec import Struct

from harmonies_service.api.operation import Call, operation
from harmonies_service.api.replies import Reply, json_reply
from harmonies_service.api.shapes import Hint
from harmonies_service.api.waiting import WaitSeconds
from harmonies_service.games import hinting
from harmonies_service.games.setup import Request
from harmonies_service.store import keys
from harmonies_service.store.records import HintRequest, Level

HINT_ID_PATTERN = f"([0-9]{{1,9}})-({'|'.join(get_args(Level))})"


class NewHint(Request, frozen=True):
    """Which bot to ask."""

    level: Level = "hard"


class HintQuery(Struct):
    wait: WaitSeconds = 0


@operation(
    "POST",
    "/v1/games/{id}/hints",
    Hint,
    status=202,
    errors=("forbidden", "hints_disabled", "game_not_playing", "not_your_turn"),
    token="required",
    idempotent=True,
)
async def request_hint(call: Call[NewHint, None]) -> Reply:
    """Ask how the bot would finish this turn.

    Read the answer at `Location`. Asking does not change the game, and no other seat learns of it.
    """
    game_id = call.game_id

    def charge_seat(seat: int) -> None:
        call.service.rates.charge("seat_hints", f"{game_id}:{seat}")
        call.charge("hints")

    hint = _view(
        await hinting.ask(
            call.context, game_id, call.caller, call.body.level, call.receipt, charge_seat
        )
    )
    return json_reply(hint, 202, location=f"/v1/games/{game_id}/hints/{hint.id}")


@operation("GET", "/v1/games/{id}/hints/{hint}", Hint, errors=("forbidden",), token="required")
async def get_hint(call: Call[None, HintQuery]) -> Reply:
    """Read a hint.

    `wait` holds the answer until it is `ready`. Only the seat that asked can read it.
    """
    game_id, name = call.game_id, re.fullmatch(HINT_ID_PATTERN, call.path["hint"])
    if not name:
        raise hinting.no_such_hint()
    hint = await call.service.waits.poll(
        call.address,
        call.receive,
        keys.hint_channel(game_id),
        call.query.wait,
        lambda: hinting.look_up(call.context, game_id, call.caller, int(name[1]), name[2]),
        lambda hint: hint.moves is not None,
    )
    return json_reply(_view(hint))


def _view(hint: HintRequest) -> Hint:
    return Hint(
        f"{hint.version}-{hint.level}",
        "pending" if hint.moves is None else "ready",
        hint.version,
        hint.level,
        hint.moves or (),
    )
