"""What the generators give is read here. `make compile-clients` compiles it."""

import pytest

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
