import pytest

from tests.contract.fuzzing.run import fuzz
from tests.support.every_route import OPERATIONS


def answers_of_a_clean_run(capfd, phases, examples):
    options = f"--phases={','.join(phases).lower()}", f"--max-examples={examples}"
    code, answers = fuzz("--seed=1", "--no-shrink", *options)
    report = capfd.readouterr().out
    assert code == 0, report
    for phase in phases:
        assert f"✅ {phase}" in report, report
    return answers


def test_a_short_run_calls_every_operation_and_no_check_fails(capfd):
    answers = answers_of_a_clean_run(capfd, ["Examples", "Fuzzing"], examples=3)
    assert {operation for operation, _ in answers} == {operation.id for operation in OPERATIONS}


@pytest.mark.long
def test_every_operation_succeeds_and_no_check_fails(capfd):
    phases = ["Examples", "Coverage", "Fuzzing", "Stateful"]
    answers = answers_of_a_clean_run(capfd, phases, examples=20)
    succeeded = {operation for operation, status in answers if status.startswith("2")}
    assert succeeded == {operation.id for operation in OPERATIONS}
    refused = {operation for operation, status in answers if status == "422"}
    # A picture's only input is a token, which may be any string.
    assert refused == {op.id for op in OPERATIONS if op.takes_input} - {"get_board_svg"}
