"""A bot seat that is asked for by its rating."""

import msgspec
import pytest

from harmonies_bot import choose_turn
from harmonies_engine import Deal, Game, Move
from harmonies_engine.levels import LEVEL_RATINGS, MOST_BOT_RATING
from harmonies_engine.ratings import Rating, rate
from harmonies_service.features.games.storage.store import STATE
from tests.support.api import EASY, OPEN, PLAYER, ok, problem
from tests.support.players import Person, set_rating

BOT = {"kind": "bot", "rating": 1700}
TAKE = {"type": "take_tokens", "space": 0}


def strengths(game):
    return [(seat["level"], seat["bot_rating"]) for seat in game["seats"]]


def test_it_plays_at_its_rating_and_keeps_it_in_the_record_and_the_archive(api, shared_redis):
    ada = Person(api)
    table = api.create(BOT, PLAYER, seed=1, token=ada.token)
    assert strengths(table.view(1, until="my_turn", wait=60)) == [("medium", 1700), (None, None)]
    ok(table.move(1, TAKE))
    ok(table.post("/resign", seat=1))
    ada.history(1)
    record = ok(table.get("/record"))
    turn = choose_turn(Game.new(Deal.from_seed(1)).position, 1700)
    assert msgspec.convert(record["moves"][: len(turn)], list[Move]) == turn
    assert record["seats"][0]["rating"] == 1700
    assert ("medium", 1700) in strengths(ok(table.post("/rematch", seat=1))["game"])
    shared_redis.client.delete(STATE(table.id))
    assert ok(table.get("/record")) == record
    assert strengths(ok(table.get("/frames"))["frames"][0]["game"])[0] == ("medium", 1700)


def test_a_host_can_seat_one_and_a_level_shows_its_own_rating(api):
    table = api.create(PLAYER, EASY | {"rating": None}, OPEN)
    ok(api.request("PUT", f"{table.path}/seats/2", table.host, BOT | {"rating": 800}))
    assert strengths(table.view())[1:] == [("easy", LEVEL_RATINGS["easy"]), ("easy", 800)]


@pytest.mark.parametrize("rating", [799, MOST_BOT_RATING + 1, 1500.5, "1500"])
def test_a_rating_out_of_range_is_refused(api, rating):
    answer = api.post("/v1/games", {"seats": [PLAYER, BOT | {"rating": rating}]})
    (error,) = problem(answer, 422, "invalid_request")["errors"]
    assert error["pointer"] == "/seats/1/rating"


def test_in_a_rated_game_it_counts_as_its_rating(api):
    ada = Person(api)
    table = api.create(PLAYER, BOT, token=ada.token, rated=True, turn_seconds=60)
    ok(table.move(0, TAKE))
    ok(table.post("/resign", seat=0))
    ada.history(1)
    assert ada.rating()["value"] == rate([Rating(), Rating(1700, 0)], [2, 1])[0].value


def test_hints_and_reviews_allow_for_ratings_once_all_are_known(api, shared_redis):
    def chances(person):
        table = api.create(PLAYER, BOT, token=person.token, hints=True, seed=1)
        asked = ok(table.post("/hints", {"level": "easy"}, 0), 202)
        hint = ok(table.get(f"/hints/{asked['id']}", 0, wait=60))
        ok(table.move(0, *hint["moves"]))
        ok(table.post("/resign", seat=0))
        table.await_status("finished")
        ok(table.post("/review"), 202)
        review = ok(table.get("/review", wait=60))
        first, played = hint["candidates"][0], review["turns"][0]["played"]
        return (
            review["ratings"],
            first["win_probability"],
            played["win_probability"],
        )

    ratings, *unknown = chances(ada := Person(api))
    assert ratings is None and min(unknown) > 0.15
    set_rating(shared_redis, ada, 1000)
    ratings, *known = chances(ada)
    assert ratings == [1000, 1700] and max(known) < 0.05


def test_a_bot_for_an_open_seat_needs_no_kind(api):
    table = api.create(PLAYER, OPEN)
    seat = ok(api.request("PUT", f"{table.path}/seats/1", table.host, {"rating": 957}))["seats"][1]
    assert (seat["kind"], seat["bot_rating"]) == ("bot", 957)
