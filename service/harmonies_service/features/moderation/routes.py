"""Routes that take reports, and those of moderators."""

from hmac import compare_digest
from typing import Annotated, Any, cast

from litestar import Controller, Response, delete, get, patch, post
from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler
from litestar.params import JSONBody, QueryParameter
from msgspec.structs import asdict

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account
from harmonies_service.accounts.principal import Principal, digest_of, owner_of
from harmonies_service.clock import to_datetime
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.routes import examples
from harmonies_service.features.games.routes.parameters import GameId
from harmonies_service.features.games.storage import indexes
from harmonies_service.features.games.storage.store import no_such_game
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.schemas import Game
from harmonies_service.features.history import lookup, reading
from harmonies_service.features.history.routes import HistoryCursor
from harmonies_service.features.history.schemas import HistoryPage
from harmonies_service.features.lobby import listing
from harmonies_service.features.lobby.routes import OnlyStatus
from harmonies_service.features.lobby.schemas import GamePage
from harmonies_service.features.moderation import actions, audit, directory, reports
from harmonies_service.features.moderation.schemas import (
    REASON_PATTERN,
    Justification,
    LogEntry,
    LogPage,
    ModeratedPlayer,
    ModeratedPlayerPage,
    NewReport,
    PlayerChange,
    Report,
    ReportChange,
    ReportPage,
    ReportStatus,
)
from harmonies_service.features.people import exporting
from harmonies_service.features.people.schemas import PlayerData
from harmonies_service.features.players.routes import example_profile
from harmonies_service.features.players.schemas import PlayerCode
from harmonies_service.features.sign_in.routes import example_identity
from harmonies_service.http.parameters import (
    Cursor,
    Limit,
    PlayerId,
    cursor_parameter,
    id_parameter,
)
from harmonies_service.http.rate_limits import Rate
from harmonies_service.http.request import TOKEN_REQUIRED, ApiRequest
from harmonies_service.refusal import Code, Refusal
from harmonies_service.settings import Settings

_WRONG_KEYS = Rate("wrong_keys", "wrong keys from one address")
_REPORTS = Rate("reports", "reports from one address")
_PLAYER_REPORTS = Rate("player_reports", "reports from one player")
_PLAYER, _ACCUSED = "/players/{id:str}", examples.RIVAL_ID
Why = Annotated[str, QueryParameter(pattern=REASON_PATTERN, description="It goes in the log.")]


def _report(settings: Settings) -> Report:
    who = (_ACCUSED, "Mallory", example_profile(settings).id)
    what = (examples.GAME_ID, "Let the clock run out when losing.")
    return Report(_ACCUSED[::-1], *who, "stalling", *what, "open", to_datetime(examples.NOON))


def _reports(settings: Settings) -> ReportPage:
    return ReportPage([_report(settings)], None)


def _player(settings: Settings) -> ModeratedPlayer:
    public, identities = asdict(example_profile(settings)), [example_identity(settings)]
    return ModeratedPlayer(
        **public, banned=False, unranked=False, devices=[], identities=identities
    )


def _players(settings: Settings) -> ModeratedPlayerPage:
    return ModeratedPlayerPage([_player(settings)], None)


def _log(_: Settings) -> LogPage:
    noon = to_datetime(examples.NOON)
    return LogPage([LogEntry(noon, "kim", "ban", _ACCUSED, "Stalls in lost games.")], None)


EXAMPLES = [_report, _reports, _player, _players, _log]


async def _moderators_only(
    connection: ASGIConnection[Any, Any, Any, Any], _: BaseRouteHandler
) -> None:
    state, user = connection.scope["state"], cast(Principal, connection.user)
    if connection.scope.get("method") == "OPTIONS":
        return
    if user.member or user.digest is None:
        raise user.lacking("a moderator's key")
    # Beyond the rate the right key is refused too, or guessing could go on.
    state["process"].rates.charge(_WRONG_KEYS, user.address, 0)
    for secret, name in state["process"].context.settings.moderators().items():
        if compare_digest(user.digest, digest_of(secret)):
            state["moderator"] = name
            return
    state["process"].rates.charge(_WRONG_KEYS, user.address)
    raise Refusal(Code.UNAUTHENTICATED, "This is none of the server's HARMONIES_ADMIN_KEYS.")


def _ruling(request: ApiRequest, reason: str) -> audit.Ruling:
    return audit.Ruling(request.scope["state"]["moderator"], reason)


async def _account(request: ApiRequest, player_id: str) -> Account:
    return await accounts.require(request.context.db, player_id)


class ReportsController(Controller):
    @post(
        "/v1/reports",
        tags=["people"],
        security=TOKEN_REQUIRED,
        idempotent=True,
        errors=[Code.NOT_FOUND],
        examples={"of_a_name": {"player_id": _ACCUSED, "kind": "name"}},
    )
    async def create_report(self, request: ApiRequest, data: JSONBody[NewReport]) -> Report:
        """Report a player to the moderators."""
        request.charge(_PLAYER_REPORTS, owner_of(request.member.key))
        request.charge(_REPORTS)
        return await reports.file(request.context, request.member, data, request.key)


class AdminController(Controller):
    path = "/v1/admin"
    tags = ("moderation",)
    security = ({"moderator": []},)
    guards = (_moderators_only,)
    opt = {"errors": [Code.FORBIDDEN]}  # noqa: RUF012

    @get("/reports")
    async def list_reports(
        self,
        request: ApiRequest,
        status: Annotated[ReportStatus, QueryParameter(description="Which ones.")] = "open",
        cursor: Cursor = None,
        limit: Limit = 20,
    ) -> ReportPage:
        """List reports."""
        return await reports.page(request.context, status, cursor, limit)

    @patch("/reports/{id:str}", examples={"close": {"status": "closed", "reason": "Renamed."}})
    async def update_report(
        self,
        request: ApiRequest,
        report_id: Annotated[str, id_parameter("report")],
        data: JSONBody[ReportChange],
    ) -> Report:
        """Close a report, or open it again."""
        ruling = _ruling(request, data.reason)
        return await reports.settle(request.context, ruling, report_id, data.status)

    @get("/players")
    async def find_players(
        self,
        request: ApiRequest,
        q: Annotated[
            str, QueryParameter(description="An id, or the start of a name in any letter case.")
        ] = "",
        cursor: Annotated[str | None, cursor_parameter(directory.CURSOR_PATTERN)] = None,
        limit: Limit = 20,
    ) -> ModeratedPlayerPage:
        """Find players."""
        return await directory.search(request.context, q, cursor, limit)

    @get(_PLAYER)
    async def inspect_player(self, request: ApiRequest, player_id: PlayerId) -> ModeratedPlayer:
        """Read a player's standing, devices and identities."""
        return await directory.view(request.context, await _account(request, player_id))

    @patch(_PLAYER, examples={"rename": {"name": "Player", "reason": "An obscene name."}})
    async def moderate_player(
        self, request: ApiRequest, player_id: PlayerId, data: JSONBody[PlayerChange]
    ) -> ModeratedPlayer:
        """Rename, ban or unrank a player, or lift a ban or an unranking.

        A banned player's tokens get 403 `banned` within five seconds, as do their sign-ins, and
        they resign their games. An unranked one is on no leaderboard, and changes no rating.
        """
        ruling, key = _ruling(request, data.reason), (await _account(request, player_id)).key
        account = await actions.update_player(request.context, ruling, key, data)
        return await directory.view(request.context, account)

    @delete(_PLAYER)
    async def delete_player(self, request: ApiRequest, player_id: PlayerId, reason: Why) -> None:
        """Delete a player, as they could themselves.

        If they are banned, their identities stay banned.
        """
        ruling, key = _ruling(request, reason), (await _account(request, player_id)).key
        await actions.delete_player(request.context, ruling, key)

    @get(f"{_PLAYER}/games")
    async def inspect_games(
        self,
        request: ApiRequest,
        player_id: PlayerId,
        status: OnlyStatus = None,
        cursor: Cursor = None,
        limit: Limit = 20,
    ) -> GamePage:
        """List a player's games that have not expired, private ones too."""

        async def wanted(game: StoredGame) -> bool:
            return status in (None, game.status)

        index = indexes.player_games((await _account(request, player_id)).key)
        return await listing.first_filled_page(
            request.context, request.user, index, cursor, limit, wanted
        )

    @get(f"{_PLAYER}/history")
    async def inspect_history(
        self,
        request: ApiRequest,
        player_id: PlayerId,
        cursor: HistoryCursor = None,
        limit: Limit = 20,
    ) -> HistoryPage:
        """List a player's finished games, private ones too."""
        key = (await _account(request, player_id)).key
        return await reading.history(request.context, key, cursor, limit, public_only=False)

    @get(f"{_PLAYER}/export", shown_as=PlayerData)
    async def export_player(self, request: ApiRequest, player_id: PlayerId) -> Response[bytes]:
        """Download all that is stored about a player, as they could themselves."""
        account = await _account(request, player_id)
        return Response(await exporting.document(request.context, account))

    @post(
        f"{_PLAYER}/codes",
        idempotent=True,
        examples={"lost_phone": {"reason": "Lost their phone, and showed a receipt."}},
    )
    async def create_player_code(
        self, request: ApiRequest, player_id: PlayerId, data: JSONBody[Justification]
    ) -> PlayerCode:
        """Make a link code for a player who has lost every device.

        Whoever has it gets the account, so make sure who is asking.
        """
        ruling, key = _ruling(request, data.reason), (await _account(request, player_id)).key
        return await actions.make_code(request.context, ruling, key, request.key)

    @delete(f"{_PLAYER}/identities/{{identity:str}}")
    async def remove_player_identity(
        self,
        request: ApiRequest,
        player_id: PlayerId,
        identity_id: Annotated[str, id_parameter("identity", "identity")],
        reason: Why,
    ) -> None:
        """Remove an identity, such as one that a thief has bound to the player."""
        ruling, key = _ruling(request, reason), (await _account(request, player_id)).key
        await actions.remove_identity(request.context, ruling, key, identity_id)

    @get("/games/{id:str}")
    async def inspect_game(self, request: ApiRequest, game_id: GameId) -> Game:
        """Read a game as a spectator would, a private or an archived one too.

        One on a competition's secret deal is a 403 until the close.
        """
        if not (found := await lookup.find(request.context, game_id)):
            raise no_such_game()
        if request.context.clock.now() < found.game.source.secret_until:
            raise Refusal(Code.FORBIDDEN, "This game would show a deal that is still secret.")
        if not isinstance(game := found.game, StoredGame):
            game, _ = await found.tell(request.context)
        return views.game_view(game, None)

    @post(
        "/games/{id:str}/annul",
        status_code=204,
        examples={"thrown": {"reason": "Thrown to a second account."}},
    )
    async def annul_game(
        self, request: ApiRequest, game_id: GameId, data: JSONBody[Justification]
    ) -> None:
        """Annul a game.

        One that is under way ends, for nobody's record. A finished one leaves ratings and
        statistics a moment later. Asking again changes nothing.
        """
        await actions.annul(request.context, _ruling(request, data.reason), game_id)

    @get("/log")
    async def get_log(
        self, request: ApiRequest, cursor: Cursor = None, limit: Limit = 20
    ) -> LogPage:
        """Read what moderators have done."""
        return await audit.page(request.context, cursor, limit)
