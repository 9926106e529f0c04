"""What the generators give is read here. `make compile-clients` compiles it."""

import json
import re

import pytest
import yaml

from tests.contract.commands import ROOT
from tests.contract.generators import generate


@pytest.mark.parametrize(
    ("language", "suffix", "union", "optional", "result"),
    [
        ("kotlin", "kt", "sealed interface Move", "val turn: Turn?", "val result: GameResult?"),
        ("swift6", "swift", "public enum Move", "var turn: Turn?", "var result: GameResult?"),
    ],
)
def test_it_accepts_the_document_and_keeps_its_types(
    tmp_path, language, suffix, union, optional, result
):
    generate(language, tmp_path)

    def source(name):
        (found,) = tmp_path.rglob(f"{name}.{suffix}")
        return found.read_text()

    assert union in source("Move")
    assert optional in source("Game")
    assert result in source("NewGame")
    assert "unknown_default_open_api" in source("ErrorCode")
    entries = (re.findall(r"^ +(\w+)\(\"", kt.read_text(), re.M) for kt in tmp_path.rglob("*.kt"))
    assert not {"name", "ordinal", "entries", "value"} & set().union(*entries)  # An enum's own.


def test_no_model_in_go_is_named_like_a_constructor():
    schemas = json.loads((ROOT / "openapi/openapi.json").read_text())["components"]["schemas"]
    renamed = yaml.safe_load((ROOT / "openapi/generators/go.yaml").read_text())["modelNameMappings"]
    assert {name for name in schemas if name.startswith("New")} == set(renamed)
    assert not set(renamed.values()) & set(schemas)
