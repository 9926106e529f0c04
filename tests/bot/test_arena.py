import json
import re
import sys
import venv

import pytest
from click.testing import CliRunner

from harmonies_bot.arena import arena
from harmonies_bot.arena.report import mean_of, rate_of
from harmonies_engine.ratings import ANCHORS

MY_BOT = """
import os
from harmonies_engine import EndTurn, TakeTokens

def first(position):
    print("thinking")
    moves = []
    while not (moves and isinstance(moves[-1], EndTurn)):
        moves.append(position.legal_moves()[0])
        position = position.apply(moves[-1])
    return moves

def crash(position): return 1 / 0
def cheat(position): return [EndTurn()]
def dawdle(position): return [TakeTokens(0)]
def hog(position): return first(position) + [TakeTokens(1)]
def mumble(position): return ["end_turn"]
def forget(position): pass
def vanish(position): os._exit(1)
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "my_bot.py").write_text(MY_BOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield lambda line: CliRunner().invoke(arena, ["--jobs", "1", *line.split()])
    sys.modules.pop("my_bot", None)


def _report(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_rating_stands_for_a_level(run, tmp_path):
    table = run("1200 easy my_bot:first --round-robin --deals 2 --records games.jsonl").stdout
    assert re.search(r"^1200 +1200 +fixed", table, re.M)
    assert '{"kind":"bot","rating":1200}' in (tmp_path / "games.jsonl").read_text()
    assert "A rating is from 800 to" in run("99 easy").output


def test_each_deal_is_played_from_both_seats(run):
    report = _report(run("medium easy --deals 6 --json"))
    medium, easy = report["standings"]
    assert (report["deals"], report["games"]) == (6, 12)
    assert medium["score"]["low"] < medium["score"]["mean"] < medium["score"]["high"]
    assert medium["score"]["mean"] > easy["score"]["mean"]
    assert medium["win_rate"]["mean"] + easy["win_rate"]["mean"] == pytest.approx(1)
    assert medium["fallbacks"] == 0


def test_self_play_needs_one_game_a_deal_and_has_no_win_rate(run):
    report = _report(run("easy easy --deals 3 --json"))
    assert report["games"] == 3
    assert [standing["win_rate"] for standing in report["standings"]] == [None]


def test_a_solo_table_shows_suns(run):
    header, row, totals = run("medium --deals 1 --side B --spirits").stdout.splitlines()
    assert "suns" in header
    assert "wins" not in header
    assert row.startswith("medium")
    assert totals.startswith("Deals: 1.")


def test_a_users_bot_plays_and_processes_do_not_change_the_result(run):
    alone, shared = (
        _report(run(f"my_bot:first easy easy --deals 3 --json --jobs {jobs}")) for jobs in (1, 2)
    )
    assert alone["games"] == 9
    assert [s["score"] for s in alone["standings"]] == [s["score"] for s in shared["standings"]]


def test_a_level_of_an_installation_plays_as_that_installation_does(run):
    here, there = (
        _report(run(f"{medium} easy --deals 2 --spirits --json"))["standings"][0]
        for medium in ("medium", f"medium@{sys.prefix}")
    )
    assert (there["score"], there["fallbacks"]) == (here["score"], 0)


def test_an_installation_without_harmonies_gets_one_clear_line(run, tmp_path):
    venv.create(tmp_path / "bare")
    result = run("easy@bare easy")
    assert result.exit_code == 1
    assert "is Harmonies installed there?" in result.stderr


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ("exprt", "Did you mean expert?"),
        ("easy easy easy easy easy", "1 to 4 seats"),
        ("exprt@somewhere", "must start with a level"),
        ("easy@nowhere", "'nowhere' is no virtual environment"),
        ("nowhere:turn", "No module named 'nowhere'"),
        ("my_bot.py:first", "my_bot:first"),
        ("my_bot:missing", "has no function missing"),
        ("easy my_bot:crash", "turn 2: my_bot:crash raised ZeroDivisionError"),
        ("my_bot:cheat", "illegal move EndTurn"),
        ("my_bot:dawdle", "did not finish"),
        ("my_bot:hog", "went on moving"),
        ("my_bot:mumble", "a str among its moves"),
        ("my_bot:forget", "not a list of moves"),
        ("my_bot:vanish --jobs 2", "ended the process"),
    ],
)
def test_a_bad_bot_gets_one_clear_line(run, bots, cause):
    result = run(f"{bots} --deals 2")
    (line,) = result.stderr.replace("thinking\n", "").splitlines()
    assert result.exit_code == 1
    assert cause in line


def test_intervals_match_the_textbook():
    score = mean_of([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
    assert (score.low, score.high) == pytest.approx((3.334, 7.666), abs=0.01)
    rate = rate_of([1] * 8 + [0] * 2)
    assert (rate.low, rate.high) == pytest.approx((0.490, 0.943), abs=0.001)


def test_a_round_robin_rates_each_bot_on_the_levels_scale(run):
    line = "my_bot:first easy medium --round-robin --deals 8"
    tournament = _report(run(f"{line} --json"))
    assert [match["match"]["bots"] for match in tournament["matches"]] == [
        ["my_bot:first", "easy"], ["my_bot:first", "medium"], ["easy", "medium"],
    ]  # fmt: skip
    medium, easy, mine = tournament["ratings"]
    assert (medium["rating"], easy["rating"]) == (ANCHORS["medium"].value, ANCHORS["easy"].value)
    assert mine["rating"] < easy["rating"] - 200 and 0 < mine["deviation"] < 350
    assert mine["games"] == 32 and mine["win_rate"] < easy["win_rate"] < medium["win_rate"]
    assert re.search(rf"\nmy_bot:first +{mine['rating']:.0f} ", run(line).stdout)
    for bots in ("easy", "easy hard easy"):
        assert "each named once" in run(f"{bots} --round-robin").stderr


def test_records_are_those_of_the_api(run, api, tmp_path):
    _report(run("my_bot:first easy --deals 2 --side B --spirits --records games.jsonl --json"))
    lines = (tmp_path / "games.jsonl").read_text().splitlines()
    assert len(lines) == 4
    for record in map(json.loads, lines):
        table = api.create(*record["seats"], **{k: v for k, v in record.items() if k != "seats"})
        table.await_status("finished")
        exported = table.get("/record").json()
        assert exported | {"seats": record["seats"]} == record
    assert run("nobody --records games.jsonl").exit_code == 1
    assert (tmp_path / "games.jsonl").read_text().splitlines() == lines
    assert "no/such/folder" in run("easy --records no/such/folder").stderr
