"""The review says why, and leads to the replay and back."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import ok
from tests.web.playthroughs import game_at, playthrough
from tests.web.visitor import PHONE

_CELLS = "cells => cells.map(cell => cell.dataset.cell ?? cell.dataset.site)"


@pytest.fixture(scope="module")
def reviewed(api):
    table = game_at(api, playthrough(players=2, side="A", spirits=False), 60)
    ok(table.post("/resign", seat=1))
    table.await_status("finished")
    table.post("/review")
    while (review := ok(table.get("/review", wait=60)))["status"] == "pending":
        pass
    return table, review


def test_it_leads_with_the_turning_point_and_shows_both_turns(visit, reviewed):
    table, review = reviewed
    turns = review["turns"]
    turn = turns[review["seats"][0]["turning_point"] - 1]
    ada = visit().sit_at(table, 0)
    page = ada.page
    ada.link("Review").click()
    expect(page.locator(".turning")).to_contain_text(f"In round {(turn['number'] + 1) // 2},")
    expect(ada.text("is how much smaller a lead")).to_be_visible()
    expect(page.locator(".judged")).to_contain_text(f"Points lost: {turn['points_lost']}")
    for look, outlook in (("recent", turn["played"]), ("hinted", turn["better"])):
        total, expected, chance = page.locator(f".turns > .{look} dd").all_text_contents()
        assert int(total) == outlook["total"]
        assert int(expected) == pytest.approx(outlook["expected_score"], abs=0.5)
        assert int(chance[:-1]) == pytest.approx(100 * outlook["win_probability"], abs=0.51)
    better = page.locator(".turns > .hinted .cell.hinted").evaluate_all(_CELLS)
    assert set(better) == {move["cell"] for move in turn["best"] if "cell" in move}

    expect(page.locator(".chart polyline")).to_have_count(2)
    page.get_by_role("slider").fill("2")
    expect(page.locator(".legend b")).to_have_text(
        [f"{p:.0%}" for p in turns[1]["win_probabilities"]]
    )


def test_each_reason_is_a_sentence_and_marks_its_cells(visit, reviewed):
    table, review = reviewed
    page, frames = visit().open(f"#/review/{table.id}").page, ok(table.get("/frames"))["frames"]
    codes = set()
    for turn in (turn for turn in review["turns"] if turn["grade"] != "best"):
        page.get_by_role("slider").fill(str(turn["number"]))
        reasons, seats = turn["reasons"], frames[turn["frame"]]["game"]["seats"]
        codes |= {reason["code"] for reason in reasons}
        sentence = re.compile(r"^It (?!.*(undefined|[{}]|  )).*\.$")
        expect(page.locator(".why li")).to_have_text([sentence] * len(reasons))
        for board, rivals in ((".turns > .hinted", False), (".others", True)):
            named = {
                c for r in reasons if (r["code"] == "denies") == rivals for c in r.get("cells", ())
            }
            assert set(page.locator(f"{board} .site").evaluate_all(_CELLS)) == named
        own, rival = seats[turn["seat"]], seats[1 - turn["seat"]]
        shown = page.locator(".judged > .held .card").evaluate_all(
            "c => c.map(e => e.dataset.card)"
        )
        assert {card["id"] for card in own["cards"] if not card["placed"]} <= set(shown)
        assert page.locator(".others .cell .token").count() == sum(
            map(len, rival["board"].values())
        )
    assert len(codes) > 2


def test_on_a_phone_a_round_is_scrolled_to_and_keeps_its_place_in_the_replay(visit, reviewed):
    table, review = reviewed
    ada = visit(**PHONE).open(f"#/review/{table.id}")
    page = ada.page
    page.locator(".costly button").last.tap()
    heading = page.locator(".judged h2").first
    expect(heading).to_be_in_viewport()
    assert page.locator(".turns .board").first.bounding_box()["width"] > 300
    page.wait_for_url(re.compile(r"/\d{1,2}$"))
    title, turn = heading.text_content(), review["turns"][int(page.url.rpartition("/")[2]) - 1]

    ada.link("Replay from here").tap()
    expect(page.locator(".sentence")).to_contain_text(
        f"{title.partition(':')[0]} · Move {turn['frame']} "
    )
    ada.button("Next move").tap()
    page.wait_for_url(f"**/{turn['frame'] + 1}")
    page.reload()
    expect(page.locator(".sentence")).to_contain_text(f"Move {turn['frame'] + 1} ")
    ada.link("Review this turn").tap()
    expect(heading).to_have_text(title)
    expect(heading).to_be_in_viewport()
