"""Real processes for tests and benchmarks: Redis, `harmonies serve` and `harmonies worker`."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import redis

from harmonies_service.cli import redis_program

HARMONIES = str(Path(sys.executable).with_name("harmonies"))


def eventually(probe, seconds=60):
    """The first true value that `probe` gives. The limit is a guard against hangs, not a target."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, f"still {value!r} after {seconds} s"
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(skew=0, **settings):
    """This process's environment, with just these HARMONIES_ variables. `skew` is in seconds."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("HARMONIES_")}
    if skew:
        skewed = Path(__file__).parents[1] / "faults/skewed"
        inherited |= {"PYTHONPATH": str(skewed), "CLOCK_SKEW": str(skew)}
    return inherited | {f"HARMONIES_{name.upper()}": str(v) for name, v in settings.items()}


def family(pid):
    """A process and all that descend from it, as the processes of a worker do."""
    return [parent := psutil.Process(pid), *parent.children(recursive=True)]


def signal_all(processes, signum):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(signum)


class Process:
    """A process whose output goes to a file. Leaving the `with` block stops it."""

    def __init__(self, command, env=None, cwd=None, stdin=None):
        self._log = tempfile.NamedTemporaryFile(suffix=".log")  # noqa: SIM115
        self.popen = subprocess.Popen(
            [str(word) for word in command],
            env=env,
            cwd=cwd,
            stdin=stdin,
            stdout=self._log,
            stderr=self._log,
        )
        self.pid = self.popen.pid

    @property
    def output(self):
        return Path(self._log.name).read_text(errors="replace")

    def await_output(self, pattern, seconds=180):
        def found():
            ended = self.popen.poll() is not None
            match = re.search(pattern, self.output)
            assert match or not ended, f"it ended without printing {pattern!r}:\n{self.output}"
            return match

        return eventually(found, seconds)

    def stop(self, signum=signal.SIGTERM):
        self.popen.send_signal(signum)
        try:
            return self.popen.wait(40)
        finally:
            self.popen.kill()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.stop()


@contextmanager
def redis_server(*options, port=None, program=None):
    """A Redis on loopback, with `url`, `port` and `client`. Without options it keeps no files."""
    port = port or free_port()
    with tempfile.TemporaryDirectory() as folder:
        command = [program or redis_program.find(), "--bind", "127.0.0.1", "--port", port]
        with Process([*command, "--dir", folder, "--save", "", *options]) as process:
            process.await_output("Ready to accept connections")
            process.port, process.url = port, f"redis://127.0.0.1:{port}"
            process.client = redis.Redis("127.0.0.1", port)
            yield process


@contextmanager
def server(*arguments, program=HARMONIES, cwd=None, **settings):
    """`harmonies serve`, with `url`. Keywords are variables, such as redis_url=... or workers=0."""
    env = environment(**{"port": 0} | settings)
    with Process([program, "serve", *arguments], env, cwd) as process:
        process.url = process.await_output(r"is ready at (\S+)")[1]
        yield process


@contextmanager
def worker(program=HARMONIES, **settings):
    with Process([program, "worker"], environment(**settings)) as process:
        process.await_output("worker ready")
        yield process
