"""Many who ask at once, and players with many games."""

import asyncio
from collections import Counter

import pytest

from harmonies_service.accounts.principal import identify
from harmonies_service.features.games import creating
from harmonies_service.features.games.wire.requests import NewGame, OpenSeat, PlayerSeat
from tests.faults import layouts
from tests.support import crowd, processes
from tests.support.api import PLAYER, Api, new_key, ok
from tests.support.players import RATED, Person
from tests.support.racing import race


@pytest.fixture
def server(redis):
    with processes.server(redis_url=redis.url, workers=0) as server:
        server.redis = redis
        yield server


@pytest.mark.parametrize("wish", [{}, RATED])
def test_a_crowd_is_seated_in_pairs_with_little_work_each(server, wish):
    api = Api(server.url)
    tokens = [api.player() for _ in range(300)]
    before = crowd.commands(server.redis)
    with crowd.matching(api.url, tokens, **wish) as lines:
        answers = [crowd.answer(line) for line in lines]
    assert {status for status, _ in answers} == {200}
    assert set(Counter(body["game"]["id"] for _, body in answers).values()) == {2}
    assert crowd.commands(server.redis) - before < 100 * len(tokens)
    assert "Redis is unavailable" not in server.output


def test_twins_on_two_processes_of_a_cluster_are_seated_once(redis):
    with layouts.cluster() as cluster:
        settings = {"redis_url": cluster.url, "queue_url": redis.url, "workers": 0}
        with processes.server(**settings) as one, processes.server(**settings) as other:
            apis = Api(one.url), Api(other.url)
            people = [Person(apis[0]) for _ in range(20)]
            requests = [("/v1/match", RATED, person.token, new_key()) for person in people]
            answers = race(40, lambda n: ok(apis[n % 2].post(*requests[n // 2])))
            assert answers[::2] == answers[1::2]
            games = [answer["game"]["id"] for answer in answers[::2]]
            assert [person.games() for person in people] == [[game] for game in games]
            assert set(Counter(games).values()) == {2}


def test_callers_who_hang_up_are_not_seated(server):
    api, client = Api(server.url), server.redis.client
    client.client_pause(60_000, all=False)
    with crowd.matching(api.url, [None] * 50):
        ok(api.get("/v1/catalog"))  # By now they queue behind the first, whom Redis holds up.
    ok(api.get("/v1/catalog"))
    client.client_unpause()
    ok(api.post("/v1/match"))  # It queues behind whoever is left.
    assert len(ok(api.get("/v1/games"))["games"]) == 1


def test_a_players_page_is_not_empty_while_games_match(inside, redis):
    context, run = inside
    with processes.server(redis_url=redis.url, workers=0) as server:
        ada = Person(api := Api(server.url))
        playing = api.create(PLAYER, token=ada.token)
        actor, setup = run(identify(context, ada.token)), NewGame((PlayerSeat(), OpenSeat()))

        async def create_some():
            await asyncio.gather(*(creating.create_game(context, actor, setup) for _ in range(50)))

        for _ in range(22):
            run(create_some())
        for query in ({"status": "playing"}, {"my_turn": True, "sort": "updated"}):
            assert ada.games(**query) == [playing.id]
        assert ok(ada.get("/games", status="finished")) == {"games": [], "next_cursor": None}
