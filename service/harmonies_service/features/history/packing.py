"""A finished game as the archive keeps it, and as a record again."""

from hashlib import sha256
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
from harmonies_service.features.history import statistics
from harmonies_service.features.history.store import ArchivedGame, ArchivedSeat, Pass

PASS_BYTES = 16


def archived(ending: Ending, kept_seconds: float) -> ArchivedGame:
    game = ending.unpacked()
    result = game.result
    assert result
    passes = [
        Pass(holder.token.digest[:PASS_BYTES], holder.token.issuer, holder.player, seat)
        for seat, holder in enumerate(game.seats)
        if holder.token
    ]
    if game.host:
        passes.append(Pass(game.host.digest[:PASS_BYTES], game.host.issuer, None))
    if game.host_player:
        passes.append(Pass(host_pass(game.host_player), None, None))
    return ArchivedGame(
        game.updated_at,
        game.options,
        result.reason,
        result.suns,
        [_seat(game, seat) for seat in range(len(game.seats))],
        game.deal,
        spell(word for move in ending.moves for word in words_of(move)),
        ending.resignations,
        passes,
        game.updated_at + round(kept_seconds * 1000) if kept_seconds else None,
        None,
        ending.timeouts,
        game.source,
    )


def host_pass(key: bytes) -> bytes:
    """Only a seat leads to the archive when a player is deleted, so a host is there as a hash."""
    return sha256(b"host" + key).digest()[:PASS_BYTES]


def record(game: ArchivedGame) -> GameRecord:
    seats = [(seat.level, seat.name, seat.bot_rating) for seat in game.seats]
    return views.record(game.options, seats, _replay(game))


def unpacked(context: Context, game_id: str, game: ArchivedGame) -> tuple[StoredGame, Timeline]:
    """The game as it ended. The archive keeps no log, so all its times are that of the end."""
    timeline = Timeline(_replay(game), list(game.timeouts), imported=game.options.imported_moves)
    seats = [
        SeatHolder(
            "bot" if s.level else "player",
            s.name,
            s.level,
            player_id=s.id,
            program=s.program,
            bot_rating=s.bot_rating,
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


def _seat(game: StoredGame, number: int) -> ArchivedSeat:
    assert game.result
    holder, total, rank = (
        game.seats[number],
        game.result.scores[number].total,
        game.result.ranks[number],
    )
    seat = ArchivedSeat(total, rank, holder.name, holder.level, holder.player, holder.program)
    seat.bot_rating = holder.bot_rating
    seat.uncounted = bool(holder.player) and not statistics.counts(game, number)
    seat.aided = holder.conduct.resigned or holder.conduct.bot_turns > 0
    if seat.id != holder.player_id:
        seat.player_id = holder.player_id
    return seat


def _moves(spelled: bytes) -> list[Move]:
    words = iter(unspell(spelled))
    return [move_of([tag, *islice(words, len(MOVE_TYPES[tag].__struct_fields__))]) for tag in words]
