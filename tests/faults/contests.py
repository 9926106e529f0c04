"""Tournaments and the daily deal through faults, and standings derived from the games' logs."""

import random
import threading
import time
from collections import Counter
from dataclasses import dataclass, field

import msgspec

from harmonies_engine import Game, Move, Position, judge
from tests.faults.crowd import random_turn
from tests.faults.insistent import Insistent
from tests.support.api import ok
from tests.support.competitions import Contest, derived
from tests.support.players import Person


@dataclass
class Outcome:
    """What the server says of one competition, once the run is over."""

    state: dict
    standings: list
    games: list
    events: list


@dataclass
class Club:
    """Holds one competition after another in a thread, from the `with` block to `finish`."""

    urls: list
    seed: int
    contests: dict = field(default_factory=dict)
    trouble: list = field(default_factory=list)
    _enough: bool = False

    def __enter__(self):
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *failure):
        self._enough = True

    def finish(self):
        self._enough = True
        self._thread.join()

    def look_back(self):
        return [
            Outcome(c.get(), c.standings(), c.games(), c.events()) for c in self.contests.values()
        ]

    def _run(self):
        self._rng = random.Random(self.seed)
        try:
            while not self._enough or len(self.contests) < 3:
                self._hold(Insistent(self._rng.choice(self.urls)))
        except Exception as error:
            self.trouble.append(f"the club failed: {error!r}")

    def _hold(self, api):
        swiss = len(self.contests) % 2
        people = [
            Person(api, f"Entrant {n}") for n in range(self._rng.randint(4, 7) if swiss else 3)
        ]
        fields = {"rounds": 3, "rated": True} if swiss else {}
        contest = Contest.new(
            people[0], "swiss" if swiss else "round_robin", turn_seconds=3000, **fields
        )
        self.contests[contest.id] = contest
        contest.join(*people)
        ok(contest.post("/start"))
        daily = Contest(api, ok(api.get("/v1/daily"))["id"])
        for person in people[:2]:
            self._play(self.contests.setdefault(daily.id, daily).play(person))
        number, progress = 0, time.monotonic()
        while (state := contest.get())["status"] == "running":
            assert time.monotonic() < progress + 180, f"{contest.id} is stuck after round {number}"
            if state["round"] == number:
                time.sleep(0.2)
                continue
            number, tables = state["round"], contest.tables(state["round"])
            if number == 2 and self._rng.random() < 0.4:
                leaver = self._rng.choice(people)
                contest.post("/leave", leaver).raise_for_status()
                tables = [table for table in tables if leaver.token not in table.tokens]
            for table in tables:
                self._play(table)
            progress = time.monotonic()

    def _play(self, table):
        """A few turns, and a resignation."""
        for turn in range(self._rng.randint(0, 4)):
            game = table.view(seat := turn % len(table.tokens))
            ok(
                table.move(
                    seat, *msgspec.to_builtins(random_turn(Position.from_api(game), self._rng))
                )
            )
        ok(table.post("/resign", seat=self._rng.randrange(len(table.tokens))))


def violations(outcomes, store):
    for outcome in outcomes:
        own = {i: kept for i, kept in store.items() if kept.table.source.id == outcome.state["id"]}
        own.pop(outcome.state["par_game_id"], None)
        check = _daily if outcome.state["format"] == "same_deal" else _tournament
        for problem in (*_listed_once(outcome, own), *check(outcome, own)):
            yield f"competition {outcome.state['id']}: {problem}"


def _replayed(kept):
    """The players' ids, the last position, and the seats that resigned."""
    table, log = kept.table, kept.log
    moves = [msgspec.convert(event["move"], Move) for event in log if event["type"] == "moved"]
    rules = {"side": table.options.side, "spirits": table.options.spirits}
    position = Game.new(table.state.deal, len(table.seats), **rules).play(moves).position
    resigned = [event["seat"] for event in log if event["type"] == "resigned"]
    return [seat.player_id for seat in table.seats], position, resigned


def _listed_once(outcome, own):
    if Counter(filter(None, (game["game_id"] for game in outcome.games))) != Counter(own.keys()):
        yield "its pairings are not its games, one for one"
    told = Counter(e["game_id"] for e in outcome.events if e["type"] == "game_finished")
    if any(told[game_id] != 1 for game_id in own):
        yield "a result is not told once"


def _daily(outcome, own):
    due = {}
    for players, position, _ in map(_replayed, own.values()):
        if players[0] in due:
            yield f"{players[0]} had two attempts"
        due[players[0]] = position.score(0).total, len(position.players[0].board.cubes), 1
    if len({kept.table.deal for kept in own.values()}) != 1:
        yield "its games have different deals"
    yield from _compared(outcome, due)


def _tournament(outcome, own):
    state, rows = outcome.state, outcome.standings
    if state["status"] != "finished":
        yield f"it is {state['status']}"
    games = [
        (players, judge(position, resigned=resigned, reason="resignation").winners)
        for players, position, resigned in map(_replayed, own.values())
    ]
    stayed = {row["player_id"] for row in rows if not row["withdrawn"]}
    for players in (game["player_ids"] for game in outcome.games if not game["game_id"]):
        if stayed >= set(players):
            yield "a game was forfeited by players who stayed"
        games.append((players, [seat for seat, player in enumerate(players) if player in stayed]))
    meetings = Counter(frozenset(players) for players, _ in games)
    if state["format"] == "round_robin" and list(meetings.values()) != [2] * 3:
        yield "its pairs did not each meet twice"
    if state["format"] == "swiss" and max(meetings.values()) > 1:
        yield "a pair met again"
    byes = {row["player_id"]: row["byes"] for row in rows}
    for player in stayed if state["format"] == "swiss" else ():
        if byes[player] > 1 or byes[player] + sum(player in p for p, _ in games) != state["rounds"]:
            yield f"{player} did not have a game or their one bye in each round"
    started = [event["round"] for event in outcome.events if event["type"] == "round_started"]
    if started != list(range(1, state["rounds"] + 1)):
        yield f"the rounds that it announced are {started}"
    turns = Counter(event["game_id"] for event in outcome.events if event["type"] == "your_turn")
    if turns != {i: sum(bool(event["revealed"]) for event in kept.log) for i, kept in own.items()}:
        yield "a turn is not told once"
    yield from _compared(outcome, derived(state["format"], games, byes))


def _compared(outcome, due):
    shown = {r["player_id"]: (r["points"], r["tiebreak"], r["games"]) for r in outcome.standings}
    if shown != due or len(shown) != len(outcome.standings):
        yield f"its standings are {shown}, not {due}"
