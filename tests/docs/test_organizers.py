"""The programs of the guide for organizers, as they are written."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support import processes
from tests.support.api import ok
from tests.support.competitions import Contest, soon
from tests.support.players import Person

ROOT = Path(__file__).parents[2]
PROGRAMS = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/guides/organizers.md").read_text(), re.S
)
WEEKLY, SWISS, CLASS, STUDENT = PROGRAMS


@pytest.fixture
def start(api, tmp_path):
    def start(program, *arguments, token=""):
        command = [sys.executable, "-uc", program.replace("http://127.0.0.1:8000", api.url)]
        env = os.environ | {"PYTHONPATH": str(ROOT / "openapi/python"), "TOKEN": token}
        (folder := tmp_path.joinpath(*arguments[:1])).mkdir(exist_ok=True)
        process = processes.Process([*command, *arguments], env, folder, stdin=subprocess.PIPE)
        return running.enter_context(process)

    with ExitStack() as running:
        yield start


def test_each_is_short():
    assert max(len(program.splitlines()) for program in PROGRAMS) < 25


def test_the_weekly_challenge(api, start, tmp_path):
    club, ada = Person(api), Person(api)
    last = Contest.new(club, "same_deal", closes_at=soon(1.5))
    last.play(ada)
    last.await_status("finished")
    program = start(WEEKLY, token=club.token)
    competition_id, invite = program.await_output(r"1\. Ada: 0\nThis week: (\S+) (\S+)\n").groups()
    ada.play(bo := Person(api, "Bo", bot=True))  # It waits for Ada, and must not hold Bo up.
    (tmp_path / "Bo").mkdir()
    (tmp_path / "Bo/Bo.token").write_text(bo.token)
    student = start(STUDENT, "Bo", competition_id, invite)
    assert student.popen.wait(120) == 0, student.output
    (row,) = Contest(api, competition_id).standings()
    assert (row["name"], row["games"]) == ("Bo", 1) and row["points"] > 0


def test_the_swiss(api, start):
    program = start(SWISS, token=api.player())
    swiss = Contest(api, program.await_output(r"Join (\w+)")[1])
    ada, *_ = swiss.join(*(Person(api, name) for name in ("Ada", "Bo", "Cy", "Dee")))
    program.popen.stdin.write(b"\n")
    program.popen.stdin.close()
    for number in (1, 2, 3):
        for table in swiss.tables(number):
            ok(table.post("/resign", seat=int(table.tokens[0] == ada.token)))
    assert program.popen.wait(60) == 0, program.output
    assert (
        program.output.endswith("Ada takes the night!\n") and "Round 3 has begun" in program.output
    )
    assert program.output.count("Ada wins.") == 3 and program.output.count("your turn") == 6


@pytest.mark.long
def test_the_bots_of_a_class(api, start):
    teacher = start(CLASS, token=api.player())
    entry = teacher.await_output(r"Join (\w+) (\S+)\.").groups()
    students = [start(STUDENT, name, *entry) for name in ("Ada", "Bo")]
    league = Contest(api, entry[0])
    processes.eventually(lambda: league.get()["players"] == 3)
    teacher.popen.stdin.write(b"\n")
    teacher.popen.stdin.close()
    league.tables(2)
    students[0].popen.kill()
    students[0] = start(STUDENT, "Ada", *entry)
    for program in (teacher, *students):
        assert program.popen.wait(200) == 0, program.output
    assert len(re.findall(r"^\d\. (Ada|Bo|Easy bot): [\d.]+ of 4$", teacher.output, re.M)) == 3
    assert all(min(game["totals"]) > 0 for game in league.games())
