"""Calling off and claiming, and sitting down while being deleted."""

import pytest

from harmonies_engine import TakeTokens
from harmonies_service.accounts.principal import identify
from harmonies_service.features.games import creating, playing
from harmonies_service.features.games.storage import downtime
from harmonies_service.features.games.wire.requests import (
    MovesRequest,
    NewGame,
    OpenSeat,
    PlayerSeat,
)
from harmonies_service.features.lobby import joining, matching
from harmonies_service.features.lobby.schemas import JoinRequest, MatchRequest
from harmonies_service.refusal import Code, Refusal
from tests.support import processes, signs_of_life
from tests.support.api import EASY, PLAYER, Api, new_key, ok, problem
from tests.support.players import RATED, Person

TAKE = {"type": "take_tokens", "space": 0}


@pytest.mark.parametrize("options", [{}, RATED])
def test_a_game_can_be_called_off_until_the_other_has_moved(api, options):
    ada, bo = Person(api), Person(api, "Bo")
    table, key = ada.play(bo, **options), new_key()
    table.play_turn(0)
    problem(table.post("/leave", seat=1), 409, "game_not_over")
    for _ in range(2):
        assert table.post("/leave", seat=0, key=key).status_code == 204
    assert (table.view(1)["status"], table.view(1)["result"]) == ("abandoned", None)
    processes.eventually(lambda: ("declined", table.id) in bo.told(1))
    assert ok(ada.get("/history"))["games"] == []

    table = ada.play(bo, **options)
    table.play_turn(0)
    ok(table.move(1, TAKE))
    ok(table.post("/undo", seat=1))
    problem(table.post("/leave", seat=0), 409, "game_not_over")


def test_neither_a_bot_nor_a_seat_that_resigned_is_waited_for(api):
    problem(api.create(PLAYER, EASY).post("/leave", seat=0), 409, "game_not_over")
    table = api.create(PLAYER, PLAYER, PLAYER)
    ok(table.move(0, TAKE))
    ok(table.post("/resign", seat=2))
    for seat in (1, 2):
        problem(table.post("/leave", seat=seat), 409, "game_not_over")


def test_a_claim_resigns_the_person_to_move(api):
    ada, bo = Person(api), Person(api, "Bo")
    table = ada.play(bo)
    table.play_turn(0)
    assert ok(table.move(1, TAKE))["claimable_at"]
    problem(table.post("/claim", seat=1), 409, "too_early")
    assert ok(table.post("/claim", seat=0))["claimable_at"] is None
    result = table.await_status("finished", 0)["result"]
    assert (result["winners"], result["reason"]) == ([0], "timeout")
    processes.eventually(lambda: ("timed_out", table.id) in bo.told(1))
    # Bo is to move in the rematch, but has not agreed to it.
    assert ok(table.post("/rematch", seat=0))["game"]["claimable_at"] is None


def test_a_game_with_a_clock_cannot_be_claimed(api):
    table = api.create(PLAYER, PLAYER, turn_seconds=600)
    assert table.view(1)["claimable_at"] is api.create(PLAYER, EASY).view(0)["claimable_at"] is None
    problem(table.post("/claim", seat=1), 409, "too_early")


def _come_back(context, run):
    run(downtime.sign(context))


@pytest.mark.parametrize(("matched", "seconds"), [(True, 600), (False, 3 * 86_400)])
def test_a_claim_waits_for_its_time_which_each_move_puts_off(inside, matched, seconds):
    context, run = inside
    nobody = run(identify(context, None))
    run(downtime.sign(context))
    if matched:
        made = [run(matching.match(context, nobody, MatchRequest())) for _ in range(2)]
    else:
        made = [run(creating.create_game(context, nobody, NewGame((PlayerSeat(),) * 2)))]
    idle, rival = (run(identify(context, token)) for each in made for token in each.tokens)
    game = made[-1].game
    context.clock.set(game.claimable_at)
    moved = run(playing.make_moves(context, idle, game.id, MovesRequest((TakeTokens(0),)))).game
    assert moved.since == game.since, "a first move is a move within a turn"
    assert moved.claimable_at == moved.updated_at + seconds * 1000
    # The server is up until a minute before the time, and then down for two minutes.
    for offset, sign in ((-60_000, signs_of_life.until_now), (60_000, _come_back)):
        context.clock.set(moved.claimable_at + offset)
        sign(context, run)
        with pytest.raises(Refusal) as refused:
            run(playing.claim(context, rival, game.id))
        assert refused.value.code == Code.TOO_EARLY
    context.clock.set(moved.claimable_at + 121_000)
    signs_of_life.until_now(context, run)
    assert run(playing.claim(context, rival, game.id)).game.seats[0].conduct.resigned


@pytest.mark.parametrize("path", ["", "/tokens"])
def test_a_request_that_its_tokens_end_overtakes_seats_nobody(inside, redis, path):
    context, run = inside
    setup = NewGame((PlayerSeat(), OpenSeat()), visibility="public")
    table = run(creating.create_game(context, run(identify(context, None)), setup)).game
    with processes.server(redis_url=redis.url, workers=0) as server:
        ada = Person(Api(server.url))
        actor, tablet = run(identify(context, ada.token)), ada.device()
        assert tablet.send("DELETE", path and f"{path}/{ada.token_id()}").is_success
    for request in (
        matching.match(context, actor, MatchRequest()),
        matching.match(context, actor, MatchRequest(rated=True, turn_seconds=60)),
        joining.join(context, actor, table.id, JoinRequest()),
        creating.create_game(context, actor, setup),
    ):
        with pytest.raises(Refusal) as refused:
            run(request)
        assert refused.value.code == Code.UNAUTHENTICATED
    assert not redis.client.keys(f"*:games:{ada.id}")
