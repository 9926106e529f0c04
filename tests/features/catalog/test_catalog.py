"""Names, scales, score sheets, and the codes of faults."""

import re

import msgspec
import pytest
from hypothesis import given, settings

from harmonies_engine import judge
from tests.support.api import PLAYER, ok, problem
from tests.support.playthroughs import playthroughs


def test_every_card_has_a_russian_name_under_a_tag_of_its_own(api):
    english, russian = api.get("/v1/catalog"), api.get("/v1/catalog", lang="ru")
    names = [card["name"] for cards in ok(russian)["cards"].values() for card in cards]
    assert len(set(names)) == 42 and not re.search("[A-Za-z]", "".join(names))
    assert english.headers["etag"] != russian.headers["etag"]
    assert ok(english) == ok(api.get("/v1/catalog", lang="en"))
    problem(api.get("/v1/catalog", lang="de"), 422, "invalid_request")


def test_the_scales_are_those_that_score(api):
    scales = ok(api.get("/v1/catalog"))["scales"]
    path = ["a5", "a4", "a3", "a2", "a1"]
    for length in range(1, 6):
        river = {cell: ["blue"] for cell in path[:length]}
        points = ok(api.post("/v1/score", {"board": river}))["water"]
        assert points == scales["river"]["points"][length - 1]
    peaks = {"a1": ["gray"], "a2": ["gray"] * 3}
    for name, scale in scales["mountains"].items():
        points = ok(api.post("/v1/score", {"board": peaks, "mountain_scoring": name}))["total"]
        assert points == scale[0] + scale[2]
    suns = ok(api.post("/v1/score/sheet", {"boards": [{"board": {}}]}))["suns"]
    assert suns == scales["suns"]["extra_by_side"]["A"] + scales["suns"]["extra_without_spirit"]


@settings(max_examples=15)
@given(playthroughs())
def test_a_sheet_of_a_games_boards_is_its_result(api, playthrough):
    end = playthrough[0][-1].position
    boards = [{"board": player.board.stacks(), "cards": player.cards} for player in end.players]
    body = {"boards": boards, "side": end.side, "mountain_scoring": end.mountain_scoring}
    sheet, result = ok(api.post("/v1/score/sheet", msgspec.to_builtins(body))), judge(end)
    assert [score["total"] for score in sheet["scores"]] == [s.total for s in result.scores]
    for name in ("cubes", "ranks", "winners"):
        assert tuple(sheet[name]) == getattr(result, name)
    assert sheet["suns"] == result.suns


def test_cubes_break_a_tie_and_equal_boards_share_a_rank(api):
    tree = {"board": {"a1": ["brown", "green"]}}
    cube = {"board": {}, "cards": [{"id": "salmon", "placed": 1}]}
    sheet = ok(api.post("/v1/score/sheet", {"boards": [tree, cube, cube]}))
    assert [score["total"] for score in sheet["scores"]] == [3, 3, 3]
    assert (sheet["ranks"], sheet["winners"]) == ([3, 1, 1], [1, 2])


@pytest.mark.parametrize(
    ("path", "body", "pointer", "code"),
    [
        ("/v1/score/sheet", {"boards": []}, "/boards", "too_short"),
        ("/v1/score/sheet", {"boards": [{"board": {}}] * 5}, "/boards", "too_long"),
        ("/v1/score/sheet", {"boards": [{}]}, "/boards/0/board", "missing_field"),
        (
            "/v1/score/sheet",
            {"boards": [{"board": {}}, {"board": {"a1": ["blue", "blue"]}}]},
            "/boards/1/board/a1",
            "impossible",
        ),
        ("/v1/games", {"seats": [PLAYER], "sid": "A"}, "/sid", "unknown_field"),
        ("/v1/games", {"seats": [PLAYER], "side": "C"}, "/side", "unknown_value"),
        ("/v1/games", {"seats": [PLAYER], "hints": 1}, "/hints", "wrong_type"),
        ("/v1/games", {"seats": [PLAYER], "turn_seconds": 0}, "/turn_seconds", "too_small"),
        ("/v1/players", {"name": "x" * 41}, "/name", "too_long"),
        ("/v1/players", {"name": " "}, "/name", "not_visible"),
    ],
)
def test_a_fault_has_a_code(api, path, body, pointer, code):
    (fault,) = problem(api.post(path, body), 422, "invalid_request")["errors"]
    assert (fault["pointer"], fault["code"]) == (pointer, code)
