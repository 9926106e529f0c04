# Made from _async/table.py by `make clients`.
"""One game, as one token sees it."""

from collections.abc import Callable, Generator, Iterable, Iterator
from time import sleep

from ..errors import HarmoniesError, check_argument, expected, pause_after
from ..games import is_my_turn, is_over
from ..generated import models
from ..generated.api.following import (
    get_game,
    get_habitats,
    get_record,
    get_score,
    get_view_text,
    list_events,
    list_frames,
)
from ..generated.api.hints import get_hint, request_hint
from ..generated.api.play import (
    claim,
    get_legal_moves,
    make_moves,
    preview_moves,
    resign,
    undo_moves,
)
from ..generated.api.reviews import get_review, request_review
from ..generated.api.tables import create_invite, delete_game, fill_seat, leave_game, rematch
from ..generated.types import UNSET, Unset
from ..moves import AnyMove, listed
from .connection import WAIT_SECONDS, Connection
from .stream import follow


class Table:
    """The games that its calls give have `legal_moves` filled. Keep `id` and `token` to return."""

    def __init__(self, connection: Connection, game_id: str, token: str | None) -> None:
        self.id = game_id
        self.token = token
        self.api = connection.client(token)
        self._connection = connection

    def get(self, *, wait: float = 0, after: int | Unset = UNSET) -> models.Game:
        """The game, after at most `wait` seconds without a version above `after`."""
        return expected(
            get_game.sync(
                self.id, client=self.api, legal_moves=True, wait=wait or UNSET, after=after
            )
        )

    def text(self) -> str:
        """The game in words, for a person at a terminal or a language model."""
        return expected(get_view_text.sync(self.id, client=self.api))

    def legal_moves(self, *, effects: bool = False) -> models.LegalMoves:
        """What the seat to move may do, whoever that is, and with `effects` what each would do."""
        return expected(get_legal_moves.sync(self.id, client=self.api, effects=effects))

    def move(
        self, *moves: AnyMove | Iterable[AnyMove], expected_version: int | None = None
    ) -> models.Game:
        """Make one move or several, or a list of them: all of them, or none.

        A move can also be its JSON as a dict, or a move of the engine.
        """
        body = models.MovesRequest(listed(moves), expected_version)
        return expected(make_moves.sync(self.id, client=self.api, body=body, legal_moves=True))

    def preview(
        self, *moves: AnyMove | Iterable[AnyMove], expected_version: int | None = None
    ) -> models.Game:
        """The game after these moves. Nothing is stored or revealed."""
        body = models.MovesRequest(listed(moves), expected_version)
        return expected(preview_moves.sync(self.id, client=self.api, body=body, legal_moves=True))

    def undo(self, count: int = 1, *, expected_version: int | None = None) -> models.Game:
        body = models.UndoRequest(count, expected_version)
        return expected(undo_moves.sync(self.id, client=self.api, body=body, legal_moves=True))

    def resign(self) -> models.Game:
        return expected(resign.sync(self.id, client=self.api, legal_moves=True))

    def claim(self) -> models.Game:
        """Resign the person to move, once the game's `claimable_at` has come."""
        return expected(claim.sync(self.id, client=self.api, legal_moves=True))

    def leave(self) -> None:
        """Leave a waiting table, decline an offer, or call off a game that a rival never began."""
        leave_game.sync_detailed(self.id, client=self.api)

    def fill_seat(self, seat: int, bot: models.BotSeat | None = None) -> models.Game:
        """Give an open seat to a bot. Only the host may."""
        check_argument(body := bot or models.BotSeat(), models.BotSeat)
        return expected(fill_seat.sync(self.id, seat, client=self.api, body=body, legal_moves=True))

    def invite(self) -> str:
        """Another invite to this waiting table. Only the host may."""
        return expected(create_invite.sync(self.id, client=self.api)).invite

    def rematch(self) -> "Table":
        """Offer or accept the follow-up game, which the same token plays."""
        seating = expected(rematch.sync(self.id, client=self.api))
        return Table(self._connection, seating.game.id, self.token)

    def hint(self, level: models.BotLevel | Unset = UNSET) -> models.Hint:
        """Ask the bot for the rest of this turn, and wait for its answer."""
        body = models.NewHint(level)
        hint = expected(request_hint.sync(self.id, client=self.api, body=body))
        while hint.status == "pending":
            hint = expected(get_hint.sync(self.id, hint.id, client=self.api, wait=WAIT_SECONDS))
        return hint

    def review(self) -> models.Review:
        """Ask the bot to review the game, which must be over, and wait for its answer."""
        review = expected(request_review.sync(self.id, client=self.api))
        while review.status == "pending":
            review = expected(get_review.sync(self.id, client=self.api, wait=WAIT_SECONDS))
        return review

    def habitats(self, seat: int) -> models.Habitats:
        return expected(get_habitats.sync(self.id, seat, client=self.api))

    def frames(self, *, start: int = 0, limit: int | Unset = UNSET) -> models.FramePage:
        return expected(list_frames.sync(self.id, client=self.api, start=start, limit=limit))

    def score(self) -> models.ScoreSheet:
        return expected(get_score.sync(self.id, client=self.api))

    def events(self, *, after: int = 0, limit: int | Unset = UNSET) -> models.EventPage:
        return expected(list_events.sync(self.id, client=self.api, after=after, limit=limit))

    def record(self) -> models.GameRecord:
        return expected(get_record.sync(self.id, client=self.api))

    def delete(self) -> None:
        """Erase the game. Only the host may."""
        delete_game.sync_detailed(self.id, client=self.api)

    def stream(
        self,
        *,
        after: int | None = None,
        on_reset: Callable[[], object] | None = None,
        legal_moves: bool = False,
    ) -> Generator[models.Game | models.GameEvent, None]:
        """Each event above `after` (by default, each new one), in order and once.

        The game, with `legal_moves` if asked, follows new events and opens every connection. The
        stream resumes by itself, and goes on after the game's end, for a rematch: leave the loop.

        If the server loses events that were given, `on_reset` is called and the stream starts over.
        """
        return follow(self._connection, self.id, self.token, after, on_reset, legal_moves)

    def my_turns(self) -> Iterator[models.Game]:
        """The game whenever this seat may move, so again at once if the turn was not ended.

        It waits through outages, and ends when the game is over.
        """
        game = self.get()
        if game.you is None:
            raise HarmoniesError("forbidden", "Waiting for a turn needs the token of a seat.")
        while not is_over(game):
            if is_my_turn(game):
                yield game
            game = self._await_turn()

    def _await_turn(self) -> models.Game:
        failures = 0
        while True:
            try:
                game = get_game.sync(
                    self.id, client=self.api, legal_moves=True, until="my_turn", wait=WAIT_SECONDS
                )
            except HarmoniesError as error:
                sleep(pause_after(error, failures))
                failures += 1
            else:
                return expected(game)
