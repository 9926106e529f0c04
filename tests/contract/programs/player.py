"""Uses every call of the installed Python client, and prints what it did and saw."""

import asyncio
import json
import random
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import harmonies_client as h
from harmonies_client.generated.api.play import get_legal_moves

# Some readers of lines would split this name.
NAME = "Ada\u2028Łovelace"
GAME = h.NewGame([h.PlayerSeat(), h.BotSeat(level="easy")], spirits=True, seed=3, hints=True)
rng = random.Random(0)


def refused(call: Callable[[], object]) -> h.HarmoniesError:
    try:
        call()
    except h.HarmoniesError as error:
        return error
    raise AssertionError("It was not refused.")


def watch(table: h.Table) -> list[h.GameEvent]:
    events = []
    for message in table.stream(after=0):
        if isinstance(message, h.GameEvent):
            events.append(message)
        elif h.is_over(message):
            assert message.seats[0].name == NAME
            break
    return events


def play(url: str) -> tuple[str, list[h.Move], list[h.GameEvent]]:
    with h.Harmonies(url) as anyone:
        token = anyone.create_player(NAME).token
        look_around(anyone)
    with h.Harmonies(url, token=token) as client, ThreadPoolExecutor() as pool:
        table, moves = client.table(client.create_game(GAME)), []
        watching = pool.submit(watch, table)
        assert [game.id for game in client.list_my_games(my_turn=True).games] == [table.id]
        assert refused(table.undo).code == "too_early"
        assert table.preview(*table.hint("easy").moves).seats[0].board.keys()
        for game in table.my_turns():
            moves.append(rng.choice(game.legal_moves or []))
            table.move(moves[-1], expected_version=game.version)
        assert table.score().final and table.events(after=1).events[0].version == 2
        assert client.create_game(table.record()).game.seats[0].board == table.get().seats[0].board
        events = watching.result()
        assert table.rematch().get().you == 1
        return table.id, moves, events


def look_around(client: h.Harmonies) -> None:
    assert len(client.get_catalog().cards.animals) == 32
    assert client.score_board(h.ScoreRequest(h.Board(a1=["brown", "green"]))).trees == 3
    created = client.create_game(h.NewGame([h.PlayerSeat(), h.OpenSeat()], visibility="public"))
    assert client.list_games(status="waiting").games
    first, second = client.table(created), client.table(client.join_game(created.game.id))
    error = refused(lambda: first.move(h.TakeTokens(space=0), h.EndTurn()))
    assert (error.code, error.status) == ("illegal_move", 409) and error.request_id
    assert error.problem and (error.problem.rule, error.problem.move_index) == (
        "tokens_not_placed",
        1,
    )
    first.move(h.TakeTokens(space=0))
    turn = first.undo().turn
    assert turn and not turn.hand
    legal = get_legal_moves.sync(first.id, client=first.api, type_="take_tokens")
    assert legal and len(legal.moves) == 5
    assert second.resign().seats[1].resigned
    assert list(first.my_turns()) == []
    assert refused(lambda: next(client.table(first.id).my_turns())).code == "forbidden"
    client.table(first.id, created.host_token).delete()
    assert refused(first.get).code == refused(lambda: next(first.stream())).code == "not_found"
    assert client.table(client.match(h.MatchRequest(players=4, side="B"))).get().you is not None


async def watch_async(table: h.AsyncTable) -> list[h.GameEvent]:
    events = []
    async for message in table.stream(after=0):
        if isinstance(message, h.GameEvent):
            events.append(message)
        elif h.is_over(message):
            break
    return events


async def play_async(url: str) -> tuple[str, list[h.Move], list[h.GameEvent]]:
    async with h.AsyncHarmonies(url) as client:
        await client.create_player(NAME)
        table, moves = client.table(await client.create_game(GAME)), []
        watching = asyncio.create_task(watch_async(table))
        async for game in table.my_turns():
            moves.append(rng.choice(game.legal_moves or []))
            await table.move(moves[-1])
        return table.id, moves, await watching


def give_up(url: str) -> dict[str, Any]:
    with h.Harmonies(url, retries=1) as client:
        calls = (client.get_catalog, lambda: next(client.table("0").stream()))
        return {"codes": [refused(call).code for call in calls]}


def wait_out(url: str, game_id: str, token: str) -> list[int]:
    with h.Harmonies(url, retries=0) as client:
        table = client.table(game_id, f"{token}\n")
        turns = table.my_turns()
        games = (message for message in table.stream(after=0) if isinstance(message, h.Game))
        return [next(turns).version, next(turns).version, next(games).version]


url, mode, *seat = sys.argv[1:]
if mode == "give-up":
    print(json.dumps(give_up(url)))
elif mode == "wait-out":
    print(json.dumps(wait_out(url, *seat)))
else:
    game_id, moves, events = play(url) if mode == "sync" else asyncio.run(play_async(url))
    seen = [[event.version, event.type_] for event in events]
    print(json.dumps({"id": game_id, "moves": [m.to_dict() for m in moves], "events": seen}))
