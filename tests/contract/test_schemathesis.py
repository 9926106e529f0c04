from tests.contract.fuzzing.run import fuzz
from tests.support.every_route import OPERATIONS


def test_every_operation_succeeds_and_no_check_fails(capfd):
    code, answers = fuzz("--seed=1", "--max-examples=20", "--no-shrink")
    report = capfd.readouterr().out
    assert code == 0, report
    for phase in ("Examples", "Coverage", "Fuzzing", "Stateful"):
        assert f"✅ {phase}" in report, report
    succeeded = {operation for operation, status in answers if status.startswith("2")}
    assert succeeded == {operation.id for operation in OPERATIONS}
    refused = {operation for operation, status in answers if status == "422"}
    # A picture's only input is a token, which may be any string.
    assert refused == {op.id for op in OPERATIONS if op.takes_input} - {"get_board_svg"}
