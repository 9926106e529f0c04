"""A ban holds everywhere, and can be lifted."""

from concurrent.futures import ThreadPoolExecutor

from tests.faults.commands import harmonies
from tests.support import processes
from tests.support.api import OPEN, PLAYER, Api, new_key, ok, problem
from tests.support.every_route import ANY_PATH, OPERATIONS, send
from tests.support.moderator import ADMIN_KEYS, Moderator
from tests.support.players import Person
from tests.support.processes import eventually

TAKE = {"moves": [{"type": "take_tokens", "space": 0}]}


def test_every_route_that_reads_a_token_refuses_a_banned_one(api):
    troll = Person(api)
    table, code = api.create(PLAYER, token=troll.token), troll.code("recovery")
    Moderator(api).change(troll, banned=True)
    reading = [op for op in OPERATIONS if any(way.keys() - {"api_key"} for way in op.security)]
    assert len(reading) > 50
    for operation in reading:
        status, _, text = send(api, operation, ANY_PATH | {"id": table.id}, troll.token)
        assert (status, '"banned"' in text) == (403, True), operation.id
    problem(api.post("/v1/tokens", {"code": code}), 403, "banned")


def test_the_quickest_move_a_seat_token_and_a_retry_are_refused_on_every_replica(redis):
    settings = {"redis_url": redis.url, "workers": 0, "admin_keys": ADMIN_KEYS}
    with processes.server(**settings) as one, processes.server(**settings) as other:
        api, key = Api(one.url), new_key()
        troll = Person(api)
        table = api.create(PLAYER, token=troll.token)
        place = ok(api.post(f"{table.path}/moves", TAKE, troll.token, key, legal_moves=True))
        move = {"moves": place["legal_moves"][:1]}
        Moderator(Api(other.url)).change(troll, banned=True)
        problem(api.post(f"{table.path}/moves", move, troll.token), 403, "banned")
        problem(api.post(f"{table.path}/moves", TAKE, troll.token, key), 403, "banned")
        eventually(lambda: table.get(seat=0).status_code == 403, 5)
        problem(table.post("/moves", move, 0), 403, "banned")
        problem(api.delete(table.path, table.host), 403, "banned")
        assert table.view()["version"] == place["version"]

        exported = harmonies("export", "-", redis_url=redis.url).stdout
        redis.client.flushall()
        assert harmonies("import", "-", stdin=exported, redis_url=redis.url).returncode == 0
        problem(troll.get(), 403, "banned")
        Moderator(api).change(troll, banned=False)
        ok(table.post("/moves", move, 0))
        assert ok(troll.get())["id"] == troll.id
        Moderator(api).change(troll, banned=True)
        with processes.worker(redis_url=redis.url):
            table.await_status("abandoned")


def test_streams_and_waits_end(api, replica):
    troll = Person(api)
    watched = api.create(PLAYER, PLAYER)
    own = api.create(PLAYER, PLAYER, token=troll.token)
    watched.tokens[0] = troll.token
    with watched.stream(0) as first, own.stream(1) as second, ThreadPoolExecutor() as pool:
        next(first), next(second)
        held = pool.submit(api.get, watched.path, troll.token, wait=60)
        Moderator(replica).change(troll, banned=True)
        for stream in (first, second):
            assert list(stream)[-1]["data"]["code"] == "banned"
        problem(held.result(), 403, "banned")


def test_nobody_is_left_waiting_for_a_banned_player(api):
    troll, bo = Person(api, "Troll", bot=True), Person(api, "Bo")
    over, playing = bo.beat(troll), troll.play(bo)
    asked, asking = bo.challenge(troll), api.create(OPEN, bo.seat, token=troll.token)
    waiting = api.create(PLAYER, OPEN, OPEN, token=bo.token, visibility="public")
    ok(api.post(f"{waiting.path}/join", None, troll.token))
    assert Moderator(api).change(troll, banned=True)["banned"]
    assert playing.await_status("finished", 1)["result"]["winners"] == [1]
    for table in (asked, asking):
        table.await_status("abandoned")
    eventually(lambda: waiting.view()["seats"][1]["kind"] == "open")
    problem(api.post("/v1/games", {"seats": [PLAYER, troll.seat]}, bo.token), 403, "forbidden")
    problem(over.post("/rematch", seat=0), 403, "forbidden")
    assert troll.id not in api.get("/v1/bots", limit=100).text
