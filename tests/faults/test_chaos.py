"""A short fault run, and the checker's answer to histories that were damaged on purpose."""

from copy import deepcopy

import pytest
from msgspec.structs import replace

from tests.faults import chaos, checker
from tests.faults.crowd import Ack

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def run():
    return chaos.run(games=20, faults=22, seed=1, at_once=10)


def test_no_violation_through_every_kind_of_fault(run):
    assert run.violations == []
    assert len(run.faults) == 22 and len(run.store) >= 20
    assert run.traffic["503"] and run.traffic["unanswered"]


def lose_a_move(witness, kept):
    del kept.log[witness.acks[3].version - 1]


def apply_a_move_twice(witness, kept):
    last = kept.log[witness.acks[-1].version - 1]
    kept.log.append(last | {"version": len(kept.log) + 1})


def acknowledge_one_move_to_two_requests(witness, kept):
    witness.acks.append(witness.acks[0])


def acknowledge_another_move(witness, kept):
    first = witness.acks[0]
    witness.acks[0] = Ack(first.seat, first.version, [{"type": "choose_spirit", "card": "owl"}])


def skip_an_event(witness, kept):
    del witness.streamed[5]


def repeat_an_event(witness, kept):
    witness.streamed.insert(5, witness.streamed[5])


def swap_two_events(witness, kept):
    witness.streamed[5:7] = witness.streamed[6], witness.streamed[5]


def change_the_state(witness, kept):
    game = kept.table.state
    kept.table.state = replace(game, position=replace(game.position, deck=game.position.deck + 1))


def change_the_result(witness, kept):
    kept.table.result = replace(kept.table.result, reason="resignation")


def leave_it_unscored(witness, kept):
    kept.table.status, kept.table.result = "scoring", None


def score_it_twice(witness, kept):
    kept.log.append(kept.log[-1])


def forget_its_id(witness, kept):
    witness.id = "0" * 24


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lose_a_move, "acknowledged move lost"),
        (lose_a_move, "log does not replay"),
        (apply_a_move_twice, "no acknowledgement of its own"),
        (acknowledge_one_move_to_two_requests, "acknowledged move lost"),
        (acknowledge_another_move, "acknowledged move lost"),
        (skip_an_event, "stream differs"),
        (repeat_an_event, "stream differs"),
        (swap_two_events, "stream differs"),
        (change_the_state, "replays to another state"),
        (change_the_result, "replays to another result"),
        (leave_it_unscored, "game not finished"),
        (score_it_twice, "scored 2 times"),
        (forget_its_id, "game lost"),
        (forget_its_id, "no client was told"),
    ],
)
def test_the_checker_finds(run, damage, finding):
    witness, kept = deepcopy((run.witnesses[0], run.store[run.witnesses[0].id]))
    store = {witness.id: kept}
    assert checker.violations([witness], store) == []
    damage(witness, kept)
    assert finding in "\n".join(checker.violations([witness], store))
