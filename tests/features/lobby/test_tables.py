"""Getting to a table: joining, the lobby, players, matching, rematches and deleting."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, new_key, ok, problem
from tests.support.racing import race


@pytest.fixture(scope="module")
def pair(quiet_server):
    """Two replicas on a Redis that a test may empty."""
    with processes.server(redis_url=quiet_server.redis.url, workers=0) as other:
        yield quiet_server.redis, [Api(quiet_server.url), Api(other.url)]


@pytest.fixture
def empty(pair):
    redis, replicas = pair
    redis.client.flushall()
    return replicas


def ids(answer):
    return [game["id"] for game in ok(answer)["games"]]


def test_a_waiting_game_shows_nothing_and_starts_when_full(api):
    table = api.create(PLAYER, OPEN, OPEN, spirits=True)
    game = table.view(0, legal_moves=True)
    assert (game["status"], game["turn"], game["legal_moves"]) == ("waiting", None, [])
    assert (game["spaces"], game["row"], game["deck"]) == ([[]] * 5, [], 32)
    assert (sum(game["bag"].values()), game["seats"][0]["spirit_offer"]) == (120, None)
    problem(table.move(0, {"type": "take_tokens", "space": 0}), 409, "game_not_playing")

    third = ok(table.post("/join", {"invite": table.invite, "seat": 2, "name": "Bo"}))
    assert (third["seat"], third["game"]["status"]) == (2, "waiting")
    problem(table.post("/join", {"invite": table.invite, "seat": 2}), 409, "game_full")
    problem(table.post("/join", {"invite": table.invite, "seat": 3}), 422, "invalid_request")
    second = ok(table.post("/join", {"invite": table.invite}))
    assert (second["seat"], second["game"]["status"]) == (1, "playing")
    assert ok(api.get(table.path, third["token"]))["you"] == 2
    assert [event["type"] for event in table.events()] == ["created", "joined", "joined", "started"]
    problem(table.post("/join", {"invite": table.invite}), 409, "game_full")


@pytest.mark.parametrize(
    ("visibility", "watching", "joining"),
    [("public", 200, 200), ("unlisted", 200, 403), ("private", 404, 404)],
)
def test_visibilities(empty, visibility, watching, joining):
    table = empty[0].create(PLAYER, OPEN, OPEN, visibility=visibility)
    assert ids(empty[1].get("/v1/games")) == [table.id] * (visibility == "public")
    assert table.get().status_code == watching
    assert table.post("/join", {"invite": "a guess"}).status_code == joining
    assert ok(table.post("/join", {"invite": table.invite}))["token"]


def test_racing_joins_never_share_a_seat(empty):
    table = empty[0].create(PLAYER, OPEN, OPEN, OPEN, visibility="public")
    answers = race(16, lambda n: table.via(empty[n % 2]).post("/join"))
    assert sorted(a.json()["seat"] for a in answers if a.status_code == 200) == [1, 2, 3]
    assert [a.json()["code"] for a in answers if a.status_code != 200] == ["game_full"] * 13


def test_the_lobby_pages_while_games_come_and_go(empty):
    api = empty[0]
    tables = [api.create(PLAYER, OPEN, visibility="public") for _ in range(25)]
    playing = api.create(PLAYER, visibility="public")
    seen, query = [], {"status": "waiting", "limit": 7}
    while query:
        page = ok(api.get("/v1/games", **query))
        seen += page["games"]
        ok(api.post(f"/v1/games/{page['games'][-1]['id']}/join"))
        api.create(PLAYER, OPEN, visibility="public")
        query = page["next_cursor"] and query | {"cursor": page["next_cursor"]}
    assert sorted(game["id"] for game in seen) == sorted(table.id for table in tables)
    assert seen[0]["id"] in (table.id for table in tables[-2:])
    assert playing.id in ids(api.get("/v1/games", status="playing"))
    assert len(ids(api.get("/v1/games", limit=100))) == 30
    problem(api.get("/v1/games", cursor="+"), 422, "invalid_request")


def test_no_listing_scans_the_keyspace(pair, empty):
    client, token = pair[0].client, empty[0].player()
    client.config_resetstat()
    ok(empty[0].post("/v1/match", token=token))
    assert len(ids(empty[0].get("/v1/games")) + ids(empty[0].get("/v1/me/games", token))) == 2
    used = set(client.info("commandstats"))
    assert "cmdstat_zrange" in used and not used & {"cmdstat_scan", "cmdstat_keys"}


def test_a_player_token_plays_many_games(api, replica):
    ada, bo = api.player("Ada"), api.player("Bo")
    mine = api.create(PLAYER, OPEN, token=ada, visibility="private")
    theirs = api.create(PLAYER, OPEN, token=bo)
    assert ids(api.get("/v1/me/games", ada, my_turn=True)) == []
    for table, token in [(mine, bo), (theirs, ada), (theirs, ada)]:
        assert ok(api.post(f"{table.path}/join", {"invite": table.invite}, token))["seat"] == 1
    assert [seat["name"] for seat in mine.view(0)["seats"]] == ["Ada", "Bo"]
    listed = ok(replica.get("/v1/me/games", ada))["games"]
    assert {game["id"]: game["you"] for game in listed} == {mine.id: 0, theirs.id: 1}
    assert ids(api.get("/v1/me/games", ada, my_turn=True)) == [mine.id]

    mine.tokens[0] = ada
    mine.play_turn(0)
    assert ids(api.get("/v1/me/games", ada, my_turn=True, wait=0.05)) == []
    with ThreadPoolExecutor() as pool:
        held = pool.submit(replica.get, "/v1/me/games", ada, my_turn=True, wait=60)
        theirs.play_turn(0)
        assert ids(held.result()) == [theirs.id]


@pytest.mark.parametrize(("players", "callers"), [(2, 40), (3, 31), (4, 22)])
def test_racing_matches_fill_tables(empty, players, callers):
    answers = race(callers, lambda n: ok(empty[n % 2].post("/v1/match", {"players": players})))
    assert len({(a["game"]["id"], a["seat"]) for a in answers}) == callers
    sizes = sorted(Counter(a["game"]["id"] for a in answers).values(), reverse=True)
    full, rest = divmod(callers, players)
    assert sizes == [players] * full + [rest] * bool(rest)
    assert len(ids(empty[0].get("/v1/games", status="waiting"))) == bool(rest)


def test_racing_matches_with_twin_requests_seat_each_caller_once(empty):
    keys = [new_key() for _ in range(12)]
    answers = race(36, lambda n: ok(empty[n % 2].post("/v1/match", key=keys[n // 3])))
    assert all(answers[n] == answers[n - n % 3] for n in range(36))
    games = ok(empty[0].get("/v1/games"))["games"]
    assert [game["status"] for game in games] == ["playing"] * 6


def test_a_player_is_not_matched_against_itself(empty):
    ada = empty[0].player()
    answers = race(8, lambda n: ok(empty[n % 2].post("/v1/match", token=ada)))
    assert len({(a["game"]["id"], a["seat"], a["game"]["status"]) for a in answers}) == 1
    assert ok(empty[0].post("/v1/match"))["game"]["status"] == "playing"


def test_a_match_takes_the_oldest_table_of_its_kind(empty):
    api = empty[0]
    api.create(PLAYER, OPEN, side="B")
    api.create(PLAYER, OPEN, visibility="public")
    oldest = api.create(PLAYER, OPEN, side="B", visibility="public")
    api.create(PLAYER, OPEN, side="B", visibility="public")
    assert ok(api.post("/v1/match", {"side": "B"}))["game"]["id"] == oldest.id


def test_racing_rematches_make_one_game_with_the_seats_rotated(api, replica):
    named = [PLAYER | {"name": name} for name in "abc"]
    table = api.create(*named, side="B", turn_seconds=600, visibility="private")
    problem(table.post("/rematch", None, 0), 409, "game_not_over")
    ok(table.post("/resign", None, 1))
    ok(table.post("/resign", None, 2))
    old = table.await_status("finished", 0)
    routes = [table, table.via(replica)]
    answers = race(12, lambda n: ok(routes[n % 2].post("/rematch", None, n % 3)))
    assert {a["game"]["id"] for a in answers} == {table.view(0)["rematch"]}
    assert [(a["seat"], a["token"]) for a in answers[:3]] == list(
        zip([2, 0, 1], table.tokens, strict=True)
    )
    game = answers[0]["game"]
    assert [(s["name"], s["resigned"]) for s in game["seats"]] == [(n, False) for n in "bca"]
    assert (game["status"], game["options"]) == ("playing", old["options"])
    assert [event["type"] for event in table.events(0)].count("rematch") == 1


def test_deleting_leaves_nothing_behind(pair, empty):
    api, client = empty[0], pair[0].client
    ada = api.player()

    def stored():
        # The player's feed keeps the ids and the kinds of events.
        passing = re.compile(
            rb"^rq:|:(rate|seen|last-use|here|waits-at|tries|feed|applied):|:schema|:downtime"
        )
        return {key: client.dump(key) for key in client.keys("*") if not passing.search(key)}

    before = stored()
    for seats in ([PLAYER, OPEN], [PLAYER, PLAYER, OPEN], [PLAYER, EASY]):
        table = api.create(*seats, token=ada, visibility="public")
        assert api.delete(table.path, table.host).status_code == 204
        problem(table.get("", 0), 404, "not_found")
    assert all(b":outbox" in key for key, _ in stored().items() ^ before.items())
    with processes.worker(redis_url=pair[0].url):
        processes.eventually(lambda: stored() == before)


def test_a_game_of_several_people_is_deleted_only_once_over(api):
    table = api.create(PLAYER, PLAYER)
    problem(api.delete(table.path, table.host), 409, "game_not_over")
    ok(table.post("/resign", None, 0))
    table.await_status("finished")
    assert api.delete(table.path, table.host).status_code == 204


@pytest.mark.parametrize(
    "trap",
    [{"seed": 7}, {"mountain_scoring": "linear"}, {"turn_seconds": 1, "on_timeout": "resign"}],
)
def test_a_match_passes_over_a_table_that_its_host_could_rig(empty, trap):
    table = empty[0].create(PLAYER, OPEN, visibility="public", **trap)
    assert ok(empty[0].post("/v1/match"))["game"]["id"] != table.id


def test_a_matched_seat_can_stop_waiting_but_not_erase_a_game_in_play(empty):
    api = empty[0]
    left = ok(api.post("/v1/match"))
    assert api.delete(f"/v1/games/{left['game']['id']}", left["token"]).status_code == 204
    first, second = ok(api.post("/v1/match")), ok(api.post("/v1/match"))
    assert left["game"]["id"] != first["game"]["id"] == second["game"]["id"]
    problem(api.delete(f"/v1/games/{first['game']['id']}", first["token"]), 403, "forbidden")


def test_a_rematch_that_was_erased_can_be_made_again(api):
    table = api.create(PLAYER)
    ok(table.post("/resign", None, 0))
    erased = ok(table.post("/rematch", None, 0))["game"]["id"]
    api.delete(f"/v1/games/{erased}", table.host)
    assert erased != ok(table.post("/rematch", None, 0))["game"]["id"] == table.view()["rematch"]
