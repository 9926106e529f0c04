"""Creating a game, playing it and reading its result."""

import pytest

from harmonies_engine import Deal
from tests.support.api import EASY, MEDIUM, OPEN, PLAYER, ok, problem
from tests.support.cases import cases
from tests.support.racing import race

TAKE = {"type": "take_tokens", "space": 0}
END = {"type": "end_turn"}


def test_creating_answers_with_the_game_and_its_secrets(api):
    answer = api.post("/v1/games", {"seats": [{"kind": "player", "name": "Ada"}, {"kind": "bot"}]})
    created = ok(answer, 201)
    game = created["game"]
    assert answer.headers["location"] == f"/v1/games/{game['id']}"
    assert [bool(token) for token in created["tokens"]] == [True, False]
    assert (game["status"], game["you"], game["deck"]) == ("playing", 0, 27)
    assert sum(game["bag"].values()) == 105
    assert [(s["name"], s["level"]) for s in game["seats"]] == [("Ada", None), (None, "medium")]
    assert game["options"] == {
        "side": "A",
        "spirits": False,
        "mountain_scoring": "standard",
        "visibility": "unlisted",
        "turn_seconds": None,
        "on_timeout": "bot_turn",
        "max_timeouts": None,
        "rated": False,
        "origin": "played",
        "practice": False,
        "hints": False,
        "fixed_deal": False,
    }


def test_a_seed_fixes_the_deal_and_without_one_deals_differ(api):
    seeded = api.create(PLAYER, PLAYER, seed=7).view()
    assert seeded["options"]["fixed_deal"]
    assert seeded["row"] == list(Deal.from_seed(7).animals[:5])
    assert (
        api.create(PLAYER, PLAYER).view()["spaces"] != api.create(PLAYER, PLAYER).view()["spaces"]
    )


@pytest.mark.parametrize("bot", [EASY, MEDIUM])
def test_a_whole_game_against_a_bot(api, bot):
    table = api.create(PLAYER, bot, seed=3, spirits=True)
    problem(table.get("/record"), 409, "game_not_over")
    table.play_out()
    game = table.await_status("finished")
    assert game["turn"] is None
    assert game["result"]["winners"] == [1]
    assert game["seats"][1]["score"]["animals"] > 0
    assert [s["total"] for s in game["result"]["scores"]] == [
        seat["score"]["total"] for seat in game["seats"]
    ]
    sheet = ok(table.get("/score"))
    assert (sheet["final"], sheet["scores"]) == (True, game["result"]["scores"])
    problem(table.move(0, TAKE), 409, "game_not_playing")


def test_a_seed_repeats_a_game_of_bots(api):
    tables = [api.create(EASY, MEDIUM, seed=11) for _ in range(2)]
    for table in tables:
        table.await_status("finished")
    assert ok(tables[0].get("/record")) == ok(tables[1].get("/record"))


@pytest.mark.parametrize("case", cases("playthroughs"))
def test_recorded_games_turn_by_turn_on_two_replicas(api, replica, case):
    options = {name: case[name] for name in ("side", "spirits", "mountain_scoring", "deal")}
    table = api.create(*[PLAYER] * case["players"], **options)
    routes, turn, batch = [table, table.via(replica)], 0, []
    for move, count in zip(case["moves"], case["expect"]["legal_move_counts"], strict=True):
        seat = turn % case["players"]
        if not batch:
            assert len(ok(routes[turn % 2].get("/legal-moves", seat))["moves"]) == count
        batch.append(move)
        if move["type"] == "end_turn":
            ok(routes[turn % 2].move(seat, *batch))
            turn, batch = turn + 1, []
    game = table.await_status("finished")
    assert [seat["score"] for seat in game["seats"]] == case["expect"]["scores"]
    assert game["result"]["winners"] == case["expect"]["winners"]
    assert game["result"]["suns"] == case["expect"]["suns"]
    assert ok(table.get("/record"))["moves"] == case["moves"]


def test_any_board_is_scored(api):
    for case in cases("scores"):
        body = {name: value for name, value in case.items() if name not in ("name", "expect")}
        explained = ok(api.post("/v1/score", body))
        assert sum(detail["points"] for detail in explained.pop("details")) == explained["total"]
        assert explained == case["expect"]


def test_a_batch_is_all_or_none(api):
    table = api.create(PLAYER, PLAYER)
    before = table.view(0)
    refused = problem(table.move(0, TAKE, END), 409, "illegal_move")
    assert (refused["move_index"], refused["rule"]) == (1, "tokens_not_placed")
    assert table.view(0) == before


@pytest.mark.parametrize("route", ["/moves", "/moves/preview"])
def test_a_batch_stops_at_the_end_of_the_turn_even_in_solo(api, route):
    table = api.create(PLAYER)
    hand = table.view()["spaces"][0]
    turn = [{"type": "place_token", "color": c, "cell": f"a{n}"} for n, c in enumerate(hand, 1)]
    body = {"moves": [TAKE, *turn, END, TAKE]}
    refused = problem(table.post(route, body, 0), 409, "illegal_move")
    assert (refused["move_index"], refused["rule"]) == (5, "turn_over")


def test_a_move_needs_the_turn_and_the_current_version(api):
    table = api.create(PLAYER, PLAYER)
    version = table.view()["version"]
    problem(table.move(1, TAKE), 409, "not_your_turn")
    stale = problem(table.move(0, TAKE, expected_version=version - 1), 409, "stale_version")
    assert stale["version"] == version
    assert ok(table.move(0, TAKE, expected_version=version))["version"] == version + 1


@pytest.mark.parametrize("guarded", [True, False])
def test_of_16_racing_moves_exactly_one_lands(api, replica, guarded):
    for _ in range(5):
        table = api.create(PLAYER, PLAYER)
        version = table.view()["version"]
        body = {"expected_version": version} if guarded else {}
        routes = [table, table.via(replica)]
        answers = race(16, lambda n, routes=routes, body=body: routes[n % 2].move(0, TAKE, **body))
        assert sorted(answer.status_code for answer in answers) == [200] + [409] * 15
        assert table.view()["version"] == version + 1


def test_legal_moves_filter_and_hide_another_seats_offer(api):
    table = api.create(PLAYER, PLAYER, spirits=True)
    offer = table.view(0)["seats"][0]["spirit_offer"]
    assert [move["card"] for move in ok(table.get("/legal-moves", 0))["moves"]] == offer
    assert ok(table.get("/legal-moves", 1)) == {"version": 2, "seat": 0, "moves": []}
    ok(table.move(0, {"type": "choose_spirit", "card": offer[0]}))
    taking = ok(table.get("/legal-moves", type="take_tokens"))["moves"]
    assert taking == [TAKE | {"space": space} for space in range(5)]
    assert table.view()["legal_moves"] is None
    assert len(table.view(legal_moves=True)["legal_moves"]) == 10


def test_a_record_imports_into_the_same_game_and_a_prefix_forks_it(api):
    table = api.create(PLAYER, PLAYER, side="B", spirits=True)
    table.play_turn(0)
    middle = table.play_turn(1)
    played = sum(event["type"] == "moved" for event in table.events())
    table.play_out()
    original = table.await_status("finished")
    record = ok(table.get("/record"))

    copy = api.create(*record.pop("seats"), **record)
    assert copy.await_status("finished")["seats"] == original["seats"]
    assert ok(copy.get("/record")) == ok(table.get("/record"))

    fork = api.create(PLAYER, PLAYER, **record | {"moves": record["moves"][:played]})
    for field in ("seats", "spaces", "row", "bag", "turn"):
        assert fork.view(1)[field] == middle[field]
    assert fork.play_turn(0)["turn"]["seat"] == 1


def test_opening_moves_wait_for_the_last_seat(api):
    table = api.create(
        PLAYER,
        OPEN,
        seed=1,
        moves=[TAKE],
        visibility="public",
        resignations=[{"seat": 1, "after_moves": 2}],
    )
    assert [event["type"] for event in table.events()] == ["created"]
    assert ok(table.post("/join"))["game"]["turn"]["took_tokens"]
    bad = {"seats": [PLAYER, OPEN], "seed": 1, "moves": [TAKE, TAKE]}
    assert problem(api.post("/v1/games", bad), 409, "illegal_move")["move_index"] == 1


def test_the_catalog_is_whole_and_cacheable(api):
    answer = api.get("/v1/catalog")
    catalog = ok(answer)
    assert [len(side["cells"]) for side in catalog["sides"]] == [23, 25]
    b1 = next(cell for cell in catalog["sides"][0]["cells"] if cell["name"] == "b1")
    assert b1 == {"name": "b1", "q": 1, "r": 0, "neighbours": ["a1", "a2", "b2", "c1", "c2"]}
    assert [len(cards) for cards in catalog["cards"].values()] == [32, 10]
    assert (sum(catalog["tokens"].values()), len(catalog["stacks"])) == (120, 14)
    assert "max-age" in answer.headers["cache-control"]
    assert (
        api.get("/v1/catalog", headers={"If-None-Match": answer.headers["etag"]}).status_code == 304
    )
