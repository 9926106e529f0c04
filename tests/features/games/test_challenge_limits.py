"""Nobody is pestered with challenges, and every limit holds in a race."""

from collections import Counter

import pytest

from harmonies_service.accounts.principal import identify
from harmonies_service.features.games.creating import create_game
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat, PlayerSeat
from harmonies_service.features.lobby.leaving import leave
from harmonies_service.features.players.creating import create_player
from harmonies_service.features.players.schemas import NewPlayer
from harmonies_service.refusal import Refusal
from tests.support.api import EASY, OPEN, PLAYER, new_key, ok, problem
from tests.support.players import Person
from tests.support.processes import eventually
from tests.support.racing import race


def ask(sender, other, key=None, api=None):
    return (api or sender.api).post("/v1/games", {"seats": [PLAYER, other.seat]}, sender.token, key)


@pytest.mark.parametrize(("program", "most"), [(False, 3), (True, 20)])
def test_200_at_once_make_no_more_than_the_limit(api, replica, program, most):
    ada, bo = Person(api, bot=True), Person(api, bot=program)
    answers = race(200, lambda n: ask(ada, bo, new_key(), (api, replica)[n % 2]))
    assert Counter(answer.status_code for answer in answers) == {201: most, 409: 200 - most}
    assert len(bo.games(limit=100)) == most


def test_twins_and_retries_count_once(api):
    ada, bo, key = Person(api), Person(api), new_key()
    (made,) = {ok(answer, 201)["game"]["id"] for answer in race(8, lambda _: ask(ada, bo, key))}
    ok(api.post(f"/v1/games/{made}/join", None, bo.token))
    ok(ask(ada, bo, key), 201)
    assert [ask(ada, bo).status_code for _ in range(4)] == [201, 201, 201, 409]


def test_refusals_and_withdrawals_count_and_acceptances_do_not(api):
    ada, bo = Person(api), Person(api)
    for _ in range(5):
        ada.play(bo)
    declined, withdrawn, deleted = (ada.challenge(bo) for _ in range(3))
    assert api.post(f"{declined.path}/leave", None, bo.token).status_code == 204
    assert withdrawn.post("/leave", seat=0).status_code == 204
    assert api.delete(deleted.path, deleted.host).status_code == 204
    assert "not accepted 3" in problem(ask(ada, bo), 409, "limit_reached")["detail"]
    ok(ask(bo, ada), 201)
    ok(ask(ada, Person(api)), 201)


def test_a_refusal_counts_for_a_day(inside):
    context, run = inside
    nobody = run(identify(context, None))
    made = [run(create_player(context, nobody, NewPlayer(name))) for name in "AB"]
    ada, bo = (run(identify(context, player.token)) for player in made)
    setup = NewGame((PlayerSeat(), OpenSeat(bo.member.id)), turn_seconds=14 * 86_400)
    for _ in range(3):
        run(leave(context, bo, run(create_game(context, ada, setup)).game.id))
    context.clock.set(context.clock.now() + 86_000_000)
    with pytest.raises(Refusal, match="not accepted"):
        run(create_game(context, ada, setup))
    context.clock.set(context.clock.now() + 400_001)
    assert run(create_game(context, ada, setup)).game.is_challenge


def test_a_declined_rematch_cannot_be_offered_again_through_itself(api):
    ada, bo = Person(api), Person(api)
    offer = f"/v1/games/{ok(ada.beat(bo).post('/rematch', seat=0))['game']['id']}"
    assert api.post(f"{offer}/leave", None, bo.token).status_code == 204
    problem(api.post(f"{offer}/rematch", None, ada.token), 409, "game_not_playing")


@pytest.mark.parametrize("blocks", [0, 1])
def test_a_block_ends_what_would_bring_the_two_together(api, blocks):
    pair = ada, bo = Person(api), Person(api, "Bo")
    running, over = ada.play(bo), ada.beat(bo)
    offers = [ada.challenge(bo).id, bo.challenge(ada).id]
    offers.append(api.create(bo.seat, OPEN, token=ada.token).id)
    offers.append(ok(ada.beat(bo).post("/rematch", seat=0))["game"]["id"])
    shared = api.create(PLAYER, OPEN, OPEN, token=ada.token)
    ok(api.post(f"{shared.path}/join", {"invite": shared.invite}, bo.token))
    assert pair[blocks].send("PUT", f"/blocks/{pair[1 - blocks].id}").status_code == 204
    assert {ok(api.get(f"/v1/games/{each}"))["status"] for each in offers} == {"abandoned"}
    assert [seat["name"] for seat in shared.view()["seats"]] == ["Ada", None, None]
    assert running.view()["status"] == "playing"
    for seat in (0, 1):
        problem(ask(pair[seat], pair[1 - seat]), 403, "forbidden")
        problem(over.post("/rematch", seat=seat), 403, "forbidden")


@pytest.mark.parametrize("first", [PLAYER, EASY])
def test_a_player_is_told_when_their_seat_goes_to_a_bot(api, first):
    ada, bo = Person(api), Person(api)
    table = api.create(first, bo.seat, token=ada.token)
    ok(api.request("PUT", f"{table.path}/seats/1", table.host, EASY))
    assert bo.told(2) == [("challenged", table.id), ("declined", table.id)]
    eventually(lambda: bo.games() == [])
