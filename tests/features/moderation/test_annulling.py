"""An annulled game counts for nothing, and is taken out once."""

from harmonies_service.features.games.storage.store import LOG, STATE
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok, problem
from tests.support.moderator import ADMIN_KEYS, Moderator
from tests.support.players import RATED, Person, set_rating
from tests.support.processes import eventually
from tests.support.racing import race


def figures(person):
    profile = ok(person.get())
    return profile["rating"], profile["stats"], ok(person.get("/export"))["rating_evidence"]


def delivered(redis, table):
    eventually(lambda: not redis.client.keys(f"*:outbox:{table.id}"))


def test_ratings_and_statistics_are_as_if_the_game_had_not_been_played(api, replica, shared_redis):
    ada, bo = Person(api), Person(api, "Bo")
    delivered(shared_redis, bo.beat(ada, **RATED))
    before = figures(ada), figures(bo)
    table = ada.play(bo, visibility="public", **RATED)
    table.play_out()
    table.await_status("finished")
    delivered(shared_redis, table)
    assert figures(ada)[1]["best_score"] > (before[0][1]["best_score"] or 0)

    race(8, lambda n: Moderator((api, replica)[n % 2]).annul(table.id))
    delivered(shared_redis, table)
    assert (figures(ada), figures(bo)) == before
    shared_redis.client.delete(STATE(table.id), LOG(table.id))
    Moderator(api).annul(table.id)
    delivered(shared_redis, table)
    assert (figures(ada), figures(bo)) == before
    assert Moderator(api).log(table.id) == ["annul"]
    game, other = ada.history(2)
    assert (game["annulled"], other["annulled"]) == (True, False)
    assert {(s["counted"], s["rating_change"]) for s in game["seats"]} == {(False, None)}
    assert ok(Moderator(api).get(f"/games/{table.id}"))["status"] == "finished"


def test_an_expired_game_can_be_annulled_and_no_longer_helps_to_list_anyone(api, shared_redis):
    ada = Person(api)
    fresh = figures(ada)
    table = api.create(PLAYER, EASY, token=ada.token, visibility="public", **RATED)
    table.play_turn(0)
    ok(table.post("/resign", seat=0))
    ada.history(1)
    delivered(shared_redis, table)
    assert ada.rating()["games_to_list"] == 9
    assert shared_redis.client.zscore("harmonies:{0}:records", bytes.fromhex(table.id))
    shared_redis.client.delete(STATE(table.id), LOG(table.id))
    Moderator(api).annul(table.id)
    delivered(shared_redis, table)
    assert figures(ada) == fresh
    assert not shared_redis.client.zscore("harmonies:{0}:records", bytes.fromhex(table.id))


def test_a_game_under_way_ends_for_nobodys_record(redis):
    with processes.server(redis_url=redis.url, workers=0, admin_keys=ADMIN_KEYS) as server:
        ada, bo = Person(api := Api(server.url)), Person(api, "Bo")
        playing, scoring = (ada.play(bo, visibility="private", **RATED) for _ in range(2))
        for table in (playing, scoring):
            table.play_turn(0), table.play_turn(1)
        ok(scoring.post("/resign", seat=1))
        assert ok(Moderator(api).get(f"/games/{playing.id}"))["you"] is None
        for table in (playing, scoring):
            Moderator(api).annul(table.id)
            assert table.view(0)["status"] == "abandoned"
        problem(Moderator(api).send("POST", f"/games/{'0' * 24}/annul"), 404, "not_found")
        with processes.worker(redis_url=redis.url):
            eventually(lambda: not redis.client.keys("*:outbox:*"))
        assert ok(ada.get("/history"))["games"] == [] and ada.rating()["games"] == 0
        assert ("declined", playing.id) in bo.told(1)


def test_an_unranked_player_is_not_listed_and_changes_no_rating(api, shared_redis):
    farmer, bo, kim = Person(api), Person(api, "Bo"), Moderator(api)
    set_rating(shared_redis, farmer, 4000)
    assert ok(farmer.get())["rank"] == 1
    assert kim.change(farmer, unranked=True)["rank"] is None
    assert farmer.id not in api.get("/v1/leaderboard").text
    bo.beat(farmer, **RATED)
    assert [seat["rating_change"] for seat in bo.history(1)[0]["seats"]] == [None, None]
    assert (bo.rating()["games"], farmer.rating()["value"]) == (0, 4000)
    assert kim.change(farmer, unranked=False)["rank"] == 1
    kim.delete(farmer)
    assert kim.log(farmer.id) == ["unrank", "rerank", "delete_player"]
