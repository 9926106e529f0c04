"""The Python client's runner, as a bot's author uses it."""

import os
import signal
import sys

import pytest

from tests.contract.commands import OPENAPI
from tests.support import processes
from tests.support.api import PLAYER, Api, ok
from tests.support.players import RATED, Person

PROGRAM = """
import logging, random, sys
from harmonies_client import *
from harmonies_engine import Position

def turn(game):
    if game.options.spirits:
        raise RuntimeError("no spirits yet")
    position, moves = Position.from_api(game), []
    while position.turn == game.turn.number and not position.over:
        moves.append(random.choice(position.legal_moves()))
        position = position.apply(moves[-1])
    return moves

logging.basicConfig(level="INFO")
logging.getLogger("httpx").setLevel("ERROR")
print("rated", run_bot(sys.argv[1], turn, name="Runner", %s).rating.games)
"""


@pytest.fixture
def runner(tmp_path):
    def start(url, options, folder="bot"):
        (tmp_path / folder).mkdir(exist_ok=True)
        env = os.environ | {"PYTHONPATH": str(OPENAPI / "python")}
        command = [sys.executable, "-c", PROGRAM % options, url]
        return processes.Process(command, env, tmp_path / folder)

    return start


def test_two_runners_find_each_other_and_play_several_games_at_once(redis, runner):
    options = "placement=None, at_once=3, games=3"
    with (
        processes.server(redis_url=redis.url) as server,
        runner(server.url, options, "one") as one,
        runner(server.url, options, "other") as other,
    ):
        for program in (one, other):
            program.await_output("rated 3")
        games = ok(Api(server.url).get("/v1/games"))["games"]
    assert [game["status"] for game in games] == ["finished"] * 3
    assert max(game["created_at"] for game in games) < min(game["updated_at"] for game in games)
    assert all(seat["bot"] and seat["player_id"] for game in games for seat in game["seats"])


def test_it_takes_challenges_through_its_own_failures_and_restarts(redis, runner, tmp_path):
    options = "placement=None, accept=lambda game: game.options.side == 'A'"
    port = processes.free_port()
    api = Api(url := f"http://127.0.0.1:{port}")

    def has_replied(table):
        table.play_turn(0)
        return table.view(0, wait=60, until="my_turn")["your_turn"]

    def challenge(**options):
        return api.create(PLAYER, seat, token=ada.token, **options)

    with processes.server("--port", port, redis_url=redis.url) as server:
        ada = Person(api)
        with runner(url, options) as first:
            seat = {"kind": "open", "player_id": first.await_output(r"the id (\w+)")[1]}
            assert challenge(side="B").await_status("abandoned")
            breaking, table = challenge(spirits=True), challenge(**RATED)
            for each in (breaking, table):
                each.await_status("playing")
            breaking.play_turn(0)
            first.await_output("no spirits yet")
            assert has_replied(table)
            first.stop(signal.SIGKILL)
        table.play_turn(0)
        missed = challenge()
        with runner(url, options) as second:
            assert table.view(0, wait=60, until="my_turn")["your_turn"]
            missed.await_status("playing")
            server.stop()
            with processes.server("--port", port, redis_url=redis.url):
                assert has_replied(table)
                assert len(ok(api.get("/v1/games", status="waiting"))["games"]) == 1
                assert second.stop(signal.SIGINT) == 0
                assert ok(api.get("/v1/games", status="waiting"))["games"] == []
    assert (tmp_path / "bot/bot.token").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [("\ufeff{}\r\n", None), ("token: {}", "must hold a player token"), ("{}x", "not valid")],
)
def test_a_token_file_as_people_save_it(api, runner, tmp_path, saved, complaint):
    program = Person(api, bot=True)
    (tmp_path / "saved").write_text(saved.format(program.token))
    with runner(api.url, "token_file='../saved', games=0") as process:
        process.await_output(complaint or f"the id {program.id}")
