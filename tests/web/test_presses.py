"""Presses on a slow line, quick presses, and presses while a hint shows."""

import re

import msgspec
import pytest
from playwright.sync_api import expect

from harmonies_engine import Deal, EndTurn, Game, PlaceCube
from tests.support.api import OPEN, PLAYER, ok
from tests.support.cases import cases
from tests.web.playthroughs import first, game_at, playthrough

_LEGAL = "cells => cells.map(cell => cell.dataset.cell)"


class SlowLine:
    """Holds back the first change, and with it all that queue behind it."""

    def __init__(self, visitor):
        self.page, self.held = visitor.page, []
        self.page.route(re.compile(r"/(moves|undo)\?"), lambda r: self.held.append(r), times=1)

    def release(self):
        while not self.held:
            self.page.wait_for_timeout(20)
        self.held.pop().continue_()
        expect(self.page.locator(".game")).to_have_attribute("aria-busy", "false")


def make(ada, move):
    """By the keys and buttons that a person would use, without waiting for the server."""
    page = ada.page
    match move:
        case {"type": "take_tokens", "space": space}:
            page.locator(".space").nth(space).click()
        case {"type": "take_card" | "choose_spirit", "card": card}:
            page.locator(f".available[data-card={card}]").click()
        case {"type": "place_token", "color": color, "cell": cell}:
            page.locator(f".hand button:has(.{color})").first.click()
            ada.cell(cell).click()
        case {"type": "end_turn"}:
            ada.button("End turn").click()


def advise(ada, *moves):
    def answer(route):
        route.fulfill(json=route.fetch().json() | {"status": "ready", "moves": moves})

    ada.page.route("**/hints", answer)


def test_presses_on_a_slow_line_show_at_once_and_land_where_they_were_made(visit, api):
    table = api.create(PLAYER, seed=1)
    ada, tokens, version = visit().sit_at(table, 0), table.view()["spaces"][0], 2
    line, page = SlowLine(ada), ada.page
    page.locator(".space").first.click()
    for count, cell in enumerate(("a1", "c3", "e1"), 1):
        ada.cell(cell).click()
        expect(page.locator(".own > .board .token")).to_have_count(count)
    ada.button("Undo").click()
    expect(page.locator(".hand button")).to_have_count(1)
    ada.cell("e5").click()
    ada.button("End turn").click()
    expect(page.locator(".headline")).to_contain_text("Saving")
    assert table.view()["version"] == version

    line.release()
    game = table.view()
    assert game["seats"][0]["board"] == {
        c: [t] for c, t in zip(("a1", "c3", "e5"), tokens, strict=True)
    }
    assert game["turn"]["number"] == 2 and not page.get_by_role("alert").count()


@pytest.mark.long
@pytest.mark.parametrize(("players", "side"), [(1, "B"), (2, "A")])
def test_the_cells_that_are_lit_before_the_answer_are_the_servers(visit, api, players, side):
    case = playthrough(players=players, side=side, spirits=True)
    moves, ada = case["moves"], visit()
    starts = [0, *(n + 1 for n, move in enumerate(moves[:-1]) if move["type"] == "end_turn")]
    for start in starts[:: len(starts) // 4]:
        table = game_at(api, case, start)
        seat = table.view()["turn"]["seat"]
        line = SlowLine(ada.sit_at(table, seat))
        for n in range(start, len(moves)):
            if moves[n]["type"] in ("place_cube", "end_turn"):
                break
            make(ada, moves[n])
            after = ok(
                table.post(
                    "/moves/preview", {"moves": moves[start : n + 1]}, seat, legal_moves=True
                )
            )
            legal = after["legal_moves"]
            for color in set(after["turn"]["hand"]):
                ada.page.locator(f".hand button:has(.{color})").first.press("Enter")
                cells = {move["cell"] for move in legal if move.get("color") == color}
                assert set(ada.page.locator(".cell.legal").evaluate_all(_LEGAL)) == cells
            for kind, offered in (("take_tokens", ".space"), ("take_card", ".row .card")):
                count = sum(move["type"] == kind for move in legal)
                expect(ada.page.locator(f"{offered}.available")).to_have_count(count)
        line.release()


def test_presses_behind_a_refused_one_are_dropped_with_a_word(visit, api):
    table = api.create(PLAYER, seed=1)
    ada = visit().sit_at(table, 0)
    line = SlowLine(ada)
    ada.page.locator(".space").first.click()
    ada.cell("a1").click()
    ok(table.move(0, {"type": "take_tokens", "space": 2}))
    line.release()
    expect(ada.text("What you pressed after that was not played")).to_be_visible()
    expect(ada.page.locator(".hand button")).to_have_count(3)
    assert table.view()["seats"][0]["board"] == {} and not ada.page.locator(".board .token").count()


def last_tokens_that_complete_a_habitat():
    for case in cases("playthroughs"):
        record = case | {"seats": [PLAYER] * case["players"]}
        for at in (n for n, move in enumerate(case["moves"]) if move["type"] == "place_token"):
            before, after = (Game.from_record(record, n).legal_moves() for n in (at, at + 1))
            cubes = [any(isinstance(m, PlaceCube) for m in legal) for legal in (before, after)]
            if cubes == [False, True] and EndTurn() in after:
                yield case, at


@pytest.mark.parametrize("clock", [None, 600])
def test_a_queued_end_waits_for_a_habitat_that_was_not_shown_unless_a_clock_runs(visit, api, clock):
    case, at = next(last_tokens_that_complete_a_habitat())
    table = game_at(api, case, at, turn_seconds=clock)
    before = table.view()["turn"]
    ada = visit().sit_at(table, before["seat"])
    line = SlowLine(ada)
    make(ada, case["moves"][at])
    ada.button("End turn").click()
    line.release()
    expect(ada.text("your turn has not ended")).to_have_count(0 if clock else 1)
    assert table.view()["turn"]["number"] == before["number"] + bool(clock)


@pytest.mark.long
def test_presses_that_the_clock_overtakes_say_so(visit, api):
    table = api.create(PLAYER, OPEN, turn_seconds=4)
    ada = visit().sit_at(table, 0)
    line = SlowLine(ada)
    ok(table.post("/join", {"invite": table.invite}))
    ada.page.locator(".space.available").first.click()
    expect(ada.text("Your clock ran out, so a bot finished")).to_be_visible()
    line.release()
    expect(ada.text("Your clock ran out before that arrived")).to_be_visible()
    table.post("/resign", seat=0)


def test_closing_the_tab_asks_while_presses_wait_on_any_screen(visit, api):
    ada = visit().sit_at(api.create(PLAYER), 0)
    SlowLine(ada)
    ada.page.locator(".space").first.click()
    ada.link("Harmonies").click()
    with ada.page.expect_event("dialog") as question:
        ada.page.close(run_before_unload=True)
    assert question.value.type == "beforeunload"
    # Chromium can crash if a context is closed before its dialog has gone, so wait for the tab.
    with ada.page.expect_event("close"):
        question.value.accept()


def test_swapping_does_not_come_back_with_a_version_that_undo_brings_back(visit, api):
    ada = visit().sit_at(api.create(PLAYER, seed=1), 0)
    SlowLine(ada)
    ada.page.locator(".space").first.click()
    for cell in ("a1", "c3", "e1"):
        ada.cell(cell).click()
    ada.confirm("Swap a card", "Undo")
    ada.cell("e5").click()
    expect(ada.button("Swap a card")).to_have_attribute("aria-pressed", "false")


def test_a_slow_double_click_is_one_token_and_quick_undos_all_count(visit, api):
    deal = msgspec.to_builtins(Deal.from_seed(1))
    deal["bag"] = sorted(deal["bag"], key=lambda color: color != "gray")  # so that tokens stack
    table = api.create(PLAYER, deal=deal)
    ada = visit().sit_at(table, 0)
    page = ada.page
    ada.press("1")
    box = ada.cell("c3").bounding_box()
    # By the browser's own protocol, which lets a busy machine give the clicks exact times.
    protocol, now = ada.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000 - 1
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for at, kind in ((0, "Pressed"), (0.06, "Released"), (0.56, "Pressed"), (0.62, "Released")):
        click = {"type": f"mouse{kind}", "button": "left", "clickCount": 1, "timestamp": now + at}
        protocol.send("Input.dispatchMouseEvent", click | spot)
    expect(page.locator(".own > .board .token")).to_have_count(1)

    ada.press(ada.cell("a1"))
    ada.button("Undo").click(click_count=3)
    expect(page.locator(".space.available")).to_have_count(3)
    expect(page.locator(".game")).to_have_attribute("aria-busy", "false")
    assert not table.view()["turn"]["took_tokens"]


def test_a_hint_makes_way_for_another_token(visit, api):
    table = api.create(PLAYER, seed=1, hints=True)
    space = next(n for n, s in enumerate(table.view()["spaces"]) if len(set(s)) > 1)
    ok(table.move(0, {"type": "take_tokens", "space": space}))
    ada = visit().sit_at(table, 0)
    advised = table.view()["turn"]["hand"][0]
    advise(ada, {"type": "place_token", "color": advised, "cell": "c3"}, {"type": "end_turn"})
    ada.button("Hint").click()
    expect(ada.page.locator(".guidance")).to_contain_text("on c3")

    ada.page.locator(f".hand button:not(:has(.{advised}))").first.click()
    expect(ada.page.locator(".guidance")).not_to_contain_text("c3")
    expect(ada.page.locator(".hinted")).to_have_count(0)
    ada.button("Hint").click()
    expect(ada.cell("c3")).to_have_class(re.compile("hinted"))


@pytest.fixture
def without_a_card(api):
    """A solo game in which only the end of the first turn is left, or a card."""
    case = playthrough(players=1, side="A", spirits=False)
    moves = [move for move in case["moves"][: first(case, "end_turn")] if "card" not in move]
    return game_at(api, case | {"moves": moves}, hints=True)


def test_a_hint_to_swap_lights_its_card_and_pressing_that_swaps_it(visit, without_a_card):
    ada, card = visit().sit_at(without_a_card, 0), without_a_card.view()["row"][1]
    advise(ada, {"type": "end_turn", "discard": card})
    ada.button("Hint").click()
    ada.press(ada.page.locator(f".card.hinted[data-card={card}]"))
    assert without_a_card.view()["discarded"] == [card]


def test_a_card_that_a_hint_says_to_take_is_taken_though_swapping_was_on(visit, without_a_card):
    ada, card = visit().sit_at(without_a_card, 0), without_a_card.view()["row"][1]
    advise(ada, {"type": "take_card", "card": card}, {"type": "end_turn"})
    ada.button("Swap a card").click()
    ada.button("Hint").click()
    expect(ada.page.locator(".card.hinted")).to_have_count(1)
    ada.button("Swap a card").click()
    expect(ada.page.locator(".card.hinted")).to_have_count(0)
    ada.button("Hint").click()
    ada.press(ada.page.locator(".card.hinted"))
    game = without_a_card.view()
    assert game["seats"][0]["cards"] == [{"id": card, "placed": 0}] and game["turn"]["number"] == 1
