"""A game as it stood after each of its moves."""

import asyncio
from collections.abc import Iterator
from copy import copy
from itertools import islice

from harmonies_engine import effects
from harmonies_service.context import Context
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.play import starting
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.wire import views
from harmonies_service.features.games.wire.schemas import Frame, FramePage
from harmonies_service.storage.fair_queue import turn

_AT_ONCE = 16


async def page(
    context: Context,
    game: StoredGame,
    timeline: Timeline,
    viewer: int | None,
    start: int,
    limit: int,
) -> FramePage:
    """`game` is as it stands, and so is the last frame."""
    wanted, found = islice(frames(context, game, timeline, viewer, start), limit), list[Frame]()
    while True:
        async with turn(game.id):
            if not (more := list(islice(wanted, _AT_ONCE))):
                return FramePage(found, len(timeline.replay.games))
            found += more
            await asyncio.sleep(0)


def frames(
    context: Context, game: StoredGame, timeline: Timeline, viewer: int | None, start: int = 0
) -> Iterator[Frame]:
    replay, bot_seats = timeline.replay, [holder.kind == "bot" for holder in game.seats]
    for number, change in islice(enumerate(retold(context, game, timeline)), start, None):
        if number == len(replay.moves):
            view = views.game_view(game, viewer)
        else:
            then = copy(change.settle())
            then.deadline, then.expires_at, then.source = None, game.expires_at, game.source
            if timeline.stamps:
                then.version, then.updated_at = timeline.stamps[number]
            view = views.game_view(then, viewer)
            view.your_turn, view.claimable_at = False, None
        if not number:
            yield Frame(0, None, None, False, None, view)
            continue
        before, move = replay.games[number - 1].position, replay.moves[number - 1]
        (effect,), by_bot = effects(before, [move]), timeline.by_bot(number - 1, bot_seats)
        yield Frame(number, before.seat, move, by_bot, effect, view)


def retold(context: Context, game: StoredGame, timeline: Timeline) -> Iterator[Change]:
    """Plays the timeline again at this game's seats, and pauses before each move and at the end."""
    seats, replay = [holder.afresh() for holder in game.seats], timeline.replay
    blank = starting.blank_game(game.id, game.options, seats, game.state.deal, "", game.created_at)
    change = Change(context, blank)
    change.now = game.updated_at
    change.log("created")
    change.start_if_full()
    for number in range(len(replay.games)):
        if number:
            change.play([replay.moves[number - 1]])
        if number in timeline.timeouts:
            change.hand_turn_to_bot()
        for gone in replay.resignations:
            if gone.after_moves == number:
                change.resign(gone.seat, gone.reason)
        yield change
