"""`make compile-clients`: the generated Go and Swift clients and Kotlin models each play a game."""

import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from tests.contract.commands import run
from tests.contract.generators import generate
from tests.support.api import ok
from tests.support.debian import debian_root
from tests.support.tools import tool

PROGRAMS = Path(__file__).parent / "programs"
pytestmark = pytest.mark.timeout(1200)


def assert_played_and_copied(api, game_id, copy_id):
    game = ok(api.get(f"/v1/games/{game_id}"))
    copy = ok(api.get(f"/v1/games/{copy_id}", until="my_turn", wait=60))
    assert game["result"]["reason"] == "board_full" and copy["result"] == game["result"]


def test_go(api, tmp_path):
    generate("go", tmp_path)
    (tmp_path / "player").mkdir()
    shutil.copy(PROGRAMS / "player.go", tmp_path / "player")
    *ids, picture = run(tool("go", "go-nocgo"), "run", "./player", api.url, cwd=tmp_path).split()
    assert_played_and_copied(api, *ids)
    assert picture == "<svg"


def serialization_jars(folder):
    """JetBrains' Jupyter kernel brings kotlinx.serialization, so that Maven is not needed."""
    run(sys.executable, "-m", "pip", "download", "--no-deps", "-d", folder, "kotlin-jupyter-kernel")
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        names = [name for name in wheel.namelist() if "/kotlinx-serialization-" in name]
        return ":".join(wheel.extract(name, folder) for name in names)


def test_kotlin(api, tmp_path, monkeypatch):
    generate("kotlin", tmp_path)
    source, jars = (
        tmp_path / "src/main/kotlin/org/openapitools/client",
        serialization_jars(tmp_path),
    )
    compiler = tool("kotlinc", "kotlin")
    # conda-forge's `bin` has wrappers that work only in an activated environment.
    if (inner := compiler.parents[1] / "libexec/kotlin/bin/kotlinc").exists():
        compiler = inner
    monkeypatch.setenv("JAVA_OPTS", "-Xmx2g")
    plugin = compiler.resolve().parents[1] / "lib/kotlinx-serialization-compiler-plugin.jar"
    sources = [source / "models", source / "infrastructure/Serializer.kt", PROGRAMS / "Player.kt"]
    sources += source.glob("infrastructure/*Adapter.kt")
    run(compiler, "-nowarn", f"-Xplugin={plugin}", "-cp", jars, "-d", tmp_path / "out", *sources)
    runner = [compiler.with_name("kotlin"), "-cp", f"{jars}:{tmp_path / 'out'}", "PlayerKt"]
    assert_played_and_copied(api, *run(*runner, api.url).split())


def swift(folder):
    """The one on PATH, or else Debian 13's in a root of its own. conda-forge has none."""
    if found := shutil.which("swift"):
        return [found]
    root = debian_root("swiftlang", "swiftlang-dev", "g++")
    confine = [tool("bwrap", "bubblewrap"), "--ro-bind", root, "/", "--proc", "/proc"]
    confine += ["--dev", "/dev", "--tmpfs", "/tmp", "--bind", folder, "/mnt", "--chdir", "/mnt"]
    return [*confine, "env", "-i", "HOME=/tmp", "PATH=/usr/bin", "swift"]


def test_swift(api, tmp_path):
    generate("swift6", tmp_path)
    (tmp_path / "Sources/Player").mkdir()
    shutil.copy(PROGRAMS / "Player.swift", tmp_path / "Sources/Player/main.swift")
    target = '.executableTarget(name: "Player", dependencies: ["OpenAPIClient"])'
    with (tmp_path / "Package.swift").open("a") as manifest:
        manifest.write(f"package.targets.append({target})\n")
    assert_played_and_copied(
        api, *run(*swift(tmp_path), "run", "Player", api.url, cwd=tmp_path).split()
    )
