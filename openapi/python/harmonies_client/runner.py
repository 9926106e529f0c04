"""Keeping a bot online."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Event, Lock

from ._sync.client import Harmonies
from ._sync.contest import Contest
from ._sync.table import Table
from .errors import HarmoniesError, pause_after
from .games import is_over
from .generated import models
from .moves import AnyMove

log = logging.getLogger("harmonies_client")

Turn = Callable[[models.Game], Sequence[AnyMove]]
RATED_MATCH = models.MatchRequest(rated=True, turn_seconds=60)
_ASK_AGAIN_SECONDS, _REREAD_SECONDS, _THREADS = 10, 60, 32
# Refusals that only say that the game has moved on.
_OVERTAKEN = ("stale_version", "not_your_turn", "game_not_playing", "game_not_over", "game_full")


def run_bot(
    base_url: str,
    turn: Turn,
    *,
    name: str,
    token_file: str | Path = "bot.token",
    match: models.MatchRequest | None = RATED_MATCH,
    placement: models.BotLevel | None = "medium",
    accept: Callable[[models.Game], bool] = lambda game: True,
    at_once: int = 4,
    games: int | None = None,
    api_key: str | None = None,
    competition: str | None = None,
    invite: str | None = None,
) -> models.Profile:
    """Play as a program until interrupted, and then return its profile.

    The server keeps all state, so either side may restart: the bot takes up its games again.

    Args:
        turn: Gives a game's next moves: the whole turn, or a part, and is then asked again. Several
            threads call it at once. If it fails, that is logged, and the other games go on.
        name: The player's name, on the first run.
        token_file: Keeps the player's token, and so its rating, from one run to the next.
        match: The games to keep asking for. With None it only takes challenges.
        placement: The built-in level against which it plays while its rating is provisional.
        accept: Whether to take a challenge or a rematch.
        at_once: It seeks no other game while so many are in play.
        games: Return once so many have finished.
        competition: Enter the one with this id, play whatever it gives, and return when nothing
            is left to play there. The bot then seeks no other game.
        invite: That of an unlisted competition.
    """
    if at_once < 1:
        raise ValueError(f"at_once must be at least 1, not {at_once}")
    token = _token(base_url, api_key, name, Path(token_file))
    with Harmonies(base_url, token=token, api_key=api_key) as server:
        profile = server.me.get()
        log.info("%s is online, with the id %s", profile.name, profile.id)
        contest = server.contest(competition) if competition else None
        if contest:
            match = placement = None
            entered = contest.join(invite)
            log.info("entered %s. %s", entered.name, entered.notice or "")
        with suppress(KeyboardInterrupt):
            _Runner(server, turn, match, placement, accept, at_once, games).run(contest)
        return server.me.get()


def _token(base_url: str, api_key: str | None, name: str, file: Path) -> str:
    file.touch(0o600)  # First, so that no player is made whose token cannot be kept.
    if not (token := file.read_text(encoding="utf-8-sig", errors="replace").strip()):
        with Harmonies(base_url, api_key=api_key) as server:
            token = server.create_player(name, bot=True).token
        file.write_text(f"{token}\n")
    if not token.startswith("player_"):
        raise ValueError(f"{file} must hold a player token and nothing else, in UTF-8")
    return token


class _Runner:
    """The main thread follows the feed and seeks games. Others read the games that it names."""

    def __init__(
        self,
        server: Harmonies,
        turn: Turn,
        match: models.MatchRequest | None,
        placement: models.BotLevel | None,
        accept: Callable[[models.Game], bool],
        at_once: int,
        games: int | None,
    ) -> None:
        self._server, self._turn, self._accept = server, turn, accept
        self._match, self._placement, self._at_once, self._games = match, placement, at_once, games
        self._id = server.me.get().id
        self._playing: set[str] = set()
        self._finished: set[str] = set()
        self._waiting_at: str | None = None
        self._asked_at = 0.0
        self._locks: dict[str, Lock] = {}
        self._threads, self._stopping = ThreadPoolExecutor(_THREADS), Event()

    def run(self, contest: Contest | None) -> None:
        cursor, failures, reread_at, between_games = None, 0, 0.0, True
        try:
            while self._games is None or len(self._finished) < self._games:
                try:
                    cursor = cursor or self._end_of_feed()
                    if time.monotonic() > reread_at:  # Not every change has an event.
                        self._reread()
                        reread_at = time.monotonic() + _REREAD_SECONDS
                    if contest and between_games and self._is_done_with(contest):
                        return
                    self._seek()
                    feed = self._server.me.events(after=cursor, wait=_ASK_AGAIN_SECONDS)
                except HarmoniesError as error:
                    log.warning("the server cannot be used: %s", error)
                    time.sleep(pause_after(error, failures))
                    failures, reread_at = failures + 1, 0
                    continue
                cursor, failures = feed.cursor, 0
                between_games = not feed.events or any(e.type_ != "your_turn" for e in feed.events)
                for event in feed.events:
                    self._note(event)
        finally:
            self._stopping.set()
            self._threads.shutdown(cancel_futures=True)
            self._stop_waiting()

    def _is_done_with(self, contest: Contest) -> bool:
        """A tournament's games come by themselves, but an attempt at one deal has to be begun."""
        state = contest.get()
        if state.status in ("finished", "cancelled") or not state.you or state.you.withdrawn:
            return True
        if state.format_ != "same_deal" or state.status == "open":
            return False
        if not state.you.games:
            contest.play()
        return bool(state.you.games)

    def _end_of_feed(self) -> str:
        feed = self._server.me.events()
        while feed.events:
            feed = self._server.me.events(after=feed.cursor)
        return feed.cursor

    def _reread(self) -> None:
        playing = set()
        for game in self._own_games():
            if not is_over(game):
                self._attend(game.id)
            # A rematch that others have not accepted may never go on.
            if game.status == "playing" and not any(seat.pending for seat in game.seats):
                playing.add(game.id)
        self._playing = playing

    def _own_games(self) -> Iterator[models.GameSummary]:
        page = self._server.list_my_games(limit=100)
        yield from page.games
        while page.next_cursor:
            page = self._server.list_my_games(limit=100, cursor=page.next_cursor)
            yield from page.games

    def _note(self, event: models.FeedEvent) -> None:
        if event.type_ in ("game_finished", "declined"):
            self._playing.discard(event.game_id)
            self._locks.pop(event.game_id, None)
            if event.type_ == "game_finished":
                log.info("game %s is over", event.game_id)
                self._finished.add(event.game_id)
        elif event.type_ == "game_started":
            self._playing.add(event.game_id)
            if event.game_id == self._waiting_at:
                self._waiting_at = None
        else:
            self._attend(event.game_id)

    def _seek(self) -> None:
        while self._placement and self._has_room():
            if self._server.me.get().rating.provisional:
                self._playing.add(self._start_placement(self._placement))
            else:
                self._placement = None
        while self._match and self._has_room():
            if self._waiting_at and time.monotonic() < self._asked_at + _ASK_AGAIN_SECONDS:
                return
            game, self._asked_at = self._server.match(self._match).game, time.monotonic()
            self._waiting_at = game.id if game.status == "waiting" else None
            if not self._waiting_at:
                self._playing.add(game.id)
        self._stop_waiting()

    def _start_placement(self, level: models.BotLevel) -> str:
        seats: list[models.PlayerSeat | models.OpenSeat | models.BotSeat]
        seats = [models.PlayerSeat(), models.BotSeat(level=level)]
        if (len(self._playing) + len(self._finished)) % 2:
            seats.reverse()
        setup = models.NewGame(seats, visibility="public", turn_seconds=600, rated=True)
        return self._server.create_game(setup).game.id

    def _stop_waiting(self) -> None:
        if self._waiting_at:
            with suppress(HarmoniesError):  # The game may just have begun.
                self._server.table(self._waiting_at).leave()
            self._waiting_at = None

    def _has_room(self) -> bool:
        begun = len(self._playing | self._finished)
        return len(self._playing) < self._at_once and (self._games is None or begun < self._games)

    def _attend(self, game_id: str) -> None:
        lock = self._locks.setdefault(game_id, Lock())
        self._threads.submit(self._play_safely, self._server.table(game_id), lock)

    def _play_safely(self, table: Table, lock: Lock) -> None:
        with lock:
            try:
                self._play_through_outages(table)
            except Exception:
                log.exception("game %s: the bot failed", table.id)

    def _play_through_outages(self, table: Table) -> None:
        for failures in count():
            try:
                self._play(table)
            except HarmoniesError as error:
                if error.code != "not_found":
                    pause = 0.1 if error.code in _OVERTAKEN else pause_after(error, failures)
                    if not self._stopping.wait(pause):
                        continue
            return

    def _play(self, table: Table) -> None:
        game = table.get()
        if is_over(game):
            return
        if game.you is None and not any(s.player_id == self._id for s in game.seats):
            return  # A table that it has left, and that is public.
        if game.you is None or game.seats[game.you].pending:
            if not self._accept(game):
                table.leave()
                return
            if game.you is None:
                game = self._server.join_game(game.id).game
        while game.your_turn and not self._stopping.is_set():
            game = table.move(self._turn(game), expected_version=game.version)
