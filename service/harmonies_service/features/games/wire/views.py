"""From the full state to what one viewer may see."""

from collections.abc import Iterable

from msgspec import UNSET
from msgspec.structs import astuple

from harmonies_engine import ANIMALS, COLORS, SUPPLY, BotLevel, Move, Replay, sites
from harmonies_service.clock import to_datetime
from harmonies_service.features.games.model.event_log import Event, Moved
from harmonies_service.features.games.model.game import Options, SeatHolder, SeatKind, StoredGame
from harmonies_service.features.games.wire.requests import BotSeat, PlayerSeat
from harmonies_service.features.games.wire.schemas import (
    CardSites,
    Game,
    GameEvent,
    GameOptions,
    GameRecord,
    GameSummary,
    Habitats,
    Revealed,
    ScoreSheet,
    Seat,
    SeatSummary,
    Turn,
)

_SITES_A_CARD = 3


def game_view(game: StoredGame, viewer: int | None, with_moves: bool = False) -> Game:
    position = game.position
    dealt = not game.open_seats
    return Game(
        id=game.id,
        version=game.version,
        status=game.status,
        options=options_view(game.options),
        you=viewer,
        turn=_turn(game),
        last_round=position.trigger is not None,
        spaces=position.spaces if dealt else ((),) * len(position.spaces),
        row=position.row if dealt else (),
        # Before the start, the real counts would tell what lies on the spaces.
        bag=dict(zip(COLORS, position.bag, strict=True)) if dealt else SUPPLY,
        deck=position.deck if dealt else len(ANIMALS),
        seats=[_seat(game, seat, own=dealt and seat == viewer) for seat in range(len(game.seats))],
        result=game.result,
        legal_moves=legal_moves(game, viewer) if with_moves else None,
        rematch=game.rematch,
        created_at=to_datetime(game.created_at),
        updated_at=to_datetime(game.updated_at),
        expires_at=to_datetime(game.expires_at),
        your_turn=viewer is not None and viewer == game.person_to_move,
        discarded=position.discarded,
        claimable_at=to_datetime(at) if (at := game.claimable_at) else None,
        competition_id=game.source.competition_id,
    )


def options_view(options: Options) -> GameOptions:
    *as_created, _, _ = astuple(options)
    return GameOptions(*as_created, options.origin, options.is_practice)  # type: ignore[call-arg]


def etag(game: StoredGame, viewer: int | None, with_moves: bool) -> str:
    return f'{history_tag(game)}{"x" if viewer is None else viewer}{"m" * with_moves}"'


def history_tag(game: StoredGame) -> str:
    """A Redis that loses writes can reach a version again by other moves, but at another time."""
    return f'"{game.version}-{game.updated_at:x}-'


def legal_moves(game: StoredGame, viewer: int | None) -> list[Move]:
    return game.seen_by(viewer).legal_moves() if game.status == "playing" else []


def seat_to_move(game: StoredGame) -> int | None:
    return game.position.seat if game.status == "playing" else None


def summary(game: StoredGame, viewer: int | None) -> GameSummary:
    return GameSummary(
        id=game.id,
        version=game.version,
        status=game.status,
        options=options_view(game.options),
        you=viewer,
        seat_to_move=seat_to_move(game),
        deadline=to_datetime(game.deadline) if game.deadline else None,
        seats=[SeatSummary(*_who(holder)) for holder in game.seats],
        created_at=to_datetime(game.created_at),
        updated_at=to_datetime(game.updated_at),
        expires_at=to_datetime(game.expires_at),
        your_turn=viewer is not None and viewer == game.person_to_move,
        turn_number=game.position.turn if game.status == "playing" else None,
        totals=[score.total for score in game.scores],
        winners=game.result.winners if game.result else None,
        rematch=game.rematch,
        competition_id=game.source.competition_id,
    )


def event_view(event: Event) -> GameEvent:
    revealed = Revealed(*event.revealed) if event.revealed else None
    moved = event.payload if isinstance(event.payload, Moved) else Moved(by_bot=False)
    what = (event.type, event.seat, event.move, revealed, moved.effect(event.move), moved.by_bot)
    return GameEvent(event.version, to_datetime(event.at), *what)


def habitats(game: StoredGame, seat: int) -> Habitats:
    position = game.position
    cards = [] if game.open_seats else [*position.players[seat].unfinished(), *position.row]
    found = [CardSites(card, sites(position, seat, card, _SITES_A_CARD)) for card in cards]
    return Habitats(game.version, found)


def score_sheet(game: StoredGame) -> ScoreSheet:
    if game.result:
        return ScoreSheet(game.version, True, game.result.scores)
    return ScoreSheet(
        game.version, False, tuple(map(game.position.explain, range(len(game.seats))))
    )


def record(
    options: Options,
    seats: Iterable[tuple[BotLevel | None, str | None, int | None]],
    replay: Replay,
) -> GameRecord:
    """`seats` are levels, names and bots' ratings. It shows the deal, so the game must be over."""
    return GameRecord(
        format=1,
        seats=tuple(
            BotSeat(level, name, rating or UNSET) if level else PlayerSeat(name)
            for level, name, rating in seats
        ),
        side=options.side,
        spirits=options.spirits,
        mountain_scoring=options.mountain_scoring,
        deal=replay.game.deal,
        moves=tuple(replay.moves),
        resignations=tuple(replay.resignations),
        result=replay.result(),
    )


def _turn(game: StoredGame) -> Turn | None:
    if game.status != "playing":
        return None
    position = game.position
    return Turn(
        position.turn,
        position.seat,
        position.hand,
        position.took_tokens,
        position.took_card,
        to_datetime(game.deadline) if game.deadline else None,
        game.timed_out,
    )


def _who(
    s: SeatHolder,
) -> tuple[SeatKind, str | None, BotLevel | None, bool, str | None, bool, bool, int | None]:
    bot = s.kind == "bot" or s.program
    resigned, pending = s.conduct.resigned, s.conduct.pending
    return s.kind, s.name, s.level, resigned, s.player_id, bot, pending, s.strength


def _seat(game: StoredGame, seat: int, *, own: bool) -> Seat:
    holder, player = game.seats[seat], game.position.players[seat]
    return Seat(
        *_who(holder),
        player.board.stacks(),
        dict(player.board.cubes),
        player.cards,
        game.state.offer(seat) if own and game.options.spirits and not player.cards else None,
        game.scores[seat],
        holder.conduct.timeouts,
        holder.conduct.bot_turns,
    )
