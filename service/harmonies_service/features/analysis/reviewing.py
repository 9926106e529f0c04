"""Asking for the review of a game that is over, and reading it."""

from collections.abc import Callable

from harmonies_service.accounts.principal import Principal
from harmonies_service.context import Context
from harmonies_service.features.analysis import judging, store
from harmonies_service.features.analysis.schemas import Review
from harmonies_service.features.analysis.strengths import known_ratings
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.storage import store as games
from harmonies_service.features.history.lookup import Past, open_past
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
        review.ratings = await known_ratings(context.db, game.seats)
        if isinstance(past.game, StoredGame):
            games.require_unchanged(batch, game)
        store.write_review(batch, game_id, review, context.clock.now())
        # The archive would take the review with it, but may have expired before the game does.
        if kept := round(context.settings.history_ttl * 1000):
            until = max(game.expires_at, game.updated_at + kept)
            batch.add("PEXPIREAT", store.REVIEW(game_id), until)
        return review

    return judging.view(await transact(context.db, keys.shard_of(game_id), decide))


async def look_up(context: Context, actor: Principal, game_id: str) -> Review:
    await _open(context, actor, game_id)
    if review := await store.read_review(context.db, game_id):
        return judging.view(review)
    raise Refusal(Code.NOT_FOUND, "This game has no review yet. POST to this URL to ask for one.")


async def _open(context: Context, actor: Principal, game_id: str) -> Past:
    past = await open_past(context, actor, game_id)
    past.require_over(context, "A review comes after the end.")
    return past
