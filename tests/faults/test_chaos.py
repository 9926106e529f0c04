"""A short fault run, and the checker's answer to histories that were damaged on purpose."""

from copy import deepcopy
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from tests.faults import chaos, checker, contests, member_checker
from tests.faults.crowd import Ack

pytestmark = [pytest.mark.long, pytest.mark.timeout(900)]


@pytest.fixture(scope="module")
def run():
    return chaos.run(games=20, faults=27, seed=1, at_once=10)


def test_no_violation_through_every_kind_of_fault(run):
    assert not run.violations, "\n".join(run.violations)
    assert len(run.faults) == 27 and len(run.store) >= 20
    assert run.traffic["503"] and run.traffic["unanswered"] and run.traffic["offering h2c"]
    assert {event["type"] for member in run.members for event in member.followed} == {
        "challenged", "declined", "game_started", "your_turn", "timed_out", "game_finished",
    }  # fmt: skip
    assert sum(member.rating["games"] for member in run.members) >= 6
    assert any(game["annulled"] for member in run.members for game in member.history)
    assert not all(post.accepted for member in run.members for post in member.posts)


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
    kept.table.position = replace(game.position, deck=game.position.deck + 1)


def change_the_result(witness, kept):
    kept.table.result = replace(kept.table.result, reason="resignation")


def leave_it_unscored(witness, kept):
    kept.table.status, kept.table.result = "scoring", None


def score_it_twice(witness, kept):
    kept.log.append(kept.log[-1])


def expect_it_declined(witness, kept):
    witness.declines = True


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
        (expect_it_declined, "not declined once"),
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


@pytest.mark.parametrize("blackout", [0, 1])
@pytest.mark.parametrize("edge", [0, 1], ids=["during it", "as it ends"])
def test_the_checker_finds_a_timeout_through_an_outage(run, blackout, edge):
    def time_of(event):
        return datetime.fromisoformat(event["at"]).timestamp()

    start, end = run.blackouts[blackout]
    # The game with the longest clock among those that the blackout met before any move.
    seconds, log = max(
        (
            (seconds, deepcopy(log))
            for seconds, log in run.clocked.values()
            if [event["type"] for event in log[1:3]] == ["started", "clock_extended"]
            and log[-3]["type"] == "timed_out"
            and time_of(log[1]) < start < end < time_of(log[-3])
        ),
        key=lambda game: game[0],
    )
    assert not list(checker.unfair_timeouts({"game": (seconds, log)}, run.blackouts))
    log[1]["at"] = datetime.fromtimestamp(start - 1, UTC).isoformat()
    log[-3]["at"] = datetime.fromtimestamp((start + seconds, end)[edge], UTC).isoformat()
    (finding,) = checker.unfair_timeouts({"game": (seconds, log)}, run.blackouts)
    assert "timed out through an outage" in finding


def lose_a_notice(member):
    del member.followed[3]


def tell_twice(member):
    member.followed.append(member.followed[3] | {"id": "9999999999999-0"})


def tell_of_a_strangers_game(member):
    member.followed[3] = member.followed[3] | {"game_id": "0" * 24}


def tell_of_the_end_first(member):
    member.followed.sort(key=lambda event: event["type"] != "game_finished")


def drop_a_notice_once_read(member):
    del member.feed[3]


def never_post(member):
    name = member.posts[0].headers["webhook-id"]
    member.posts = [post for post in member.posts if post.headers["webhook-id"] != name]


def never_retry(member):
    member.posts = [post._replace(accepted=False) for post in member.posts]


def retry_under_a_new_id(member):
    post = next(post for post in member.posts if post.accepted)
    member.posts.append(post._replace(headers=post.headers | {"webhook-id": "msg_other"}))


def retry_with_another_body(member):
    member.posts.append(member.posts[0]._replace(body=member.posts[0].body + " "))


def lose_an_archived_game(member):
    del member.history[0]


def archive_twice(member):
    member.history.append(member.history[-1])


def archive_another_result(member):
    for seat in member.history[0]["seats"]:
        seat["total"] += 1


def list_the_oldest_first(member):
    member.history.reverse()


def count_a_game_twice(member):
    member.stats["games"] += 1


def count_a_win_twice(member):
    member.stats["wins"] += 1


def rate_a_game_twice(member):
    member.rating["games"] += 1
    member.rating["value"] += 20


def rate_every_game(member):
    for game in member.history:
        for seat in game["seats"]:
            seat["rating_change"] = None if seat["rating_change"] is not None else 0


def annul_what_nobody_did(member):
    member.history[0]["annulled"] ^= True


def refuse_the_feed(member):
    member.trouble = "401"


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lose_a_notice, "feed lacks"),
        (tell_twice, "feed has too many"),
        (tell_of_a_strangers_game, "feed has too many"),
        (tell_of_the_end_first, "feed is out of order"),
        (tell_of_the_end_first, "ids that do not rise"),
        (drop_a_notice_once_read, "feed reads differently"),
        (never_post, "webhook never arrived"),
        (never_retry, "webhook never arrived"),
        (retry_under_a_new_id, "an id too many"),
        (retry_with_another_body, "two bodies"),
        (retry_with_another_body, "wrong signature"),
        (lose_an_archived_game, "0 times"),
        (archive_twice, "2 times"),
        (archive_another_result, "history has another result"),
        (list_the_oldest_first, "history is out of order"),
        (count_a_game_twice, "statistics are"),
        (count_a_win_twice, "statistics are"),
        (rate_a_game_twice, "rating counts"),
        (rate_a_game_twice, "not the sum"),
        (rate_every_game, "rates other games"),
        (annul_what_nobody_did, "is annulled"),
        (refuse_the_feed, "client failed"),
    ],
)
def test_the_checker_of_members_finds(run, damage, finding):
    member = deepcopy(max((m for m in run.members if m.secret), key=lambda m: len(m.history)))
    assert member_checker.violations([member], run.witnesses, run.store) == []
    damage(member)
    assert finding in "\n".join(member_checker.violations([member], run.witnesses, run.store))


@pytest.mark.parametrize("times", [0, 2])
def test_the_checker_finds_an_annulment_that_is_not_in_the_log_once(run, times):
    witness = next(witness for witness in run.witnesses if witness.annulled)
    entry = {"action": "annul", "target": witness.id}
    assert not list(member_checker.unlogged([witness], [entry]))
    assert list(member_checker.unlogged([witness], [entry] * times))


def count_a_result_twice(outcome, store):
    outcome.standings[0]["points"] += 1


def miscount_a_tiebreak(outcome, store):
    outcome.standings[-1]["tiebreak"] += 0.5


def make_a_second_game(outcome, store):
    store["0" * 24] = store[outcome.games[0]["game_id"]]


def tell_a_result_twice(outcome, store):
    first = outcome.games[0]["game_id"]
    outcome.events += [event for event in outcome.events if event["game_id"] == first]


@pytest.mark.parametrize("kind", ["round_robin", "swiss", "same_deal"])
@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (count_a_result_twice, "its standings are"),
        (miscount_a_tiebreak, "its standings are"),
        (make_a_second_game, "not its games"),
        (tell_a_result_twice, "a result is not told once"),
    ],
)
def test_the_checker_of_competitions_finds(run, kind, damage, finding):
    outcome = deepcopy(next(each for each in run.competitions if each.state["format"] == kind))
    store = dict(run.store)
    assert not list(contests.violations([outcome], store))
    damage(outcome, store)
    assert finding in "\n".join(contests.violations([outcome], store))
