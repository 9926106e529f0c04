# Made from _async/client.py by `make clients`.
"""A server: making, finding and joining games, and finding players."""

from datetime import date
from typing import Self

import httpx

from ..errors import check_argument, expected
from ..generated import models
from ..generated.api.competitions import (
    create_competition,
    get_daily,
    get_past_daily,
    list_competitions,
    list_my_competitions,
)
from ..generated.api.history import list_history, list_records
from ..generated.api.people import get_server
from ..generated.api.players import create_token, get_player
from ..generated.api.ratings import get_leaderboard, list_bots
from ..generated.api.reference import get_catalog, score_board, score_table
from ..generated.api.tables import (
    create_game,
    create_player,
    join_game,
    list_games,
    list_my_games,
    match,
    preview_join,
)
from ..generated.types import UNSET, Unset
from .admin import Admin
from .connection import Connection
from .contest import Contest
from .me import Me
from .table import Table


class Harmonies:
    """A Harmonies server. Every call is retried safely, and raises HarmoniesError if it fails.

    Args:
        token: A player token. It takes your seats, and plays any table without a token of its own.
        api_key: For a server whose operator has set one.
        retries: How often to repeat a call after a lost answer, a 429, 502, 503 or 504.
        timeout: The seconds that a try may go without progress, beyond its `wait`.
        http: Your own httpx client, for proxies or certificates. It is closed with this one.

    Attributes:
        me: The account of the player whose `token` this is.
        admin: A moderator's calls, for which `token` is their key.
        api: The `client` for any call in `harmonies_client.generated.api`, with the same retries.
    """

    def __init__(
        self,
        base_url: str,
        *,
        token: str | None = None,
        api_key: str | None = None,
        retries: int = 8,
        timeout: float = 15,
        http: httpx.Client | None = None,
    ) -> None:
        if httpx.URL(base_url).scheme not in ("http", "https"):
            raise ValueError(f"base_url must start with http:// or https://, unlike {base_url!r}")
        # Each waiting table holds a connection, so a limit would keep moves queued behind waits.
        http = http or httpx.Client(limits=httpx.Limits(max_keepalive_connections=20))
        self._connection = Connection(base_url.rstrip("/"), http, api_key, retries, timeout)
        self._token = token
        self.api = self._connection.client(token)
        self.me = Me(self._connection, token)
        self.admin = Admin(self.api)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.http.close()

    def table(
        self, game: str | models.CreatedGame | models.Seating, token: str | None = None
    ) -> Table:
        """A game by its id, as `token` sees it. Without any token, as a spectator does.

        A new game gives the table of its first `player` seat, or else the host's.
        """
        check_argument(game, str, models.CreatedGame, models.Seating)
        if isinstance(game, models.CreatedGame):
            token = token or next(filter(None, game.tokens), game.host_token)
        elif isinstance(game, models.Seating):
            token = token or game.token
        game_id = game if isinstance(game, str) else game.game.id
        return Table(self._connection, game_id, token or self._token)

    def create_game(
        self, body: models.NewGame | models.GameRecord | models.ListedRecord
    ) -> models.CreatedGame:
        check_argument(body, models.NewGame, models.GameRecord, models.ListedRecord)
        if not isinstance(body, models.NewGame):
            body = models.NewGame.from_dict(body.to_dict())
        return expected(create_game.sync(client=self.api, body=body, legal_moves=True))

    def join_game(self, game_id: str, body: models.JoinRequest | None = None) -> models.Seating:
        check_argument(game_id, str)
        check_argument(body := body or models.JoinRequest(), models.JoinRequest)
        return expected(join_game.sync(game_id, client=self.api, body=body, legal_moves=True))

    def preview_join(self, game_id: str, invite: str | None = None) -> models.GameSummary:
        """The table as it stands, for someone who may join it. An invite shows a private one."""
        body = models.Invitation(invite)
        return expected(preview_join.sync(game_id, client=self.api, body=body))

    def match(self, body: models.MatchRequest | None = None) -> models.Seating:
        """Join a public table that has just what is asked for, or open one."""
        check_argument(body := body or models.MatchRequest(), models.MatchRequest)
        return expected(match.sync(client=self.api, body=body, legal_moves=True))

    def list_games(
        self,
        *,
        status: models.GameStatus | Unset = UNSET,
        side: models.Side | Unset = UNSET,
        players: int | Unset = UNSET,
        rated: bool | Unset = UNSET,
        cursor: str | None = None,
        limit: int | Unset = UNSET,
    ) -> models.GamePage:
        return expected(
            list_games.sync(
                client=self.api,
                status=status,
                side=side,
                players=players,
                rated=rated,
                cursor=cursor or UNSET,
                limit=limit,
            )
        )

    def list_my_games(
        self,
        *,
        my_turn: bool = False,
        wait: float = 0,
        status: models.GameStatus | Unset = UNSET,
        sort: models.GameOrder | Unset = UNSET,
        role: models.GameRole | Unset = UNSET,
        cursor: str | None = None,
        limit: int | Unset = UNSET,
    ) -> models.GamePage:
        """Needs a player token."""
        return expected(
            list_my_games.sync(
                client=self.api,
                my_turn=my_turn,
                wait=wait or UNSET,
                status=status,
                sort=sort,
                role=role,
                cursor=cursor or UNSET,
                limit=limit,
            )
        )

    def contest(self, competition: str | models.Competition | models.CreatedCompetition) -> Contest:
        """A competition, by its id or by an answer that has it."""
        check_argument(competition, str, models.Competition, models.CreatedCompetition)
        if isinstance(competition, models.CreatedCompetition):
            competition = competition.competition
        competition_id = competition if isinstance(competition, str) else competition.id
        return Contest(self._connection, competition_id, self._token)

    def create_competition(self, body: models.NewCompetition) -> models.CreatedCompetition:
        check_argument(body, models.NewCompetition)
        return expected(create_competition.sync(client=self.api, body=body))

    def list_competitions(
        self,
        *,
        mine: bool = False,
        status: models.CompetitionStatus | Unset = UNSET,
        cursor: str | None = None,
        limit: int | Unset = UNSET,
    ) -> models.CompetitionPage:
        """The public ones or, with `mine`, those that I have entered or organize."""
        ask = list_my_competitions.sync if mine else list_competitions.sync
        return expected(ask(client=self.api, status=status, cursor=cursor or UNSET, limit=limit))

    def get_daily(self, day: date | str | None = None) -> models.Competition:
        """The daily deal of today, or of that day in UTC."""
        if day is None:
            return expected(get_daily.sync(client=self.api))
        return expected(get_past_daily.sync(str(day), client=self.api))

    def create_player(self, name: str, *, bot: bool = False) -> models.Player:
        body = models.NewPlayer(name, bot or UNSET)
        return expected(create_player.sync(client=self.api, body=body))

    def create_token(self, code: str, label: str | None = None) -> models.Player:
        """Another token for the player who made this link or recovery code."""
        body = models.NewToken(code, label)
        return expected(create_token.sync(client=self.api, body=body))

    def sign_in(
        self,
        id_token: str,
        *,
        nonce: str | None = None,
        name: str | None = None,
        label: str | None = None,
    ) -> models.Player:
        """A token for the player with this identity. The first sign-in makes one, named `name`."""
        body = models.NewToken(id_token=id_token, nonce=nonce, name=name, label=label)
        return expected(create_token.sync(client=self.api, body=body))

    def get_server(self) -> models.ServerInfo:
        return expected(get_server.sync(client=self.api))

    def get_player(self, player_id: str) -> models.Profile:
        return expected(get_player.sync(player_id, client=self.api))

    def get_leaderboard(
        self,
        *,
        kind: models.LeaderboardKind | Unset = UNSET,
        around: str | Unset = UNSET,
        cursor: str | None = None,
        limit: int | Unset = UNSET,
    ) -> models.PlayerPage:
        return expected(
            get_leaderboard.sync(
                client=self.api, kind=kind, around=around, cursor=cursor or UNSET, limit=limit
            )
        )

    def list_bots(
        self, *, online: bool | Unset = UNSET, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.PlayerPage:
        """Programs and built-in levels, to challenge by their ids."""
        return expected(
            list_bots.sync(client=self.api, online=online, cursor=cursor or UNSET, limit=limit)
        )

    def list_history(
        self, player_id: str, *, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.HistoryPage:
        """A player's finished games. Others see only the public ones."""
        return expected(
            list_history.sync(player_id, client=self.api, cursor=cursor or UNSET, limit=limit)
        )

    def list_records(
        self,
        *,
        cursor: str | None = None,
        limit: int | Unset = UNSET,
        origin: models.Origin | Unset = UNSET,
    ) -> models.RecordPage:
        """Archived public games, oldest first. An empty page is the last for now."""
        return expected(
            list_records.sync(client=self.api, cursor=cursor or UNSET, limit=limit, origin=origin)
        )

    def get_catalog(self, lang: models.Language | Unset = UNSET) -> models.Catalog:
        return expected(get_catalog.sync(client=self.api, lang=lang))

    def score_board(self, body: models.ScoreRequest) -> models.ExplainedScore:
        check_argument(body, models.ScoreRequest)
        return expected(score_board.sync(client=self.api, body=body))

    def score_table(self, body: models.SheetRequest) -> models.Standings:
        check_argument(body, models.SheetRequest)
        return expected(score_table.sync(client=self.api, body=body))
