"""What workers do for a game: bot turns, clocks, final scoring and expiry."""

from collections.abc import Awaitable, Callable

from harmonies_engine import BotLevel
from harmonies_service.features.games import events
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.model.timers import (
    Expire,
    GameJob,
    PlayOn,
    Reply,
    Reschedule,
    Score,
    TimeOut,
    WarnOfDeadline,
    next_job,
    warning,
)
from harmonies_service.features.games.play import replaying
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.play.updating import update
from harmonies_service.features.games.storage import store
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import JobContext, handler
from harmonies_service.storage.transaction import Batch

# Plays for a seat that resigned or ran out of time.
STAND_IN: BotLevel = "medium"


@handler
async def play_bot_turn(context: JobContext, job: Reply | PlayOn) -> int | None:
    async def step(game: StoredGame, batch: Batch) -> None:
        seat = game.position.seat
        level = game.seats[seat].level or STAND_IN
        moves = await context.bot.play(game.state.observe(seat), level, rated=game.options.rated)
        change = Change(context, game)  # Made after the search, so the next clock starts now.
        change.play(moves)
        change.add_to(batch)

    return await _advance(context, job, step)


@handler
async def time_out_or_score(context: JobContext, job: TimeOut | Score) -> int | None:
    async def step(game: StoredGame, batch: Batch) -> None:
        change = Change(context, game)
        if isinstance(job, TimeOut):
            change.time_out()
            change.add_to(batch)
        else:
            change.finish()
            change.add_to(
                batch, whole=await replaying.whole_game(context, game) if game.has_players else None
            )

    return await _advance(context, job, step)


@handler
async def expire(context: JobContext, job: Expire) -> int | None:
    async def step(game: StoredGame, batch: Batch) -> None:
        store.erase(batch, game)

    return await _advance(context, job, step)


@handler
async def warn_of_deadline(context: JobContext, job: WarnOfDeadline) -> None:
    async def decide(game: StoredGame | None, batch: Batch) -> None:
        if game and game.awaited_player and (planned := warning(game)) and planned[0] == job:
            store.require_unchanged(batch, game)
            due.cancel(batch, job, game.owner)
            # Without the version, so that two runs around a move write equal entries.
            events.post(
                batch,
                game,
                events.News(game.id, 0, planned[1], ((game.awaited_player, "deadline_near"),)),
            )

    await update(context, job.game_id, decide)


@handler
async def reschedule(context: JobContext, job: Reschedule) -> None:
    async def decide(game: StoredGame | None, batch: Batch) -> None:
        batch.frees_memory = True  # Its expiry may be what the game needs.
        if game:
            needed, at = next_job(game)
            due.schedule(batch, needed, game.owner, at, context.clock.now())

    await update(context, job.game_id, decide)


async def _advance(
    context: JobContext, job: GameJob, step: Callable[[StoredGame, Batch], Awaitable[None]]
) -> int | None:
    """Take the step if the game still stands where the job found it. If too early, say when."""
    again = None

    async def decide(game: StoredGame | None, batch: Batch) -> None:
        nonlocal again
        if game is None or game.version != job.version:
            return
        now, (_, due_at) = context.clock.now(), next_job(game)
        if game.expires_at <= now:
            store.erase(batch, game)
        elif due_at > max(now, game.updated_at):
            again = due_at
        else:
            await step(game, batch)

    await update(context, job.game_id, decide)
    return again
