"""Whom a match seats together."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, new_key, ok, problem
from tests.support.players import RATED, Person, set_rating
from tests.support.racing import race

PRESENCE = 2


@pytest.fixture(scope="module")
def servers(quiet_server):
    """On one Redis: a server as it comes, and one on which people are soon gone."""
    redis = quiet_server.redis
    with processes.server(redis_url=redis.url, workers=0, presence_seconds=PRESENCE) as hasty:
        yield redis, Api(quiet_server.url), Api(hasty.url)


@pytest.fixture
def api(servers):
    servers[0].client.flushall()
    return servers[1]


@pytest.fixture
def hasty(servers, api):
    return servers[2]


def match(api, who=None, key=None, **wish):
    return ok(api.post("/v1/match", wish, who and who.token, key))


def table_of(api, who=None, key=None, **wish):
    return match(api, who, key, **wish)["game"]["id"]


def rated_player(servers, value):
    set_rating(servers[0], player := Person(servers[1]), value)
    return player


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        ([PLAYER, OPEN], {"turn_seconds": 1}),
        ([PLAYER, OPEN], {"hints": True}),
        ([PLAYER, OPEN], {"spirits": True}),
        ([PLAYER, OPEN], RATED),
        ([EASY, OPEN], {}),
        ([OPEN, OPEN], {}),
    ],
)
def test_two_who_match_meet_each_other_and_not_what_they_did_not_ask_for(api, seats, options):
    other = api.create(*seats, token=api.player(), visibility="public", **options)
    assert other.id != table_of(api) == table_of(api)


def test_a_clock_is_matched_exactly_and_forgives_one_timeout(api):
    api.create(PLAYER, OPEN, visibility="public", turn_seconds=60, max_timeouts=1)
    tables = [table_of(api, turn_seconds=seconds) for seconds in (60, 61, None)]
    game = match(api, turn_seconds=60)["game"]
    assert len(set(tables)) == 3 and game["id"] == tables[0]
    assert (game["options"]["turn_seconds"], game["options"]["max_timeouts"]) == (60, 2)


@pytest.mark.parametrize("first_wants", ["any", "people", "bots"])
@pytest.mark.parametrize("first_is", ["people", "bots"])
def test_both_get_the_opponents_that_they_asked_for(servers, api, first_is, first_wants):
    for second_is in ("people", "bots"):
        for second_wants in ("any", "people", "bots"):
            servers[0].client.flushall()
            first = table_of(api, Person(api, bot=first_is == "bots"), opponents=first_wants)
            second = table_of(api, Person(api, bot=second_is == "bots"), opponents=second_wants)
            suits = first_wants in ("any", second_is) and second_wants in ("any", first_is)
            assert (first == second) == suits, (second_is, second_wants)


def test_a_wish_holds_for_the_third_seat_and_against_joining(api):
    table, program = table_of(api, players=3, opponents="people"), Person(api, bot=True)
    assert table_of(api, players=3) == table != table_of(api, program, players=3)
    refused = problem(api.post(f"/v1/games/{table}/join", None, program.token), 403, "forbidden")
    assert "only people" in refused["detail"]


def test_asking_again_gives_the_same_table_although_an_older_one_suits(api):
    ada, bo = Person(api), Person(api, "Bo")
    assert ada.send("PUT", f"/blocks/{bo.id}").status_code == 204
    older, own = table_of(api, bo), table_of(api, ada)
    assert ada.send("DELETE", f"/blocks/{bo.id}").status_code == 204
    assert older != own == table_of(api, ada) == table_of(api, ada.device())


def test_a_table_is_passed_over_while_its_people_are_gone(hasty):
    gone, slow = match(hasty), table_of(hasty, turn_seconds=3600)
    hosted = hasty.create(PLAYER, OPEN, visibility="public")
    time.sleep(PRESENCE + 0.1)
    hosted.view()  # A spectator is not one of them.
    assert table_of(hasty) == table_of(hasty) not in (gone["game"]["id"], hosted.id)
    assert table_of(hasty, turn_seconds=3600) == slow
    ok(hasty.get(f"/v1/games/{gone['game']['id']}", gone["token"]))
    assert table_of(hasty) == gone["game"]["id"]


def test_whoever_holds_a_request_open_is_there(hasty):
    # Each in a pool of their own, so that all can wait at once.
    cases = [("a wait", {}), ("a stream", {"side": "B"}), ("the feed", {"spirits": True})]
    race(len(cases), lambda n: assert_is_there(hasty, *cases[n]))


def assert_is_there(hasty, holding, wish):
    ada = Person(hasty, bot=True) if holding == "the feed" else None
    seating = match(hasty, ada, **wish)
    path, token = f"/v1/games/{seating['game']['id']}", seating["token"]

    def hold():
        if holding == "a stream":
            with hasty.http.stream("GET", f"{path}/stream?access_token={token}") as stream:
                next(line for line in stream.iter_lines() if line == "event: started")
        else:
            ok(ada.get("/events", wait=2.5 * PRESENCE) if ada else hasty.get(path, token, wait=20))

    with ThreadPoolExecutor() as pool:
        held = pool.submit(hold)
        time.sleep(2 * PRESENCE)
        matched = table_of(hasty, **wish)
        hasty.post(f"{path}/join")
        held.result()
    assert matched == seating["game"]["id"], holding


def test_one_who_has_gone_does_not_hold_up_those_who_stay(hasty):
    gone, stays = match(hasty, players=3), match(hasty, players=3)
    path = f"/v1/games/{gone['game']['id']}"
    ok(hasty.get(path, stays["token"], wait=PRESENCE + 0.2))
    assert [match(hasty, players=3)["seat"] for _ in range(2)] == [0, 2]
    assert ok(hasty.get(path, stays["token"]))["status"] == "playing"
    assert hasty.get(path, gone["token"]).status_code == 401


def test_a_table_is_not_offered_while_its_person_does_something_else(hasty):
    ada = Person(hasty)
    gone, stays = table_of(hasty, ada), match(hasty, players=3)
    path, three = f"/v1/games/{gone}", f"/v1/games/{stays['game']['id']}"
    match(hasty, players=3)
    with ThreadPoolExecutor() as pool:
        pool.submit(hasty.get, three, stays["token"], wait=PRESENCE + 0.2)
        ok(ada.get("/events", wait=PRESENCE + 0.2))
    ok(ada.get())
    for query in ({}, {"status": "waiting"}):
        assert [g["id"] for g in ok(hasty.get("/v1/games", **query))["games"]] == [three[-24:]]
    problem(hasty.post(f"{path}/join"), 409, "game_not_playing")
    joined = ok(hasty.post(f"{three}/join"))
    assert (joined["seat"], joined["game"]["status"]) == (1, "waiting")
    ok(hasty.get(path, ada.token))
    assert ok(hasty.post(f"{path}/join"))["game"]["status"] == "playing"


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_holds_against_joining(api, blocker):
    ada, bo = pair = Person(api), Person(api, "Bo")
    guest_at = api.create(PLAYER, OPEN, OPEN, visibility="public")
    ok(api.post(f"{guest_at.path}/join", None, ada.token))
    hosted = api.create(OPEN, OPEN, token=ada.token)
    tables = {table_of(api, ada): None, guest_at.id: None, hosted.id: hosted.invite}
    assert pair[blocker].send("PUT", f"/blocks/{pair[1 - blocker].id}").status_code == 204
    for table, invite in tables.items():
        problem(api.post(f"/v1/games/{table}/join", {"invite": invite}, bo.token), 403, "forbidden")


def test_nobody_meets_a_deleted_player_whom_no_worker_has_erased_yet(api):
    table = table_of(api, ada := Person(api))
    assert ada.send("DELETE").is_success
    problem(api.post(f"/v1/games/{table}/join"), 409, "game_not_playing")
    assert table_of(api) != table


def test_joining_a_rated_game_says_what_it_needs(api):
    table = api.create(PLAYER, OPEN, token=api.player(), **RATED)
    refused = problem(api.post(f"{table.path}/join", None, table.host), 403, "forbidden")
    assert refused["detail"] == "This needs a player token, to join a rated game."


def test_a_rated_match_takes_the_nearest_rating(servers, api):
    tables = {}
    for value in (1420, 1560, 1530, 1700):
        token = rated_player(servers, value).token
        tables[value] = api.create(PLAYER, OPEN, token=token, visibility="public", **RATED).id
    assert [g["id"] for g in ok(api.get("/v1/games", rated=False))["games"]] == []
    assert len(ok(api.get("/v1/games", rated=True))["games"]) == 4
    matched = [table_of(api, rated_player(servers, 1500), **RATED) for _ in range(3)]
    assert matched == [tables[1530], tables[1560], tables[1420]]


def test_far_ratings_meet_once_they_have_waited(servers, api):
    ada, bo, far = (rated_player(servers, value) for value in (1500, 1680, 2600))
    first, second, third = (table_of(api, who, **RATED) for who in (ada, bo, far))
    assert len({first, second, third}) == 3 and table_of(api, bo, **RATED) == second
    time.sleep(3)
    key = new_key()
    for _ in range(2):
        game = match(api, bo, key, **RATED)["game"]
        assert (game["id"], game["status"]) == (first, "playing")
    assert bo.games() == [first] and table_of(api, far, **RATED) == third


def test_racing_rated_matches_seat_each_player_once(api):
    players = [Person(api) for _ in range(12)]
    games = race(12, lambda n: table_of(api, players[n], **RATED))
    assert [player.games() for player in players] == [[game] for game in games]
    assert len(set(games)) == 6
