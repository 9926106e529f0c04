"""What one client can make the server store or read."""

import pytest

from harmonies_service.accounts.principal import Principal
from harmonies_service.features.games.creating import create_game
from harmonies_service.features.games.storage.store import LOG
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.features.lobby.matching import match
from harmonies_service.features.lobby.schemas import MatchRequest
from harmonies_service.jobs import due
from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, new_key, ok, problem
from tests.support.players import Person

TAKE = {"type": "take_tokens", "space": 0}


@pytest.fixture(scope="module")
def site():
    with (
        processes.redis_server() as redis,
        processes.server(redis_url=redis.url, workers=0, rate_limit="off") as server,
    ):
        yield Api(server.url), redis.client


def receipt_bytes(client):
    return sum(client.memory_usage(key, samples=0) for key in client.keys("*:receipt*"))


def test_a_keyed_move_stores_under_250_bytes(site):
    api, client = site
    table = api.create(PLAYER)
    for _ in range(2):  # Redis keeps a long hash in another way.
        before = receipt_bytes(client)
        for _ in range(50):
            ok(table.move(0, TAKE, key=new_key()))
            ok(table.post("/undo", seat=0, key=new_key()))
        assert 0 < (receipt_bytes(client) - before) / 100 < 250


def test_a_request_that_changes_nothing_stores_nothing(site):
    api, client = site
    waiting, over = api.create(PLAYER, OPEN), api.create(PLAYER)
    ok(over.post("/resign", seat=0))
    ok(over.post("/rematch", seat=0))
    before = receipt_bytes(client)
    for _ in range(3):
        ok(waiting.post("/join", seat=0, key=new_key()))
        ok(over.post("/rematch", seat=0, key=new_key()))
    assert receipt_bytes(client) == before


def test_no_retry_shows_a_game_that_was_deleted(site):
    api, client = site
    sent = []

    def send(*request):
        sent.append((*request, new_key()))
        return api.post(*sent[-1]).json()

    seats = [PLAYER | {"name": "Secret Squirrel"}, OPEN]
    made = send("/v1/games", {"seats": seats, "visibility": "private", "hints": True}, None)
    path, token = f"/v1/games/{made['game']['id']}", made["tokens"][0]
    send(f"{path}/join", {"invite": made["invite"]}, None)
    send(f"{path}/hints", {}, token)
    send(f"{path}/moves", {"moves": [TAKE]}, token)
    assert send(f"{path}/resign", {}, token)["status"] == "scoring"
    with processes.worker(
        redis_url=f"redis://127.0.0.1:{client.connection_pool.connection_kwargs['port']}"
    ):
        processes.eventually(lambda: api.delete(path, made["host_token"]).status_code == 204)
    for request in sent:
        problem(api.post(*request), 404, "not_found")
    assert not client.keys(f"*:receipts:{made['game']['id']}")


def test_an_undo_reads_only_its_own_turn(site):
    api, client = site
    table = api.create(PLAYER, PLAYER, PLAYER)
    for turn in range(9):
        table.play_turn(turn % 3)
    start = table.view(0)
    ok(table.move(0, TAKE))
    ok(table.post("/resign", seat=1))
    with client.monitor() as monitor:
        undone = ok(table.post("/undo", seat=0))
        client.echo("the end")
        commands = iter(lambda: monitor.next_command()["command"], "ECHO the end")
        reads = [c.split() for c in commands if c.startswith(f"LRANGE {LOG(table.id)}")]
    assert reads and all(int(first) > start["version"] - 6 for *_, first, _ in reads)
    assert (undone["spaces"], undone["turn"]) == (start["spaces"], start["turn"])


def test_matching_passes_over_any_number_of_expired_tables(inside):
    context, run = inside
    waiting = NewGame((PlayerSeat(), OpenSeat()), visibility="public")
    for _ in range(300):
        run(create_game(context, Principal(), waiting))
    context.clock.set(context.clock.now() + round(context.settings.waiting_ttl * 1000))
    fresh = run(create_game(context, Principal(), waiting)).game
    assert run(match(context, Principal(), MatchRequest())).game.id == fresh.id


def test_a_seat_that_timed_out_is_waited_for_only_once_it_moves_again(api, shared_redis):
    def lanes(table):
        """Those in which the game's bot turns are scheduled, as they come."""
        for command in monitor.listen():
            name, *words = command["command"].split()
            for lane in ("replies", "background"):
                key = due.SCHEDULED.in_shard(table.id[0], lane)
                if [name, *words[:2]] == ["ZADD", key, "NX"] and table.id in words[-1]:
                    yield lane

    with shared_redis.client.monitor() as monitor:
        table = api.create(EASY, PLAYER, turn_seconds=3)
        seen = lanes(table)
        assert [next(seen) for _ in range(3)] == ["replies", "background", "background"]
        table.view(1, wait=60, until="my_turn")
        table.play_turn(1)
        assert next(seen) == "replies"
    api.delete(table.path, table.host)


def test_a_move_within_a_turn_touches_no_timer_and_no_index(site):
    api, client = site
    table = (ada := Person(api)).play(Person(api, "Bo"), turn_seconds=600)
    color = ok(table.move(0, TAKE))["turn"]["hand"][0]
    place = {"moves": [{"type": "place_token", "color": color, "cell": "c3"}]}
    with client.monitor() as monitor:
        ok(api.post(f"{table.path}/moves", place, ada.token, new_key()))
        client.echo("the end")
        commands = iter(lambda: monitor.next_command()["command"], "ECHO the end")
        made = [c.split()[0] for c in commands if table.id in c and not c.startswith("EVAL")]
    assert made == ["GETRANGE", "LRANGE", "HSETNX", "SET", "RPUSH", "EXPIRE", "PUBLISH"]
