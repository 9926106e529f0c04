"""The server starts a game by itself, and its source says what the players may do."""

import asyncio

from harmonies_service.accounts import store as accounts
from harmonies_service.features.games.model.game import Source
from harmonies_service.features.games.play.starting import options_of, start_game
from harmonies_service.features.games.wire.requests import NewGame
from harmonies_service.installed import new_context
from harmonies_service.settings import Settings
from harmonies_service.storage import keys
from tests.support.api import Table, ok, problem
from tests.support.players import Person


def started(redis, seats, source, times=1, **options):
    """The game, with each player's own token for their seat."""

    async def start():
        context, game_id = new_context(Settings(redis_url=redis.url)), keys.new_id()
        found = [s if isinstance(s, str) else await accounts.find(context.db, s.id) for s in seats]
        setup = (game_id, found, options_of(NewGame((), **options)), source)
        games = await asyncio.gather(*(start_game(context, *setup) for _ in range(times)))
        await context.db.aclose()
        assert games == [games[0]] * times
        return game_id

    tokens = [getattr(seat, "token", None) for seat in seats]
    created = {"game": {"id": asyncio.run(start())}, "host_token": None, "invite": None}
    return Table(seats[0].api, created | {"tokens": tokens})


def test_a_game_between_any_accounts_is_made_once_and_counts_like_any(api, shared_redis):
    ada, bo = Person(api), Person(api, "Bo")
    table = started(shared_redis, [ada, bo, "easy"], Source("league", "1"), times=20)
    assert [(s["name"], s["level"]) for s in table.view(0)["seats"]] == [
        ("Ada", None),
        ("Bo", None),
        (None, "easy"),
    ]
    assert ada.told(2) == [("game_started", table.id), ("your_turn", table.id)]
    assert ada.games(my_turn=True) == bo.games() == [table.id]
    problem(api.delete(table.path, ada.token), 403, "forbidden")
    table.play_out()
    assert [game["id"] for game in bo.history(1)] == [table.id]
    assert ok(table.post("/rematch", seat=1))["seat"] == 0


def test_a_source_can_keep_a_game_secret_and_forbid_leaving_and_a_rematch(api, shared_redis):
    ada, bo = Person(api), Person(api, "Bo")
    strict = Source("league", "2", may_leave=False, may_rematch=False, secret_until=2**42)
    table = started(shared_redis, [ada], strict, visibility="public")
    assert table.id not in [game["id"] for game in ok(api.get("/v1/games", limit=100))["games"]]
    problem(table.post("/leave", seat=0), 403, "forbidden")
    table.play_out()
    ada.history(1)
    problem(table.post("/rematch", seat=0), 403, "forbidden")
    for answer in (table.get("/record", 0), table.post("/review", seat=0)):
        assert "league" in problem(answer, 409, "game_not_over")["detail"]
    for route in ("", "/events", "/frames", "/record"):
        problem(api.get(table.path + route, bo.token), 404, "not_found")
    assert ok(api.get(f"/v1/players/{ada.id}/history"))["games"] == []

    opened = started(shared_redis, [bo], Source("league", "3", secret_until=1))
    ok(opened.post("/resign", seat=0))
    assert ok(opened.get("/record"))["deal"]
