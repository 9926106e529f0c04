"""What routes of several features take: pages, a wait, and a player in the path."""

from typing import Annotated

from litestar.params import PathParameter, QueryParameter

from harmonies_service.http.rate_limits import Rate
from harmonies_service.settings import MAX_WAIT_SECONDS
from harmonies_service.storage.keys import ID_PATTERN
from harmonies_service.storage.merged import CURSOR_PATTERN

ACCOUNT_CHANGES = Rate("account_changes", "changes to accounts from one address")
PLAYER_PATH = "/v1/players/{id:str}"
Wait = Annotated[
    float,
    QueryParameter(ge=0, le=MAX_WAIT_SECONDS, description="The most seconds to hold the answer."),
]
After = Annotated[
    str,
    QueryParameter(
        pattern="^[0-9]{1,15}-[0-9]{1,9}$",
        description="The last `cursor`. Without it, from the oldest.",
    ),
]
Limit = Annotated[int, QueryParameter(ge=1, le=100, description="The most items on a page.")]


def id_parameter(of: str, name: str = "id", pattern: str = f"^{ID_PATTERN}$") -> PathParameter:
    return PathParameter(name=name, pattern=pattern, description=f"The {of}'s `id`.")


def cursor_parameter(pattern: str) -> QueryParameter:
    return QueryParameter(
        pattern=f"^{pattern}$", description="The `next_cursor` of the page before."
    )


Cursor = Annotated[str | None, cursor_parameter(CURSOR_PATTERN)]
PlayerId = Annotated[str, id_parameter("player")]
