"""A short visit to every feature, for tests of all that gets stored."""

from tests.support.api import EASY, PLAYER, new_key, ok
from tests.support.competitions import Contest
from tests.support.moderator import ADMIN_KEYS, Moderator
from tests.support.players import RATED, Person


def settings(receiver, provider):
    """Those that the visit needs."""
    return {
        "webhook_origins": receiver.origin,
        "oidc_issuers": provider.setting,
        "admin_keys": ADMIN_KEYS,
    }


def play_through(api, webhook_url, name="Ada"):
    """Returns the player who did it all."""
    ada, bo, kim = Person(api, name), Person(api, "Bo", bot=True), Moderator(api)
    ada.bind()
    for one, other in ((ada, dee := Person.signed_in(api)), (dee, ada), (ada, eve := Person(api))):
        assert one.send("PUT", f"/following/{other.id}").status_code == 204
        one.report(other, text=f"{one.name} and {other.name}")
    assert dee.send("PUT", f"/blocks/{Person(api).id}").status_code == 204
    assert eve.send("PUT", f"/blocks/{ada.id}").status_code == 204
    kim.change(troll := Person.signed_in(api), banned=True)
    kim.delete(troll)
    kim.change(ada, name=name, reason=f"{name} is a fine name.")
    player = ada.device().token
    ada.code("recovery")
    assert ada.send("DELETE", f"/tokens/{ada.device().token_id()}").status_code == 204
    ok(ada.post("/webhooks", {"url": webhook_url}), 201)
    ada.challenge(bo)
    ada.challenge(Person(api, "Cy"))
    assert ada.send("PUT", f"/blocks/{bo.id}").status_code == 204
    table = api.create(
        PLAYER, EASY, token=player, visibility="public", hints=True, turn_seconds=600
    )
    hint = ok(table.post("/hints", {"level": "easy"}, 0, key=new_key()), 202)
    turn = ok(table.get(f"/hints/{hint['id']}", 0, wait=60))["moves"]
    ok(table.move(0, *turn, key=new_key()))
    table.view(0, wait=60, until="my_turn")
    ok(table.post("/resign", seat=0))
    table.await_status("finished")
    ada.history(1)
    rated = api.create(PLAYER, EASY, token=player, **RATED)
    ok(rated.move(0, {"type": "take_tokens", "space": 0}))
    ok(rated.post("/resign", seat=0))
    ada.history(2)
    ok(table.post("/review", seat=0), 202)
    assert ok(table.get("/review", 0, wait=60))["status"] == "ready"
    ok(table.post("/rematch", seat=0, key=new_key()))
    ok(api.post("/v1/match", {"players": 3}, player, new_key()))
    kim.annul(rated.id)
    contest = Contest.new(ada, "same_deal")
    contest.play(ada)
    return ada
