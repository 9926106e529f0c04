"""Hints with candidates, and reviews."""

import random
import signal
from statistics import fmean

import msgspec
import pytest

from harmonies_engine import Game, Move, Position
from harmonies_engine.grades import grade
from harmonies_engine.reasons import reasons
from harmonies_service.features.analysis import store
from tests.faults.commands import harmonies
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, Table, ok, problem
from tests.support.players import Person
from tests.support.processes import eventually


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def chance_lost(turn):
    return turn["better"]["win_probability"] - turn["played"]["win_probability"]


def played(api, turns, seats=2, **options):
    """A game of so many random turns, which a resignation ends."""
    table = api.create(*[PLAYER] * seats, **options)
    for turn in range(turns):
        table.play_turn(turn % seats, random.Random(turn))
    ok(table.post("/resign", seat=0))
    table.await_status("finished" if seats > 1 else "abandoned", 0)
    return table


@pytest.mark.parametrize(("seats", "level"), [(2, "hard"), (1, "easy")])
def test_a_hint_offers_different_legal_turns(api, seats, level):
    table = api.create(*[PLAYER] * seats, hints=True, seed=3)
    asked = ok(table.post("/hints", {"level": level}, 0), 202)
    hint = ok(table.get(f"/hints/{asked['id']}", 0, wait=60))
    assert asked["candidates"] == [] and hint["candidates"][0]["moves"] == hint["moves"]
    ends = set()
    for candidate in hint["candidates"]:
        after = ok(table.post("/moves/preview", {"moves": candidate["moves"]}, 0))
        ends.add(str([after["seats"][0], after["row"], after["spaces"]]))
        assert 40 < candidate["expected_score"] < 200
        chance = candidate["win_probability"]
        assert chance is None if seats == 1 else 0 < chance < 1
    position = Position.from_api(table.view(0))
    achieved = reasons(position, msgspec.convert(hint["moves"], list[Move]))
    assert asked["reasons"] == [] != hint["reasons"] == as_json(achieved)
    assert 2 <= len(ends) == len(hint["candidates"]) <= 5


def test_a_review_judges_each_turn_once_and_offers_legal_better_ones(api):
    problem(api.create(PLAYER).post("/review"), 409, "game_not_over")
    table = played(api, 5, seed=1)
    problem(table.get("/review"), 404, "not_found")
    version, asked = table.view()["version"], table.post("/review")
    assert ok(asked, 202)["status"] == "pending"
    review = ok(api.get(asked.headers["location"], wait=60))
    assert review["status"] == "ready" and ok(table.post("/review"), 202) == review
    assert table.view()["version"] == version

    record, turns = ok(table.get("/record")), review["turns"]
    assert [move for turn in turns for move in turn["moves"]] == record["moves"]
    assert [(turn["number"], turn["seat"]) for turn in turns] == [(n + 1, n % 2) for n in range(5)]
    for turn in turns:
        assert sum(turn["win_probabilities"]) == pytest.approx(1, abs=0.001)
        assert turn["points_lost"] > 0 and turn["best"] != turn["moves"]
        api.create(PLAYER, PLAYER, seed=1, moves=record["moves"][: turn["frame"]] + turn["best"])
        game = Game.from_record(record, turn["frame"])
        moves, best = (msgspec.convert(turn[name], list[Move]) for name in ("moves", "best"))
        assert turn["reasons"] == as_json(reasons(game.position, best, moves))
        for name, its in (("played", moves), ("better", best)):
            assert turn[name]["total"] == game.play(its).position.score(turn["seat"]).total
        assert turn["played"]["win_probability"] == turn["win_probabilities"][turn["seat"]]
        assert turn["grade"] == grade(turn["points_lost"], chance_lost(turn))
    assert any(turn["reasons"] for turn in turns)
    for seat, figure in enumerate(review["seats"]):
        mean = fmean(turn["points_lost"] for turn in turns[seat::2])
        assert figure["points_lost"] == pytest.approx(mean, abs=0.01)
        assert figure["turning_point"] == max(turns[seat::2], key=chance_lost)["number"]


def test_a_solo_game_and_one_without_a_turn_have_reviews(api):
    solo = played(api, 1, seats=1)
    ok(solo.post("/review"), 202)
    review = ok(solo.get("/review", wait=60))
    (turn,), (seat,) = review["turns"], review["seats"]
    assert turn["win_probabilities"] is turn["better"]["win_probability"] is None
    assert seat["turning_point"] is None
    empty = ok(played(api, 0).post("/review"), 202)
    assert (empty["status"], empty["turns"]) == ("ready", [])


@pytest.mark.long
def test_a_review_lets_replies_pass_and_survives_a_killed_worker_and_a_backup(redis, tmp_path):
    with processes.server(redis_url=redis.url, workers=0, rate_reviews=1) as server:
        api = Api(server.url)
        with processes.worker(redis_url=redis.url) as worker:
            table, other = played(api, 14, seed=1), played(api, 0)
            ok(table.post("/review"), 202)
            ok(table.post("/review"), 202)
            assert any(other.post("/review").status_code == 429 for _ in range(2)) or any(
                played(api, 0).post("/review").status_code == 429
                for _ in range(2)  # a new minute
            )
            eventually(lambda: ok(table.get("/review"))["turns"])
            waiting = api.create(EASY, PLAYER)
            before = len(ok(table.get("/review"))["turns"])
            waiting.view(1, until="my_turn", wait=60)
            worker.stop(signal.SIGKILL)
            partial = ok(table.get("/review"))
        assert partial["status"] == "pending" and len(partial["turns"]) <= before + 2
        harmonies("export", tmp_path / "backup", "--redis-url", redis.url)
        with processes.worker(redis_url=redis.url):
            whole = ok(table.get("/review", wait=60))
    assert len(whole["turns"]) == 14 and whole["turns"][: len(partial["turns"])] == partial["turns"]

    redis.client.flushall()
    harmonies("import", tmp_path / "backup", "--redis-url", redis.url)
    with processes.server(redis_url=redis.url) as server:
        assert ok(Table(Api(server.url), table.created).get("/review", wait=60)) == whole


def test_a_review_lasts_as_long_as_its_game_or_the_archive(redis):
    with processes.server(redis_url=redis.url, finished_ttl=2) as server:
        api = Api(server.url)
        ada, reviews = Person(api), []
        tables = []
        for token in (None, ada.token):
            tables.append(table := played(api, 1, token=token, visibility="private"))
            ok(table.post("/review", seat=0), 202)
            reviews.append(ok(table.get("/review", 0, wait=60)))
        passing, kept, late = *tables, played(api, 1, token=ada.token)
        eventually(lambda: late.get().status_code == 404)
        eventually(lambda: not redis.client.exists(store.REVIEW(passing.id)))
        assert ok(kept.get("/review", 0)) == reviews[1]
        problem(kept.get("/review"), 404, "not_found")
        ok(late.post("/review"), 202)
        assert len(ok(late.get("/review", wait=60))["turns"]) == 1

        assert ada.send("DELETE").status_code == 204
        eventually(lambda: not redis.client.keys("*review:*"))
