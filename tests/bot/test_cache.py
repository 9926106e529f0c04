"""Numba's cache files, damaged or impossible to write."""

import os
import subprocess
import sys

import pytest

CALL_A_KERNEL = """
import resource, sys
from harmonies_bot.kernels.jit import entry_point

@entry_point
def answer():
    return 42

if sys.argv[1:]:
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
print(answer(), sum(answer.stats.cache_hits.values()))
"""
COMPILED, CACHED = ["42", "0"], ["42", "1"]


def run(folder, *arguments):
    if not (script := folder / "script.py").exists():
        script.write_text(CALL_A_KERNEL)
    env = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    command = [sys.executable, script, *arguments]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split(), done.stderr


def emptied(content):
    return b""


def with_a_hole(content):
    return content[:300] + bytes(200) + content[500:]


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [("nbi", emptied), ("nbc", emptied), ("nbc", with_a_hole)],
)
def test_a_damaged_file_is_named_and_replaced(tmp_path, suffix, damage):
    assert run(tmp_path) == (COMPILED, "")
    [file] = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    printed, warning = run(tmp_path)
    assert printed == COMPILED and f"{file.parent} is damaged" in warning
    assert run(tmp_path) == (CACHED, "")


def test_kernels_run_when_there_is_no_room_to_keep_them(tmp_path):
    printed, warning = run(tmp_path, "no room")
    assert printed == COMPILED and "Cannot keep the compiled bot" in warning
