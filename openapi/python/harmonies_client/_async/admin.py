"""A moderator's calls."""

from typing import Any

from ..errors import expected
from ..generated import Client, models
from ..generated.api.moderation import (
    annul_game,
    create_player_code,
    delete_player,
    export_player,
    find_players,
    get_log,
    inspect_game,
    inspect_games,
    inspect_history,
    inspect_player,
    list_reports,
    moderate_player,
    remove_player_identity,
    update_report,
)
from ..generated.types import UNSET, Unset


class AsyncAdmin:
    """Every call needs a moderator's key as the client's `token`, and every change a reason."""

    def __init__(self, api: Client) -> None:
        self.api = api

    async def list_reports(
        self,
        *,
        status: models.ReportStatus | Unset = UNSET,
        cursor: str | None = None,
        limit: int | Unset = UNSET,
    ) -> models.ReportPage:
        return expected(
            await list_reports.asyncio(
                client=self.api, status=status, cursor=cursor or UNSET, limit=limit
            )
        )

    async def close_report(self, report_id: str, reason: str) -> models.Report:
        body = models.ReportChange("closed", reason)
        return expected(await update_report.asyncio(report_id, client=self.api, body=body))

    async def find_players(
        self, q: str, *, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.ModeratedPlayerPage:
        """By id, or by the start of a name."""
        return expected(
            await find_players.asyncio(client=self.api, q=q, cursor=cursor or UNSET, limit=limit)
        )

    async def get_player(self, player_id: str) -> models.ModeratedPlayer:
        return expected(await inspect_player.asyncio(player_id, client=self.api))

    async def update_player(
        self,
        player_id: str,
        reason: str,
        *,
        name: str | Unset = UNSET,
        banned: bool | Unset = UNSET,
        unranked: bool | Unset = UNSET,
    ) -> models.ModeratedPlayer:
        body = models.PlayerChange(reason, name, banned, unranked)
        return expected(await moderate_player.asyncio(player_id, client=self.api, body=body))

    async def delete_player(self, player_id: str, reason: str) -> None:
        await delete_player.asyncio_detailed(player_id, client=self.api, reason=reason)

    async def list_games(
        self,
        player_id: str,
        *,
        status: models.GameStatus | Unset = UNSET,
        cursor: str | None = None,
        limit: int | Unset = UNSET,
    ) -> models.GamePage:
        return expected(
            await inspect_games.asyncio(
                player_id, client=self.api, status=status, cursor=cursor or UNSET, limit=limit
            )
        )

    async def list_history(
        self, player_id: str, *, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.HistoryPage:
        return expected(
            await inspect_history.asyncio(
                player_id, client=self.api, cursor=cursor or UNSET, limit=limit
            )
        )

    async def export_player(self, player_id: str) -> dict[str, Any]:
        return expected(await export_player.asyncio(player_id, client=self.api)).to_dict()

    async def create_code(self, player_id: str, reason: str) -> models.PlayerCode:
        """A link code, for a player who has lost every device."""
        body = models.Justification(reason)
        return expected(await create_player_code.asyncio(player_id, client=self.api, body=body))

    async def remove_identity(self, player_id: str, identity_id: str, reason: str) -> None:
        await remove_player_identity.asyncio_detailed(
            player_id, identity_id, client=self.api, reason=reason
        )

    async def get_game(self, game_id: str) -> models.Game:
        return expected(await inspect_game.asyncio(game_id, client=self.api))

    async def annul_game(self, game_id: str, reason: str) -> None:
        body = models.Justification(reason)
        await annul_game.asyncio_detailed(game_id, client=self.api, body=body)

    async def get_log(
        self, *, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.LogPage:
        return expected(await get_log.asyncio(client=self.api, cursor=cursor or UNSET, limit=limit))
