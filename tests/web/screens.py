"""Every screen of the page. `python -m tests.web.screens FOLDER` takes pictures of them all."""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, expect, sync_playwright

from tests.support import moderator, processes
from tests.support.api import EASY, OPEN, PLAYER, Api, ok
from tests.support.competitions import Contest
from tests.support.players import RATED, Person
from tests.web import chromium
from tests.web.playthroughs import game_at, playthrough
from tests.web.visitor import DESKTOP, PHONE, Visitor, deliberate

TEXTS = Path(__file__).parents[2] / "service/web/src/texts"


def screens(ada, api, language):
    """Opens each screen in turn, and yields its name with something that shows it is ready."""
    page, case = ada.page, playthrough(players=2, side="A", spirits=True)
    text = json.loads((TEXTS / f"{language}.json").read_text())
    me, bo = Person(api), Person(api, "Bo")
    me.beat(bo, **RATED)
    waiting = api.create(PLAYER, OPEN, visibility="public")

    ada.become(me).sit_at(waiting, 0)
    yield "waiting", ada.button(text["copy"])
    ada.open(f"#/game/{bo.challenge(me, **RATED).id}")
    yield "challenged", ada.button(text["wait.accept"])
    ada.open("#/")
    page.get_by_text(text["new.more"]).click()
    yield "start", page.locator(".daily")
    ada.button(text["help"]).click()
    yield "help", ada.button(text["help.done"])
    ada.button(text["help.done"]).click()
    invited = api.create(PLAYER, OPEN, turn_seconds=60, on_timeout="resign")
    ada.open(f"#/join/{invited.id}/{invited.invite}")
    yield "join", page.locator(".seat-list")
    api.delete(waiting.path, waiting.host)
    ada.open(f"#/game/{waiting.id}")
    yield "cancelled", ada.heading(text["closed.cancelled"])
    ada.open(f"#/game/{'0' * len(waiting.id)}")
    yield "error", page.get_by_role("alert")
    declined = me.challenge(bo)
    api.post(f"{declined.path}/leave", None, bo.token)
    ada.open(f"#/game/{declined.id}")
    yield "declined", ada.text(text["calledOff.counts"])
    ada.open("#/match/rated")
    yield "matching", ada.link(text["match.stop"])

    cup = Contest.new(me, "swiss", name="Spring cup of the Owls' club")
    ada.open(f"#/competition/{cup.id}")
    cup.join(bo, *(Person(api, name) for name in ("Cy", "Bartholomew Featherstonehaugh", "Di")))
    yield "entries", page.locator(".ranking li").last
    ok(cup.post("/start"))
    ok(cup.tables(1)[0].post("/resign", seat=0))
    yield "tournament", page.locator(".pairings li").last
    ada.open("#/competitions")
    yield "competitions", page.locator(".daily")
    ada.button(text["competitions.new"]).click()
    ada.field(text["competition.kind"]).select_option("swiss")
    page.get_by_text(text["new.more"]).click()
    yield "organizing", ada.button(text["competition.create"])
    ada.open(f"#/player/{bo.id}")
    yield "player", ada.button(text["follow"])
    ada.button(text["report"]).click()
    yield "report", ada.button(text["report.send"])
    ada.open(f"#/game/{bo.play(me).id}")
    yield "stalled", ada.button(text["stalled.callOff"])

    me.history(1)
    ada.open("#/me").button(text["devices.link"]).click()
    ada.button(text["devices.recovery"]).click()
    yield "profile", page.locator(".code").nth(1)
    ada.open("#/leaderboard")
    yield "leaderboard", ada.button(text["challenge"]).first
    ada.button(text["challenge"]).first.click()
    yield "challenge", ada.button(text["challenge.send"])

    ada.sit_at(game_at(api, case, 0), 0)
    yield "spirits", page.locator(".spirit-choice")
    turn = [n for n, move in enumerate(case["moves"]) if move["type"] == "take_tokens"][10]
    ada.sit_at(game_at(api, case, turn + 1, hints=True, turn_seconds=3600), 0)
    yield "playing", page.locator(".badge, .lacks i").first
    page.locator(".own .card:not(.available)").first.click()
    yield "card", page.locator(".enlarged .board")
    page.keyboard.press("Escape")
    ada.button(text["resign"]).click()
    yield "resigning", ada.button(text["resign.no"])
    ada.sit_at(game_at(api, case, -1), 1)
    yield "ending", page.locator(".ending")
    four = playthrough(players=4, side="B", spirits=True)
    ada.open(f"#/game/{game_at(api, four, 120).id}")
    yield "watching", page.get_by_text(text["play.watching"])
    ada.open(f"#/game/{game_at(api, four, seats=[PLAYER, EASY, EASY, EASY]).id}")
    yield "four", page.locator(".finish")

    ada.sit_at(game_at(api, case), 0)
    page.locator(".sheet").get_by_text(text["category.water"]).click()
    yield "finish", page.locator(".sheet .lit")
    ada.link(text["replay"]).click()
    page.get_by_role("slider").fill("60")
    yield "replay", page.locator(".cell.recent, .token").first
    ok((short := game_at(api, case, turn)).post("/resign", seat=1))
    ada.open(f"#/review/{short.id}")
    yield "review", page.locator(".chart")

    me.report(bo, text="Too slow.")
    ada.open("#/admin").page.get_by_label(text["admin.key"]).fill(moderator.KEY)
    yield "key", ada.button(text["admin.enter"])
    ada.button(text["admin.enter"]).click()
    ada.button(text["admin.open"]).first.click()
    yield "console", ada.button(text["admin.action.annul"]).first
    ada.button(text["admin.action.rename"]).click()
    yield "ruling", ada.button(text["admin.confirm"])

    ada.open("#/score").button(text["scorer.add"]).click()
    ada.button(text["scorer.addCard"]).click()
    yield "cards", page.get_by_role("dialog")
    page.locator("[data-card=otter]").click()
    yield "scorer", page.locator(".stepper")
    me.send("DELETE")
    ada.open("#/me")
    yield "signed-out", ada.button(text["signedOut.anew"])


def take_pictures(folder):
    Locator.click = deliberate(Locator.click)
    with (
        tempfile.TemporaryDirectory() as data,
        processes.server(data_dir=data, admin_keys=moderator.ADMIN_KEYS) as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        for size, device in (("desktop", DESKTOP), ("phone", PHONE)):
            for language in ("en", "ru"):
                ada = Visitor(browser, server.url, locale=language, **device)
                for name, sign in screens(ada, Api(server.url), language):
                    expect(sign).to_be_visible()
                    whole = not ada.page.locator("dialog, .dock").count()
                    for theme in ("light", "dark"):
                        ada.page.emulate_media(color_scheme=theme)
                        path = folder / f"{name}-{size}-{language}-{theme}.png"
                        ada.page.screenshot(path=path, full_page=whole)
                ada.context.close()


if __name__ == "__main__":
    take_pictures(Path(sys.argv[1]))
