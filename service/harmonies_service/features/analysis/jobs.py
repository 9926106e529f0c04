"""The bot answers a hint."""

from harmonies_service.features.analysis import store
from harmonies_service.jobs.kinds import JobContext, handler
from harmonies_service.storage import keys
from harmonies_service.storage.batch import Batch


@handler
async def answer_hint(context: JobContext, job: store.AnswerHint) -> None:
    hint = await store.read(context.db, job.game_id, job.version, job.level)
    if hint and hint.moves is None:
        hint.moves = tuple(await context.bot(hint.position, hint.level))
        store.write(batch := Batch(keys.shard_of(job.game_id)), hint)
        await batch.commit(context.db)
