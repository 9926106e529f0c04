"""Effects, habitats and frames: what a frontend would otherwise need rules for."""

import json
import random

import msgspec
from hypothesis import given, settings

from harmonies_engine import Position, effects, sites
from harmonies_service.features.games.model.event_log import pack_event, unpack_event
from harmonies_service.features.games.model.game import GAME_FORMAT
from harmonies_service.features.games.storage import store
from harmonies_service.migrations import running, upgrades
from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, ok, problem
from tests.support.players import Person
from tests.support.playthroughs import playthroughs
from tests.support.processes import eventually


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def frames(table, seat=None, **query):
    return ok(table.get("/frames", seat, **query))["frames"]


@settings(max_examples=8)
@given(playthroughs())
def test_frames_events_and_lists_are_the_engines(api, playthrough):
    states, moves = playthrough[0][:-4], playthrough[1][:-4]
    now, seats = states[-1].position, len(states[0].position.players)
    options = {"side": now.side, "spirits": now.spirits, "mountain_scoring": now.mountain_scoring}
    table = api.create(
        *[PLAYER] * seats, **as_json({"deal": states[0].deal, "moves": moves}), **options
    )
    shown, moved = frames(table, seats - 1), [e for e in table.events() if e["type"] == "moved"]
    assert [Position.from_api(f["game"]) for f in shown] == [s.observe(seats - 1) for s in states]
    assert shown[0] | {"game": None} == dict.fromkeys(shown[0]) | {"number": 0, "by_bot": False}
    assert shown[-1]["game"] == table.view(seats - 1)
    for before, move, frame, event in zip(states, moves, shown[1:], moved, strict=False):
        told = as_json([before.position.seat, move, *effects(before.position, [move]), False])
        for source in (frame, event):
            assert [source[name] for name in ("seat", "move", "effect", "by_bot")] == told
        assert frame["game"]["version"] == event["version"]
        assert frame["game"]["seats"][frame["seat"]]["score"] == as_json(
            states[frame["number"]].position.score(frame["seat"])
        )

    listed = ok(table.get("/legal-moves", effects=True))
    assert listed["effects"] == as_json(effects(now, now.legal_moves()))
    assert "effects" not in ok(table.get("/legal-moves"))
    tokens = ok(table.get("/legal-moves", effects=True, type="place_token"))
    assert len(tokens["effects"]) == len(tokens["moves"])
    cards = [*now.players[0].unfinished(), *now.row]
    assert ok(table.get("/seats/0/habitats"))["cards"] == as_json(
        [{"card": card, "sites": sites(now, 0, card)[:3]} for card in cards]
    )


def test_frames_are_paged_and_leave_out_what_was_taken_back(api):
    table = api.create(PLAYER, PLAYER, seed=1)
    ok(table.move(0, {"type": "take_tokens", "space": 4}))
    ok(table.post("/undo", seat=0))
    table.play_turn(0)
    whole = ok(table.get("/frames", 1))
    assert whole["count"] == len(whole["frames"]) == len(table.events()) - 3
    assert [frame["game"]["your_turn"] for frame in whole["frames"][-2:]] == [False, True]
    assert frames(table, 1, start=2, limit=3) == whole["frames"][2:5]
    assert ok(table.get("/frames", start=999)) == {"frames": [], "count": whole["count"]}
    problem(table.get("/seats/2/habitats"), 404, "not_found")


def test_a_waiting_game_has_one_frame_and_no_habitats(api):
    table = api.create(PLAYER, OPEN, seed=1, moves=[{"type": "take_tokens", "space": 0}])
    assert [frame["game"] for frame in frames(table)] == [table.view()]
    assert ok(table.get("/seats/0/habitats"))["cards"] == []


def test_a_bots_moves_are_told_as_its_own_even_from_old_logs_and_the_archive(redis, inside):
    context, run = inside
    with processes.server(redis_url=redis.url, finished_ttl=3) as server:
        api = Api(server.url)
        options = {"visibility": "private", "spirits": True, "turn_seconds": 2}
        table = api.create(PLAYER, EASY, PLAYER, token=(ada := Person(api)).token, **options)
        ok(table.move(0, table.view(0, legal_moves=True)["legal_moves"][0]))
        ok(table.post("/resign", seat=2))
        eventually(lambda: table.view(0)["turn"]["number"] == 4)
        table.play_turn(0, random.Random(1))
        ok(table.post("/resign", seat=0))
        table.await_status("finished", 0)

        live, moved = frames(table, 0), [e for e in table.events(0) if e["type"] == "moved"]
        by_bot = [event["by_bot"] for event in moved]
        assert by_bot == [frame["by_bot"] for frame in live[1:]]
        turns = [frame["game"]["turn"]["number"] for frame in live[:-1]]
        assert by_bot == [n > 0 and turn != 4 for n, turn in enumerate(turns)]
        assert live[1]["game"]["turn"]["timed_out"] and live[1]["game"]["seats"][2]["resigned"]

        for event in moved[:-1]:  # as release 1.0 stored them
            at = (store.LOG(table.id), event["version"] - 1)
            bare = msgspec.structs.replace(unpack_event(redis.client.lindex(*at), 0), payload=None)
            redis.client.lset(*at, pack_event(bare))
        game = GAME_FORMAT.unpack(redis.client.get(store.STATE(table.id)))
        game.owner = upgrades.owner_in_release_1_0(table.id)
        redis.client.set(store.STATE(table.id), GAME_FORMAT.pack(game))
        run(running.convert(context, [store.STATE(table.id)]))
        old = [event for event in table.events(0, after=4) if event["type"] == "moved"]
        assert [event["by_bot"] for event in old] == by_bot[-len(old) :] and not old[0]["effect"]

        eventually(lambda: table.get(seat=0).status_code == 404)
        problem(table.get("/frames"), 404, "not_found")
        for token in (table.tokens[0], ada.token):
            archived = ok(api.get(f"{table.path}/frames", token))["frames"]
            assert list(map(timeless, archived)) == list(map(timeless, live))
        assert frames(table, 2)[0]["game"]["seats"][2]["spirit_offer"]


def timeless(frame):
    times = dict.fromkeys(["version", "created_at", "updated_at", "expires_at"])
    return frame | {"game": frame["game"] | times}
