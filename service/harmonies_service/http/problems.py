"""Every error as problem details (RFC 9457)."""

import logging
import re
from typing import TYPE_CHECKING, Annotated, Any, Literal

from litestar import Request, Response
from litestar.enums import ParamType
from litestar.exceptions import HTTPException, ValidationException
from msgspec import UNSET, Meta, Struct, UnsetType

from harmonies_engine import Rule
from harmonies_service.http import sse
from harmonies_service.http.query import parameters
from harmonies_service.refusal import Code, FieldCode, FieldError, Refusal, invalid
from harmonies_service.storage import disk
from harmonies_service.storage.errors import Unavailable, Unreadable
from harmonies_service.storage.health import check_not_left_behind
from harmonies_service.wire.names import Named

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
_REFUSED_BY_WHAT_IS_STORED = frozenset({401, 403, 404, 409, 412})

if TYPE_CHECKING:
    ErrorCode = str
else:
    ErrorCode = Literal[tuple(map(str, Code))]
NAMES = [
    Named("ErrorCode", ErrorCode, "What kind of problem it is.", grows=True),
    Named("FieldErrorCode", FieldCode, "The kind of fault, for apps that translate.", grows=True),
    Named("Rule", Rule, "The rule that an `illegal_move` breaks.", grows=True),
]


class Problem(Struct):
    """Why a request failed. Programs go by `code`, and people by `detail`."""

    status: int
    title: str
    detail: str
    code: ErrorCode
    errors: Annotated[list[FieldError], Meta(description="With `invalid_request`.")] | UnsetType = (
        UNSET
    )
    move_index: Annotated[int, Meta(description="With `illegal_move`.")] | UnsetType = UNSET
    rule: Rule | UnsetType = UNSET
    version: (
        Annotated[int, Meta(description="With `stale_version` and `precondition_failed`.")]
        | UnsetType
    ) = UNSET


def problem_of(refusal: Refusal) -> Problem:
    code = refusal.code
    return Problem(code.status, code.title, refusal.detail, str(code), **refusal.fields)


async def confirm_refusal(error: Exception, scope: Any) -> None:
    """A demoted master's old data can refuse a good request, which must get a 503 instead."""
    if isinstance(error, Refusal) and error.code.status in _REFUSED_BY_WHAT_IS_STORED:
        state = scope["state"]
        try:
            await check_not_left_behind(state["process"].context.db, state["started"])
        except Unavailable as cause:
            state["error"] = cause


def answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    """The handler of every exception."""
    refusal = _as_refusal(request, request.scope["state"].get("error", error))
    status, headers = refusal.code.status, {"cache-control": "no-store"}
    if status == 401:
        headers["www-authenticate"] = "Bearer"
    elif status in (429, 503):
        headers["retry-after"] = str(refusal.retry_after)
        if _from_event_source(request):
            # An EventSource gives up for good on any status but 200, and comes back after an end.
            request.scope["state"]["status"] = status  # for the log and the metrics
            message = problem_message(refusal, retry=refusal.retry_after * 1000)
            return Response(message, status_code=200, media_type=sse.MEDIA_TYPE, headers=headers)
    elif isinstance(error, HTTPException) and status == 405:
        headers["allow"] = allowed = allow_header(set((error.headers or {})["allow"].split(", ")))
        refusal = Refusal(Code.METHOD_NOT_ALLOWED, f"This route takes {allowed}.")
    return Response(problem_of(refusal), status_code=status, media_type=MEDIA_TYPE, headers=headers)


def problem_message(refusal: Refusal, retry: int | None = None) -> bytes:
    """The last message of a stream."""
    return sse.message(problem_of(refusal), event="problem", retry=retry)


def _from_event_source(request: Request[Any, Any, Any]) -> bool:
    """A program that can set headers can read a status too, as our Python client does."""
    headers = request.headers
    return (
        getattr(request.scope.get("route_handler"), "media_type", None) == sse.MEDIA_TYPE
        and headers.get("accept") == sse.MEDIA_TYPE
        and "authorization" not in headers
        and headers.get("cache-control") != "no-store"
    )


def allow_header(methods: set[str]) -> str:
    served = methods | {"HEAD"} if "GET" in methods else methods
    return ", ".join([*sorted(served - {"OPTIONS"}), "OPTIONS"])


def _as_refusal(request: Request[Any, Any, Any], error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case Unavailable():
            log.warning("Redis is unavailable: %s", error)
            state = "has a full disk" if disk.FULL in str(error) else "is unavailable"
            return Refusal(
                Code.UNAVAILABLE,
                f"The game store {state}. Try again, with the same Idempotency-Key if any.",
            )
        case Unreadable():
            log.error("unreadable data: %s", error)
            return Refusal(Code.UNREADABLE_DATA, str(error))
        case ValidationException(extra=[{"key": str(key), "message": str(message)}, *_]):
            fields = parameters(request.route_handler).items()
            place, name = next((p for p, field in fields if field.name == key), (None, key))
            if place == ParamType.PATH:
                return Refusal(Code.NOT_FOUND, f"Nothing has this `{name}`. {message}.")
            return invalid(f"/{name}", f"{message}.", "wrong_format")
        case ValidationException() if found := re.match("Missing .* '(.+?)'", error.detail):
            return invalid(f"/{found[1]}", "This parameter is required.", "missing_field")
        case HTTPException(status_code=404):
            root = request.app.state.settings.root()
            return Refusal(Code.NOT_FOUND, f"No such route. {root}/docs lists them all.")
        case HTTPException(status_code=413):
            most = request.app.state.settings.max_body_bytes
            return Refusal(Code.TOO_LARGE, f"A body has at most {most} bytes.")
        case HTTPException(status_code=status) if status < 500:
            code = next((code for code in Code if code.status == status), Code.MALFORMED_REQUEST)
            return Refusal(code, error.detail)
    log.error("request failed", exc_info=error)
    return Refusal(Code.INTERNAL_ERROR, "The server failed. Report this answer's X-Request-Id.")
