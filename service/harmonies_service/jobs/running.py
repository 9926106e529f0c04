"""Running one job under its lease."""

import asyncio
import logging
from contextlib import suppress

from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import Job, JobContext
from harmonies_service.metrics import JOB_FAILURES, JOB_SECONDS
from harmonies_service.storage.errors import Unavailable, Unreadable

log = logging.getLogger(__name__)

LONGEST_RUN_SECONDS = 60


async def attempt(context: JobContext, entry: due.Entry, job: Job) -> None:
    """Never raises: a job that fails comes round again when its lease ends."""
    lane, (_, handle) = entry.lane.name, context.wiring.jobs[job.__struct_config__.tag]
    renewing = asyncio.create_task(_keep_lease(context, entry, job))
    try:
        with JOB_SECONDS.labels(lane).time():
            if await due.begin(context, entry, job):
                async with asyncio.timeout(LONGEST_RUN_SECONDS):
                    again = await handle(context, job)
                renewing.cancel()
                await due.finish(context, entry, again)
    except Unavailable as error:
        JOB_FAILURES.labels(lane).inc()
        log.warning("job put off, as Redis is unavailable: %s", error, extra={"lane": lane})
    except Exception as error:
        JOB_FAILURES.labels(lane).inc()
        log.error(
            "job failed, and will be tried again: %s",
            error,
            exc_info=not isinstance(error, Unreadable),
            extra={"lane": lane, "job": job},
        )
    finally:
        renewing.cancel()


async def _keep_lease(context: JobContext, entry: due.Entry, job: Job) -> None:
    while True:
        await asyncio.sleep(job.lease_ms / 3000)
        with suppress(Unavailable, Unreadable):  # At worst the job runs twice.
            await due.renew(context, entry, job)
