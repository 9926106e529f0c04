"""The rule against forged results, as a server applies and keeps it."""

import pytest

from harmonies_service.features.ratings.evidence import EVIDENCE
from tests.faults.commands import harmonies
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, ok
from tests.support.players import RATED, Person, set_rating

TAKE = {"type": "take_tokens", "space": 0}


@pytest.fixture(scope="module")
def site():
    with processes.redis_server() as redis, processes.server(redis_url=redis.url) as server:
        yield redis, Api(server.url)


def throw(winner, losers):
    games = winner.rating()["games"]
    for loser in losers:
        table = loser.play(winner, **RATED)
        table.play_turn(0)
        ok(table.move(1, TAKE))
        ok(table.post("/resign", seat=0))
    winner.history(games + len(losers))


def is_listed(player):
    board = ok(player.api.get("/v1/leaderboard", limit=100))["players"]
    listed = player.id in [each["id"] for each in board]
    assert listed != player.rating()["provisional"]
    return listed


def veterans(site, count):
    """As they were stored before the rule: with a rating, and no evidence."""
    for player in (players := [Person(site[1]) for _ in range(count)]):
        set_rating(site[0], player, 2000)
    return players


def test_fresh_accounts_and_a_small_ring_list_and_lift_nobody(site):
    cheat, ring = Person(site[1]), veterans(site, 3)
    throw(cheat, [Person(site[1]) for _ in range(10)] + ring * 4)
    assert (cheat.rating()["value"], cheat.rating()["games"]) == (1700, 22)
    changes = [game["seats"][1]["rating_change"] for game in cheat.history(22)]
    assert sum(changes) == pytest.approx(200)
    assert not is_listed(cheat) and all(map(is_listed, ring))


def test_ten_witnesses_list_and_lift_a_player(site):
    ada, rivals = Person(site[1]), veterans(site, 10)
    throw(ada, [Person(site[1]), *rivals[:9]])
    assert not is_listed(ada)
    throw(ada, rivals[9:])
    assert is_listed(ada) and ada.rating()["value"] > 1700


def test_an_import_keeps_the_evidence_and_deletion_erases_it(site, redis, tmp_path):
    cheat = Person(site[1])
    throw(cheat, [Person(site[1])] * 10)
    assert harmonies("export", tmp_path / "all", redis_url=site[0].url).returncode == 0
    assert harmonies("import", tmp_path / "all", redis_url=redis.url).returncode == 0
    assert redis.client.get(EVIDENCE(cheat.id)) == site[0].client.get(EVIDENCE(cheat.id))
    with processes.server(redis_url=redis.url) as server:
        cheat.api = Api(server.url)
        table = cheat.api.create(PLAYER, EASY, token=cheat.token, **RATED)
        ok(table.move(0, TAKE))
        ok(table.post("/resign", seat=0))
        cheat.history(11)
        assert not is_listed(cheat)
        assert cheat.send("DELETE").status_code == 204
        processes.eventually(lambda: not redis.client.exists(EVIDENCE(cheat.id)))
