"""The moderators' console."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.api import new_key, ok, problem
from tests.support.moderator import KEY, Moderator
from tests.support.players import Person
from tests.support.processes import eventually
from tests.web.visitor import PHONE


def enter(kim, key=KEY):
    kim.page.get_by_label("Moderator’s key").fill(key)
    kim.button("Enter").click()


def act(kim, button, **fields):
    button.click()
    dialog = kim.page.get_by_role("dialog")
    expect(kim.button("Confirm")).to_be_disabled()
    for label, text in {"Reason": "From the console.", **fields}.items():
        dialog.get_by_label(label).fill(text)
    kim.button("Confirm").click()
    expect(dialog).to_have_count(0)


def test_it_loads_only_when_opened_and_forgets_the_key(visit):
    kim, loaded = visit(), []
    kim.page.on("request", lambda request: loaded.append(request.url))
    expect(kim.open().heading("New game")).to_be_visible()
    assert not [url for url in loaded if "admin" in url]
    kim.open("#/admin")
    enter(kim, "a wrong ключ")
    expect(kim.page.get_by_role("alert")).to_contain_text("not a moderator’s key")
    enter(kim)
    expect(kim.button("Leave")).to_be_visible()
    kept = kim.page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")
    assert KEY not in kept + " ".join(loaded)
    kim.page.reload()
    expect(kim.button("Enter")).to_be_visible()


def test_a_report_is_followed_up_on_a_phone(visit, api):
    name, markup = f"<i>{new_key()[:8]}", "<img src=x onerror=alert(1)>"
    troll, bo = Person(api, name), Person(api, "Bo")
    won = troll.beat(bo, visibility="private")
    troll.history(1)
    report = bo.report(troll, "cheating", text=markup, game_id=won.id)
    kim = visit(**PHONE).open("#/admin")
    enter(kim)
    case = kim.page.get_by_role("listitem").filter(has_text=won.id).first
    expect(case).to_contain_text(markup)
    case.get_by_role("button", name="Open the game").click()
    expect(kim.page.get_by_role("dialog").locator(".seat .name")).to_have_text([name, "Bo"])
    kim.page.keyboard.press("Escape")
    case.get_by_role("button", name="Open the player").click()
    expect(kim.heading(name)).to_be_visible()
    assert kim.page_width == 360

    act(kim, kim.button("Annul the game"))
    eventually(lambda: ok(troll.get())["stats"]["wins"] == 0)
    act(kim, kim.button("Make a link code"))
    code = kim.page.get_by_label("Link code").text_content()
    assert ok(api.post("/v1/tokens", {"code": code}), 201)["id"] == troll.id
    with kim.page.expect_download() as download:
        kim.button("Download their data").click()
    assert json.loads(Path(download.value.path()).read_text())["profile"]["id"] == troll.id
    act(kim, kim.button("Rename"), **{"New name": f"Tame {name}"})
    act(kim, kim.button("Ban"))
    expect(kim.button("Lift the ban")).to_be_visible()
    problem(troll.get(), 403, "banned")
    act(kim, case.get_by_role("button", name="Close the report"))
    assert Moderator(api).log(report["id"]) == ["close_report"]

    kim.page.get_by_role("radio", name="Players").check()
    kim.page.get_by_label("Start of a name").fill(f"tame {name}")
    expect(kim.button("Open the player")).to_have_count(1)
    kim.page.get_by_role("radio", name="Log").check()
    entries = kim.page.get_by_role("listitem").filter(has_text=f"kim · {troll.id}")
    expect(entries).to_have_count(3)


def test_a_stuck_game_is_found_by_its_link_and_annulled_with_the_keyboard(visit, api):
    stuck = Person(api).play(Person(api, "Bo"), visibility="private")
    kim = visit(**PHONE).open("#/admin")
    enter(kim)
    kim.page.get_by_role("radio", name="Game").check()
    kim.page.get_by_label("A game’s id or link").fill(f"https://example.org/#/game/{stuck.id}")
    expect(kim.page.locator(".seat.active .name")).to_have_text("Ada")
    assert kim.page_width == 360
    kim.button("Annul the game").click()
    kim.page.keyboard.type("Both asked.\n")
    expect(kim.page.get_by_text("abandoned ·")).to_be_visible()
    assert Moderator(api).log(stuck.id) == ["annul"]
