"""Two games that differ only in what a viewer may not know look the same on every route."""

import random
import re

import msgspec
from hypothesis import example, given, settings
from hypothesis import strategies as st

from harmonies_engine import Deal, EndTurn, Game
from tests.support import moderator, processes
from tests.support.api import OPEN, PLAYER, Api, new_key, ok
from tests.support.every_route import OF_A_GAME, OPERATIONS, send
from tests.support.hidden_order import reshuffled
from tests.support.players import Person

# Reads first. What follows changes both games alike, and reveals nothing before an `end_turn`.
ROUTES = sorted(
    (op for op in OF_A_GAME if op.id not in ("resign", "claim", "delete_game")),
    key=lambda op: (op.method != "GET", op.id != "preview_moves", op.id == "leave_game"),
)


def random_moves(game, rng, count):
    moves = []
    while len(moves) < count and (legal := game.legal_moves()):
        moves.append(rng.choice(legal))
        game = game.apply(moves[-1])
    return moves


def everything_seen(api, setup, viewer, preview):
    table = api.create(*setup["seats"], **{k: v for k, v in setup.items() if k != "seats"})
    token = table.host if viewer == "host" else table.token(viewer)
    seen, query = [], {"legal_moves": True, "after": 0, "effects": True}
    for route in ROUTES:
        body = {"moves": preview} if route.id == "preview_moves" else None
        status, headers, text = send(api, route, {"id": table.id}, token, body, **query)
        text = re.sub(rf'{table.id}|\d{{4}}-\d\d-\d\dT[^"]+|"(token|invite)":"[^"]+"', "", text)
        timeless_tag = re.sub("-[0-9a-f]{11}-", "", headers.get("etag", ""))
        seen.append((route.id, status, timeless_tag, text))
    return seen


@settings(max_examples=30)
@given(st.integers(0, 2**32), st.integers(1, 4), st.integers(0, 30), st.integers(-2, 3))
@example(seed=1, players=2, played=0, viewer=1)
@example(seed=2, players=3, played=1, viewer=-1)
def test_no_answer_depends_on_what_is_hidden(api, seed, players, played, viewer):
    rng, seat = random.Random(seed), viewer % players if viewer >= 0 else None
    start = Game.new(Deal.from_seed(seed), players, spirits=True)
    moves = random_moves(start, rng, played)
    game = start.play(moves)
    ahead = random_moves(game, rng, 20)
    turn = ahead[: next(n for n, move in enumerate(ahead, 1) if isinstance(move, EndTurn))]
    shared = {"seats": [PLAYER] * players, "spirits": True, "hints": True, "moves": moves}
    setups = [shared | {"seed": seed}, shared | {"deal": reshuffled(game, seat, rng)}]
    first, second = (
        everything_seen(
            api,
            msgspec.to_builtins(setup),
            "host" if viewer == -2 else seat,
            msgspec.to_builtins(turn),
        )
        for setup in setups
    )
    assert first == second


def test_a_waiting_game_is_the_same_whatever_its_deal(api):
    setup = {"seats": [PLAYER, OPEN, OPEN, OPEN], "spirits": True}
    for viewer in (0, None, "host"):
        first, second = (everything_seen(api, setup | {"seed": n}, viewer, []) for n in (1, 2))
        assert first == second


def test_nothing_of_a_player_depends_on_what_is_hidden_or_shows_a_private_game(api):
    routes = [
        op
        for op in OPERATIONS
        if op.method == "GET" and op.path.startswith(("/v1/me", "/v1/players"))
    ]
    staffs = [op for op in OPERATIONS if op.method == "GET" and re.match("/v1/admin.*{id", op.path)]
    game = Game.new(Deal.from_seed(1), spirits=True)
    seen = []
    for deal in (game.deal, reshuffled(game, 1, random.Random(1))):
        ada, bo, stranger = Person(api), Person(api), Person(api)
        table = ada.play(bo, spirits=True, deal=msgspec.to_builtins(deal), visibility="private")
        ada.told(2), bo.told(2)
        texts = [send(api, route, {"id": ada.id}, bo.token)[::2] for route in routes]
        for route in staffs:
            subject = {"id": table.id if "/admin/games" in route.path else ada.id}
            texts.append(send(api, route, subject, moderator.KEY)[::2])
        for secret in (ada.token, bo.token, *table.tokens, table.host, table.invite):
            assert secret not in str(texts)
        seen.append(
            [
                (status, re.sub(r'[0-9a-f]{24}|\d{4}-\d\d-\d\dT[^"]+|\d{13}-\d+', "", text))
                for status, text in texts
            ]
        )
    assert seen[0] == seen[1] and {status for status, _ in seen[0]} == {200}

    ok(table.post("/resign", seat=0))
    assert ada.history(1)
    for route in [*routes, *(op for op in OPERATIONS if op.id == "list_records")]:
        assert table.id not in send(api, route, {"id": ada.id}, stranger.token, limit=100)[2]


def test_the_log_shows_no_secret(redis):
    with processes.server(redis_url=redis.url, log_level="debug") as server:
        api, key, seed = Api(server.url), new_key(), 987654321987
        player = api.player()
        bot = {"kind": "bot", "level": "easy"}
        table = api.create(PLAYER, bot, token=player, visibility="private", spirits=True, seed=seed)
        offer = table.view(0)["seats"][0]["spirit_offer"]
        ok(table.move(0, {"type": "choose_spirit", "card": offer[0]}, key=key))
        with table.stream(access_token=table.tokens[0]) as messages:
            next(messages)
        table.play_out()
        table.await_status("finished", 0)
        for route in ROUTES:
            send(api, route, {"id": table.id}, table.host, access_token=player)
    assert '"route":"stream_game"' in server.output
    for secret in (
        table.id,
        table.tokens[0],
        table.host,
        table.invite,
        player,
        key,
        seed,
        offer[1],
    ):
        assert str(secret) not in server.output
