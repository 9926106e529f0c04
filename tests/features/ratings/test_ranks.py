"""Where a player stands, and when they are not listed."""

import time

import pytest

from harmonies_service.features.ratings.store import LISTED_FOR_MS
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok, problem
from tests.support.players import RATED, Person, set_rating
from tests.support.processes import eventually


def pages(api, **query):
    found = [ok(api.get("/v1/leaderboard", **query))]
    while cursor := found[-1]["next_cursor"]:
        found.append(ok(api.get("/v1/leaderboard", cursor=cursor, **query)))
    return found


@pytest.mark.parametrize("limit", [1, 4])
def test_around_gives_the_page_that_paging_would(quiet_server, quiet_api, limit):
    api = quiet_api
    people = [Person(api, bot=n % 3 == 0) for n in range(14)]
    for n, person in enumerate(people):
        set_rating(quiet_server.redis, person, 900 + 200 * (n // 2))
    for kind in ("all", "people", "bots"):
        paged = pages(api, kind=kind, limit=limit)
        for page in paged:
            for player in page["players"]:
                assert (
                    ok(api.get("/v1/leaderboard", kind=kind, limit=limit, around=player["id"]))
                    == page
                )
                assert ok(api.get(f"/v1/players/{player['id']}"))["rank"] == player["rank"]
        ranks = [player["rank"] for page in paged for player in page["players"]]
        assert kind == "all" or ranks == list(range(1, len(ranks) + 1))
    newcomer = Person(api)
    assert (ok(newcomer.get())["rank"], newcomer.rating()["games_to_list"]) == (None, 10)
    for absent in (newcomer.id, people[0].id, "bot-easy", "0" * 24):
        problem(api.get("/v1/leaderboard", kind="people", around=absent), 404, "not_found")


def test_thirty_days_without_a_rated_game_unlist_a_player_until_the_next(api, shared_redis):
    ada, bo, now = Person(api), Person(api, "Bo"), round(time.time() * 1000)
    set_rating(shared_redis, ada, 1600, rated_at=now - LISTED_FOR_MS + 200)
    set_rating(shared_redis, bo, 1600, rated_at=now - LISTED_FOR_MS + 600_000)
    eventually(lambda: ok(ada.get())["rank"] is None)
    assert ada.rating()["games_to_list"] == 1 and ok(bo.get())["rank"]
    problem(api.get("/v1/leaderboard", around=ada.id), 404, "not_found")
    table = api.create(PLAYER, EASY, token=ada.token, **RATED)
    table.play_turn(0)
    ok(table.post("/resign", seat=0))
    ada.history(1)
    assert ada.id in api.get("/v1/leaderboard", around=ada.id).text
    assert ada.rating()["games_to_list"] == 0


def test_an_operator_can_list_only_those_who_have_signed_in(redis, provider):
    settings = {"redis_url": redis.url, "workers": 0, "oidc_issuers": provider.setting}
    with processes.server(**settings, ranked_sign_in="on") as server:
        guest, known = Person(api := Api(server.url)), Person.signed_in(api)
        set_rating(redis, guest, 1700), set_rating(redis, known, 1600)
        assert [ok(each.get())["rank"] for each in (guest, known)] == [None, 1]
        assert [p["id"] for p in pages(api, kind="people")[0]["players"]] == [known.id]
        guest.bind()
        assert [ok(each.get())["rank"] for each in (guest, known)] == [1, 2]
