"""One competition, as one token sees it."""

from collections.abc import AsyncGenerator

from anyio import sleep

from ..errors import HarmoniesError, expected, pause_after
from ..generated import models
from ..generated.api.competitions import (
    cancel_competition,
    decide_game,
    enter_bot,
    get_competition,
    get_standings,
    join_competition,
    leave_competition,
    list_competition_events,
    list_competition_games,
    play_competition,
    remove_entrant,
    start_competition,
)
from ..generated.types import UNSET, Unset
from .connection import WAIT_SECONDS, AsyncConnection
from .table import AsyncTable


class AsyncContest:
    """Anyone can read it. Entering and organizing need a player token."""

    def __init__(self, connection: AsyncConnection, competition_id: str, token: str | None) -> None:
        self.id, self.api = competition_id, connection.client(token)
        self._connection, self._token = connection, token

    async def get(self) -> models.Competition:
        return expected(await get_competition.asyncio(self.id, client=self.api))

    async def standings(
        self, *, around: str | Unset = UNSET, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.StandingPage:
        return expected(
            await get_standings.asyncio(
                self.id, client=self.api, around=around, cursor=cursor or UNSET, limit=limit
            )
        )

    async def games(
        self, *, round: int | Unset = UNSET, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.CompetitionGamePage:
        return expected(
            await list_competition_games.asyncio(
                self.id, client=self.api, round_=round, cursor=cursor or UNSET, limit=limit
            )
        )

    async def events(
        self, *, after: str | None = None, wait: float = 0, limit: int | Unset = UNSET
    ) -> models.CompetitionFeed:
        """One page of the feed."""
        return expected(
            await list_competition_events.asyncio(
                self.id, client=self.api, after=after or UNSET, wait=wait or UNSET, limit=limit
            )
        )

    async def feed(
        self, *, after: str | None = None
    ) -> AsyncGenerator[models.CompetitionEvent, None]:
        """Each event once and in order, until the competition is over. It waits through outages."""
        # A server that has never answered is more likely a wrong address than an outage.
        page, failures = await self.events(after=after), 0
        while True:
            for event in page.events:
                yield event
                if event.type_ in ("finished", "cancelled"):
                    return
            try:
                # Its last event may have come before `after`, or have expired.
                over = not page.events and (await self.get()).status in ("finished", "cancelled")
                page = await self.events(after=page.cursor, wait=0 if over else WAIT_SECONDS)
                if over and not page.events:
                    return
                failures = 0
            except HarmoniesError as error:
                await sleep(pause_after(error, failures))
                page.events, failures = [], failures + 1

    async def join(self, invite: str | None = None) -> models.Competition:
        body = models.CompetitionInvite(invite)
        return expected(await join_competition.asyncio(self.id, client=self.api, body=body))

    async def play(self, invite: str | None = None) -> AsyncTable:
        """My one attempt at a `same_deal` competition."""
        body = models.CompetitionInvite(invite)
        made = expected(await play_competition.asyncio(self.id, client=self.api, body=body))
        return AsyncTable(self._connection, made.game.id, self._token)

    async def leave(self) -> None:
        await leave_competition.asyncio_detailed(self.id, client=self.api)

    async def start(self) -> models.Competition:
        return expected(await start_competition.asyncio(self.id, client=self.api))

    async def cancel(self) -> None:
        await cancel_competition.asyncio_detailed(self.id, client=self.api)

    async def enter_bot(self, level: models.BotLevel) -> None:
        await enter_bot.asyncio_detailed(self.id, f"bot-{level}", client=self.api)

    async def remove(self, player_id: str) -> None:
        await remove_entrant.asyncio_detailed(self.id, player_id, client=self.api)

    async def decide(self, game_id: str, winner: str | None) -> models.CompetitionGame:
        """`winner` is a player's id, or None for a draw."""
        body = models.Decision(winner)
        return expected(await decide_game.asyncio(self.id, game_id, client=self.api, body=body))
