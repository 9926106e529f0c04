"""Makes the OpenAPI document from the server's code, and both clients from the document.

`make clients` writes the files. `make check-clients` runs this with --check, which writes nothing
and fails if any is stale.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import unasync

from harmonies_service import app
from harmonies_service.settings import Settings

HERE = Path(__file__).resolve().parent
BIN = Path(sys.executable).parent
DOCUMENT = Path("openapi.json")
TYPESCRIPT = Path("typescript/src/schema.ts")
PACKAGE = Path("python/harmonies_client")
OUTPUTS = (DOCUMENT, TYPESCRIPT, PACKAGE / "generated", PACKAGE / "_sync")

SYNC_WORDS = {
    "AsyncAdmin": "Admin",
    "AsyncBaseTransport": "BaseTransport",
    "AsyncClient": "Client",
    "AsyncConnection": "Connection",
    "AsyncContest": "Contest",
    "AsyncHarmonies": "Harmonies",
    "AsyncMe": "Me",
    "AsyncTable": "Table",
    "aclose": "close",
    "aconnect_sse": "connect_sse",
    "aiter_sse": "iter_sse",
    "anyio": "time",
    "aread": "read",
    "asyncio": "sync",
    "asyncio_detailed": "sync_detailed",
    "handle_async_request": "handle_request",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    with tempfile.TemporaryDirectory() as folder:
        fresh = Path(folder, "openapi")
        generate(fresh)
        made, found = contents(fresh), contents(HERE)
    stale = sorted(path for path in made | found if made.get(path) != found.get(path))
    if check and stale:
        sys.exit("Stale; run `make clients`:" + "".join(f"\n  openapi/{path}" for path in stale))
    for path in stale:
        if path in made:
            (HERE / path).parent.mkdir(parents=True, exist_ok=True)
            (HERE / path).write_bytes(made[path])
        else:
            (HERE / path).unlink()


def contents(root: Path) -> dict[Path, bytes]:
    paths = [path for output in OUTPUTS for path in (root / output, *(root / output).rglob("*.py"))]
    return {path.relative_to(root): path.read_bytes() for path in paths if path.is_file()}


def generate(out: Path) -> None:
    (out / PACKAGE).mkdir(parents=True)
    text = json.dumps(app.document(Settings()), indent=2) + "\n"
    (out / DOCUMENT).write_text(text)
    document = with_released_types(json.loads(text))
    (source := out / "for-typescript.json").write_text(json.dumps(document))
    run(
        HERE / "typescript/node_modules/.bin/openapi-typescript",
        source,
        f"--output={out / TYPESCRIPT}",
        "--root-types",
        "--root-types-no-schema-prefix",
        "--default-non-nullable=false",
        "--empty-objects-unknown",
    )
    generate_python(document, out)
    generate_sync(out)
    # Ruff must find the same settings as it does in the repository.
    shutil.copy(HERE.parent / "pyproject.toml", out.parent)
    shutil.copy(HERE / "python/ruff.toml", out / "python")
    run(BIN / "ruff", "check", "--fix-only", "--unsafe-fixes", "--no-cache", out / PACKAGE)
    run(BIN / "ruff", "format", "--no-cache", out / PACKAGE)


def with_released_types(document: dict[str, Any]) -> dict[str, Any]:
    """The document narrows two types for Kotlin. Our own clients keep those of release 1.0."""
    picture = document["paths"]["/v1/games/{id}/seats/{n}/board.svg"]["get"]["responses"]["200"]
    picture["content"]["image/svg+xml"]["schema"] = {"type": "string"}
    result = document["components"]["schemas"]["NewGame"]["properties"]["result"]
    result["anyOf"][0] = {"type": "object"}
    return document


def generate_python(document: dict[str, Any], out: Path) -> None:
    source, templates = out / "for-python.json", out / "templates"
    source.write_text(json.dumps(for_python(document)))
    shutil.copytree(HERE / "python/templates", templates)
    stock = files("openapi_python_client") / "templates" / "model.py.jinja"
    (templates / "stock_model.py.jinja").write_bytes(stock.read_bytes())
    run(
        BIN / "openapi-python-client",
        "generate",
        f"--path={source}",
        f"--config={HERE / 'python/generator.yaml'}",
        f"--custom-template-path={templates}",
        f"--output-path={out / PACKAGE / 'generated'}",
        "--meta=none",
        "--fail-on-warning",
    )


def for_python(document: dict[str, Any]) -> dict[str, Any]:
    """Leaves out what the hand-written layer does: tokens, errors and the stream."""
    del document["paths"]["/v1/games/{id}/stream"]
    for path in document["paths"].values():
        for operation in path.values():
            del operation["security"]
            answers = operation["responses"]
            operation["responses"] = {s: answers[s] for s in answers if s.startswith("2")}
    for schema in document["components"]["schemas"].values():
        for field in schema.get("properties", {}).values():
            if "const" in field:
                field["default"] = field["const"]  # so that TakeTokens(space=2) is enough
            for choice in (field, *field.get("anyOf", ())):
                if choice.get("format") == "date-time":
                    del choice["format"]  # Programs have had times as strings since release 1.0.
    return document


def generate_sync(out: Path) -> None:
    source, target = HERE / PACKAGE / "_async", out / PACKAGE / "_sync"
    rule = unasync.Rule(str(source), str(target), SYNC_WORDS)
    unasync.unasync_files([str(path) for path in source.glob("*.py")], [rule])
    for path in target.glob("*.py"):
        path.write_text(f"# Made from _async/{path.name} by `make clients`.\n{path.read_text()}")


def run(*command: object) -> None:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")


if __name__ == "__main__":
    main()
