"""A game as it stood after each of its moves."""

import asyncio
from collections.abc import Iterator
from copy import copy
from itertools import islice

from harmonies_engine import effects
from harmonies_service.context import Context
from harmonies_service.features.games import starting, views
from harmonies_service.features.games.change import Change
from harmonies_service.features.games.records import StoredGame
from harmonies_service.features.games.schemas import Frame, FramePage
from harmonies_service.features.games.story import Story
from harmonies_service.http.turns import turn

_AT_ONCE = 16


async def page(
    context: Context, game: StoredGame, story: Story, viewer: int | None, start: int, limit: int
) -> FramePage:
    """`game` is as it stands, and so is the last frame."""
    wanted, found = islice(frames(context, game, story, viewer, start), limit), list[Frame]()
    while True:
        async with turn(game.id):
            if not (more := list(islice(wanted, _AT_ONCE))):
                return FramePage(found, len(story.replay.games))
            found += more
            await asyncio.sleep(0)


def frames(
    context: Context, game: StoredGame, story: Story, viewer: int | None, start: int = 0
) -> Iterator[Frame]:
    replay, bot_seats = story.replay, [holder.kind == "bot" for holder in game.seats]
    for number, change in islice(enumerate(retold(context, game, story)), start, None):
        if number == len(replay.moves):
            view = views.game_view(game, viewer)
        else:
            then = copy(change.settle())
            then.deadline, then.expires_at = None, game.expires_at
            if story.stamps:
                then.version, then.updated_at = story.stamps[number]
            view = views.game_view(then, viewer)
            view.your_turn = False
        if not number:
            yield Frame(0, None, None, False, None, view)
            continue
        before, move = replay.games[number - 1].position, replay.moves[number - 1]
        (effect,), by_bot = effects(before, [move]), story.by_bot(number - 1, bot_seats)
        yield Frame(number, before.seat, move, by_bot, effect, view)


def retold(context: Context, game: StoredGame, story: Story) -> Iterator[Change]:
    """Plays the story again at this game's seats, and pauses before each move and at the end."""
    seats, replay = [holder.afresh() for holder in game.seats], story.replay
    blank = starting.blank_game(game.id, game.options, seats, game.state.deal, "", game.created_at)
    change = Change(context, blank)
    change.now = game.updated_at
    change.log("created")
    change.start_if_full()
    for number in range(len(replay.games)):
        if number:
            change.play([replay.moves[number - 1]])
        if number in story.timeouts:
            change.hand_turn_to_bot()
        for gone in replay.resignations:
            if gone.after_moves == number:
                change.resign(gone.seat, gone.reason)
        yield change
