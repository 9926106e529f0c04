"""The MCP server, through the SDK's own client, with nothing to go by but its text."""

import re
import subprocess
import sys

import anyio
import pytest
from harmonies_client import AsyncHarmonies
from harmonies_client.mcp_server.tools import new_server
from mcp import Client, StdioServerParameters

from tests.contract.commands import OPENAPI
from tests.support import processes
from tests.support.api import OPEN, PLAYER, ok
from tests.web.playthroughs import game_at, playthrough

COMMAND = ["-m", "harmonies_client.mcp_server"]


async def call(client, tool, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error == fails, result.content
    return result.content[0].text


def game_id(text):
    return re.search(r"Harmonies game (\w+)", text)[1]


def first_move(choices):
    return choices.split("; ")[0].split("|")[0].rstrip(".")


async def plan(client, game, view):
    """The first legal move each time: from the view, and then from trying."""
    kind, word = re.search(r"\nLegal moves.*\n  (\w+) [A-Z]+: (\w+)", view).groups()
    moves = [f"{kind} {word}"]
    while "a whole turn" not in (
        tried := await call(client, "try_turn", game_id=game, moves=moves)
    ):
        moves.append(first_move(tried.partition("Legal next: ")[2]))
    return moves, int(re.search(r"from \d+ to (\d+)", tried)[1])


def test_a_whole_game_over_standard_input_and_output(api):
    async def play():
        variables = {"PYTHONPATH": str(OPENAPI / "python")}
        program = StdioServerParameters(
            command=sys.executable, args=[*COMMAND, api.url], env=variables
        )
        async with Client(program) as client:
            tools = (await client.list_tools()).tools
            assert len(tools) == 6 and all(tool.description for tool in tools)
            assert "place_token COLOR CELL" in await call(client, "read_rules")
            view = await call(client, "start_game", spirits=True, name="Model")
            game = game_id(view)
            while "The game is over" not in view:
                moves, promised = await plan(client, game, view)
                view = await call(client, "play_turn", game_id=game, moves=moves)
                assert f'Seat 0 (you) "Model": {promised} points' in view
            assert "over" in await call(client, "play_turn", True, game_id=game, moves=["end_turn"])
            return game, view

    game, view = anyio.run(play)
    result = ok(api.get(f"/v1/games/{game}"))["result"]
    assert f"Won by seat {result['winners'][0]}" in view


@pytest.fixture
def seated(api):
    """Runs a coroutine function with a client of a server in this process."""

    async def with_client(work, url=api.url, **options):
        async with Client(new_server(AsyncHarmonies(url, **options))) as client:
            return await work(client)

    return lambda work, **options: anyio.run(lambda: with_client(work, **options))


TAKE = "take_tokens 4"  # With seed 1: blue, green and yellow.
TURN = [TAKE, "place_token blue c3", "Place_Token GREEN c4", "place_token yellow d3", "end_turn"]
REFUSALS = [
    (["end_turn"], r"Move 1, 'end_turn', .*Take tokens.*take_tokens 0\|1\|2\|3\|4; take_card \w"),
    ([TAKE, "place_token grey a1"], r"Move 2, .*no gray\. Legal .*place_token blue a1\|a2"),
    ([*TURN[:2], "place_token green c3"], r"Move 3, .*holds blue.*green \S+\|c2\|c4\|"),
    ([TAKE, "place_token blue z9"], r"Move 2, .*no cell 'z9'.*place_token blue a1"),
    (["end_turn", "dance"], r"Move 1, .*Take tokens"),
    (["take_card lion"], r"Move 1, .*lion.*take_card \w"),
    (["take 2"], r"Move 1, .*one of: choose_spirit CARD.*take_tokens 0"),
    ([*TURN, TAKE], r"Move 6, .*Nothing is legal after end_turn"),
    ([], r"at least one move\. Legal: take_tokens 0"),
]


def test_an_illegal_move_comes_back_as_what_is_legal_and_plays_nothing(api, seated):
    table = api.create(OPEN, PLAYER, seed=1)

    async def play(client):
        assert "no seat" in await call(client, "try_turn", True, game_id=table.id, moves=TURN)
        assert "invite" in await call(client, "join_game", True, game_id=table.id)
        for _ in range(2):
            view = await call(client, "join_game", game_id=table.id, invite=table.invite)
        assert "You have seat 0" in view
        for moves, sentence in REFUSALS:
            for tool in ("try_turn", "play_turn"):
                said = await call(client, tool, True, game_id=table.id, moves=moves)
                assert re.search(sentence, said) and "\n" not in said, said
        assert await call(client, "see_game", game_id=table.id) == view
        part = await call(client, "play_turn", game_id=table.id, moves=TURN[:2])
        assert "Tokens in hand: green, yellow." in part or "yellow, green." in part
        return table.view()["seats"][0]["board"]

    assert seated(play) == {"c3": ["blue"]}


def test_a_player_token_finds_its_game_again_and_an_open_seat_has_an_invite(api, seated):
    token = api.player()
    said = seated(lambda client: call(client, "start_game", opponents=["open"]), token=token)
    game, invite = game_id(said), re.search(r"invite (\S+)", said)[1]
    early = seated(lambda c: call(c, "play_turn", True, game_id=game, moves=TURN), token=token)
    assert "not your turn" in early
    ok(api.post(f"/v1/games/{game}/join", {"invite": invite}))
    seen = seated(lambda client: call(client, "see_game", game_id=game, wait=True), token=token)
    assert "seat 0 (you) to move" in seen


def test_other_failures_name_their_cause(seated):
    crowd = seated(lambda client: call(client, "start_game", True, opponents=["easy"] * 4))
    assert "at most three opponents, not 4" in crowd
    assert "no " in seated(lambda client: call(client, "see_game", True, game_id="0" * 24)).lower()
    nobody = f"http://127.0.0.1:{processes.free_port()}"
    assert "did not answer" in seated(lambda c: call(c, "start_game", True), url=nobody, retries=0)


def test_without_the_extra_the_command_says_what_to_install():
    script = (
        "import sys, runpy; sys.modules['mcp'] = None; runpy.run_module(%r, run_name='__main__')"
    )
    command = [sys.executable, "-c", script % COMMAND[1]]
    done = subprocess.run(command, cwd=OPENAPI / "python", capture_output=True, text=True)
    assert done.returncode == 1 and "needs the extra `mcp`" in done.stderr


def test_trying_a_turn_names_a_cube_that_it_leaves_out(api, seated):
    case = playthrough(players=1, side="A", spirits=False)
    moves = case["moves"]
    at = next(
        n
        for n, move in enumerate(moves)
        if "cell" in move and "card" in move and moves[n + 1]["type"] == "end_turn"
    )
    table = game_at(api, case, at, [OPEN])

    async def play(client):
        await call(client, "join_game", game_id=table.id, invite=table.invite)
        return await call(client, "try_turn", game_id=table.id, moves=["end_turn"])

    assert f"leaves out a cube that you could place: place_cube {moves[at]['card']}" in seated(play)
