"""Which problems each operation can answer with."""

from collections.abc import Iterable

import msgspec

from harmonies_engine import Deal, EndTurn, Game, IllegalMove
from harmonies_service.api import decoding
from harmonies_service.api.openapi import headers
from harmonies_service.api.openapi.schemas import Json, ref
from harmonies_service.api.operation import Operation
from harmonies_service.api.problems import CODES, MEDIA_TYPE, problem_reply
from harmonies_service.api.routes.play import MovesRequest
from harmonies_service.games.change import illegal
from harmonies_service.games.refusal import Code, Refusal
from harmonies_service.settings import Settings

_MEANINGS: dict[Code, str] = {
    "malformed_request": "the body is not JSON, or is nested more than {s.max_nesting} deep.",
    "unauthenticated": "a token or API key is wrong, or is needed and missing.",
    "forbidden": "the token or invite does not allow this.",
    "hints_disabled": "the game was created without `hints`.",
    "not_found": "it does not exist, has expired, or is private.",
    "illegal_move": "the move at `move_index` breaks `rule`.",
    "not_your_turn": "another seat is to move.",
    "stale_version": "the game is at `version`, not at `expected_version`.",
    "game_not_playing": "the game has not started, or is over.",
    "game_not_over": "the game is still under way.",
    "game_full": "no such seat is open.",
    "nothing_to_undo": "this turn has fewer moves that can be taken back.",
    "too_large": "the body has more than {s.max_body_bytes} bytes.",
    "unsupported_media_type": "the body is not `application/json`.",
    "invalid_request": "`errors` points at each fault in the body, a parameter or a header.",
    "idempotency_key_reused": "the `Idempotency-Key` came with another request before.",
    "rate_limited": "too many requests or open waits. Wait for `Retry-After`.",
    "internal_error": "a fault in the server. Report the `X-Request-Id`.",
    "unreadable_data": "stored data is damaged, or comes from a later release.",
    "unavailable": "the server cannot do this now. Retry after `Retry-After`.",
}
_HEADERS = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}
# Statuses whose codes are the same wherever they occur.
_SHARED = {
    400: "MalformedRequest",
    401: "Unauthenticated",
    404: "NotFound",
    413: "TooLarge",
    415: "UnsupportedMediaType",
    429: "RateLimited",
    500: "InternalError",
    503: "Unavailable",
}


def shared_responses(settings: Settings) -> Json:
    return {name: _response(status, CODES, settings) for status, name in _SHARED.items()}


def responses(op: Operation, settings: Settings) -> Json:
    codes = _codes(op)
    return {
        str(status): {"$ref": f"#/components/responses/{_SHARED[status]}"}
        if status in _SHARED
        else _response(status, codes, settings)
        for status in sorted({CODES[code][0] for code in codes})
    }


def examples(settings: Settings) -> dict[str, Json]:
    """By code. Where a problem has fields of its own, a real fault gives them."""
    refusals = {}
    for code, meaning in _MEANINGS.items():
        detail = meaning[0].upper() + meaning[1:].format(s=settings)
        refusals[code] = Refusal(code, detail, version=12 if code == "stale_version" else None)
    try:
        Game.new(Deal.from_seed(0), 2).apply(EndTurn())
    except IllegalMove as error:
        refusals["illegal_move"] = illegal(error, 0)
    try:
        misspelt = {"type": "place_token", "color": "grey", "cell": "c3"}
        decoding.convert({"moves": [misspelt]}, MovesRequest)
    except Refusal as refusal:
        refusals["invalid_request"] = refusal
    return {code: msgspec.json.decode(problem_reply(r).body) for code, r in refusals.items()}


def _codes(op: Operation) -> list[Code]:
    codes: set[Code] = {*op.errors, "internal_error"}
    if op.path.startswith("/v1/"):
        codes.add("rate_limited")
    if op.token != "ignored" or op.needs_api_key:
        codes |= {"unauthenticated", "unavailable"}
    if "{" in op.path:
        codes.add("not_found")
    if op.body:
        codes |= {"malformed_request", "too_large", "unsupported_media_type"}
    if op.body or op.query or op.idempotent:
        codes.add("invalid_request")
    if op.idempotent:
        codes.add("idempotency_key_reused")
    return [code for code in CODES if code in codes]


def _response(status: int, among: Iterable[Code], settings: Settings) -> Json:
    codes = [code for code in among if CODES[code][0] == status]
    samples = {code: {"$ref": f"#/components/examples/{code}"} for code in codes}
    return {
        "description": "\n\n".join(f"`{c}`: {_MEANINGS[c].format(s=settings)}" for c in codes),
        "x-codes": codes,
        "headers": headers.sent(*_HEADERS.get(status, ())),
        "content": {MEDIA_TYPE: {"schema": ref("Problem"), "examples": samples}},
    }
