"""The deadline decides, whether or not a worker has come by."""

from datetime import UTC, datetime

import pytest

from tests.support import processes
from tests.support.api import PLAYER, new_key, ok, problem
from tests.support.histories import take


@pytest.mark.parametrize("on_timeout", ["bot_turn", "resign"])
def test_a_seat_cannot_act_after_its_deadline(quiet_api, on_timeout):
    options = {"turn_seconds": 3, "on_timeout": on_timeout, "hints": True}
    table, key = quiet_api.create(PLAYER, PLAYER, **options), new_key()
    game = ok(table.move(0, take(0), key=key))
    moves = {"moves": [{"type": "take_card", "card": game["row"][0]}]}
    ok(table.post("/moves/preview", moves, 0))
    deadline = datetime.fromisoformat(game["turn"]["deadline"])
    processes.eventually(lambda: (datetime.now(UTC) - deadline).total_seconds() > 0.1)

    late = {"/moves": moves, "/moves/preview": moves, "/undo": {}, "/hints": {}}
    for route, body in late.items():
        assert "deadline" in problem(table.post(route, body, 0), 409, "not_your_turn")["detail"]
    assert table.view(0) == game
    assert ok(table.move(0, take(0), key=key)) == game
