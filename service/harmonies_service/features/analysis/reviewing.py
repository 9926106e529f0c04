"""The bot goes through a game that is over, and says what each turn cost."""

from collections.abc import Callable
from statistics import fmean

from harmonies_engine import ACTIONS, action_of
from harmonies_service.accounts.principal import Principal
from harmonies_service.context import Context
from harmonies_service.features.analysis import store
from harmonies_service.features.analysis.schemas import Review, ReviewedSeat, ReviewedTurn
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.features.games.storage import store as games
from harmonies_service.features.history.lookup import Past, open_past
from harmonies_service.jobs.bot import Bot
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import capacity, keys
from harmonies_service.storage.transaction import Batch, transact


async def ask(
    context: Context, actor: Principal, game_id: str, charge: Callable[[], None]
) -> Review:
    """`charge` may refuse the request, if it is the one that starts the work."""

    async def decide(batch: Batch) -> store.StoredReview:
        past = await _open(context, actor, game_id)
        if review := await batch.load(context.db, store.REVIEW(game_id), store.REVIEW_FORMAT):
            return review
        charge()
        await capacity.require(context.db, actor.owner)
        game, timeline = await past.tell(context)
        review = store.StoredReview(actor.owner, len(game.seats), len(timeline.replay.turns()), [])
        if isinstance(past.game, StoredGame):
            games.require_unchanged(batch, game)
        store.write_review(batch, game_id, review, context.clock.now())
        # The archive would take the review with it, but may have expired before the game does.
        if kept := round(context.settings.history_ttl * 1000):
            until = max(game.expires_at, game.updated_at + kept)
            batch.add("PEXPIREAT", store.REVIEW(game_id), until)
        return review

    return view(await transact(context.db, keys.shard_of(game_id), decide))


async def look_up(context: Context, actor: Principal, game_id: str) -> Review:
    await _open(context, actor, game_id)
    if review := await store.read_review(context.db, game_id):
        return view(review)
    raise Refusal(Code.NOT_FOUND, "This game has no review yet. POST to this URL to ask for one.")


async def judge(
    bot: Bot, timeline: Timeline, bot_seats: list[bool], index: int
) -> store.StoredTurn:
    span = timeline.replay.turns()[index]
    moves = timeline.replay.moves[span.start : span.stop]
    best, played = await bot.review(timeline.replay.games[span.start].position, moves)
    lost, chances = round(played.points_lost, 1), played.win_probabilities
    return store.StoredTurn(
        list(map(action_of, moves)),
        list(map(action_of, best.moves)) if lost else [],
        lost,
        round(played.expected_score, 1),
        tuple(round(chance, 4) for chance in chances) if chances else None,
        timeline.by_bot(span[-1], bot_seats),
    )


def view(review: store.StoredReview) -> Review:
    turns, frame = list[ReviewedTurn](), 0
    for index, turn in enumerate(review.turns):
        moves, best = (
            tuple(ACTIONS[action] for action in actions)
            for actions in (turn.moves, turn.best or turn.moves)
        )
        figures = (turn.points_lost, turn.win_probabilities, turn.expected_score)
        turns.append(
            ReviewedTurn(index + 1, index % review.seats, moves, best, *figures, frame, turn.by_bot)
        )
        frame += len(moves)
    losses = [[t.points_lost for t in turns[seat :: review.seats]] for seat in range(review.seats)]
    seats = [ReviewedSeat(round(fmean(lost or [0]), 2)) for lost in losses]
    return Review("ready" if review.ready else "pending", turns, seats, review.turn_count)


async def _open(context: Context, actor: Principal, game_id: str) -> Past:
    past = await open_past(context, actor, game_id)
    past.require_over(context, "A review comes after the end.")
    return past
