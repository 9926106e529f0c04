"""The one exception, and what it is made from."""

import random
from dataclasses import dataclass
from typing import TypeVar

import httpx

from .generated.models import Problem

_Body = TypeVar("_Body")
_FIRST_PAUSE_SECONDS = 0.1
_MOST_DOUBLINGS = 6


@dataclass(eq=False)
class HarmoniesError(Exception):
    """Any failed call. Programs go by `code`, and people by `detail`."""

    code: str
    """The problem's code; `unreachable` if no answer came, and `unexpected_answer` if one came
    from something else, such as a proxy. `verify_webhook` raises `bad_signature`."""
    detail: str
    status: int | None = None
    problem: Problem | None = None
    """All that the server said, such as `rule`, `move_index` and `errors`."""
    retry_after: int | None = None
    request_id: str | None = None

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"

    @property
    def transient(self) -> bool:
        """Whether the same request may succeed later."""
        return self.code == "unreachable" or self.status in (429, 502, 503, 504)


def unreachable(cause: object) -> HarmoniesError:
    return HarmoniesError("unreachable", f"The server did not answer: {cause!r}")


def refusal(answer: httpx.Response) -> HarmoniesError:
    status, retry_after = answer.status_code, answer.headers.get("Retry-After", "")
    try:
        problem = Problem.from_dict(answer.json())
    except (KeyError, TypeError, ValueError):
        problem = None
    foreign = f"This {status} is no answer of a Harmonies server: {answer.text[:200]}"
    return HarmoniesError(
        problem.code if problem else "unexpected_answer",
        problem.detail if problem else foreign,
        status,
        problem,
        int(retry_after) if retry_after.isdecimal() else None,
        answer.headers.get("X-Request-Id"),
    )


def pause_after(error: HarmoniesError, failures: int) -> float:
    """The seconds to wait before another try. Raises `error` unless it is worth one."""
    if not error.transient:
        raise error
    half = _FIRST_PAUSE_SECONDS * 2.0 ** min(failures, _MOST_DOUBLINGS) / 2
    # The random part keeps clients that failed together from coming back together. It comes from
    # the system, so that a retry does not disturb a program that has seeded `random`.
    return (error.retry_after or half) + random.SystemRandom().uniform(0, half)


def expected(body: _Body | None) -> _Body:
    """Generated calls give None for a success that the document does not list."""
    if body is None:
        raise HarmoniesError("unexpected_answer", "This is no answer of a Harmonies server.")
    return body


def check_argument(value: object, *kinds: type) -> None:
    """Generated code would fail on anything else with an AttributeError, or send nothing."""
    if not isinstance(value, kinds):
        wanted = " or ".join(kind.__name__ for kind in kinds)
        advice = f" {kinds[0].__name__}.from_dict reads JSON." * (
            isinstance(value, dict) and hasattr(kinds[0], "from_dict")
        )
        raise TypeError(f"Expected {wanted}, got {type(value).__name__}.{advice}")
