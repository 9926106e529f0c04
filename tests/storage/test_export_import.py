import gzip
import json
import re
import stat
from contextlib import suppress
from types import SimpleNamespace

import pytest

from harmonies_service.backups import export_file
from harmonies_service.cli.backup import LINES
from harmonies_service.features.games.model.game import GAME_FORMAT
from harmonies_service.features.games.storage.backup import GameLine
from harmonies_service.features.games.storage.store import LOG, STATE
from harmonies_service.storage.errors import Unreadable
from tests.faults import checker
from tests.faults.commands import harmonies, refusal
from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, new_key, ok

TAKE = {"type": "take_tokens", "space": 0}


def contents(client):
    """Every key but those that are left behind, with its value."""
    read = {
        b"string": client.get,
        b"hash": client.hgetall,
        b"list": lambda key: client.lrange(key, 0, -1),
        b"zset": lambda key: client.zrange(key, 0, -1, withscores=True),
    }
    kept = [
        key
        for key in client.keys("harmonies:{*")
        if not re.search(b":(seen:|last-use:|here:|schema|downtime)", key)
    ]
    stored = {key: read[client.type(key)](key) for key in kept}
    for key in client.keys("*:jobs:outbox"):  # An import delivers each game's news at once.
        stored[key] = {json.loads(job.partition(b" ")[2])[1] for job, _ in stored[key]}
    for key in client.keys("*:pool-seen:*"):  # Who was there when is left behind too.
        stored[key] = [table for table, _ in stored[key]]
    for key in client.keys("*:jobs:expiry"):  # A move within a turn leaves the timer early.
        stored[key] = sorted(job for job, _ in stored[key])
    for key in client.keys("*:game:*"):  # Each write has a revision of its own.
        with suppress(Unreadable):
            stored[key] = GAME_FORMAT.unpack(stored[key])
    return stored


def succeeds(*arguments, **settings):
    done = harmonies(*arguments, **settings)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A Redis with games in every state that no worker has touched, and its export."""
    old = SimpleNamespace(file=tmp_path_factory.mktemp("export") / "games.jsonl", key=new_key())
    with processes.redis_server() as old.redis:
        with processes.server(redis_url=old.redis.url, workers=0) as server:
            api = Api(server.url)
            old.player = api.player("Zoë")
            old.duel = api.create(PLAYER, PLAYER, token=old.player, visibility="private")
            ok(old.duel.move(0, TAKE, key=old.key))
            old.waiting = api.create(PLAYER, OPEN, visibility="public")
            old.bot_to_move = api.create(EASY, PLAYER)
            old.scoring = api.create(PLAYER, PLAYER)
            ok(old.scoring.post("/resign", seat=0))
            ok(api.create(PLAYER).post("/resign", seat=0))
        old.redis.client.mset({f"someone-else:{n}": "" for n in range(1000)})
        old.report = succeeds("export", old.file, redis_url=old.redis.url).stderr
        yield old


def test_everything_moves_and_tokens_still_work(old, redis):
    assert "100%" in old.report and "games: 5, players: 1, receipts: 1" in old.report
    assert stat.S_IMODE(old.file.stat().st_mode) == 0o600
    assert old.player not in old.file.read_text()
    report = succeeds("import", old.file, redis_url=redis.url).stderr
    assert "100%" in report and "Games: 5 written" in report
    assert contents(redis.client) == contents(old.redis.client)
    with processes.server(redis_url=redis.url) as server:
        api = Api(server.url)
        assert old.duel.via(api).move(0, TAKE, key=old.key).headers["idempotency-replayed"]
        assert [g["id"] for g in ok(api.get("/v1/me/games", old.player))["games"]] == [old.duel.id]
        old.duel.via(api).play_turn(0)
        assert api.post("/v1/match", {}).json()["game"]["id"] == old.waiting.id
        assert old.bot_to_move.via(api).view(1, wait=60, until="my_turn")["turn"]["seat"] == 1
        old.scoring.via(api).await_status("finished")


@pytest.mark.long
def test_a_game_only_ever_goes_forward(old, redis, tmp_path):
    succeeds("import", old.file, redis_url=redis.url)
    with processes.server(redis_url=redis.url, workers=0) as server:
        old.duel.via(Api(server.url)).play_turn(0)
    newer = contents(redis.client)
    report = succeeds("import", old.file, redis_url=redis.url).stderr
    assert "4 already there, 1 further on there" in report and contents(redis.client) == newer

    later = succeeds("export", "-", redis_url=redis.url).stdout
    for moves_of_its_own in (False, True):
        redis.client.flushall()
        succeeds("import", old.file, redis_url=redis.url)
        if moves_of_its_own:
            with processes.server(redis_url=redis.url, workers=0) as server:
                ok(old.duel.via(Api(server.url)).post("/undo", {}, 0))
            newer = contents(redis.client)
        done = harmonies("import", "-", stdin=later, redis_url=redis.url)
        assert done.returncode == moves_of_its_own and contents(redis.client) == newer
        assert (f"Did not import game {old.duel.id}" in done.stderr) == moves_of_its_own


def test_damaged_games_are_named_and_restored_only_on_request(old, redis, tmp_path):
    succeeds("import", old.file, redis_url=redis.url)
    redis.client.set(STATE(old.duel.id), "junk")
    redis.client.setrange(STATE(old.waiting.id), 0, b"\x63")
    before = contents(redis.client)
    for command in (["export", tmp_path / "rest"], ["import", old.file]):
        done = harmonies(*command, redis_url=redis.url)
        assert done.returncode == 1 and old.duel.id in done.stderr and old.waiting.id in done.stderr
    assert contents(redis.client) == before
    assert (
        sum(isinstance(line, GameLine) for line in export_file.read(tmp_path / "rest", LINES)) == 3
    )

    done = harmonies("import", old.file, "--replace-damaged", redis_url=redis.url)
    later_format = STATE(old.waiting.id).encode()
    assert done.returncode == 1 and "later release" in done.stderr
    assert contents(redis.client) == contents(old.redis.client) | {
        later_format: before[later_format]
    }


def without_line(data, number):
    lines = data.splitlines(keepends=True)
    del lines[number]
    return b"".join(lines)


BAD_FILES = {
    "empty": (lambda data: b"", "does not begin as"),
    "another file": (lambda data: b'{"format": 1, "moves": []}\n', "does not begin as"),
    "binary": (lambda data: bytes(range(256)), "cannot be decoded"),
    "newer": (lambda data: data.replace(b'"format":2', b'"format":3'), "in format 3"),
    "cut in a line": (lambda data: data[: len(data) // 2], "cut short in line"),
    "cut after a line": (lambda data: without_line(data, -1), "cut short"),
    "cut gzip": (lambda data: gzip.compress(data)[:-200], "gzip data is cut short"),
    "a line lost": (lambda data: without_line(data, 2), "checksum does not match"),
    "a byte changed": (lambda data: data.replace(b'"state":"Aw', b'"state":"AQ', 1), "checksum"),
    "a line damaged": (lambda data: data.replace(b'"log"', b'"lag"', 1), "is damaged"),
    "two in one": (lambda data: data + data, "import each file by itself"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_whole(old, redis, name):
    spoil, cause = BAD_FILES[name]
    done = harmonies("import", "-", stdin=spoil(old.file.read_bytes()), redis_url=redis.url)
    line = done.stderr.splitlines()[-1]
    assert done.returncode == 1 and cause in line and line.endswith("Nothing was written.")
    assert redis.client.dbsize() == 0 and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.rstrip().encode()),
        lambda text: "\n".join(
            json.dumps(json.loads(line), sort_keys=True) for line in text.splitlines()
        ).encode(),
    ],
)
def test_a_file_may_be_saved_another_way(old, tmp_path, resave):
    (tmp_path / "again").write_bytes(resave(old.file.read_text()))
    assert list(export_file.read(tmp_path / "again", LINES)) == list(
        export_file.read(old.file, LINES)
    )


def test_export_replaces_no_file_unasked_and_invents_no_data_directory(old, tmp_path):
    assert "Pass --force" in refusal("export", old.file, redis_url=old.redis.url)
    assert "Cannot write" in refusal("export", tmp_path / "no" / "file", redis_url=old.redis.url)
    assert "holds no games" in refusal("export", tmp_path / "file", data_dir=tmp_path / "typo")
    assert list(tmp_path.iterdir()) == []


def test_the_private_redis_is_reached_whether_or_not_it_runs(old, redis, tmp_path):
    succeeds("import", old.file, data_dir=tmp_path)
    with processes.server(data_dir=tmp_path, workers=0):
        exported = succeeds("export", "-", data_dir=tmp_path).stdout
    succeeds("import", "-", stdin=exported, redis_url=redis.url)
    assert checker.read_store(redis.url) == checker.read_store(old.redis.url)


def test_a_game_with_a_very_long_log_moves(old, redis, tmp_path):

    table = GAME_FORMAT.unpack(old.redis.client.get(STATE(old.duel.id)))
    table.version = 12_000
    log = [old.redis.client.lindex(LOG(table.id), -1)] * table.version
    with (tmp_path / "long").open("wb") as file:
        writer = export_file.Writer(file)
        writer.add(GameLine(table.id, GAME_FORMAT.pack(table), log))
        writer.end()
    succeeds("import", tmp_path / "long", redis_url=redis.url)
    assert redis.client.lrange(LOG(table.id), 0, -1) == log
