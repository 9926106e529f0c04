"""A client for the Harmonies server. Start with `Harmonies` or `AsyncHarmonies`."""

from ._async.admin import AsyncAdmin as AsyncAdmin
from ._async.client import AsyncHarmonies as AsyncHarmonies
from ._async.contest import AsyncContest as AsyncContest
from ._async.me import AsyncMe as AsyncMe
from ._async.table import AsyncTable as AsyncTable
from ._sync.admin import Admin as Admin
from ._sync.client import Harmonies as Harmonies
from ._sync.contest import Contest as Contest
from ._sync.me import Me as Me
from ._sync.table import Table as Table
from .errors import HarmoniesError as HarmoniesError
from .games import Move as Move
from .games import is_my_turn as is_my_turn
from .games import is_over as is_over
from .generated.models import *  # noqa: F403
from .generated.types import UNSET as UNSET
from .generated.types import Unset as Unset
from .runner import run_bot as run_bot
from .webhooks import verify_webhook as verify_webhook
