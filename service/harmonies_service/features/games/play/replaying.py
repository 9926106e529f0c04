"""Reading a game's past from its log."""

from collections.abc import AsyncIterator
from contextlib import nullcontext

from harmonies_engine import Move, Position, Replay
from harmonies_service.context import Context
from harmonies_service.features.games.model.event_log import Event, Extended, Resigned
from harmonies_service.features.games.model.game import (
    Conduct,
    SeatHolder,
    StoredGame,
    StoredOutcome,
)
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.play.starting import blank_game, first_position
from harmonies_service.features.games.storage import store
from harmonies_service.features.games.storage.store import alive
from harmonies_service.storage.errors import damaged
from harmonies_service.storage.fair_queue import turn

PAGE = 200
# About a turn's events. A read of no more than these does not queue behind long ones.
SHORT_PAGE = 32


async def read_page(
    context: Context, game_id: str, after: int, limit: int
) -> tuple[StoredGame, list[Event]]:
    """A game and up to `limit` of its events above version `after`, as of one moment."""
    async with turn(game_id) if limit > SHORT_PAGE else nullcontext():
        game, page = await store.read_with_events(context.db, game_id, after, limit)
    return alive(context, game), page


async def logged(context: Context, game_id: str, after: int, last: int) -> AsyncIterator[Event]:
    """The events above version `after` up to `last`, read a page at a time."""
    for start in range(after, last, PAGE):
        # Asking for one more shows a log that is longer than its game.
        _, page = await read_page(context, game_id, start, min(PAGE, last - start + 1))
        for event in page[: last - start]:
            yield event


async def events(context: Context, game_id: str, after: int, last: int) -> AsyncIterator[Event]:
    """As `logged`, but a resignation by the clock is only its `resigned` event, with the reason."""
    held: Event | None = None
    async for event in logged(context, game_id, after, last):
        if held and event.payload != Resigned("timeout"):
            yield held
        held = event if event.type == "timed_out" else None
        if not held:
            yield event
    if held:
        yield held


async def whole_game(context: Context, game: StoredGame) -> Timeline:
    timeline = Timeline(
        replay := Replay(first_position(game.state.deal, len(game.seats), game.options))
    )
    stamp, timeline.imported = (0, game.created_at), game.options.imported_moves
    async for event in events(context, game.id, 0, game.version):
        match event:
            case Event(type="moved", move=move) if move:
                replay.play(move)
                timeline.stamps.append(stamp)
            case Event(type="undone"):
                replay.undo()
                timeline.stamps.pop()
            case Event(type="timed_out"):
                timeline.timeouts.append(len(replay.moves))
            case Event(seat=int(seat), payload=Resigned(reason)):
                replay.resign(seat, reason)
        stamp = (event.version, event.at)
    return timeline


async def this_turn(context: Context, game: StoredGame) -> Replay:
    """Reads only the end of the log, however long that is."""
    moves: list[Move] = []
    revealed, after = None, game.version
    while after and not revealed:
        # Each undo adds two events. Those of seats, such as resignations, may need a second look.
        after = max(after - game.turn_moves - 2 * game.turn_undos - len(game.seats) - 1, 0)
        async for event in events(context, game.id, after, game.version):
            if event.revealed:
                moves, revealed = [], event.revealed
            elif event.move and revealed:
                moves = [*moves, event.move] if event.type == "moved" else moves[:-1]
    if not revealed or len(moves) != game.turn_moves:
        raise damaged()
    return Replay.of_turn(game.state, moves, *revealed)


async def as_of(context: Context, then: StoredOutcome) -> StoredGame:
    """The game as it was after an earlier request. Its seats show who has them today."""
    game_id, version = then.game_id, then.version
    game = alive(context, await store.read(context.db, game_id))
    if game.version <= version:
        return game
    seats = [holder.afresh() for holder in game.seats]
    for seat, holder in enumerate(seats):
        holder.conduct = Conduct(pending=seat in then.pending)
        if seat in then.open_seats:
            seats[seat] = SeatHolder("open")
            if holder.challenged:
                seats[seat].player_id, seats[seat].program = holder.player_id, holder.program
    blank = blank_game(game.id, game.options, seats, game.state.deal, game.owner, game.created_at)
    blank.source = game.source
    change = Change(context, blank)
    earlier: list[Position] = []
    async for event in events(context, game_id, 0, version):
        change.now = event.at
        change.events.clear()  # Many of these may be under way, so each keeps only its turn.
        del earlier[: len(earlier) - change.game.turn_moves]
        match event:
            case Event(type="started"):
                change.start_if_full()
            case Event(type="moved", move=move) if move:
                earlier.append(change.game.position)
                change.play([move])
            case Event(type="undone", move=move) if move:
                change.undo([move], earlier.pop())
            case Event(type="timed_out"):
                change.hand_turn_to_bot()
            case Event(seat=int(seat), payload=Resigned(reason)):
                change.resign(seat, reason)
            case Event(payload=Extended(deadline)):
                change.game.deadline = deadline
            case Event(type="accepted", seat=int(seat)):
                change.note(seat, pending=True)
                change.accept(seat)
            case Event(type="declined"):
                change.decline(event.seat)
            case Event(type="finished"):
                change.finish()
            case Event(type="rematch"):
                change.game.rematch = game.rematch
    change.game.version = version
    return change.settle()
