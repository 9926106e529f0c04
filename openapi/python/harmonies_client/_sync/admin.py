# Made from _async/admin.py by `make clients`.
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


class Admin:
    """Every call needs a moderator's key as the client's `token`, and every change a reason."""

    def __init__(self, api: Client) -> None:
        self.api = api

    def list_reports(
        self,
        *,
        status: models.ReportStatus | Unset = UNSET,
        cursor: str | None = None,
        limit: int | Unset = UNSET,
    ) -> models.ReportPage:
        return expected(
            list_reports.sync(client=self.api, status=status, cursor=cursor or UNSET, limit=limit)
        )

    def close_report(self, report_id: str, reason: str) -> models.Report:
        body = models.ReportChange("closed", reason)
        return expected(update_report.sync(report_id, client=self.api, body=body))

    def find_players(
        self, q: str, *, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.ModeratedPlayerPage:
        """By id, or by the start of a name."""
        return expected(
            find_players.sync(client=self.api, q=q, cursor=cursor or UNSET, limit=limit)
        )

    def get_player(self, player_id: str) -> models.ModeratedPlayer:
        return expected(inspect_player.sync(player_id, client=self.api))

    def update_player(
        self,
        player_id: str,
        reason: str,
        *,
        name: str | Unset = UNSET,
        banned: bool | Unset = UNSET,
        unranked: bool | Unset = UNSET,
    ) -> models.ModeratedPlayer:
        body = models.PlayerChange(reason, name, banned, unranked)
        return expected(moderate_player.sync(player_id, client=self.api, body=body))

    def delete_player(self, player_id: str, reason: str) -> None:
        delete_player.sync_detailed(player_id, client=self.api, reason=reason)

    def list_games(
        self,
        player_id: str,
        *,
        status: models.GameStatus | Unset = UNSET,
        cursor: str | None = None,
        limit: int | Unset = UNSET,
    ) -> models.GamePage:
        return expected(
            inspect_games.sync(
                player_id, client=self.api, status=status, cursor=cursor or UNSET, limit=limit
            )
        )

    def list_history(
        self, player_id: str, *, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.HistoryPage:
        return expected(
            inspect_history.sync(player_id, client=self.api, cursor=cursor or UNSET, limit=limit)
        )

    def export_player(self, player_id: str) -> dict[str, Any]:
        return expected(export_player.sync(player_id, client=self.api)).to_dict()

    def create_code(self, player_id: str, reason: str) -> models.PlayerCode:
        """A link code, for a player who has lost every device."""
        body = models.Justification(reason)
        return expected(create_player_code.sync(player_id, client=self.api, body=body))

    def remove_identity(self, player_id: str, identity_id: str, reason: str) -> None:
        remove_player_identity.sync_detailed(player_id, identity_id, client=self.api, reason=reason)

    def get_game(self, game_id: str) -> models.Game:
        return expected(inspect_game.sync(game_id, client=self.api))

    def annul_game(self, game_id: str, reason: str) -> None:
        body = models.Justification(reason)
        annul_game.sync_detailed(game_id, client=self.api, body=body)

    def get_log(self, *, cursor: str | None = None, limit: int | Unset = UNSET) -> models.LogPage:
        return expected(get_log.sync(client=self.api, cursor=cursor or UNSET, limit=limit))
