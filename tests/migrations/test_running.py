"""Migrating happens once, under a lock, and survives a kill."""

import asyncio
import json
import signal

from harmonies_service.migrations import running, schema
from tests.contract.stored_samples import STORED, dump, restore
from tests.contract.test_stored_data import check_due_work_is_done, check_it_reads_the_same
from tests.faults.commands import harmonies, refusal
from tests.faults.proxy import Proxy
from tests.support import processes
from tests.support.api import Api, Table, ok
from tests.support.processes import HARMONIES, Process, environment, eventually

FACTS = json.loads((STORED / "1.0.0/facts.json").read_text())
SCHEMA, LOCK = schema.SCHEMA.in_shard("0"), schema.LOCK.in_shard("0")


def games_at(api):
    return {name: Table(api, game["created"]) for name, game in FACTS["games"].items()}


def test_of_many_that_start_together_one_migrates_and_all_wait(inside, redis):
    context, run = inside
    restore(redis.client, STORED / "1.0.0/redis.jsonl")

    async def start():
        migrated = await running.migrate(context)
        assert not redis.client.keys("*:due:*")
        return migrated

    async def together():
        return await asyncio.gather(*(start() for _ in range(8)))

    assert sorted(run(together())) == [False] * 7 + [True]
    assert not run(running.migrate(context))
    assert redis.client.get(SCHEMA) == b"%d" % schema.CURRENT and not redis.client.exists(LOCK)


def test_a_migration_that_was_killed_is_begun_again(redis):
    restore(redis.client, STORED / "1.0.0/redis.jsonl")
    with Proxy(redis.port) as relay:
        relay.stall_at = b"LSET"  # A game's commit lands, and its answer never comes.
        env = environment(redis_url=f"redis://127.0.0.1:{relay.port}")
        with Process([HARMONIES, "migrate"], env) as migrating:
            eventually(lambda: relay.stalled)
            migrating.stop(signal.SIGKILL)
    assert redis.client.exists(LOCK) and not redis.client.exists(SCHEMA)
    with processes.server(redis_url=redis.url, workers=0, rate_limit="off") as server:
        assert "Migrating" in server.output
        check_it_reads_the_same(api := Api(server.url), games_at(api), FACTS)
        with processes.worker(redis_url=redis.url) as worker:
            check_due_work_is_done(games_at(api))
    assert "Migrating" not in worker.output and "failed" not in worker.output


def test_by_hand_it_finds_what_came_later_and_changes_nothing_twice(redis):
    with processes.server(redis_url=redis.url, workers=0) as server:
        restore(redis.client, STORED / "1.0.0/redis.jsonl")
        assert Api(server.url).get("/v1/me", FACTS["player"]).status_code == 401
        assert "up to date" in harmonies("migrate", redis_url=redis.url).stderr
        assert ok(Api(server.url).get("/v1/me", FACTS["player"]))["name"] == "Ada"
    before = [(entry["key"], entry["values"]) for entry in dump(redis.client)]
    assert harmonies("migrate", redis_url=redis.url).returncode == 0
    assert [(entry["key"], entry["values"]) for entry in dump(redis.client)] == before


def test_an_old_export_can_be_imported_twice(redis):
    for fate in ("written", "already there"):
        done = harmonies("import", STORED / "1.0.0/export.jsonl", redis_url=redis.url)
        assert done.returncode == 0 and f"Games: 8 {fate}." in done.stderr


def test_a_restored_backup_needs_no_migration(redis):
    assert harmonies("import", STORED / "1.0.0/export.jsonl", redis_url=redis.url).returncode == 0
    with processes.server(redis_url=redis.url, workers=0, rate_limit="off") as server:
        check_it_reads_the_same(api := Api(server.url), games_at(api), FACTS)
    assert "Migrating" not in server.output


def test_an_old_receipt_stops_a_move_that_is_legal_again(redis):
    restore(redis.client, STORED / "1.0.0/redis.jsonl")
    with processes.server(redis_url=redis.url, workers=0) as server:
        table, sent = games_at(Api(server.url))["playing"], FACTS["request"]
        undone = ok(table.post("/undo", seat=0))
        assert table.move(0, *sent["moves"], key=sent["key"]).headers["idempotency-replayed"]
        assert table.view(0) == undone


def test_the_data_of_a_later_release_is_refused(redis):
    redis.client.set(SCHEMA, schema.CURRENT + 1)
    for command in ("serve", "worker", "migrate"):
        assert "must upgrade" in refusal(command, redis_url=redis.url, port=0)
