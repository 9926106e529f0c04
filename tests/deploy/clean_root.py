"""The Dockerfile's steps and its entry command in a clean root, with no container runtime."""

import json
import shutil
import signal
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.deploy.programs import ROOT, run
from tests.support.debian import debian_root
from tests.support.processes import Process, eventually
from tests.support.tools import tool


@contextmanager
def built_image(folder):
    def buildah(*arguments):
        store = ("--root", folder / "root", "--runroot", folder / "run")
        return run("buildah", *store, *arguments).stdout.strip()

    try:
        empty = buildah("from", "scratch")
        buildah("add", empty, debian_root(), "/")
        buildah("config", "--env", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", empty)
        buildah("commit", "--rm", empty, "localhost/base")
        # Only Docker's format keeps a HEALTHCHECK.
        options = ("--isolation=chroot", "--format=docker", "--pull-never")
        buildah("build", *options, "--build-arg=BASE=localhost/base", "-t", "harmonies", ROOT)
        config = json.loads(buildah("inspect", "--type=image", "harmonies"))["Docker"]["config"]
        root = buildah("mount", buildah("from", "--pull-never", "harmonies"))
        yield Image(Path(root), config, folder)
    finally:
        buildah("rm", "--all")
        buildah("rmi", "--all", "--force")


class Image:
    def __init__(self, root, config, folder):
        self.root, self.config, self._folder = root, config, folder

    def volume(self, seed=None):
        """Empty, as in Kubernetes, or a copy of the image's folder `seed`, as in Docker."""
        volume = Path(tempfile.mkdtemp(dir=self._folder))
        volume.chmod(0o777)
        if seed:
            run("cp", "--archive", f"{self.root}{seed}/.", volume)
        return volume

    @contextmanager
    def start(self, *arguments, entrypoint=None, volumes=None, env=None, beside=None):
        """As `docker run --read-only`. Its network is a loopback: its own, or that of `beside`."""
        config = self.config
        volumes = {path: self.volume(path) for path in config["Volumes"]} | (volumes or {})
        env = dict(line.split("=", 1) for line in config["Env"]) | (env or {})
        user, group = config["User"].split(":")
        confine = [shutil.which("nsenter"), "--net", "--target", beside.pid] if beside else []
        confine += [tool("bwrap", "bubblewrap"), "--ro-bind", self.root, "/"]
        confine += ["--proc", "/proc", "--dev", "/dev", "--unshare-pid", "--as-pid-1"]
        confine += ["--chdir", config["WorkingDir"], *([] if beside else ["--unshare-net"])]
        confine += [w for path, at in volumes.items() if at for w in ("--bind", at, path)]
        as_user = ["setpriv", "--reuid", user, "--regid", group, "--clear-groups"]
        as_user += ["--no-new-privs", "--inh-caps=-all", "--bounding-set=-all"]
        command = [*(entrypoint or config["Entrypoint"]), *(arguments or config["Cmd"])]
        with Process([*confine, *as_user, *command], env) as process:
            container = Container(self, process, as_user, env, volumes)
            try:
                yield container
            finally:
                container.stop(signal.SIGKILL)


class Container:
    def __init__(self, image, process, as_user, env, volumes):
        self.process, self.volumes = process, volumes
        self._image, self._as_user, self._env = image, as_user, env
        [self._first] = eventually(lambda: self._alive() and psutil.Process(process.pid).children())
        self.pid = self._first.pid
        eventually(lambda: self._alive() and self._first.uids().real != 0)

    def _alive(self):
        output = self.process.output
        assert self.process.popen.poll() is None and "Traceback" not in output, output
        return True

    def exec(self, *command, check=True):
        enter = (shutil.which("nsenter"), "--target", self.pid, "--mount", "--net", "--pid")
        return run(*enter, *self._as_user, *command, env=self._env, check=check)

    def healthy(self):
        _, *command = self._image.config["Healthcheck"]["Test"]
        return self._alive() and self.exec(*command, check=False).returncode == 0

    def await_health(self):
        eventually(self.healthy, 480)

    def stop(self, signum=signal.SIGTERM):
        with suppress(psutil.NoSuchProcess):
            self._first.send_signal(signum)
        return self.process.popen.wait(30)
