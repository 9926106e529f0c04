"""`harmonies score` and `harmonies replay` on files as people type and save them."""

import json

import msgspec
import pytest
from click.testing import CliRunner

from harmonies_engine.grades import loss
from harmonies_engine.reasons import TurnReason
from harmonies_service.cli import main
from harmonies_service.cli.wording import reason_in_words
from tests.support.api import PLAYER, ok
from tests.support.cases import cases

EXAMPLE = cases("scores")[0]
BOARD = json.dumps({name: EXAMPLE[name] for name in ("side", "board", "cards")}, indent=1)
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without BOM": lambda text: text.encode("utf-16-be"),
    "upper case": lambda text: text.upper().replace("NULL", "null").replace("FALSE", "false"),
    "lower case": str.lower,
    "grey": lambda text: text.replace("gray", "Grey"),
    "spaces": lambda text: text.replace("_", " ").replace('"blue"', '" blue "'),
    "code fence": lambda text: f"```json\n{text}\n```\n",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
}


def harmonies(command, content, *flags):
    return CliRunner().invoke(main, [command, "-", *flags], input=content, catch_exceptions=False)


def refusal(command, content):
    result = harmonies(command, content)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


@pytest.fixture(scope="module")
def record(api):
    case = cases("playthroughs")[4]
    table = api.create(PLAYER, PLAYER, deal=case["deal"], moves=case["moves"])
    table.await_status("finished")
    return ok(table.get("/record"))


def test_a_score_sheet():
    lines = [line.split() for line in harmonies("score", BOARD).stdout.splitlines()]
    assert lines[:3] == [["Trees", "4"], ["1", "a5"], ["3", "d4"]]
    assert ["16", "Flamingo"] in lines
    assert lines[-1] == ["Total", "116"]
    assert json.loads(harmonies("score", BOARD, "--json").stdout)["water"] == 19


def test_a_replay_gives_the_servers_result(record):
    assert json.loads(harmonies("replay", json.dumps(record), "--json").stdout) == record["result"]
    assert harmonies("replay", json.dumps(record)).stdout.endswith("Won by seat 1\n")
    prefix = record | {"moves": record["moves"][:9], "result": None}
    assert "not over" in harmonies("replay", json.dumps(prefix)).stdout


@pytest.mark.parametrize("form", SAVED_AS)
def test_typed_and_saved_forms_give_the_same_result(record, form):
    for command, text in [("score", BOARD), ("replay", json.dumps(record, indent=1))]:
        result = harmonies(command, SAVED_AS[form](text))
        assert (result.exit_code, result.output) == (0, harmonies(command, text).stdout)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ('{"board": {"c3": ["red"], "C3": ["blue"]}}', "/board/c3: `c3` is given twice"),
        ('{"board": {"c3": ["gren"]}}', '/board/c3/0: Unknown value "gren". Did you mean "green"?'),
        ('{"board": {"g1": ["red"]}}', "Side A has no cell g1"),
        ('{"board": {},\n}', "line 2, column 1"),
        ("{\u201cboard\u201d: {}}", "straight double quotes"),
        ("", "empty"),
        ("[" * 100_000, "nested too deep"),
        (b"\xff\xfe{\x00\x00", "UTF-16"),
    ],
    ids=range(8),
)
def test_an_unclear_board_is_refused_with_the_cause(content, says):
    assert says in refusal("score", content)


def test_a_false_record_is_refused_with_the_cause(record):
    def changed(**fields):
        return refusal("replay", json.dumps(record | fields))

    assert "/moves/0: " in changed(moves=[{"type": "end_turn"}])
    assert "/result/winners/0" in changed(result=record["result"] | {"winners": [0]})
    assert "do not end the game" in changed(moves=record["moves"][:-1])
    assert "/format" in changed(format=2)


def test_a_record_may_rank_resigned_seats_by_their_points_as_release_1_1_did():
    case = next(case for case in cases("playthroughs") if case["players"] == 4)
    moves = case["moves"][: len(case["moves"]) // 2]
    record = {name: case[name] for name in ("side", "spirits", "mountain_scoring", "deal")}
    gone = [{"seat": seat, "after_moves": len(moves)} for seat in (1, 2, 3)]
    record |= {"seats": [PLAYER] * 4, "moves": moves, "resignations": gone}
    result = json.loads(harmonies("replay", json.dumps(record), "--json").stdout)
    assert result["ranks"] == [1, 2, 2, 2]
    totals = [score["total"] for score in result["scores"][1:]]
    assert len(set(totals)) == 3
    ranks = [1, *(2 + sum(other > total for other in totals) for total in totals)]
    former = json.dumps(record | {"result": result | {"ranks": ranks}})
    assert json.loads(harmonies("replay", former, "--json").stdout) == result
    false = json.dumps(record | {"result": result | {"ranks": [1, 4, 4, 4]}})
    assert "/result/ranks/1" in refusal("replay", false)


def test_a_name_cannot_steer_the_terminal(record):
    seats = [PLAYER | {"name": "Zo\u00eb\r\x07"}, PLAYER]
    text = json.dumps(record | {"seats": seats}, ensure_ascii=False)
    assert "Seat 0 (Zo\u00eb  )" in harmonies("replay", text).stdout
    assert "cannot be decoded as UTF-8" in refusal("replay", text.encode("cp1252"))


def test_a_review_is_the_servers_and_names_the_costly_turns(api, record):
    short = record | {"moves": record["moves"][:30], "result": None}
    table = api.create(PLAYER, PLAYER, deal=short["deal"], moves=short["moves"])
    ok(table.post("/resign", seat=0))
    table.await_status("finished")
    ok(table.post("/review"), 202)
    served = ok(table.get("/review", wait=60))
    assert json.loads(harmonies("review", json.dumps(short), "--json").stdout) == served

    def lost(turn):
        better, played = (turn[name]["win_probability"] for name in ("better", "played"))
        return loss(turn["points_lost"], better - played)

    worst = max(served["turns"][::2], key=lost)
    lines = harmonies("review", json.dumps(short), "--turns", "1").stdout.splitlines()
    assert lines[3].startswith(f"  Turn {worst['number']} lost {worst['points_lost']}, and left")
    cells = [move["cell"] for move in worst["best"] if "cell" in move]
    assert lines[5].startswith("    better: ") and all(f"on {cell}" in lines[5] for cell in cells)
    said = [reason_in_words(msgspec.convert(reason, TurnReason)) for reason in worst["reasons"]]
    assert lines[3].endswith(worst["grade"]) and said
    assert [line.strip() for line in lines[6 : 6 + len(said)]] == said
    assert "needs its `deal`" in refusal("review", json.dumps(short | {"deal": None}))
    assert "not its record" in refusal("review", table.get().text)
    assert "harmonies replay" in refusal("score", json.dumps(short))
