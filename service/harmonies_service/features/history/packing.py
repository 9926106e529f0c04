"""A finished game as the archive keeps it, and as a record again."""

from itertools import islice

from harmonies_engine import ANIMALS, SUPPLY, Deal, Move, Replay
from harmonies_service.features.games import views
from harmonies_service.features.games.event_log import MOVE_TYPES, move_of, spell, unspell, words_of
from harmonies_service.features.games.news import Ending
from harmonies_service.features.games.records import GAME_FORMAT, SeatHolder
from harmonies_service.features.games.schemas import GameRecord
from harmonies_service.features.games.starting import first_position
from harmonies_service.features.history.store import ArchivedGame, ArchivedSeat, Pass

PASS_BYTES = 16


def archived(
    ending: Ending, rating_changes: list[float] | None, kept_seconds: float
) -> ArchivedGame:
    game = GAME_FORMAT.unpack(ending.game)
    result, deal = game.result, game.state.deal
    assert result
    # Only a seat leads to the archive when a player is deleted, so only a seat's player is named.
    seated = game.host_player in [seat.player for seat in game.seats]
    tokens = [(game.host, game.host_issuer, game.host_player if seated else None)]
    tokens += [(seat.token, seat.issuer, seat.player) for seat in game.seats]
    return ArchivedGame(
        game.updated_at,
        game.options,
        result.reason,
        result.suns,
        [
            _seat(*seat)
            for seat in zip(game.seats, (s.total for s in result.scores), result.ranks, strict=True)
        ],
        spell([*deal.bag, *deal.animals, *deal.spirits]),
        spell(word for move in ending.moves for word in words_of(move)),
        ending.resignations,
        [Pass(digest[:PASS_BYTES], *holder) for digest, *holder in tokens if digest],
        game.updated_at + round(kept_seconds * 1000) if kept_seconds else None,
        rating_changes,
    )


def record(game: ArchivedGame) -> GameRecord:
    words = iter(unspell(game.deal))
    deal = Deal(
        tuple(islice(words, sum(SUPPLY.values()))), tuple(islice(words, len(ANIMALS))), tuple(words)
    )
    replay = Replay(first_position(deal, len(game.seats), game.options))
    replay.extend(_moves(game.moves), game.resignations)
    return views.record(game.options, [(seat.level, seat.name) for seat in game.seats], replay)


def _seat(holder: SeatHolder, total: int, rank: int) -> ArchivedSeat:
    seat = ArchivedSeat(total, rank, holder.name, holder.level, holder.player, holder.program)
    if seat.id != holder.player_id:
        seat.player_id = holder.player_id
    return seat


def _moves(spelled: bytes) -> list[Move]:
    words = iter(unspell(spelled))
    return [move_of([tag, *islice(words, len(MOVE_TYPES[tag].__struct_fields__))]) for tag in words]
