"""Challenges, leaving, a host's rights, rematches that must be accepted, and lists."""

from datetime import datetime, timedelta

import pytest

from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Table, new_key, ok, problem
from tests.support.players import Person


@pytest.fixture
def people(api):
    return [Person(api, name) for name in ("Ada", "Bo", "Cy")]


def types(table):
    return [event["type"] for event in table.events(0)]


def test_only_the_challenged_player_takes_the_seat(api, people):
    ada, bo, cy = people
    table = api.create(PLAYER, bo.seat, OPEN, token=ada.token, visibility="private")
    assert ok(api.get(table.path, bo.token))["you"] is None and bo.games() == [table.id]
    problem(api.get(table.path, cy.token), 404, "not_found")
    problem(table.post("/join", {"invite": table.invite, "seat": 1}), 403, "forbidden")
    assert ok(api.post(f"{table.path}/join", {"invite": table.invite}, cy.token))["seat"] == 2
    problem(table.post("/join", {"invite": table.invite}), 403, "forbidden")
    joined = ok(api.post(f"{table.path}/join", None, bo.token))
    assert (joined["seat"], joined["game"]["status"]) == (1, "playing")


def test_a_challenge_needs_a_challenger_and_another_player(api, people):
    ada, bo, _ = people
    problem(api.post("/v1/games", {"seats": [PLAYER, bo.seat]}), 401, "unauthenticated")
    for seats in ([PLAYER, ada.seat], [bo.seat, bo.seat], [PLAYER, OPEN | {"player_id": "0" * 24}]):
        refused = problem(
            api.post("/v1/games", {"seats": seats}, ada.token), 422, "invalid_request"
        )
        assert refused["errors"][0]["pointer"] == "/seats/1/player_id"


def test_declining_abandons_the_game_and_it_counts_for_nobody(api, people):
    ada, bo, _ = people
    table, key = ada.challenge(bo), new_key()
    for _ in range(2):
        assert api.post(f"{table.path}/leave", None, bo.token, key).status_code == 204
    game = table.view(0)
    assert (game["status"], game["row"], game["result"]) == ("abandoned", [], None)
    assert types(table) == ["created", "declined", "abandoned"]
    problem(api.post(f"{table.path}/join", None, bo.token), 409, "game_not_playing")
    problem(table.post("/rematch", seat=0), 409, "game_not_playing")
    assert ada.told(1) == [("declined", table.id)] and bo.told(1) == [("challenged", table.id)]
    assert ok(ada.get("/history"))["games"] == [] and ok(ada.get())["stats"]["games"] == 0


def test_a_guest_can_leave_a_waiting_table_and_then_sees_no_more_of_it(api, people):
    _, bo, _ = people
    table = api.create(PLAYER, OPEN, OPEN, visibility="private")
    token = ok(api.post(f"{table.path}/join", {"invite": table.invite}, bo.token))["token"]
    with table.stream(access_token=token) as messages:
        next(messages)
        for key in [new_key()] * 2:
            assert api.post(f"{table.path}/leave", None, token, key).status_code == 204
        assert [message["event"] for message in messages] == ["problem"]
    assert [seat["kind"] for seat in table.view(0)["seats"]] == ["player", "open", "open"]
    assert types(table)[-1] == "left" and bo.games() == []
    problem(api.get(table.path, token), 404, "not_found")
    for seat in (1, 2):
        assert ok(table.post("/join", {"invite": table.invite}))["seat"] == seat
    ok(table.post("/resign", seat=0))
    problem(table.post("/leave", seat=0), 409, "game_not_over")


def test_any_token_of_the_creator_is_the_host(api, people):
    ada, bo, _ = people
    table, tablet = api.create(PLAYER, OPEN, OPEN, token=ada.token), ada.device()

    def fill(seat, token, body=EASY):
        return api.request("PUT", f"{table.path}/seats/{seat}", token, body)

    problem(fill(1, bo.token), 403, "forbidden")
    problem(fill(0, tablet.token), 409, "game_full")
    problem(fill(3, tablet.token), 404, "not_found")
    problem(fill(1, tablet.token, PLAYER), 422, "invalid_request")
    assert ok(fill(1, tablet.token)) == ok(fill(1, tablet.token))
    game = ok(fill(2, table.host, {"kind": "bot"}))
    assert (game["status"], [s["level"] for s in game["seats"]]) == (
        "playing",
        [None, "easy", "medium"],
    )
    assert api.delete(table.path, tablet.token).status_code == 204


def test_an_invite_lasts_at_least_one_turn(api):
    game = api.create(PLAYER, OPEN, turn_seconds=3 * 86_400).view()
    created, expires = (datetime.fromisoformat(game[name]) for name in ("created_at", "expires_at"))
    assert expires - created == timedelta(days=3)


@pytest.mark.parametrize("answer", ["rematch", "move", "leave", "withdraw"])
def test_no_clock_runs_against_someone_who_has_not_accepted_a_rematch(api, people, answer):
    ada, bo, _ = people
    old = ada.beat(bo, turn_seconds=600)
    offered = ok(old.post("/rematch", seat=0))["game"]
    new = Table(api, old.created | {"game": offered, "tokens": old.tokens[::-1]})
    assert (offered["status"], offered["turn"]["seat"], offered["turn"]["deadline"]) == (
        "playing",
        0,
        None,
    )
    assert [seat["pending"] for seat in offered["seats"]] == [True, False]
    assert bo.games(my_turn=True) == [new.id] and new.id in ada.games()
    take = {"type": "take_tokens", "space": 0}
    if answer in ("leave", "withdraw"):
        seat, other = (0, ada) if answer == "leave" else (1, bo)
        assert new.post("/leave", seat=seat).status_code == 204
        assert new.view(1)["status"] == "abandoned"
        processes.eventually(lambda: ("declined", new.id) in other.told(1))
        return
    if answer == "rematch":
        assert ok(old.post("/rematch", seat=1))["game"]["turn"]["deadline"]
    # An acceptance changes nothing that a mover needs to know.
    moved = ok(new.move(0, take, expected_version=offered["version"]))
    assert moved["turn"]["deadline"] and not moved["seats"][0]["pending"]
    problem(new.post("/undo", {"expected_version": offered["version"]}, 0), 409, "stale_version")
    problem(new.post("/leave", seat=1), 409, "game_not_over")
    assert ok(new.post("/undo", seat=0))["spaces"] == offered["spaces"]


def test_timeouts_show_and_can_end_a_game(api):
    table = api.create(PLAYER, EASY, turn_seconds=1, max_timeouts=2)
    game = table.await_status("finished")
    assert [(s["timeouts"], s["bot_turns"], s["resigned"]) for s in game["seats"]] == [
        (2, 1, True),
        (0, 1, False),
    ]
    assert (game["result"]["reason"], game["options"]["max_timeouts"]) == ("timeout", 2)
    assert game["result"]["cubes"] == [len(seat["cubes"]) for seat in game["seats"]]


def test_my_games_can_be_filtered_and_sorted(api, people):
    ada, bo, _ = people
    first, over, waiting = ada.play(bo), ada.beat(bo), ada.challenge(bo)
    assert [first.view(seat)["your_turn"] for seat in (0, 1, None)] == [True, False, False]
    turn = first.play_turn(0)
    assert ada.games() == [waiting.id, over.id, first.id]
    assert ada.games(sort="updated") == [first.id, waiting.id, over.id]
    page = ok(ada.get("/games", sort="updated", limit=1))
    assert ada.games(sort="updated", cursor=page["next_cursor"]) == [waiting.id, over.id]
    assert (
        ada.games(status="playing", limit=1) == bo.games(my_turn=True, sort="updated") == [first.id]
    )
    rematch = ok(over.post("/rematch", seat=0))["game"]["id"]
    listed = {game["id"]: game for game in ok(bo.get("/games"))["games"]}
    fields = ("your_turn", "turn_number", "totals", "winners", "rematch")
    totals = [seat["score"]["total"] for seat in turn["seats"]]
    assert [listed[first.id][name] for name in fields] == [True, 2, totals, None, None]
    assert [listed[over.id][name] for name in fields if name != "totals"] == [
        False,
        None,
        [0],
        rematch,
    ]


def test_the_lobby_can_be_filtered_and_strangers_are_not_matched_into_a_challenge(quiet_api):
    api = quiet_api
    challenge = Person(api).challenge(Person(api), visibility="public")
    wanted = [api.create(PLAYER, OPEN, OPEN, side="B", visibility="public").id for _ in range(3)]
    for n in range(130):
        api.create(PLAYER, *[OPEN] * (1 + n % 2), side="BA"[n % 2], visibility="public")
    page = ok(api.get("/v1/games", side="B", players=3, rated=False, limit=2))
    rest = ok(api.get("/v1/games", side="B", players=3, cursor=page["next_cursor"]))
    assert [len(page["games"]), rest["next_cursor"]] == [2, None]
    assert {game["id"] for game in page["games"] + rest["games"]} == set(wanted)
    assert ok(api.get("/v1/games", rated=True))["games"] == []

    matched = ok(api.post("/v1/match"))
    assert matched["game"]["id"] != challenge.id
    path = f"/v1/games/{matched['game']['id']}"
    assert api.post(f"{path}/leave", None, matched["token"]).status_code == 204
    problem(api.get(path), 404, "not_found")


@pytest.mark.parametrize("how", ["leaving", "deleting"])
def test_the_challenged_player_is_told_when_a_challenge_is_withdrawn(api, people, how):
    ada, bo, _ = people
    table = ada.challenge(bo)
    gone = table.post("/leave", seat=0) if how == "leaving" else api.delete(table.path, ada.token)
    assert gone.status_code == 204
    assert bo.told(2) == [("challenged", table.id), ("declined", table.id)]
    assert bo.games(status="waiting") == []


def test_only_a_bot_can_be_put_in_a_seat(api):
    table = api.create(PLAYER, OPEN)
    refused = api.request("PUT", f"{table.path}/seats/1", table.host, PLAYER)
    (error,) = problem(refused, 422, "invalid_request")["errors"]
    assert error["pointer"] == "/kind" and "Allowed: bot" in error["detail"]


def test_a_move_within_a_turn_counts_as_a_change_for_sorting(people):
    ada, bo, _ = people
    tables = [ada.play(bo) for _ in range(4)]
    for number in (2, 0):
        ok(tables[number].move(0, {"type": "take_tokens", "space": 0}))
    tables[1].play_turn(0)
    ok(tables[2].post("/undo", seat=0))
    seen, page = [], ok(bo.get("/games", sort="updated", limit=1))
    while seen.extend(game["id"] for game in page["games"]) or page["next_cursor"]:
        page = ok(bo.get("/games", sort="updated", limit=1, cursor=page["next_cursor"]))
    assert seen == ada.games(sort="updated") == [tables[n].id for n in (2, 1, 0, 3)]
