"""A Redis that fills up: who is refused first, and how it empties again."""

from tests.support import processes
from tests.support.api import OPEN, PLAYER, Api, ok, problem
from tests.support.processes import eventually


def fill_to(redis, share):
    redis.client.config_set("maxmemory", int(redis.client.info()["used_memory"] / share))


def test_a_full_redis_still_lets_games_be_deleted_and_expire(redis):
    with processes.server(redis_url=redis.url) as server:
        api = Api(server.url)
        kept, doomed = api.create(PLAYER), api.create(PLAYER)
        matched = ok(api.post("/v1/match"))
        with processes.server(redis_url=redis.url, workers=0, waiting_ttl=4) as hasty:
            for _ in range(3):
                Api(hasty.url).create(PLAYER, OPEN)
            redis.client.config_set("maxmemory", 1)
            assert len(redis.client.keys("*:game:*")) == 6
        problem(kept.move(0, {"type": "take_tokens", "space": 0}), 503, "unavailable")
        assert api.delete(doomed.path, doomed.host).status_code == 204
        assert api.delete(f"/v1/games/{matched['game']['id']}", matched["token"]).status_code == 204
        eventually(lambda: len(redis.client.keys("*:game:*")) == 1)
        assert kept.view()["version"] == 2


def test_those_who_store_most_are_refused_first_and_games_in_play_last(redis):
    with processes.server(redis_url=redis.url, workers=0) as server:
        api, game = Api(server.url), {"seats": [PLAYER]}
        greedy, modest = api.player(), api.player()
        hoard = [api.create(PLAYER, token=greedy) for _ in range(100)]
        api.create(PLAYER, token=modest)
        ok(hoard[0].post("/resign", seat=0))
        # So that the test's own writes weigh little. A SET would briefly take twice the memory.
        redis.client.setrange("ballast", 20_000_000, "x")

        fill_to(redis, 0.82)
        eventually(lambda: api.post("/v1/games", game, greedy).status_code == 503)
        for refused in (api.post("/v1/match", {}, greedy), hoard[0].post("/rematch", seat=0)):
            assert "store most" in problem(refused, 503, "unavailable")["detail"]
        ok(api.post("/v1/games", game, modest), 201)
        api.player()

        fill_to(redis, 0.93)
        eventually(lambda: api.post("/v1/games", game, modest).status_code == 503)
        refused = api.post("/v1/players", {"name": "Ada"})
        assert "nearly full" in problem(refused, 503, "unavailable")["detail"]
        assert hoard[1].play_out()["status"] == "scoring"

        for table in hoard[:90]:
            assert api.delete(table.path, table.host).status_code == 204
        fill_to(redis, 0.5)
        eventually(lambda: api.post("/v1/games", game, greedy).status_code == 201)
