"""Many bots that cannot be trusted to work: forfeits, clocks, secret deals and the table."""

import json
import subprocess
import sys
from itertools import combinations

import psutil
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from harmonies_bot.arena import round_robin
from harmonies_bot.arena.fitting import fit
from harmonies_bot.arena.games import Match, Outing
from harmonies_bot.arena.report import summarize
from harmonies_engine import Deal, Game
from harmonies_engine.ratings import ANCHORS
from harmonies_service.cli import main
from tests.support import processes

PUPILS = """
import os, subprocess, time
import numpy as np
from harmonies_engine import EndTurn, TakeTokens

def fine(position):
    moves = []
    while not (moves and isinstance(moves[-1], EndTurn)):
        moves.append(position.legal_moves()[0])
        position = position.apply(moves[-1])
    return [TakeTokens(np.int64(m.space)) if isinstance(m, TakeTokens) else m for m in moves]

def crash(position): raise ValueError("\\x1b[2Joops\\n" + "x" * 1000)
def cheat(position): return [EndTurn()]
def vanish(position): os._exit(3)
def retire(position): os._exit(0)
def interrupt(position): raise KeyboardInterrupt
def late(position): return fine(position) if position.turn < 5 else 1 / 0
def second(position): return os._exit(3) if position.seat == 0 else fine(position)

def spin(position):
    with open("processes", "a") as file: print(os.getpid(), file=file)
    while True: time.sleep(0.01)

def delegate(position):
    engine = subprocess.Popen(["sleep", "60"])
    with open("processes", "a") as file: print(engine.pid, file=file)
    engine.wait()

def noisy(position):
    os.write(1, b"thinking")
    with open("processes", "a") as file: print(os.getpid(), file=file)
    return fine(position)
other = noisy
"""
FORFEIT = "--on-error forfeit --deals 1"


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "pupils.py").write_text(PUPILS)
    (tmp_path / "broken.py").write_text("def turn(:")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield lambda line: CliRunner().invoke(main, line.replace("arena", "arena --jobs 1").split())
    sys.modules.pop("pupils", None)


def decoded(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_each_failure_loses_its_game_and_is_reported(run):
    bots = "pupils:fine pupils:crash pupils:cheat broken:turn"
    result = run(f"arena {bots} --round-robin {FORFEIT} --json --records games.jsonl")
    tournament = decoded(result)
    assert "broken:turn will forfeit its games. Cannot import broken: SyntaxError" in result.stderr
    table = [(row["points"], row["forfeits"]) for row in tournament["ratings"]]
    assert table == [(6, 0), (2, 4), (2, 4), (2, 4)]  # Whoever fails first loses.
    forfeits = [forfeit for match in tournament["matches"] for forfeit in match["forfeits"]]
    assert {(forfeit["bot"], forfeit["fault"]) for forfeit in forfeits} == {
        ("pupils:crash", "crash"), ("pupils:cheat", "illegal_move"), ("broken:turn", "load"),
    }  # fmt: skip
    assert all(each["detail"].isprintable() and len(each["detail"]) < 500 for each in forfeits)
    winner, loser = tournament["matches"][0]["standings"]
    assert (winner["score"], loser["score"]["mean"]) == (None, 0)
    results = run("replay games.jsonl --json").stdout.splitlines()
    assert [json.loads(line)["winners"] for line in results[:2]] == [[0], [1]]


def test_an_endless_loop_loses_on_time(run):
    text = run(f"arena pupils:spin {FORFEIT} --turn-seconds 0.2").stdout
    assert "pupils:spin: overrun 1. Deal 0, turn 1: pupils:spin took more than 0.2 s" in text


def test_an_overrun_ends_the_processes_that_the_bot_started(run, tmp_path):
    assert "overrun 1" in run(f"arena pupils:delegate {FORFEIT} --turn-seconds 2").stdout
    engine = int((tmp_path / "processes").read_text())
    running = psutil.process_iter(["status"])
    assert engine not in [each.pid for each in running if each.info["status"] != "zombie"]


def test_a_clean_exit_is_a_crash_and_no_overrun(run):
    [forfeit] = decoded(run(f"arena pupils:retire {FORFEIT} --json"))["forfeits"]
    assert forfeit["fault"] == "crash" and "ended the process" in forfeit["detail"]


def test_a_file_that_hides_one_of_pythons_modules_is_named(run, tmp_path):
    (tmp_path / "random.py").write_text(PUPILS)
    assert "random.py hides the module random" in run(f"arena pupils:fine {FORFEIT}").output
    assert "Python has a module of that name" in run("arena random:fine").output


def test_a_bot_that_ends_its_process_is_started_again(run):
    report = decoded(run(f"arena pupils:second pupils:fine {FORFEIT} --json"))
    [forfeit] = report["forfeits"]
    assert (forfeit["seat"], forfeit["fault"]) == (0, "crash") and "code 3" in forfeit["detail"]
    assert report["standings"][1]["score"]["mean"] > 0


@pytest.mark.long
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pupils:spin --turn-seconds 0.2", "Deal 0, turn 1: pupils:spin took more than 0.2 s"),
        ("pupils:vanish --turn-seconds 60", "ended the process"),
        ("pupils:interrupt --turn-seconds 60", "KeyboardInterrupt"),
        ("broken:turn --turn-seconds 60", "Cannot import broken"),
        ("exprt --on-error forfeit", "Did you mean expert?"),
        ("easy --seed 1 --secret-deals", "either --seed or --secret-deals"),
        ("easy --turn-seconds nan", "must be a number"),
    ],
)
def test_what_still_stops_a_run_gets_one_line(run, line, cause):
    result = run(f"arena {line} --deals 1")
    assert result.exit_code == 1 and cause in result.stderr and result.stderr.count("\n") == 1


def test_the_others_play_on_after_a_forfeit(run):
    report = decoded(run(f"arena pupils:late easy easy {FORFEIT} --json --records games.jsonl"))
    late, easy = report["standings"]
    assert (late["forfeits"], late["win_rate"]["mean"], easy["forfeits"]) == (3, 0, 0)
    assert easy["score"]["mean"] > 30
    assert "Seat 0 (pupils:late): rank 3, resigned" in run("replay games.jsonl --game 1").stdout


@pytest.mark.long
def test_all_cores_give_the_same_table_and_leave_no_process(run, tmp_path):
    line = "arena pupils:noisy pupils:other pupils:vanish easy --round-robin --json"
    line += " --on-error forfeit --deals 2"
    command = [sys.executable, "-m", "harmonies_service.cli", *line.split(), "--jobs", "2"]
    shared = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    hosts = set((tmp_path / "processes").read_text().split())
    assert 2 <= len(hosts) <= 4  # one for each bot and job, however many pairs there are
    assert not [pid for pid in hosts if psutil.pid_exists(int(pid))]
    assert shared["ratings"] == decoded(run(line))["ratings"]


@pytest.mark.long
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_run_that_is_ended_leaves_no_bot_running(run, tmp_path, jobs):
    line = f"arena pupils:spin --turn-seconds 3600 --jobs {jobs}"
    command, noted = [sys.executable, "-m", "harmonies_service.cli"], tmp_path / "processes"
    with subprocess.Popen([*command, *line.split()]) as arena:
        processes.eventually(lambda: noted.exists() and len(noted.read_text().split()) == int(jobs))
        arena.terminate()
    assert not [pid for pid in noted.read_text().split() if psutil.pid_exists(int(pid))]


def test_secret_deals_differ_each_time_and_can_be_played_again(run, tmp_path):
    first, second = (decoded(run("arena easy --deals 2 --secret-deals --json")) for _ in range(2))
    assert first["first_seed"] != second["first_seed"]
    assert 2**32 < max(first["first_seed"], second["first_seed"]) < 2**63
    seed = run("arena easy --deals 1 --secret-deals --records one.jsonl").stdout.split()[-1][:-1]
    assert Game.from_record((tmp_path / "one.jsonl").read_text()).deal == Deal.from_seed(int(seed))


def test_replay_and_review_read_a_file_of_records(run, tmp_path):
    run("arena pupils:fine easy --deals 2 --records games.jsonl")
    lines = (tmp_path / "games.jsonl").read_text().splitlines()
    results = [json.loads(line)["result"] for line in lines]
    assert list(map(json.loads, run("replay games.jsonl --json").stdout.splitlines())) == results
    assert decoded(run("replay games.jsonl --game 3 --json")) == results[2]
    assert "\n== Game 4 ==\nEvery move is legal." in run("replay games.jsonl").stdout
    assert "the file ends with game 4" in run("replay games.jsonl --game 5").stderr

    short = [json.loads(line) | {"result": None} for line in lines[:2]]
    text = "\r\n".join(json.dumps(record | {"moves": record["moves"][:7]}) for record in short)
    (tmp_path / "short.jsonl").write_text(text, "utf-16")
    reviews = run("review short.jsonl --json").stdout.splitlines()
    assert [json.loads(review)["turn_count"] for review in reviews] == [1, 1]

    (tmp_path / "false.jsonl").write_text("\n".join([lines[0], lines[1].replace("blue", "red", 1)]))
    assert "Game 2: /deal/bag" in run("replay false.jsonl").stderr
    (tmp_path / "cut.jsonl").write_text("\n".join(lines)[:-50])
    assert "Not JSON at line 4" in run("replay cut.jsonl").stderr


@st.composite
def crosstables(draw):
    bots = [*draw(st.sampled_from([[], ["easy"], ["hard", "easy"]])), *"abcd"]
    games, table = draw(st.sampled_from([2, 20, 2000])), {bot: {} for bot in bots}
    for one, other in combinations(bots, 2):
        table[one][other] = games if one == "hard" else draw(st.integers(0, 2 * games)) / 2
        table[other][one] = games - table[one][other]
    return table


@settings(max_examples=50)
@given(crosstables())
def test_more_points_never_rate_lower_in_any_order_of_the_bots(table):
    ratings = fit(table)
    assert ratings == fit(dict(reversed(table.items())))
    values = [ratings[bot].value for bot in sorted(table, key=lambda b: sum(table[b].values()))]
    assert values == sorted(values)
    assert all(ratings[level] == ANCHORS[level] for level in ANCHORS if level in table)


def test_odds_of_ten_to_one_are_400_points():
    ratings = fit({"mine": {"medium": 10_000}, "medium": {"mine": 1_000}})
    assert ratings["mine"].value == pytest.approx(1900, abs=0.5)
    assert ratings["mine"].deviation == pytest.approx(5.76, abs=0.01)  # 173.7 / sqrt(n p q)


def test_twenty_bots_fit_one_screen():
    bots = [f"student{n:02}:turn" for n in range(20)]
    played, reports = [], []
    for weak, strong in combinations(bots, 2):
        game = [Outing(weak, 50, 0.0, None, [0.0], 0), Outing(strong, 60, 1.0, None, [0.0], 0)]
        played.append([game + game[::-1]])
        reports.append(summarize(Match((weak, strong)), 0, played[-1]))
    lines = round_robin.as_table(round_robin.tournament(played, reports)).splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 120
    bot, _, _, points, place, *cells = lines[2].split()
    assert (bot, points, place, cells) == (bots[-2], "36", "2", ["0", "-", *["100"] * 18])
