"""What a device leaves behind once it is sold, lost or stolen."""

import pytest

from tests.support.api import OPEN, PLAYER, new_key, ok, problem
from tests.support.histories import take
from tests.support.players import Person
from tests.support.racing import race


def recovers(api, code):
    return api.post("/v1/tokens", {"code": code}).is_success


@pytest.mark.parametrize("lost", [False, True])
def test_the_owner_sees_who_made_the_recovery_code_and_says_whether_it_ends(api, lost):
    ada = Person(api)
    assert ok(ada.get("/tokens"))["recovery_code"] is None
    own, phone = ada.code("recovery"), ada.device()
    newer, phone_id = phone.code("recovery"), phone.token_id()
    listed = ok(ada.get("/tokens"))
    assert listed["recovery_code"]["token_id"] == phone_id
    assert listed["recovery_code"]["created_at"] >= listed["tokens"][1]["created_at"]
    assert ada.send("DELETE", f"/tokens/{phone_id}?lost={lost}").status_code == 204
    assert (ok(ada.get("/tokens"))["recovery_code"] is None) == lost
    assert (recovers(api, own), recovers(api, newer)) == (False, not lost)
    if not lost:  # The owner can think again.
        assert ada.send("DELETE", f"/tokens/{phone_id}?lost=true").status_code == 204
        assert not recovers(api, newer)


def test_a_lost_device_takes_no_code_that_another_made(api):
    ada = Person(api)
    code, phone = ada.code("recovery"), ada.device()
    assert ada.send("DELETE", f"/tokens/{phone.token_id()}?lost=true").status_code == 204
    assert recovers(api, code)


def test_each_token_shows_its_last_use(api):
    ada = Person(api)
    phone = ada.device()
    assert [bool(t["last_used_at"]) for t in ok(ada.get("/tokens"))["tokens"]] == [True, False]
    ok(phone.get())
    listed = ok(ada.get("/tokens"))["tokens"][1]
    assert listed["last_used_at"] >= listed["created_at"]


def test_another_device_plays_on_both_seats_of_a_screen_that_was_revoked(api):
    ada = Person(api)
    phone = ada.device()
    table = api.create(PLAYER, PLAYER, token=phone.token, visibility="private")
    table.play_turn(0)
    # Until then the second seat may be a friend's, who was given its token.
    problem(api.post(f"{table.path}/moves", {"moves": [take(0)]}, ada.token), 409, "not_your_turn")
    assert ada.send("DELETE", f"/tokens/{phone.token_id()}").status_code == 204
    table.tokens[:] = [ada.token] * 2
    assert table.view(1)["you"] == 1
    table.play_out()
    assert [game["id"] for game in ada.history(1)] == [table.id]


def test_another_device_invites_to_a_waiting_table(api):
    ada, key = Person(api), new_key()
    table = api.create(PLAYER, OPEN, OPEN, token=ada.token, visibility="private")
    request = (f"{table.path}/invites", None, ada.device().token, key)
    invite = ok(api.post(*request), 201)["invite"]
    assert ok(api.post(*request), 201)["invite"] == invite
    for seat, each in enumerate((invite, table.invite), 1):
        assert ok(table.post("/join", {"invite": each}))["seat"] == seat
    problem(api.post(*request[:3]), 409, "game_full")


def test_many_changes_to_one_account_all_land_and_its_limits_hold(api, replica):
    ada, others = Person(api), [Person(api) for _ in range(64)]

    def block(n):
        return (api, replica)[n % 2].request("PUT", f"/v1/me/blocks/{others[n].id}", ada.token)

    assert {answer.status_code for answer in race(64, block)} == {204}
    assert len(ok(ada.get("/blocks"))["blocks"]) == 64
    code = ada.code("recovery")
    tokens = [
        ok(a, 201)["token"] for a in race(40, lambda _: api.post("/v1/tokens", {"code": code}))
    ]
    assert sum(api.get("/v1/me", token).is_success for token in tokens) == 20
