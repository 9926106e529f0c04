"""English and Russian."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.contract.commands import ROOT, attempt
from tests.support.api import ok
from tests.web.playthroughs import game_at, playthrough

WEB = ROOT / "service/web"
_TITLES = "cards => cards.map(card => [card.dataset.card, card.title])"


def test_the_browser_chooses_and_the_switch_overrules_it(visit, api):
    table = game_at(api, playthrough(players=2, side="A", spirits=True), 40)
    ada = visit(locale="ru-RU").sit_at(table, 0, 1)
    page = ada.page
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    assert page.title().endswith("Гармония")
    assert not re.findall("[A-Za-z]{3,}", page.locator("body").inner_text())
    ada.page.get_by_role("button", name="Switch to English").click()
    expect(page.locator(".row .card-name").first).to_have_text(re.compile("^[A-Za-z ]+$"))
    page.reload()
    expect(ada.button("End turn")).to_be_visible()


def test_russian_has_three_plurals(visit):
    ada = visit(locale="ru").open("#/score")
    ada.page.locator('.palette [value="green"]').check()
    for cell, text in zip(
        "12345", ["1 очко", "2 очка", "3 очка", "4 очка", "5 очков"], strict=True
    ):
        ada.cell(f"a{cell}").click()
        expect(ada.page.locator(".entry [role=status]")).to_have_text(text)


def test_russian_says_what_is_two_cells_away_and_calls_no_spirit_an_animal(visit, api):
    ada = visit(locale="ru").open("#/score")
    ada.button("Добавить карту").click()
    cards = ok(api.get("/v1/catalog"))["cards"]
    titles = dict(ada.page.locator("dialog .card").evaluate_all(_TITLES))
    for card in cards["animals"] + cards["spirits"]:
        far = any(max(map(abs, (c["q"], c["r"], c["q"] + c["r"]))) > 1 for c in card["habitat"])
        assert ("Через клетку" in titles[card["id"]]) == far, card["id"]
    texts = json.loads((WEB / "src/texts/ru.json").read_text()).values()
    assert not [text for text in texts if "{card}" in text and "животн" in text]


@pytest.mark.parametrize(
    ("language", "change", "says"),
    [
        ("ru", lambda texts: texts.pop("resign"), "lacks resign"),
        ("ru", lambda texts: texts["points"].pop("few"), "needs the forms"),
        ("ru", lambda texts: texts.update({"seat.player": "?"}), "other blanks"),
        ("en", lambda texts: texts.update(spare="Spare"), "nothing uses spare"),
    ],
)
def test_the_check_of_texts_fails(tmp_path, language, change, says):
    source = shutil.copytree(WEB / "src", tmp_path / "src")
    file = source / f"texts/{language}.json"
    change(texts := json.loads(file.read_text()))
    file.write_text(json.dumps(texts))
    done = attempt("node", WEB / "check-texts.mjs", source)
    assert done.returncode == 1 and says in done.stderr
