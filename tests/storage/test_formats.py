"""Stored data can change: old records are upgraded, and newer ones are never overwritten."""

import json
import sys
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from harmonies_service.features.games.events import RatingChange
from harmonies_service.features.games.model.game import GAME_FORMAT, StoredGame
from harmonies_service.features.games.storage.store import LOG, STATE
from harmonies_service.features.history.store import CHANGES, CHANGES_FORMAT
from harmonies_service.installed import BACKUPS
from harmonies_service.storage import keys
from harmonies_service.storage.errors import TooNew
from harmonies_service.storage.formats import Format, Stored, unchanged
from tests.contract.stored_samples import STORED, restore
from tests.faults.commands import harmonies
from tests.support import every_feature, processes
from tests.support.api import PLAYER, Api, problem

RELEASED_SHAPES = Path(__file__).with_name("released_shapes.json")


class First(Stored):
    name: str


class Second(Stored):
    names: list[str]


class Third(Second):
    count: int
    note: str = ""


def to_second(record):
    return {"names": record["name"].split()}


def to_third(record):
    return record | {"count": len(record["names"])}


@pytest.mark.parametrize("compress", [False, True])
def test_a_record_goes_through_just_the_upgrades_that_it_needs(compress):
    chain = [Format(First), Format(Second, to_second), Format(Third, to_second, to_third)]
    records = [First("a b"), Second(["a", "b"]), Third(["a", "b"], 2)]
    for written, record in enumerate(records):
        blob = chain[written].pack(record, compress=compress)
        assert blob[0] == written + 1
        assert [reader.unpack(blob) for reader in chain[written:]] == records[written:]
        for reader in chain[:written]:
            with pytest.raises(TooNew, match=f"format {written + 1}"):
                reader.unpack(blob)


@pytest.mark.parametrize("raised", [True, False], ids=["in a new format", "in the same format"])
def test_a_game_with_a_field_of_a_later_release_is_not_overwritten(api, shared_redis, raised):
    class Later(StoredGame, kw_only=True):
        motto: str

    table, client = api.create(PLAYER, PLAYER), shared_redis.client
    game = GAME_FORMAT.unpack(client.get(STATE(table.id)))
    later = Format(Later, *[unchanged] * (GAME_FORMAT.version - 1 + raised))
    blob = later.pack(Later(**msgspec.structs.asdict(game), motto="keep me"))
    client.set(STATE(table.id), blob)
    for answer in (
        table.move(0, {"type": "take_tokens", "space": 0}),
        table.post("/resign", seat=0),
        api.delete(table.path, table.host),
    ):
        assert "upgrade this server" in problem(answer, 500, "unreadable_data")["detail"]
    assert (client.get(STATE(table.id)), client.llen(LOG(table.id))) == (blob, game.version)


def test_a_released_format_keeps_its_shape():
    """A struct that changes, or an engine type inside it, needs an upgrade function."""
    formats = [
        value
        for name, module in list(sys.modules.items())
        if name.startswith("harmonies_service")
        for value in vars(module).values()
        if isinstance(value, Format) and value.kind.__module__.startswith("harmonies_service")
    ]
    released = json.loads(RELEASED_SHAPES.read_text())
    today = {f"{f.kind.__name__} {f.version}": shape_of(f.kind) for f in formats}
    assert today.keys() & released.keys()
    assert {name: today[name] for name in today if name in released} == {
        name: released[name] for name in today if name in released
    }


def shape_of(kind):
    def walk(node):
        if isinstance(node, msgspec.inspect.StructType):
            return [node.tag, node.array_like, [(f.encode_name, walk(f.type)) for f in node.fields]]
        if isinstance(node, msgspec.inspect.Metadata):
            return walk(node.type)
        if isinstance(node, msgspec.Struct):
            return [type(node).__name__, *map(walk, msgspec.structs.astuple(node))]
        return list(map(walk, node)) if isinstance(node, tuple) else node

    return sha256(json.dumps(walk(msgspec.inspect.type_info(kind))).encode()).hexdigest()[:12]


def test_a_feature_claims_every_key_and_an_export_carries_those_that_it_should(
    redis, receiver, provider, tmp_path
):
    restore(redis.client, STORED / "1.0.0/redis.jsonl")
    redis.client.mset(dict.fromkeys(["harmonies:swept", "harmonies:{0}:begun"], 1))
    with (
        redis.client.monitor() as monitor,
        processes.server(
            redis_url=redis.url, **every_feature.settings(receiver, provider)
        ) as server,
    ):
        every_feature.play_through(Api(server.url), receiver.origin)
        processes.eventually(
            lambda: not redis.client.keys("*:due:*") and redis.client.keys("*:rate:*")
        )
        processes.eventually(lambda: not redis.client.keys("*:outbox:*"))
        redis.client.echo("the end")
        # Keys that lasted only a moment count too.
        words = set()
        while (command := monitor.next_command()["command"]) != "ECHO the end":
            words.update(word for word in command.split() if word.startswith(keys.PREFIX))
    touched = {
        w for w in words if not w.startswith(keys.channel()) and not w.endswith((":unused", ":"))
    }
    assert [key for key in touched if keys.split(key)[0] not in BACKUPS] == []
    assert {keys.split(key)[0] for key in touched} == set(BACKUPS)

    with processes.server(redis_url=redis.url, workers=0) as server:  # Its outbox stays full.
        Api(server.url).create(PLAYER, token=Api(server.url).player())
    # It lasts only while a game is rated and not yet archived.
    redis.client.set(
        CHANGES("0" * 24), CHANGES_FORMAT.pack([RatingChange(1.5), RatingChange(-1.5)])
    )

    def worth_keeping():
        stored = [key.decode() for key in redis.client.keys(f"{keys.PREFIX}*")]
        return {key for key in stored if BACKUPS[keys.split(key)[0]]}

    before = worth_keeping()
    assert {keys.split(key)[0] for key in before} == {kind for kind in BACKUPS if BACKUPS[kind]}
    assert harmonies("export", tmp_path / "all", redis_url=redis.url).returncode == 0
    redis.client.flushall()
    assert harmonies("import", tmp_path / "all", redis_url=redis.url).returncode == 0
    assert worth_keeping() == before


def test_an_export_names_a_key_that_it_does_not_know(redis, tmp_path):
    redis.client.set("harmonies:{3}:trophy:1", "gold")
    done = harmonies("export", tmp_path / "all", redis_url=redis.url)
    assert done.returncode == 1 and "harmonies:{3}:trophy:1" in done.stderr
