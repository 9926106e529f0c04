"""A finished game as the archive keeps it, and as a record again."""

from itertools import islice

from harmonies_engine import Move, Replay
from harmonies_service.context import Context
from harmonies_service.features.games.events import Ending
from harmonies_service.features.games.model.event_log import (
    MOVE_TYPES,
    move_of,
    spell,
    unspell,
    unspell_deal,
    words_of,
)
from harmonies_service.features.games.model.game import SeatHolder, StoredGame
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.play import frames
from harmonies_service.features.games.play.starting import blank_game, first_position
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.schemas import GameRecord
from harmonies_service.features.history.store import ArchivedGame, ArchivedSeat, Pass

PASS_BYTES = 16


def archived(
    ending: Ending, rating_changes: list[float] | None, kept_seconds: float
) -> ArchivedGame:
    game = ending.unpacked()
    result = game.result
    assert result
    # Only a seat leads to the archive when a player is deleted, so only a seat's player is named.
    seated = game.host_player in [seat.player for seat in game.seats]
    passes = [
        Pass(holder.token.digest[:PASS_BYTES], holder.token.issuer, holder.player, seat)
        for seat, holder in enumerate(game.seats)
        if holder.token
    ]
    if game.host:
        host_player = game.host_player if seated else None
        passes.append(Pass(game.host.digest[:PASS_BYTES], game.host.issuer, host_player))
    return ArchivedGame(
        game.updated_at,
        game.options,
        result.reason,
        result.suns,
        [
            _seat(*seat)
            for seat in zip(game.seats, (s.total for s in result.scores), result.ranks, strict=True)
        ],
        game.deal,
        spell(word for move in ending.moves for word in words_of(move)),
        ending.resignations,
        passes,
        game.updated_at + round(kept_seconds * 1000) if kept_seconds else None,
        rating_changes,
        ending.timeouts,
        game.source,
    )


def record(game: ArchivedGame) -> GameRecord:
    seats = [(seat.level, seat.name) for seat in game.seats]
    return views.record(game.options, seats, _replay(game))


def unpacked(context: Context, game_id: str, game: ArchivedGame) -> tuple[StoredGame, Timeline]:
    """The game as it ended. The archive keeps no log, so all its times are that of the end."""
    timeline = Timeline(_replay(game), list(game.timeouts))
    seats = [
        SeatHolder(
            "bot" if s.level else "player", s.name, s.level, player_id=s.id, program=s.program
        )
        for s in game.seats
    ]
    blank = blank_game(
        game_id, game.options, seats, timeline.replay.game.deal, "", game.finished_at
    )
    *_, change = frames.retold(context, blank, timeline)
    change.finish()
    change.game.source = game.source
    return change.settle(), timeline


def _replay(game: ArchivedGame) -> Replay:
    replay = Replay(first_position(unspell_deal(game.deal), len(game.seats), game.options))
    replay.extend(_moves(game.moves), game.resignations)
    return replay


def _seat(holder: SeatHolder, total: int, rank: int) -> ArchivedSeat:
    seat = ArchivedSeat(total, rank, holder.name, holder.level, holder.player, holder.program)
    if seat.id != holder.player_id:
        seat.player_id = holder.player_id
    return seat


def _moves(spelled: bytes) -> list[Move]:
    words = iter(unspell(spelled))
    return [move_of([tag, *islice(words, len(MOVE_TYPES[tag].__struct_fields__))]) for tag in words]
