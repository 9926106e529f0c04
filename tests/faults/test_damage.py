"""One game that cannot be read harms no other."""

import msgspec
import pytest

from harmonies_service.features.games.storage.store import LOG, STATE
from harmonies_service.jobs import due
from harmonies_service.storage import keys
from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, ok, problem

TAKE = {"type": "take_tokens", "space": 0}


@pytest.fixture(scope="module")
def site():
    with processes.redis_server() as redis, processes.server(redis_url=redis.url) as server:
        server.await_output("worker ready")
        yield Api(server.url), redis.client, server
        assert "restarting" not in server.output and "traceback" not in server.output.lower()


def flip_a_bit(client, game_id):
    client.set(STATE(game_id), client.get(STATE(game_id)).replace(b"public", b"publib"))


def change_a_number(client, game_id):
    state = client.get(STATE(game_id))
    client.set(STATE(game_id), state[:-1] + bytes([state[-1] ^ 1]))


def make_it_a_list(client, game_id):
    client.delete(STATE(game_id))
    client.rpush(STATE(game_id), "junk")


def add_a_type(client, log):
    client.lset(log, -1, b"\1" + msgspec.msgpack.encode([0, bytes([250, 0])]))


STATE_DAMAGE = {
    "junk": (lambda client, game_id: client.set(STATE(game_id), "junk"), "damaged"),
    "empty": (lambda client, game_id: client.set(STATE(game_id), ""), "damaged"),
    "a flipped bit": (flip_a_bit, "damaged"),
    "a changed number": (change_a_number, "damaged"),
    "another type": (make_it_a_list, "damaged"),
    "newer": (lambda client, game_id: client.setrange(STATE(game_id), 0, b"\x63"), "format 99"),
}
LOG_DAMAGE = {
    "gone": (lambda client, log: client.delete(log), "damaged"),
    "short": (lambda client, log: client.rpop(log), "damaged"),
    "long": (lambda client, log: client.rpush(log, client.lindex(log, -1)), "damaged"),
    "junk": (lambda client, log: client.lset(log, -1, b"\1junk"), "damaged"),
    "a new type of event": (add_a_type, "type that this release does not know"),
    "newer": (lambda client, log: client.lset(log, -1, b"\x63later"), "format 99"),
}


@pytest.mark.parametrize("name", STATE_DAMAGE)
def test_a_damaged_state_is_named_and_left_out_of_lists(site, name):
    (api, client, _), (damage, cause) = site, STATE_DAMAGE[name]
    player = api.player()
    bad, good = (api.create(PLAYER, PLAYER, token=player, visibility="public") for _ in range(2))
    damage(client, bad.id)
    for answer in (bad.get(), bad.get("/events"), bad.get("/stream"), bad.move(0, TAKE)):
        assert cause in problem(answer, 500, "unreadable_data")["detail"]
    for page in (api.get("/v1/games"), api.get("/v1/me/games", player)):
        listed = [game["id"] for game in ok(page)["games"]]
        assert good.id in listed and bad.id not in listed
    ok(good.move(0, TAKE))
    ok(api.get("/readyz"))


@pytest.mark.parametrize("name", LOG_DAMAGE)
def test_a_damaged_log_is_named_and_never_written_to(site, name):
    (api, client, _), (damage, cause) = site, LOG_DAMAGE[name]
    table = api.create(PLAYER, PLAYER)
    damage(client, LOG(table.id))
    before = client.lrange(LOG(table.id), 0, -1)
    for answer in (table.get("/events"), table.move(0, TAKE)):
        assert cause in problem(answer, 500, "unreadable_data")["detail"]
    assert client.lrange(LOG(table.id), 0, -1) == before


def test_matching_passes_over_a_damaged_table(site):
    api, client, _ = site
    bad = api.create(PLAYER, OPEN, visibility="public")
    client.set(STATE(bad.id), "junk")
    assert api.post("/v1/match", {}).json()["game"]["id"] != bad.id


def test_junk_among_the_due_work_stops_no_worker(site):
    api, client, server = site
    for shard in keys.SHARDS:
        junk = {b"\xff": 0, "": 1, "a:b:c": 2, "later:1:format:of:work": 3, "::": 4}
        junk |= {'0 ["a_later_kind"]': 5, '0 ["reply"]': 6, " ": 7}
        client.zadd(due.SCHEDULED.in_shard(shard, "replies"), junk)
    table = api.create(EASY, PLAYER)
    assert table.view(1, wait=60, until="my_turn")["turn"]["seat"] == 1
    server.await_output("unreadable entry of due work")
