"""A failover can lose moves, and other moves can then bring the version back."""

from itertools import islice

import pytest

from tests.support.api import PLAYER, new_key, ok, problem
from tests.support.histories import Fork, take

HISTORIES = pytest.mark.parametrize("history", ["start", "level", "ahead"])
WRITES = [("/moves", {"moves": [take(0)]}), ("/undo", {}), ("/resign", {})]


@pytest.fixture
def fork(api, shared_redis):
    return Fork(api, shared_redis)


def test_an_etag_names_the_history(fork):
    table, tag = fork.table, fork.answer.headers["etag"]
    assert table.get("", 0, headers={"If-None-Match": tag}).status_code == 304
    fork.lose("level")
    game = ok(table.get("", 0, headers={"If-None-Match": tag}))
    assert game["version"] == ok(fork.answer)["version"]
    for route, body in [*WRITES, ("/moves/preview", {"moves": [take(0)]})]:
        refused = table.post(route, body, 0, headers={"If-Match": tag})
        assert problem(refused, 412, "precondition_failed")["version"] == 3
    assert table.view(0) == game


@pytest.mark.parametrize("form", ["{}", "W/{}", '"other", {}', "*"])
def test_each_write_takes_the_last_etag_and_gives_the_next(api, form):
    table, sent = api.create(PLAYER, PLAYER, PLAYER), []
    tag = table.get("", 0, legal_moves=True).headers["etag"]
    for route, body in WRITES:
        request = {"key": new_key(), "headers": {"If-Match": form.format(tag)}}
        answer = table.post(route, body, 0, **request)
        assert ok(answer) and answer.headers["etag"] != tag
        tag = answer.headers["etag"]
        sent.append((route, body, request, tag))
        assert route == "/resign" or tag == table.get("", 0).headers["etag"]
    for route, body, request, tag in sent:
        assert table.post(route, body, 0, **request).headers["etag"] == tag


def starts_over(table, messages):
    """Clients of release 1.0 pass over a message without an id, and resume from a `game`."""
    reset, game = islice(messages, 2)
    real = table.view()
    reset.pop("retry", None)
    assert reset == {"event": "reset", "data": {"current_version": real["version"]}}
    assert (game["event"], game["id"], game["data"]) == ("game", real["version"], real)
    ok(table.post("/resign", seat=1))
    assert next(messages)["id"] == real["version"] + 1


@HISTORIES
def test_an_open_stream_starts_over(fork, history):
    with fork.table.stream() as messages:
        assert next(messages)["id"] == 3
        fork.lose(history)
        starts_over(fork.table, messages)


@HISTORIES
def test_a_stream_that_resumes_after_the_loss_starts_over(fork, history):
    place = {"after": 3, "after_at": fork.table.events()[2]["at"]}
    with fork.table.stream(**place) as messages:
        assert next(messages)["event"] == "game"
    fork.lose(history)
    with fork.table.stream(**place) as messages:
        starts_over(fork.table, messages)


def test_an_event_source_that_is_ahead_of_the_game_starts_over(fork):
    fork.lose("start")
    with fork.table.stream(headers={"Last-Event-ID": "3"}) as messages:
        starts_over(fork.table, messages)


@pytest.mark.parametrize("time", ["yesterday", "2026-01-01T10:00:00"])
def test_a_bad_time_to_resume_from_is_named(api, time):
    answer = api.create(PLAYER).get("/stream", after=1, after_at=time)
    assert problem(answer, 422, "invalid_request")["errors"][0]["pointer"] == "/after_at"
