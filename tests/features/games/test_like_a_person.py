"""Undo, previews, resigning, clocks and hints."""

from datetime import datetime, timedelta

import pytest

from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, ok, problem

TAKE = {"type": "take_tokens", "space": 0}
ON_THE_TABLE = ("seats", "spaces", "row", "bag", "deck", "turn")


def on_the_table(game):
    return {field: game[field] for field in ON_THE_TABLE}


def whole_turn(game):
    hand = enumerate(game["spaces"][0], 1)
    placing = [{"type": "place_token", "color": color, "cell": f"a{n}"} for n, color in hand]
    return [TAKE, *placing, {"type": "take_card", "card": game["row"][0]}, {"type": "end_turn"}]


def test_undo_takes_back_moves_of_this_turn_only(api):
    table = api.create(PLAYER, PLAYER)
    table.play_turn(0)
    start = table.view(1)
    problem(table.post("/undo", None, 0), 409, "not_your_turn")
    problem(table.post("/undo", None, 1), 409, "nothing_to_undo")
    moves = whole_turn(start)[:-1]
    placed = ok(table.move(1, *moves[:-1]))
    ok(table.move(1, moves[-1]))
    assert on_the_table(ok(table.post("/undo", None, 1))) == on_the_table(placed)
    problem(table.post("/undo", {"count": 5}, 1), 409, "nothing_to_undo")
    problem(table.post("/undo", {"expected_version": 1}, 1), 409, "stale_version")
    undone = ok(table.post("/undo", {"count": 4}, 1))
    assert (on_the_table(undone), undone["version"]) == (on_the_table(start), start["version"] + 10)
    assert [(e["type"], e["move"]) for e in table.events()[-5:]] == [
        ("undone", m) for m in moves[::-1]
    ]

    ok(table.post("/resign", None, 1))
    table.await_status("finished")
    assert ok(table.get("/record"))["moves"][-1] == {"type": "end_turn"}


def test_at_most_100_undos_a_turn(api):
    table = api.create(PLAYER)
    moves = whole_turn(table.view())[:-1]
    for _ in range(20):
        ok(table.move(0, *moves))
        ok(table.post("/undo", {"count": 5}, 0))
    ok(table.move(0, TAKE))
    assert "100" in problem(table.post("/undo", None, 0), 409, "nothing_to_undo")["detail"]
    table.play_turn(0)
    ok(table.move(0, TAKE))
    ok(table.post("/undo", None, 0))


def test_a_preview_stores_nothing_and_refills_nothing(api):
    table = api.create(PLAYER, PLAYER)
    before = table.view(0)
    preview = ok(table.post("/moves/preview", {"moves": whole_turn(before)}, 0))
    assert table.view(0) == before
    assert (preview["spaces"], preview["row"]) == ([[], *before["spaces"][1:]], before["row"][1:])
    assert (preview["bag"], preview["deck"]) == (before["bag"], before["deck"])
    assert preview["seats"] == ok(table.move(0, *whole_turn(before)))["seats"]


def test_resigning_with_one_seat_left_ends_the_game(api):
    table = api.create(PLAYER, PLAYER)
    table.play_turn(0)
    problem(table.post("/resign", {"expected_version": 2}, 0), 409, "stale_version")
    assert ok(table.post("/resign", None, 0))["status"] == "scoring"
    result = table.await_status("finished")["result"]
    assert (result["reason"], result["ranks"]) == ("resignation", [2, 1])


def test_a_bot_plays_on_for_a_resigned_seat_which_ranks_last(api):
    table = api.create(PLAYER, PLAYER, PLAYER, seed=5)
    ok(table.move(0, TAKE))
    assert ok(table.post("/resign", None, 0))["seats"][0]["resigned"]
    problem(table.post("/resign", None, 0), 409, "game_not_playing")
    table.play_out()
    result = table.await_status("finished")["result"]
    totals = [score["total"] for score in result["scores"]]
    assert (totals[0], result["ranks"][0], result["reason"]) == (max(totals), 3, "board_full")

    record = ok(table.get("/record"))
    assert api.create(*record.pop("seats"), **record).await_status("finished")["result"] == result


def test_a_resigned_solo_game_is_abandoned(api):
    table = api.create(PLAYER)
    game = ok(table.post("/resign", None, 0))
    assert (game["status"], game["result"]) == ("abandoned", None)
    record = ok(table.get("/record"))
    assert api.create(*record.pop("seats"), **record).view()["status"] == "abandoned"


def test_a_clock_has_a_bot_finish_the_turn_once(api):
    table = api.create(PLAYER, PLAYER, turn_seconds=1, seed=1, moves=[TAKE])
    deadline = datetime.fromisoformat(table.created["game"]["turn"]["deadline"])
    with table.stream(after=3) as messages:
        events = []
        for event in (m["data"] for m in messages if m["event"] != "game"):
            events.append(event)
            if event["revealed"]:
                break
    assert [event["type"] for event in events] == ["timed_out"] + ["moved"] * (len(events) - 1)
    assert {event["seat"] for event in events} == {0}
    assert datetime.fromisoformat(events[0]["at"]) >= deadline
    assert api.delete(table.path, table.host).status_code == 409
    ok(table.post("/resign", None, 0))


def test_a_clock_resigns_the_seat(api):
    table = api.create(PLAYER, EASY, turn_seconds=1, on_timeout="resign")
    result = table.await_status("finished")["result"]
    assert (result["reason"], result["winners"]) == ("timeout", [1])
    assert [event["type"] for event in table.events(after=2)] == [
        "timed_out",
        "resigned",
        "finished",
    ]
    record = ok(table.get("/record"))
    assert api.create(*record.pop("seats"), **record).await_status("finished")["result"] == result


def test_a_clock_runs_for_the_whole_turn(api):
    table = api.create(PLAYER, PLAYER, turn_seconds=600)
    deadline = table.view()["turn"]["deadline"]
    assert ok(table.move(0, TAKE))["turn"]["deadline"] == deadline
    assert ok(table.post("/undo", None, 0))["turn"]["deadline"] == deadline
    game = table.play_turn(0)
    started = datetime.fromisoformat(game["updated_at"])
    assert datetime.fromisoformat(game["turn"]["deadline"]) == started + timedelta(seconds=600)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_a_hint_is_the_rest_of_the_turn_for_the_seat_that_asked(api, replica, level):
    table = api.create(PLAYER, PLAYER, hints=True)
    game = ok(table.move(0, TAKE))
    problem(table.post("/hints", None, 1), 409, "not_your_turn")
    asked = table.post("/hints", {"level": level}, 0)
    assert ok(asked, 202)["status"] == "pending"
    location = asked.headers["location"]
    hint = ok(replica.get(location, table.tokens[0], wait=60))
    assert (hint["status"], hint["version"]) == ("ready", game["version"])
    problem(api.get(location, table.tokens[1]), 404, "not_found")
    assert ok(table.move(0, *hint["moves"], expected_version=game["version"]))["turn"]["seat"] == 1


def test_hints_are_off_unless_asked_for(api):
    problem(api.create(PLAYER).post("/hints", None, 0), 403, "hints_disabled")


def test_games_expire_with_their_index_entries_but_never_under_a_running_clock(redis):
    lifetimes = {"waiting_ttl": 1, "idle_ttl": 1.5, "finished_ttl": 2}
    with processes.server(redis_url=redis.url, rate_limit="off", **lifetimes) as server:
        api = Api(server.url)
        public = {"visibility": "public", "token": api.player()}
        clocked = api.create(PLAYER, PLAYER, turn_seconds=600)
        waiting, idle = api.create(PLAYER, OPEN, **public), api.create(PLAYER, **public)
        over = api.create(PLAYER, resignations=[{"seat": 0, "after_moves": 0}], **public)
        for table, seconds in [(waiting, 1), (idle, 1.5), (over, 2), (clocked, 601.5)]:
            game = table.created["game"]
            updated, expires = map(datetime.fromisoformat, (game["updated_at"], game["expires_at"]))
            assert expires - updated == timedelta(seconds=seconds)

        of_the_player = (
            "account",
            "seen",
            "last-use",
            "feed",
            "applied",
            "archive",
            "history",
            "stats",
            "records",
            "names",
        )

        def kinds():
            keys = [key.decode().split(":")[2] for key in redis.client.keys("harmonies:{*")]
            return sorted(
                kind
                for kind in keys
                if kind not in ("schema", "downtime", "tries", "usage", *of_the_player)
            )

        processes.eventually(lambda: kinds() == ["game", "jobs", "log", "player"])
        for table in (waiting, idle, over):
            problem(table.get(), 404, "not_found")
        assert clocked.view()["status"] == "playing"
