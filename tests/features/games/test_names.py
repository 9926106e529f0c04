"""The name that a seat shows."""

import pytest

from tests.support.api import EASY, OPEN, PLAYER, ok
from tests.support.cases import cases
from tests.support.players import RATED, Person


def names(game):
    return [seat["name"] for seat in game["seats"]]


def test_a_rated_seat_shows_its_accounts_name_however_it_is_taken(api):
    ada, bo, false = Person(api), Person(api, "Bo"), {"name": "Champion"}
    table = api.create(PLAYER | false, OPEN, EASY | false, OPEN, token=ada.token, **RATED)
    ok(api.post(f"{table.path}/join", false | {"invite": table.invite}, bo.token))
    filled = ok(api.request("PUT", f"{table.path}/seats/3", ada.token, EASY | false))
    assert names(filled) == ["Ada", "Bo", None, None]
    matched = ok(api.post("/v1/match", false | {"rated": True, "turn_seconds": 612}, bo.token))
    assert "Bo" in names(matched["game"])


@pytest.mark.parametrize(
    ("sent", "stored"),
    [("\x1b[31mRed\r\nAda\u202e", "[31mRed Ada"), ("\u2066\x00", None), ("A  B", "A  B")],
)
def test_a_records_names_are_stored_clean(api, sent, stored):
    deal = cases("playthroughs")[2]["deal"]
    table = api.create(PLAYER | {"name": sent}, EASY | {"name": sent}, OPEN, deal=deal)
    assert names(table.view()) == [stored, stored, None]


def test_a_rematch_shows_a_new_name_but_keeps_one_that_was_typed_for_the_seat(api):
    ada, bo = Person(api), Person(api, "Bo")
    table = ada.challenge(bo)
    ok(api.post(f"{table.path}/join", {"name": "The Otter"}, bo.token))
    ok(table.post("/resign", seat=0))
    table.await_status("finished")
    for person in (ada, bo):
        ok(person.send("PATCH", body={"name": "Renamed"}))
    assert names(ok(table.post("/rematch", seat=0))["game"]) == ["The Otter", "Renamed"]
