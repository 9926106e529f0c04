"""Players' complaints. A report lies in the shard of the player whom it is about."""

import asyncio

from msgspec.structs import replace

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account, Member
from harmonies_service.accounts.principal import owner_of
from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.moderation import audit
from harmonies_service.features.moderation.schemas import (
    Action,
    NewReport,
    Report,
    ReportKind,
    ReportPage,
    ReportStatus,
)
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage import capacity, keys, merged
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch, transact

REPORT = KeyKind("report:ID", "a report")
QUEUE = KeyKind("reports:STATUS", "reports by their time")
OF_PLAYER = KeyKind("reports-of:PLAYER", "the reports by a player, and about them")
_AT_ONCE = 50


class StoredReport(Stored):
    id: str
    at: int
    player: bytes
    player_id: str
    reporter: bytes | None
    reporter_id: str | None
    kind: ReportKind
    game_id: str | None
    text: str | None
    status: ReportStatus = "open"


REPORT_FORMAT = Format(StoredReport)


async def file(
    context: Context, actor: Member, wish: NewReport, key: IdempotencyKey | None = None
) -> Report:
    if wish.player_id == actor.id:
        raise invalid("/player_id", "You cannot report yourself.", "not_allowed")
    target = await accounts.key_of(context.db, wish.player_id)

    async def decide(account: Account | None, batch: Batch) -> StoredReport:
        if account is None or account.id != wish.player_id:
            raise accounts.no_such_player()
        await capacity.require(context.db, owner_of(actor.key))
        when, who = (keys.new_id(batch.shard), context.clock.now()), (actor.key, actor.id)
        report = StoredReport(
            *when, account.key, account.id, *who, wish.kind, wish.game_id, wish.text
        )
        batch.put(REPORT(report.id), REPORT_FORMAT, report)
        await _index(context, batch, report)
        return report

    receipt = key.receipt(REPORT_FORMAT, accounts.shard_of(target)) if key else None
    return await view(context, await accounts.update(context.db, target, decide, receipt))


async def imported(context: Context, batch: Batch, _: str, record: bytes) -> None:
    await _index(context, batch, REPORT_FORMAT.unpack(record))


async def _index(context: Context, batch: Batch, report: StoredReport) -> None:
    if report.reporter:  # First, so that deleting the reporter always finds this mention of them.
        await context.db.call("SADD", OF_PLAYER(report.reporter.hex()), report.id)
    if report.text:
        batch.add("SADD", OF_PLAYER(report.player.hex()), report.id)
    batch.add("ZADD", QUEUE.in_shard(batch.shard, report.status), 0, _entry(report))


async def page(
    context: Context, status: ReportStatus, cursor: str | None, limit: int
) -> ReportPage:
    entries = [
        e.decode() for e in await merged.newest(context.db, QUEUE, status, limit + 1, cursor)
    ]
    found = await _read(context, list(map(merged.id_of, entries[:limit])))
    reports = await asyncio.gather(*(view(context, report) for report in found))
    return ReportPage(reports, entries[limit - 1] if entries[limit:] else None)


async def settle(
    context: Context, ruling: audit.Ruling, report_id: str, status: ReportStatus
) -> Report:
    async def decide(batch: Batch) -> StoredReport:
        if not (report := await batch.load(context.db, REPORT(report_id), REPORT_FORMAT)):
            raise Refusal(Code.NOT_FOUND, "No report has this id.")
        if report.status != status:
            batch.add("ZREM", QUEUE.in_shard(batch.shard, report.status), _entry(report))
            batch.add("ZADD", QUEUE.in_shard(batch.shard, status), 0, _entry(report))
            batch.put(REPORT(report_id), REPORT_FORMAT, report := replace(report, status=status))
            about = await accounts.read(context.db, report.player)
            action: Action = "close_report" if status == "closed" else "reopen_report"
            audit.note(context, batch, ruling, action, report_id, about)
        return report

    return await view(context, await transact(context.db, keys.shard_of(report_id), decide))


async def erase(context: Context, key: bytes) -> bool:
    """A text may hold either player's name. False once no report is left to go through."""

    async def erase_in(report_id: str) -> None:
        async def decide(batch: Batch) -> None:
            if report := await batch.load(context.db, REPORT(report_id), REPORT_FORMAT):
                report.text = None
                if report.reporter == key:
                    report.reporter = report.reporter_id = None
                batch.put(REPORT(report_id), REPORT_FORMAT, report)

        await transact(context.db, keys.shard_of(report_id), decide)
        await context.db.call("SREM", OF_PLAYER(key.hex()), report_id)

    some = await context.db.call("SRANDMEMBER", OF_PLAYER(key.hex()), _AT_ONCE)
    await asyncio.gather(*(erase_in(report_id.decode()) for report_id in some))
    return bool(some)


async def export(context: Context, account: Account) -> list[object]:
    """The player's own reports. Others' would give their authors away."""
    ids = await context.db.call("SMEMBERS", OF_PLAYER(account.key.hex()))
    found = await _read(context, sorted(report_id.decode() for report_id in ids))
    return [await view(context, report) for report in found if report.reporter == account.key]


async def view(context: Context, r: StoredReport) -> Report:
    name = account.name if (account := await accounts.read(context.db, r.player)) else None
    what = (r.kind, r.game_id, r.text, r.status)
    return Report(r.id, r.player_id, name, r.reporter_id, *what, to_datetime(r.at))


async def _read(context: Context, ids: list[str]) -> list[StoredReport]:
    records = await context.db.call_each([("GET", REPORT(report_id)) for report_id in ids])
    return [REPORT_FORMAT.unpack(record) for record in records if record]


def _entry(report: StoredReport) -> str:
    return merged.entry(report.at, report.id)
