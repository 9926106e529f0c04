# Made from _async/contest.py by `make clients`.
"""One competition, as one token sees it."""

from collections.abc import Generator
from time import sleep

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
from .connection import WAIT_SECONDS, Connection
from .table import Table


class Contest:
    """Anyone can read it. Entering and organizing need a player token."""

    def __init__(self, connection: Connection, competition_id: str, token: str | None) -> None:
        self.id, self.api = competition_id, connection.client(token)
        self._connection, self._token = connection, token

    def get(self) -> models.Competition:
        return expected(get_competition.sync(self.id, client=self.api))

    def standings(
        self, *, around: str | Unset = UNSET, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.StandingPage:
        return expected(
            get_standings.sync(
                self.id, client=self.api, around=around, cursor=cursor or UNSET, limit=limit
            )
        )

    def games(
        self, *, round: int | Unset = UNSET, cursor: str | None = None, limit: int | Unset = UNSET
    ) -> models.CompetitionGamePage:
        return expected(
            list_competition_games.sync(
                self.id, client=self.api, round_=round, cursor=cursor or UNSET, limit=limit
            )
        )

    def events(
        self, *, after: str | None = None, wait: float = 0, limit: int | Unset = UNSET
    ) -> models.CompetitionFeed:
        """One page of the feed."""
        return expected(
            list_competition_events.sync(
                self.id, client=self.api, after=after or UNSET, wait=wait or UNSET, limit=limit
            )
        )

    def feed(self, *, after: str | None = None) -> Generator[models.CompetitionEvent, None]:
        """Each event once and in order, until the competition is over. It waits through outages."""
        # A server that has never answered is more likely a wrong address than an outage.
        page, failures = self.events(after=after), 0
        while True:
            for event in page.events:
                yield event
                if event.type_ in ("finished", "cancelled"):
                    return
            try:
                # Its last event may have come before `after`, or have expired.
                over = not page.events and (self.get()).status in ("finished", "cancelled")
                page = self.events(after=page.cursor, wait=0 if over else WAIT_SECONDS)
                if over and not page.events:
                    return
                failures = 0
            except HarmoniesError as error:
                sleep(pause_after(error, failures))
                page.events, failures = [], failures + 1

    def join(self, invite: str | None = None) -> models.Competition:
        body = models.CompetitionInvite(invite)
        return expected(join_competition.sync(self.id, client=self.api, body=body))

    def play(self, invite: str | None = None) -> Table:
        """My one attempt at a `same_deal` competition."""
        body = models.CompetitionInvite(invite)
        made = expected(play_competition.sync(self.id, client=self.api, body=body))
        return Table(self._connection, made.game.id, self._token)

    def leave(self) -> None:
        leave_competition.sync_detailed(self.id, client=self.api)

    def start(self) -> models.Competition:
        return expected(start_competition.sync(self.id, client=self.api))

    def cancel(self) -> None:
        cancel_competition.sync_detailed(self.id, client=self.api)

    def enter_bot(self, level: models.BotLevel) -> None:
        enter_bot.sync_detailed(self.id, f"bot-{level}", client=self.api)

    def remove(self, player_id: str) -> None:
        remove_entrant.sync_detailed(self.id, player_id, client=self.api)

    def decide(self, game_id: str, winner: str | None) -> models.CompetitionGame:
        """`winner` is a player's id, or None for a draw."""
        body = models.Decision(winner)
        return expected(decide_game.sync(self.id, game_id, client=self.api, body=body))
