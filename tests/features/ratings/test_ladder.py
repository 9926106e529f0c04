"""The leaderboard, the list of bots, and the built-in bots' ids."""

import pytest

from harmonies_engine.ratings import ANCHORS
from tests.faults.commands import harmonies
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok, problem
from tests.support.players import RATED, Person, set_rating

LEVELS = ["bot-expert", "bot-hard", "bot-medium", "bot-easy"]


@pytest.fixture(scope="module")
def site():
    with processes.redis_server() as redis, processes.server(redis_url=redis.url) as server:
        yield redis, Api(server.url)


@pytest.fixture
def api(site):
    site[0].client.delete("nothing", *site[0].client.keys("*:ladder:*"))
    return site[1]


def listed(api, path="/v1/leaderboard", **query):
    found = []
    while True:
        page = ok(api.get(path, **query))
        found += [player["id"] for player in page["players"]]
        if not page["next_cursor"]:
            return found
        query["cursor"] = page["next_cursor"]


def test_a_player_is_listed_from_the_tenth_rated_game_until_deleted(api):
    ada = Person(api)
    for games in range(1, 12):
        table = api.create(PLAYER, EASY, token=ada.token, **RATED)
        ok(table.move(0, {"type": "take_tokens", "space": 0}))
        ok(table.post("/resign", seat=0))
        ada.history(games)
        assert listed(api, kind="people") == [ada.id] * (games >= 10)
    assert ok(api.get("/v1/leaderboard"))["players"][-1] == ok(ada.get())
    assert ada.send("DELETE").status_code == 204
    assert listed(api) == LEVELS


@pytest.mark.parametrize("limit", [1, 3, 100])
def test_pages_have_everyone_once_and_the_best_first(site, api, limit):
    values = [3000, 1500.1, 1500, 1500, 1499.9, 900, -20]
    players = [Person(api, bot=n % 2 == 1) for n in range(len(values))]
    for player, value in zip(players, values, strict=True):
        set_rating(site[0], player, value)
    newcomer = Person(api, bot=True)
    ratings = dict(zip([p.id for p in players], values, strict=True))
    ratings |= {f"bot-{level}": anchor.value for level, anchor in ANCHORS.items()}
    everyone = listed(api, limit=limit)
    assert sorted(everyone) == sorted(ratings)
    assert [ratings[each] for each in everyone] == sorted(ratings.values(), reverse=True)
    people = listed(api, kind="people", limit=limit)
    assert people == [player.id for player in players[::2]]
    bots = listed(api, kind="bots", limit=limit)
    assert bots == [each for each in everyone if each not in people]
    assert sorted(listed(api, "/v1/bots", limit=limit)) == sorted([*bots, newcomer.id])


def test_programs_can_be_listed_by_whether_they_are_online(site, api):
    gone = {Person(api, bot=True).id for _ in range(5)}
    site[0].client.delete(*site[0].client.keys("*:seen:*"))
    here = Person(api, bot=True).id
    assert set(listed(api, "/v1/bots", online=True, limit=2)) == {*LEVELS, here}
    assert set(listed(api, "/v1/bots", online=False, limit=2)) == gone


def test_an_import_rebuilds_the_lists(site, api, tmp_path, redis):
    set_rating(site[0], ada := Person(api), 1700)
    program = Person(api, bot=True)
    assert harmonies("export", tmp_path / "all", redis_url=site[0].url).returncode == 0
    assert harmonies("import", tmp_path / "all", redis_url=redis.url).returncode == 0
    set_rating(redis, ada, 1800)
    assert harmonies("import", tmp_path / "all", redis_url=redis.url).returncode == 0
    with processes.server(redis_url=redis.url, workers=0) as server:
        assert listed(Api(server.url)).count(ada.id) == 1
        assert program.id in listed(Api(server.url), "/v1/bots")


def test_a_built_in_bot_has_a_profile_and_can_be_challenged(api):
    profile = ok(api.get("/v1/players/bot-hard"))
    assert (profile["bot"], profile["online"]) == (True, True)
    fixed = {"value": ANCHORS["hard"].value, "deviation": 0, "games": 0, "provisional": False}
    assert profile["rating"] == fixed | {"games_to_list": 0}
    assert ok(api.get("/v1/players/bot-hard/history"))["games"] == []
    problem(api.get("/v1/players/bot-harder"), 404, "not_found")
    game = api.create(PLAYER, {"kind": "open", "player_id": "bot-hard"}).view()
    assert (game["status"], game["seats"][1]["level"]) == ("playing", "hard")
