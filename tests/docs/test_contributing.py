"""The recipes of docs/contributing.md, followed in a copy of the project."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.faults.commands import harmonies
from tests.support import processes
from tests.support.api import Api, ok, problem
from tests.support.players import Person

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/contributing.md").read_text()
*FILES, FIELD = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def copy(tmp_path):
    for folder in ("service/harmonies_service", "engine", "workers", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__py*"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path


@pytest.fixture
def with_trophies(copy, monkeypatch):
    for path, _, text in (block.removeprefix("# ").partition("\n") for block in FILES):
        (copy / path).parent.mkdir(exist_ok=True)
        (copy / path).write_text(text)
    listed, last = copy / "service/harmonies_service/installed.py", '    "features.health",\n'
    line = re.search("add `(.*)` to the list", PAGE)[1]
    listed.write_text(listed.read_text().replace(last, f"{last}    {line}\n"))
    monkeypatch.setenv("PYTHONPATH", str(copy / "service"))
    return copy


def test_a_feature_serves_subscribes_exports_and_erases(with_trophies, redis):
    with processes.server(redis_url=redis.url) as server:
        ada, bo = Person(api := Api(server.url)), Person(api, "Bo")
        won = ada.beat(bo)
        assert processes.eventually(lambda: ok(ada.get("/trophies"))["games"]) == [won.id]
        assert ok(bo.get("/trophies")) == {"games": []}
        documented = ok(api.get("/openapi.json"))["paths"]["/v1/me/trophies"]["get"]
        assert documented["operationId"] == "list_trophies"
        own = harmonies("export", "-", "--player", ada.id, redis_url=redis.url).stdout
        assert json.loads(own)["trophies"] == [won.id]
        everything = harmonies("export", "-", redis_url=redis.url).stdout.decode()
        assert f"trophies:{ada.id}" in everything
        assert ada.send("DELETE").status_code == 204
        processes.eventually(lambda: not redis.client.keys("*:trophies:*"))


@pytest.mark.long
@pytest.mark.parametrize(
    ("command", "passed"),
    [
        ("ruff check service tests/features", "All checks passed"),
        ("ruff format --check service tests/features", "already formatted"),
        ("mypy", "Success"),
        ("lint-imports", " 0 broken"),
        ("pytest -v tests/http/test_access.py", "[list_trophies] PASSED"),
    ],
)
def test_it_passes_the_linters_and_the_access_table(with_trophies, command, passed):
    program, *arguments = command.split()
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [Path(sys.executable).with_name(program), *arguments]
    done = subprocess.run(command, cwd=with_trophies, env=env, capture_output=True, text=True)
    assert done.returncode == 0 and passed in done.stdout, done.stdout + done.stderr


def test_a_new_stored_field_opens_old_records_and_stops_old_replicas(copy, redis, monkeypatch):
    head, _, field, *_, new_format = FIELD.strip().splitlines()
    model = copy / "service/harmonies_service/accounts/model.py"
    source = re.sub(r"(?m)^ACCOUNT_FORMAT = .*", new_format, model.read_text())
    assert head in source
    model.write_text(source.replace(head, f"{head}\n    {textwrap.dedent(field)}"))

    with processes.server(redis_url=redis.url, workers=0) as old:
        ada = Person(Api(old.url))
        monkeypatch.setenv("PYTHONPATH", str(copy / "service"))
        with processes.server(redis_url=redis.url, workers=0) as new:
            assert ok(Api(new.url).get("/v1/me", ada.token)) == ok(ada.get())
            ok(Api(new.url).request("PATCH", "/v1/me", ada.token, {"name": "Ada L."}))
            problem(ada.get(), 500, "unreadable_data")
