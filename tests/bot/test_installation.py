"""The bot as installed: broken, edited, or somewhere that cannot be written to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import harmonies_bot
from harmonies_bot.weights import SHIPPED

PLAY_A_TURN = """
from harmonies_bot import choose_turn
from harmonies_engine import Deal, Game

game = Game.new(Deal.from_seed(0))
print(game.play(choose_turn(game.position, "hard", on_fallback=print)).position.turn)
"""
CALL_A_KERNEL = """
from harmonies_bot.kernels.chance import below
from harmonies_bot.kernels.jit import entry_point

@entry_point
def roll():
    return below(1 << 30, 100)

print(roll(), sum(roll.stats.cache_hits.values()))
"""


@pytest.fixture
def package(tmp_path):
    source, skipped = Path(harmonies_bot.__file__).parent, shutil.ignore_patterns("__pycache__")
    return shutil.copytree(source, tmp_path / "harmonies_bot", ignore=skipped)


def _run(package, code, **environment):
    script = package.parent / "script.py"
    if not script.exists():
        script.write_text(code)
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    return subprocess.run(
        [sys.executable, script],
        env=inherited | environment,
        capture_output=True,
        text=True,
        check=True,
    )


def test_when_every_search_fails_the_turn_is_still_played_and_each_failure_is_told(package):
    (package / SHIPPED.name).write_bytes(b"")
    ran = _run(package, PLAY_A_TURN)
    assert ran.stdout.split() == ["hard", "medium", "easy", "2"]
    assert "The hard search failed" in ran.stderr


def test_the_cache_serves_until_a_kernel_in_another_file_changes(package):
    assert _run(package, CALL_A_KERNEL).stdout.split() == ["50", "0"]
    assert _run(package, CALL_A_KERNEL).stdout.split() == ["50", "1"]
    chance = package / "kernels" / "chance.py"
    chance.write_text(chance.read_text().replace("limit >> 31", "limit >> 32"))
    assert _run(package, CALL_A_KERNEL).stdout.split() == ["25", "0"]


def test_kernels_run_where_no_cache_can_be_written(package):
    # A file in the way stops even root, whom permissions do not.
    blocked = package.parent / "__pycache__"
    blocked.touch()
    ran = _run(package, CALL_A_KERNEL, HOME=str(blocked), XDG_CACHE_HOME=str(blocked))
    assert ran.stdout.split() == ["50", "0"]


def test_the_weights_are_small():
    assert SHIPPED.stat().st_size < 4_000_000
