"""The bot answers hints, and reviews games a turn at a time."""

from harmonies_engine.reasons import reasons
from harmonies_service.features.analysis import judging, store
from harmonies_service.features.history import lookup
from harmonies_service.jobs.kinds import JobContext
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch, transact

_CANDIDATES = 5


async def answer_hint(context: JobContext, job: store.AnswerHint) -> None:
    hint = await store.read_hint(context.db, job.game_id, job.version, job.level)
    if hint and hint.moves is None:
        found = await context.bot.analyse(hint.position, hint.level, _CANDIDATES, hint.ratings)
        hint.candidates = tuple(
            store.StoredCandidate(tuple(each.moves), each.expected_score, each.win_probabilities)
            for each in found
        )
        moves = found[0].moves if found else await context.bot.play(hint.position, hint.level)
        hint.moves, hint.reasons = tuple(moves), reasons(hint.position, moves)
        store.write_hint(batch := Batch(keys.shard_of(job.game_id)), hint)
        await batch.commit(context.db)


async def review_turn(context: JobContext, job: store.ReviewTurn) -> None:
    async def decide(batch: Batch) -> None:
        review = await batch.load(context.db, store.REVIEW(job.game_id), store.REVIEW_FORMAT)
        if review is None or len(review.turns) != job.index:
            return
        if not (found := await lookup.find(context, job.game_id)):
            # Asking again starts it anew, should an import have brought the review before its game.
            batch.add("DEL", store.REVIEW(job.game_id))
            return
        game, timeline = await found.tell(context)
        bot_seats = [holder.kind == "bot" for holder in game.seats]
        turn = await judging.judge(context.bot, timeline, bot_seats, job.index, review.ratings)
        review.turns.append(turn)
        store.write_review(batch, job.game_id, review, context.clock.now())

    await transact(context.db, keys.shard_of(job.game_id), decide)
