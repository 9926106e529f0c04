"""The log, streams, long polls and ETags."""

import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok, problem

TAKE = {"type": "take_tokens", "space": 0}


def test_the_log_has_one_event_for_each_version(api):
    table = api.create(PLAYER, PLAYER)
    start = table.view()
    game = table.play_turn(0)
    events = table.events()
    assert [event["version"] for event in events] == list(range(1, game["version"] + 1))
    assert [event["type"] for event in events[:3]] == ["created", "started", "moved"]
    assert (events[-1]["seat"], events[-1]["move"]) == (0, {"type": "end_turn"})
    shown = [{"spaces": view["spaces"], "row": view["row"]} for view in (start, game)]
    assert [event["revealed"] for event in events if event["revealed"]] == shown
    assert ok(table.get("/events", after=2, limit=3)) == {
        "events": events[2:5],
        "version": game["version"],
    }
    assert table.events(after=999) == []


def test_a_stream_opens_with_the_game_and_follows_another_replica(api, replica):
    table = api.create(PLAYER, PLAYER, visibility="private")
    with table.via(replica).stream(access_token=table.tokens[1]) as messages:
        opening = next(messages)
        assert (opening["event"], opening["id"], opening["data"]) == ("game", 2, table.view(1))
        ok(table.move(0, TAKE))
        moved, game = islice(messages, 2)
        assert moved == {"id": 3, "event": "moved", "data": table.events(0)[2]}
        assert game == {"event": "game", "data": table.view(1)}
    problem(table.get(access_token=table.tokens[1]), 404, "not_found")


def test_a_client_that_keeps_reconnecting_gets_each_event_once_and_in_order(api, replica):
    table = api.create(PLAYER, EASY)
    routes, seen, connections = [table, table.via(replica)], [], 0
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(table.play_out)
        while not seen or seen[-1]["type"] != "finished":
            connections += 1
            # As an EventSource does: the URL stays, and the header says where to go on.
            resume = {"Last-Event-ID": str(len(seen))} if seen else None
            with routes[connections % 2].stream(headers=resume, after=0) as messages:
                events = (m["data"] for m in messages if m.get("event") not in (None, "game"))
                for event in islice(events, 7):
                    seen.append(event)
                    if event["type"] == "finished":
                        break
        playing.result()
    assert seen == table.events()
    assert connections > 10


def test_a_stream_says_that_its_game_was_deleted(api):
    table = api.create(PLAYER)
    with table.stream() as messages:
        next(messages)
        api.delete(table.path, table.host)
        (last,) = messages
        assert last.keys() == {"event", "data"}
        assert (last["event"], last["data"]["code"]) == ("problem", "not_found")


def test_an_idle_stream_gets_heartbeats(redis):
    with (
        processes.server(redis_url=redis.url, workers=0, heartbeat_seconds=0.05) as server,
        Api(server.url).create(PLAYER).stream() as messages,
    ):
        assert list(islice(messages, 1, 4)) == [{"comment": "heartbeat"}] * 3


def test_a_reader_that_stalls_holds_up_nobody_and_loses_nothing(api):
    table = api.create(PLAYER, PLAYER, PLAYER, PLAYER)
    with socket.socket() as stalled, table.stream() as messages:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect((api.http.base_url.host, api.http.base_url.port))
        stalled.sendall(f"GET {table.path}/stream?after=0 HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        table.play_out()
        last = next(m for m in messages if m["event"] == "finished")["id"]
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        stalled.settimeout(60)
        lines = stalled.makefile("rb")
        ids = (int(line[4:]) for line in lines if line.startswith(b"id: "))
        assert list(islice(ids, last)) == list(range(1, last + 1))


def test_a_long_poll_waits_for_a_newer_version(api, replica):
    table = api.create(PLAYER, PLAYER)
    assert table.view(wait=0.05, after=2)["version"] == 2
    assert table.view(wait=60, after=1)["version"] == 2
    with ThreadPoolExecutor() as pool:
        held = pool.submit(table.via(replica).view, wait=60, after=2)
        ok(table.move(0, TAKE))
        assert held.result()["version"] == 3


def test_a_long_poll_waits_for_my_turn_or_the_end(api, replica):
    table = api.create(PLAYER, PLAYER)
    with ThreadPoolExecutor() as pool:
        second = pool.submit(table.via(replica).view, 1, wait=60, until="my_turn")
        after_first = table.play_turn(0)
        assert second.result()["turn"] == after_first["turn"]
        first = pool.submit(table.via(replica).view, 0, wait=60, until="my_turn")
        ok(table.post("/resign", None, 1))
        assert first.result()["status"] == "finished"


def test_etags_differ_by_viewer_version_and_content(api, replica):
    table = api.create(PLAYER, PLAYER)
    answers = [table.get("", seat) for seat in (0, 1, None)] + [table.get("", 0, legal_moves=True)]
    tags = [answer.headers["etag"] for answer in answers]
    assert len(set(tags)) == 4
    assert "Authorization" in answers[0].headers["vary"]

    def revalidate(seat, tag):
        return table.via(replica).get("", seat, headers={"If-None-Match": tag}).status_code

    assert [revalidate(0, tags[0]), revalidate(0, f'"z", W/{tags[0]}')] == [304, 304]
    assert revalidate(1, tags[0]) == 200
    ok(table.move(0, TAKE))
    assert revalidate(0, tags[0]) == 200
