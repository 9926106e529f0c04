"""The problems that an operation can answer with."""

from collections.abc import Collection

import msgspec

from harmonies_service.http.openapi import headers
from harmonies_service.http.openapi.schemas import Json, component
from harmonies_service.http.problems import MEDIA_TYPE, problem_of
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.settings import Settings

_HEADERS = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}
# Statuses whose codes are the same wherever they occur. Each is named after its first code.
_SHARED = {
    code.status: code.name.title().replace("_", "")
    for code in reversed(Code)
    if code.status not in (403, 405, 409, 422)
}
# Problems that have fields of their own.
_EXAMPLES = [
    Refusal(
        Code.ILLEGAL_MOVE,
        "Take tokens and place them before ending.",
        move_index=0,
        rule="tokens_not_taken",
    ),
    Refusal(Code.STALE_VERSION, "The game is at version 12, not 9. Read it again.", version=12),
    invalid("/moves/0/color", 'Unknown value "grey". Did you mean "gray"?', "unknown_value"),
]


def shared_responses(settings: Settings) -> Json:
    return {
        name: _response(status, list(Code), settings) for status, name in sorted(_SHARED.items())
    }


def responses(codes: Collection[Code], settings: Settings) -> Json:
    return {
        str(status): component("responses", _SHARED[status])
        if status in _SHARED
        else _response(status, codes, settings)
        for status in sorted({code.status for code in codes})
    }


def examples(settings: Settings) -> Json:
    plain = [Refusal(c, c.meaning[0].upper() + c.meaning[1:].format(s=settings)) for c in Code]
    return {str(r.code): {"value": msgspec.to_builtins(problem_of(r))} for r in plain + _EXAMPLES}


def _response(status: int, among: Collection[Code], settings: Settings) -> Json:
    codes = [code for code in Code if code.status == status and code in among]
    samples = {str(code): component("examples", str(code)) for code in codes}
    return {
        "description": "\n\n".join(f"`{c}`: {c.meaning.format(s=settings)}" for c in codes),
        "x-codes": list(samples),
        "headers": headers.sent(*_HEADERS.get(status, ())),
        "content": {MEDIA_TYPE: {"schema": component("schemas", "Problem"), "examples": samples}},
    }
