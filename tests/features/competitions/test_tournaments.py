"""Tournaments run themselves, whatever their players do."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.commands import harmonies
from tests.support import processes
from tests.support.api import Api, ok, problem
from tests.support.competitions import Contest, assert_adds_up, soon
from tests.support.moderator import Moderator
from tests.support.players import Person
from tests.support.processes import eventually
from tests.support.traces import traces


def play_round(contest, number, rng):
    for table in (tables := contest.tables(number)):
        if rng.random() < 0.2:
            ok(contest.post(f"/games/{table.id}/result", body={"winner": None}))
        else:
            ok(table.post("/resign", seat=rng.randrange(2)))
    return tables


def play_to_the_end(contest, first=1):
    rng = random.Random(1)
    for number in range(first, 100):
        eventually(
            lambda n=number: (now := contest.get())["round"] >= n or now["status"] != "running"
        )
        if contest.get()["round"] < number:
            return
        play_round(contest, number, rng)


@pytest.mark.parametrize(
    ("kind", "count", "fields", "rounds"),
    [("round_robin", 5, {}, 10), ("swiss", 9, {"rounds": 4}, 4), ("swiss", 8, {}, 3)],
)
def test_it_is_paired_scored_and_told_to_its_end(api, kind, count, fields, rounds):
    contest = Contest.new(Person(api), kind, **fields)
    people = contest.start_with(count)
    play_to_the_end(contest)
    state, games, events = contest.get(), contest.games(), contest.events()
    assert (state["status"], state["round"], state["rounds"]) == ("finished", rounds, rounds)
    assert len(games) == count // 2 * rounds
    pairs = Counter(frozenset(game["player_ids"]) for game in games)
    assert set(pairs.values()) == {1 if kind == "swiss" else 2}
    assert sum(row["byes"] for row in contest.standings()) == rounds * (kind == "swiss") * (
        count % 2
    )
    assert_adds_up(contest)
    assert contest.games(round=2, limit=1) == [game for game in games if game["round"] == 2]

    assert (events[0]["type"], events[1]["type"]) == ("started", "round_started")
    assert [e["round"] for e in events if e["type"] == "round_started"] == [*range(1, rounds + 1)]
    ended = Counter(event["game_id"] for event in events if event["type"] == "game_finished")
    assert ended == Counter(game["game_id"] for game in games)
    own = {game["game_id"] for game in games if people[0].id in game["player_ids"]}
    assert set(people[0].games(limit=100)) == own
    assert {e["competition_id"] for e in ok(people[0].get("/events"))["events"]} == {contest.id}
    assert {game["competition_id"] for game in people[0].history(1)} == {contest.id}


def test_a_swiss_ends_when_no_round_can_be_paired(api):
    contest = Contest.new(Person(api), "swiss", rounds=9)
    contest.start_with(3)
    play_to_the_end(contest)
    assert (contest.get()["status"], contest.get()["rounds"]) == ("finished", 3)
    assert [row["byes"] for row in contest.standings()] == [1, 1, 1]


def test_it_starts_by_itself_and_a_no_show_loses_twice_and_is_withdrawn(api):
    fields = {"turn_seconds": 1, "starts_at": soon(3)}
    contest, ghost = (
        Contest.new(Person(api), "round_robin", games_per_pair=4, **fields),
        Person(api),
    )
    empty = Contest.new(contest.organizer, "swiss", **fields)
    contest.join(ghost)
    assert contest.send("PUT", "/players/bot-easy").status_code == 204
    contest.await_status("finished")
    rows = [(row["name"], row["points"], row["withdrawn"]) for row in contest.standings()]
    assert rows == [("Easy bot", 4, False), ("Ada", 0, True)]
    games = contest.games()
    assert [game["decided_by"] for game in games] == ["play", "play", "forfeit", "forfeit"]
    for game in games[:2]:
        seat = game["player_ids"].index(ghost.id)
        assert game["totals"][seat] == 0
    assert games[2]["game_id"] is None and empty.get()["status"] == "cancelled"


@pytest.mark.parametrize("how", ["leaves", "is removed", "is banned", "is deleted"])
def test_whoever_goes_forfeits_what_is_left_and_stalls_nothing(api, shared_redis, how):
    contest = Contest.new(Person(api), "round_robin", games_per_pair=1)
    gone, *_ = contest.start_with(4)
    other = next(table for table in contest.tables(1) if gone.token not in table.tokens)
    {
        "leaves": lambda: contest.post("/leave", gone).raise_for_status(),
        "is removed": lambda: contest.send("DELETE", f"/players/{gone.id}").raise_for_status(),
        "is banned": lambda: Moderator(api).change(gone, banned=True),
        "is deleted": lambda: gone.send("DELETE").raise_for_status(),
    }[how]()
    eventually(lambda: any(row["withdrawn"] for row in contest.standings()))
    ok(other.post("/resign", seat=0))
    play_to_the_end(contest, 2)
    *rest, last = contest.standings()
    shown = (None, None) if how == "is deleted" else (gone.id, gone.name)
    assert (last["player_id"], last["name"], last["points"], last["games"]) == (*shown, 0, 3)
    assert sum(row["points"] for row in rest) == 6
    assert_adds_up(contest)


def test_an_organizer_decides_a_game_and_no_rating_changes(api):
    contest = Contest.new(Person(api), "swiss", rounds=1, rated=True)
    contest.start_with(4)
    running, over = contest.tables(1)
    for table in (running, over):
        table.play_turn(0), table.play_turn(1)
    problem(running.post("/leave", seat=0), 403, "forbidden")
    ok(over.post("/resign", seat=1))
    first, second = (contest.people[i] for i in contest.games()[1]["player_ids"])
    first.history(1)
    rated = first.rating()
    problem(over.post("/rematch", seat=0), 403, "forbidden")
    wrong = contest.post(f"/games/{running.id}/result", body={"winner": first.id})
    problem(wrong, 422, "invalid_request")
    assert ok(contest.post(f"/games/{running.id}/result", body={"winner": None}))["winners"] == [
        0,
        1,
    ]
    running.await_status("abandoned")
    contest.await_status("finished")
    for _ in range(2):
        decided = ok(contest.post(f"/games/{over.id}/result", body={"winner": second.id}))
    assert (decided["winners"], decided["decided_by"]) == ([1], "organizer") and decided["totals"]
    assert [row["points"] for row in contest.standings()] == [1, 0.5, 0.5, 0]
    assert first.rating() == rated and rated["value"] > 1500
    assert sum(person.rating()["games"] for person in contest.people.values()) == 2
    Moderator(api).annul(over.id)
    eventually(lambda: [row["points"] for row in contest.standings()] == [0.5, 0.5, 0, 0])
    assert_adds_up(contest)


def test_an_organizer_cannot_get_out_of_a_rated_loss(api):
    contest, bo = Contest.new(Person(api), "round_robin", rated=True), Person(api, "Bo")
    contest.join(contest.organizer, bo)
    contest.start_with(2)
    own, other = sorted(contest.tables(1), key=lambda t: contest.organizer.token not in t.tokens)
    own.play_turn(0), own.play_turn(1)
    problem(contest.post(f"/games/{own.id}/result", body={"winner": None}), 403, "forbidden")
    rival = next(
        p for p in contest.people.values() if p.token in own.tokens and p is not contest.organizer
    )
    assert contest.send("DELETE", f"/players/{rival.id}").status_code == 204
    for _ in range(2):
        assert contest.send("DELETE").status_code == 204
    other.await_status("abandoned")
    assert (own.view()["status"], contest.get()["status"]) == ("playing", "cancelled")
    ok(own.post("/resign", seat=0))
    contest.organizer.history(1)
    assert contest.get()["round"] == 1 and "cancelled" in [e["type"] for e in contest.events()]


def test_a_friend_cannot_void_a_rated_game_against_a_built_in_bot(api):
    contest, ada = Contest.new(Person(api), "swiss", rated=True), Person(api)
    contest.join(ada)
    assert contest.send("PUT", "/players/bot-easy").status_code == 204
    ok(contest.post("/start"))
    (game,) = eventually(contest.games)
    path, seat = f"/v1/games/{game['game_id']}", game["player_ids"].index(ada.id)
    while (now := ok(api.get(path, ada.token, legal_moves=True)))["turn"]["number"] < 3:
        if now["turn"]["seat"] == seat:
            ok(api.post(f"{path}/moves", {"moves": now["legal_moves"][-1:]}, ada.token))
    ok(contest.post(f"/games/{game['game_id']}/result", body={"winner": ada.id}))
    contest.await_status("finished")
    ok(api.post(f"{path}/resign", None, ada.token))
    eventually(lambda: ada.rating()["value"] < 1500)


def test_who_may_join(api):
    organizer, ada, program = Person(api), Person(api), Person(api, bot=True)
    contest = Contest.new(organizer, "swiss", visibility="unlisted", entrants="people")
    problem(contest.post("/join", ada), 403, "forbidden")
    problem(contest.post("/join", program, {"invite": contest.invite}), 403, "forbidden")
    problem(contest.send("PUT", "/players/bot-easy"), 403, "forbidden")
    problem(contest.send("PUT", f"/players/{ada.id}"), 403, "forbidden")
    assert ada.send("PUT", f"/blocks/{organizer.id}").status_code == 204
    assert "ignores blocks" in ok(contest.post("/join", ada, {"invite": contest.invite}))["notice"]
    problem(contest.post("/start"), 409, "too_early")
    assert contest.post("/leave", ada).status_code == 204 and contest.get()["players"] == 0
    contest.join(ada, ada, organizer)
    assert contest.id not in api.get("/v1/competitions", limit=100).text
    for person in (ada, organizer):
        assert [each["id"] for each in ok(person.get("/competitions"))["competitions"]] == [
            contest.id
        ]
    assert [ok(contest.post("/start"))["status"] for _ in range(2)] == ["running"] * 2
    problem(
        contest.post("/join", Person(api), {"invite": contest.invite}), 409, "competition_closed"
    )
    problem(contest.post("/play", ada), 403, "forbidden")
    assert len(contest.tables(1)) == 1


def test_300_who_join_at_once_fill_it_exactly(api, replica):
    contest = Contest.new(Person(api), "swiss", max_players=250)
    with ThreadPoolExecutor(100) as pool:
        tokens = list(pool.map(lambda _: api.player(), range(300)))
        path = f"{contest.path}/join"
        answers = pool.map(lambda n: (api, replica)[n % 2].post(path, None, tokens[n]), range(300))
        assert Counter(answer.status_code for answer in answers) == {200: 250, 409: 50}
    assert contest.get()["players"] == 250


@pytest.mark.parametrize(
    ("fields", "pointers"),
    [
        ({"format": "swiss"}, ["/turn_seconds"]),
        ({"format": "same_deal", "rated": True, "rounds": 2}, ["/rated", "/rounds", "/closes_at"]),
        ({"format": "same_deal", "closes_at": "0001-01-01T00:00:00Z"}, ["/closes_at"]),
        ({"format": "same_deal", "closes_at": "9999-12-31T23:59:59-23:00"}, ["/closes_at"]),
        ({"format": "same_deal", "closes_at": "2030-01-01T00:00:00"}, ["/closes_at"]),
        ({"format": "swiss", "turn_seconds": 9, "starts_at": soon(-60)}, ["/starts_at"]),
        ({"format": "swiss", "turn_seconds": 9, "rounds": 101}, ["/rounds"]),
        ({"format": "swiss", "turn_seconds": 9, "max_players": 5001}, ["/max_players"]),
        ({"format": "round_robin", "turn_seconds": 9, "max_players": 51}, ["/max_players"]),
    ],
)
def test_terms_that_cannot_be_are_named(api, fields, pointers):
    refused = api.post("/v1/competitions", {"name": "Cup"} | fields, api.player())
    assert [
        error["pointer"] for error in problem(refused, 422, "invalid_request")["errors"]
    ] == pointers


def test_an_organizer_has_only_so_many_and_they_are_listed_by_status(quiet_api):
    ada = Person(quiet_api)
    contests = [Contest.new(ada, "round_robin") for _ in range(100)]
    wish = {"name": "Cup", "format": "swiss", "turn_seconds": 60}
    problem(quiet_api.post("/v1/competitions", wish, ada.token), 409, "limit_reached")
    assert contests[0].get()["max_players"] == 50
    assert contests[0].send("DELETE").status_code == 204
    running = Contest.new(ada, "same_deal")
    for path in ("/v1/competitions", "/v1/me/competitions"):
        listed = {
            status: {
                c["id"]
                for c in quiet_api.every(path, "competitions", ada.token, status=status, limit=30)
            }
            for status in ("open", "running", "cancelled")
        }
        opened = {contest.id for contest in contests[1:]}
        assert listed == {"open": opened, "running": {running.id}, "cancelled": {contests[0].id}}


@pytest.mark.long
def test_it_goes_on_from_a_backup_without_its_organizer_and_outlasts_its_games(redis):
    with processes.server(redis_url=redis.url, workers=0) as server:
        organizer = Person(Api(server.url), "Zebedee Quux")
        contest, unstarted = (
            Contest.new(organizer, "swiss", rounds=3),
            Contest.new(organizer, "swiss"),
        )
        people = contest.start_with(6)
        with processes.worker(redis_url=redis.url):
            tables = contest.tables(1)
        for table in tables[1:]:
            ok(table.post("/resign", seat=0))
        assert organizer.send("DELETE").status_code == 204
        exported = harmonies("export", "-", redis_url=redis.url).stdout
        redis.client.flushall()
        for _ in range(2):
            assert harmonies("import", "-", stdin=exported, redis_url=redis.url).returncode == 0
        with processes.worker(redis_url=redis.url, finished_ttl=0.01):
            ok(tables[0].post("/resign", seat=1))
            for number in (2, 3):
                for table in contest.tables(number):
                    ok(table.post("/resign", seat=0))
            contest.await_status("finished")
            eventually(lambda: not redis.client.keys("*:game:*"))
            eventually(lambda: not redis.client.keys(f"*{organizer.id}*"))
            assert not traces(redis, organizer.id, organizer.name)
        assert len(contest.games()) == 9 and unstarted.get()["status"] == "cancelled"
        assert_adds_up(contest)
        assert ok(people[0].get("/competitions"))["competitions"][0]["organizer_id"] is None
        behind = harmonies("import", "-", stdin=exported, redis_url=redis.url)
        assert behind.returncode == 0 and contest.get()["status"] == "finished"
