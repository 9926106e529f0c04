"""An import into a Redis that holds an earlier or a later state of the same players and games."""

import io
import json
from itertools import pairwise

import pytest
from msgspec.structs import replace

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.principal import digest_of
from harmonies_service.backups import export_file
from harmonies_service.cli.backup import LINES
from harmonies_service.features.games.storage.backup import GameLine
from harmonies_service.features.games.storage.store import LOG, STATE
from harmonies_service.features.history.store import ARCHIVE
from harmonies_service.jobs import outbox
from tests.contract.stored_samples import STORED
from tests.faults import restoring
from tests.faults.commands import harmonies
from tests.faults.proxy import Proxy
from tests.features.players.test_deleting import NAME, traces
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, new_key, ok, problem
from tests.support.players import RATED, Person
from tests.support.processes import eventually


@pytest.fixture(scope="module")
def site(receiver):
    with (
        processes.redis_server() as redis,
        processes.server(
            redis_url=redis.url, rate_limit="off", webhook_origins=receiver.origin
        ) as server,
    ):
        redis.api = Api(server.url)
        yield redis


@pytest.fixture
def api(site):
    drained(site)
    site.client.delete("none", *(k for k in site.client.keys("harmonies:*") if b"schema" not in k))
    return site.api


def drained(redis):
    eventually(lambda: not redis.client.keys("*:outbox:*"))


def export(redis):
    done = harmonies("export", "-", redis_url=redis.url)
    assert done.returncode == 0, done.stderr
    return done.stdout


def load(redis, exported, *flags, status=0):
    done = harmonies("import", "-", *flags, stdin=exported, redis_url=redis.url)
    assert done.returncode == status, done.stderr
    return done.stderr


def rewritten(exported, tmp_path, change):
    """`change` gives each line's replacement, or None."""
    (tmp_path / "file").write_bytes(exported)
    writer = export_file.Writer(file := io.BytesIO())
    for line in filter(None, map(change, export_file.read(tmp_path / "file", LINES))):
        writer.add(line)
    writer.end()
    return file.getvalue()


def revoke(person, device):
    assert person.send("DELETE", f"/tokens/{device.token_id()}").status_code == 204


def rated_game(ada, bo):
    table = ada.play(bo, **RATED)
    table.play_turn(0)
    table.play_turn(1)
    return table


def finish(site, table):
    ok(table.post("/resign", seat=1))
    table.await_status("finished", 0)
    drained(site)


def test_nothing_that_was_revoked_comes_back(site, api, receiver):
    ada, bo = Person(api), Person(api, "Bo")
    redeeming = {"code": ada.code()}, None, new_key()
    stolen = Person(api, made=ok(api.post("/v1/tokens", *redeeming), 201))
    codes = [stolen.code(), ada.code("recovery")]
    ok(stolen.post("/webhooks", {"url": f"{receiver.origin}/stolen"}), 201)
    assert ada.send("PUT", f"/blocks/{bo.id}").status_code == 204
    before = export(site)
    revoke(ada, stolen)
    recovery = ada.code("recovery")
    assert ada.send("DELETE", f"/blocks/{bo.id}").status_code == 204

    assert "Tokens: 2 already there, 1 left out" in load(site, before)
    problem(stolen.get(), 401, "unauthenticated")
    problem(api.post("/v1/tokens", *redeeming), 401, "unauthenticated")
    for code in codes:
        problem(api.post("/v1/tokens", {"code": code}), 401, "unauthenticated")
    assert site.client.keys("*:webhook*") == site.client.keys("*:blocked-by:*") == []
    assert len(site.client.keys("*:code:*")) == 1
    ok(api.post("/v1/tokens", {"code": recovery}), 201)

    # Nor with an account that takes the place of a damaged or a lost one.
    later = ada.device()
    for spoil in (lambda key: site.client.set(key, "junk"), site.client.delete):
        spoil(accounts.ACCOUNT(ada.id))
        load(site, before, "--replace-damaged")
        for device in (stolen, later):
            problem(device.get(), 401, "unauthenticated")
        assert len(ok(ada.get("/tokens"))["tokens"]) == 1
        assert site.client.keys("*:webhook:*") == []


@pytest.mark.long
def test_a_deleted_player_stays_deleted(site, api, receiver):
    zeb, bo, cy = Person(api, NAME), Person(api, "Bo"), Person(api, "Cy")
    recovery = zeb.code("recovery")
    ok(zeb.post("/webhooks", {"url": f"{receiver.origin}/zeb", "context": NAME}), 201)
    won, playing = zeb.beat(bo, visibility="public"), zeb.play(bo)
    playing.play_turn(0)
    for one, other in ((cy, zeb), (zeb, bo)):
        assert one.send("PUT", f"/blocks/{other.id}").status_code == 204
    drained(site)
    before = export(site)
    assert zeb.send("DELETE").status_code == 204
    eventually(lambda: not site.client.keys(f"*{zeb.id}*"))
    bo.history(2)
    # The file brings back what Redis has lost, with the player's name in it.
    site.client.delete(STATE(won.id), LOG(won.id), ARCHIVE(won.id), accounts.ACCOUNT(cy.id))

    assert "Players: 1 already there, 1 deleted there, 1 written" in load(site, before)
    for answer in (zeb.get(), api.post("/v1/tokens", {"code": recovery})):
        problem(answer, 401, "unauthenticated")
    eventually(lambda: not site.client.keys(f"*{zeb.id}*"))
    eventually(lambda: not traces(site, zeb.id, NAME))
    assert [seat["name"] for seat in won.view()["seats"]] == [None, "Bo"]
    assert list(restoring.miscounted(site.client)) == []


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
@pytest.mark.long
def test_an_earlier_releases_export_undoes_nothing(site, api, release):
    exported = (STORED / release / "export.jsonl").read_bytes()
    load(site, exported)
    token = json.loads((STORED / release / "facts.json").read_text())["player"]
    old = Person(api, made=ok(api.get("/v1/me", token)) | {"token": token})
    revoke(new := old.device(), old)
    load(site, exported)
    problem(old.get(), 401, "unauthenticated")
    assert ok(new.get())["id"] == old.id

    assert new.send("DELETE").status_code == 204
    eventually(lambda: not site.client.keys(f"*{old.id}*"))
    load(site, exported)
    problem(old.get(), 401, "unauthenticated")
    eventually(lambda: not site.client.keys(f"*{old.id}*"))
    eventually(lambda: not traces(site, old.id, old.id))


def test_a_game_that_has_counted_does_not_count_again(site, api, redis):
    """The file has them in play or undelivered. In Redis they have expired or were deleted."""
    with processes.server(redis_url=redis.url, workers=0, rate_limit="off") as server:
        ada, bo = Person(Api(server.url)), Person(Api(server.url), "Bo")
        expired, kept = rated_game(ada, bo), rated_game(ada, bo)
        deleted = ada.api.create(PLAYER, EASY, token=ada.token)
        ok(deleted.post("/resign", seat=0))
        before = export(redis)
    load(site, before)
    for table in (expired, kept):
        finish(site, table.via(api))
    deleted.via(api).await_status("finished", 0)
    assert api.delete(deleted.path, deleted.host).status_code == 204
    drained(site)
    site.client.delete(STATE(expired.id), LOG(expired.id), *site.client.keys("*:applied:*"))
    paths = ("/v1/me/history", "/v1/me/events")
    then = [ok(api.get(path, ada.token)) for path in paths]

    assert "Games: 1 deleted there, 2 further on there" in load(site, before)
    assert not site.client.keys("*:outbox:*") and len(site.client.keys("*:game:*")) == 1
    assert [ok(api.get(path, ada.token)) for path in paths] == then


def test_a_deleted_game_leaves_the_records_for_good(site, api):
    ada = Person(api)
    table = api.create(PLAYER, EASY, token=ada.token, visibility="public")
    table.play_turn(0)
    ok(table.post("/resign", seat=0))
    ada.history(1)
    drained(site)
    before = export(site)
    assert api.delete(table.path, table.host).status_code == 204
    drained(site)
    load(site, before)
    assert [site.client.keys(f"*:{kind}*") for kind in ("archive", "history", "records")] == [
        []
    ] * 3


@pytest.mark.long
def test_a_later_file_revokes_and_deletes_and_names_what_it_cannot_add(site, api, redis):
    ada, bo, zeb = Person(api), Person(api, "Bo"), Person(api, NAME)
    stolen = ada.device()
    monday = export(site)
    revoke(ada, stolen)
    assert zeb.send("DELETE").status_code == 204
    finish(site, rated_game(ada, bo))
    assert (cy := Person(api, "Cy")).send("PUT", f"/blocks/{bo.id}").status_code == 204
    eventually(lambda: not site.client.keys(f"*{zeb.id}*"))
    tuesday = export(site)

    load(redis, monday)
    assert f"Did not import player {ada.id}: Redis holds an older" in load(redis, tuesday, status=1)
    with processes.server(redis_url=redis.url) as server:
        there = Api(server.url)
        for gone in (stolen, zeb):
            problem(there.get("/v1/me", gone.token), 401, "unauthenticated")
        assert len(ok(there.get("/v1/me/tokens", ada.token))["tokens"]) == 1
        assert there.delete("/v1/me", bo.token).status_code == 204
        eventually(lambda: not redis.client.keys(f"*{bo.id}*"))
        assert bo.id.encode() not in redis.client.get(accounts.ACCOUNT(cy.id))


def test_the_account_decides_where_a_file_disagrees_with_itself(site, api, redis, tmp_path):
    """A live export of release 1.1 can."""
    ada, bo = Person(api), Person(api, "Bo")
    account = site.client.get(accounts.ACCOUNT(ada.id))
    ada.device()

    def tear(line):
        if line.key == accounts.ACCOUNT(ada.id):
            return replace(line, values=[account])
        lost = accounts.TOKEN(digest_of(ada.token).hex()), accounts.ACCOUNT(bo.id)
        return None if line.key in lost else line

    load(redis, rewritten(export(site), tmp_path, tear))
    assert redis.client.keys("*:player:*") == [accounts.TOKEN(digest_of(ada.token).hex()).encode()]


def test_a_game_that_a_file_has_both_in_play_and_archived_counts_once(site, api, redis, tmp_path):
    table = rated_game(Person(api), Person(api, "Bo"))
    early = GameLine(
        table.id, site.client.get(STATE(table.id)), site.client.lrange(LOG(table.id), 0, -1)
    )
    finish(site, table)
    torn = rewritten(export(site), tmp_path, lambda line: early if line.id == table.id else line)
    assert restoring.restore(torn, redis) == []


def test_an_old_file_keeps_the_receipts_of_its_undelivered_events(redis, tmp_path):
    mark = outbox.APPLIED.in_shard("0", "0" * 24)
    redis.client.set(mark, 1, ex=60)
    aged = rewritten(export(redis), tmp_path, lambda line: replace(line, expires_at=1))
    redis.client.flushall()
    load(redis, aged)
    assert redis.client.exists(mark)


# Bytes that only the commit of a player holds, and only that of a game.
@pytest.mark.parametrize("step", [b"best_score", b"RPUSH"])
def test_an_interrupted_import_leaves_nothing_half_and_can_be_finished(
    site, api, redis, tmp_path, step
):
    people = [Person(api, f"Player {n}") for n in range(4)]
    for ada, bo in pairwise(people):
        ada.device()
        finish(site, rated_game(ada, bo))
    (tmp_path / "all").write_bytes(exported := export(site))
    with Proxy(redis.port) as relay:
        relay.stall_at = step
        url = f"redis://127.0.0.1:{relay.port}"
        done = harmonies("import", tmp_path / "all", redis_url=url)
    assert done.returncode == 1 and "Run the import again" in done.stderr
    for person in people:
        own = (accounts.ACCOUNT(person.id), accounts.TOKEN(digest_of(person.token).hex()))
        assert redis.client.exists(*own, f"harmonies:{{{person.id[0]}}}:stats:{person.id}") in (
            0,
            3,
        )
    assert restoring.restore(exported, redis) == []
    assert len(redis.client.keys("*:archive:*")) == 3
