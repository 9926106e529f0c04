"""The programs that check the deployment files, kept away from the user's own configuration."""

import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import platformdirs
import yaml

from tests.support.tools import apt, tool

ROOT = Path(__file__).parents[2]
CHART = ROOT / "helm/harmonies"
VALUES = {path.stem: path for path in sorted(Path(__file__).with_name("values").glob("*.yaml"))}


def run(*command, check=True, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


def helm(*arguments, kubeconfig=None, values=None, check=True):
    with tempfile.TemporaryDirectory() as home:
        env = {"HOME": home, "KUBECONFIG": str(kubeconfig or Path(home, "no-cluster"))}
        if values:
            arguments += ("--values", "-")
        program = tool("helm", "kubernetes-helm")
        return run(program, *arguments, env=env, input=json.dumps(values), check=check)


def by_name(manifests):
    """Each object under its kind and component, such as ("Deployment", "api")."""
    return {
        (item["kind"], item["metadata"]["labels"]["app.kubernetes.io/component"]): item
        for item in yaml.safe_load_all(manifests)
        if item
    }


def render(*arguments, release="harmonies", **values):
    return by_name(helm("template", release, CHART, *arguments, values=values).stdout)


def compose_project(folder):
    """compose.yaml as Compose reads it, with `folder` for the project's. It needs no engine."""
    env = {"HOME": str(folder), "DOCKER_HOST": f"unix://{folder}/no-engine"}
    options = ("--file", ROOT / "compose.yaml", "--project-directory", folder)
    program = tool("docker-compose", "docker-compose")
    done = run(program, *options, "config", "--format", "json", env=env)
    assert not done.stderr
    return json.loads(done.stdout)


@cache
def promtool():
    """The one on PATH, or else Debian's, unpacked without root. conda-forge has none."""
    if found := shutil.which("promtool"):
        return found
    program = platformdirs.user_cache_path("harmonies", ensure_exists=True) / "promtool"
    if not program.exists():
        assert shutil.which("apt-get"), "Install promtool, which comes with Prometheus."
        apt("update")
        own_package = run("apt-cache", "show", "promtool", check=False).stdout  # From Debian 13.
        with tempfile.TemporaryDirectory(dir=program.parent) as folder:
            run("apt-get", "download", "promtool" if own_package else "prometheus", cwd=folder)
            run("dpkg-deb", "--extract", *Path(folder).glob("*.deb"), folder)
            Path(folder, "usr/bin/promtool").replace(program)
    return program
