"""What workers do for a game: bot turns, clocks, final scoring and expiry."""

from collections.abc import Awaitable, Callable

from harmonies_engine import BotLevel
from harmonies_service.features.games.events import DeadlineNear
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.model.timers import (
    Expire,
    PlayOn,
    Reply,
    Score,
    TimeOut,
    Timer,
    WarnOfDeadline,
    timer,
    warning,
)
from harmonies_service.features.games.play import clocks, replaying
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import downtime, store
from harmonies_service.jobs import due, outbox
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.storage.transaction import Batch

# Plays for a seat that resigned or ran out of time.
STAND_IN: BotLevel = "medium"


async def play_bot_turn(context: JobContext, job: Reply | PlayOn) -> int | None:
    async def step(game: StoredGame, batch: Batch) -> None:
        seat = game.position.seat
        level = game.seats[seat].bot_rating or game.seats[seat].level or STAND_IN
        in_full = game.options.rated or game.source.full_search
        moves = await context.bot.play(game.seen_by(seat), level, rated=in_full)
        change = Change(context, game)  # Made after the search, so the next clock starts now.
        change.play(moves)
        await change.add_to(batch)

    return await _advance(context, job, step)


async def time_out_or_score(context: JobContext, job: TimeOut | Score) -> int | None:
    async def time_out(game: StoredGame, batch: Batch) -> int | None:
        assert game.deadline
        known = await downtime.read_through(context, clocks.counted_to(game), game.deadline)
        change = Change(context, game)
        if extension := clocks.extension(game, known.ended):
            change.extend_clock(extension)
        elif again := await clocks.held_until(context, game, known):
            return again
        else:
            change.time_out()
        await change.add_to(batch)
        return None

    async def score(game: StoredGame, batch: Batch) -> None:
        change = Change(context, game)
        change.finish()
        whole = await replaying.whole_game(context, game) if game.is_followed else None
        await change.add_to(batch, whole)

    return await _advance(context, job, time_out if isinstance(job, TimeOut) else score)


async def expire(context: JobContext, job: Expire) -> int | None:
    async def step(game: StoredGame, batch: Batch) -> None:
        await store.erase(context, batch, game)

    return await _advance(context, job, step)


async def warn_of_deadline(context: JobContext, job: WarnOfDeadline) -> None:
    async def decide(game: StoredGame | None, batch: Batch) -> None:
        if game and game.awaited_player and (planned := warning(game)) and planned[0] == job:
            due.cancel(batch, job, game.owner)
            # Without the version, so that two runs around a move publish equal events.
            near = DeadlineNear(game.id, (game.awaited_player,), game.source.competition_id)
            outbox.publish(context, batch, game.id, [near], owner=game.owner, at=planned[1])

    await store.update(context.db, job.game_id, decide)


async def _advance(
    context: JobContext, job: Timer, step: Callable[[StoredGame, Batch], Awaitable[int | None]]
) -> int | None:
    """Take the step if the game still stands where the job found it. If too early, say when."""

    async def decide(game: StoredGame | None, batch: Batch) -> int | None:
        if game is None or game.since != job.since:
            return None
        now, (_, due_at) = context.clock.now(), timer(game)
        if game.expires_at <= now:
            await store.erase(context, batch, game)
        elif due_at > max(now, game.updated_at):
            return due_at
        else:
            return await step(game, batch)
        return None

    return await store.update(context.db, job.game_id, decide)
