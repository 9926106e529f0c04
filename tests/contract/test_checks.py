"""The checks for stale files and for breaking changes, shown to fail and to pass."""

import json
import shutil
import sys

import pytest

from tests.contract.commands import OPENAPI, ROOT, attempt

pytestmark = pytest.mark.long

RELEASED = OPENAPI / "compatibility/released.json"
GONE = object()
SCHEMAS = ("components", "schemas")
SCORE = {"$ref": "#/components/schemas/Score"}
LOBBY = ("paths", "/v1/games", "get")


def field(schema, name, *more):
    return (*SCHEMAS, schema, "properties", name, *more)


def compared(tmp_path, *edits):
    """Each edit is a path into the released document and its new value. None appends to a list."""
    document = json.loads(RELEASED.read_text())
    for (*steps, last), value in edits:
        node = document
        for step in steps:
            node = node[step]
        if value is GONE:
            del node[last]
        elif last is None:
            node.append(value)
        else:
            node[last] = value
    (tmp_path / "new.json").write_text(json.dumps(document))
    return attempt("node", OPENAPI / "compatibility/breaking.js", RELEASED, tmp_path / "new.json")


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (("paths", "/v1/match"), GONE, "/v1/match"),
        ((*LOBBY, "operationId"), "lobby", "operationId"),
        ((*LOBBY, "parameters", 0), GONE, "parameters"),
        ((*LOBBY, "security", 0), GONE, "security"),
        (field("NewGame", "hints"), GONE, "hints"),
        (field("Problem", "rule"), GONE, "rule"),
        (field("Game", "deck", "type"), ["integer", "null"], "deck"),
        (field("Seat", "score"), {"anyOf": [SCORE, {"type": "null"}]}, "score"),
        (field("MovesRequest", "moves", "maxItems"), 5, "maxItems"),
        ((*SCHEMAS, "NewGame", "required", None), "side", "required"),
        ((*SCHEMAS, "BotLevel", "enum", 0), GONE, "enum"),
        ((*SCHEMAS, "GameStatus", "enum", None), "paused", "status"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_breaking_change_fails(tmp_path, path, value, named):
    done = compared(tmp_path, (path, value))
    assert done.returncode == 1
    assert done.stderr.startswith("breaking: ") and named in done.stderr


def test_additions_pass(tmp_path):
    done = compared(
        tmp_path,
        (("paths", "/v1/news"), {"get": {"responses": {"204": {"description": "None."}}}}),
        ((*LOBBY, "parameters", None), {"name": "side", "in": "query", "schema": {}}),
        ((*LOBBY, "summary"), "Other words"),
        (field("Game", "title"), {"type": "string"}),
        ((*SCHEMAS, "Game", "required", None), "title"),
        (field("FieldError", "hint"), {"type": "string"}),
        ((*SCHEMAS, "FieldError", "required", None), "hint"),
        (field("NewGame", "title"), {"type": "string"}),
        (field("MovesRequest", "moves", "maxItems"), 500),
        ((*SCHEMAS, "ErrorCode", "enum", None), "too_early"),
        ((*SCHEMAS, "EventType", "enum", None), "dealt"),
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_each_stale_file_is_named_and_left_as_it_is(tmp_path):
    copy = tmp_path / "openapi"
    shutil.copytree(OPENAPI, copy, ignore=shutil.ignore_patterns("node_modules", ".*_cache"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (copy / "typescript/node_modules").symlink_to(OPENAPI / "typescript/node_modules")
    stale = [
        "openapi.json",
        "python/harmonies_client/_sync/table.py",
        "python/harmonies_client/generated/models/game.py",
        "python/harmonies_client/generated/models/left_over.py",
        "typescript/src/schema.ts",
    ]
    for name in stale:
        (copy / name).write_text("old")

    done = attempt(sys.executable, copy / "generate.py", "--check")

    assert done.returncode == 1
    assert [line.strip() for line in done.stderr.splitlines()[1:]] == [
        f"openapi/{n}" for n in stale
    ]
    assert {(copy / name).read_text() for name in stale} == {"old"}
