"""Running `harmonies` to its end."""

import subprocess

from tests.support.processes import HARMONIES, environment


def harmonies(*arguments, stdin=b"", **settings):
    command, env = [HARMONIES, *map(str, arguments)], environment(**{"port": 0} | settings)
    done = subprocess.run(command, env=env, input=stdin, capture_output=True, timeout=120)
    done.stderr = done.stderr.decode()
    return done


def refusal(*arguments, **settings):
    """The one line with which the command fails."""
    done = harmonies(*arguments, **settings)
    lines = [line for line in done.stderr.splitlines() if not line.startswith("Warning")]
    assert (done.returncode, len(lines), done.stdout) == (1, 1, b""), done.stderr
    assert lines[0].startswith("Error: ")
    return lines[0]
