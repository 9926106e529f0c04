"""Opponents, following, who may challenge, and what the server says of itself."""

from datetime import UTC, datetime

from tests.support.api import EASY, OPEN, PLAYER, ok, problem
from tests.support.moderator import Moderator
from tests.support.players import Person
from tests.support.processes import eventually


def following(person):
    return [player["id"] for player in ok(person.get("/following"))["players"]]


def test_opponents_come_latest_first_with_the_score_between_us(api):
    ada, bo, cy = Person(api), Person(api, "Bo"), Person(api, "Cy")
    first, _, last, _ = ada.beat(bo), ada.beat(bo), bo.beat(ada), ada.beat(cy)
    ok(api.create(PLAYER, EASY, token=ada.token).post("/resign", seat=0))
    unplayed = ada.play(cy)
    ok(unplayed.post("/resign", seat=1))
    ada.history(6)

    def opponents():
        fields = ("games", "wins", "losses", "last_game_id")
        found = ok(ada.get("/opponents"))["opponents"]
        return [(each["player"]["name"], *map(each.get, fields)) for each in found]

    assert opponents() == [("Cy", 2, 1, 0, unplayed.id), ("Bo", 3, 2, 1, last.id)]
    Moderator(api).annul(first.id)
    assert cy.send("DELETE").status_code == 204
    eventually(lambda: opponents() == [("Bo", 2, 1, 1, last.id)])


def test_following_is_one_sided_and_ends_with_a_block_or_a_deletion(api):
    ada, bo, cy = Person(api), Person(api, "Bo"), Person(api, "Cy")
    for one, other in ((ada, bo), (ada, cy), (ada, cy), (cy, ada)):
        assert one.send("PUT", f"/following/{other.id}").status_code == 204
    assert (following(ada), following(bo)) == ([cy.id, bo.id], [])
    problem(ada.send("PUT", f"/following/{ada.id}"), 422, "invalid_request")
    problem(ada.send("PUT", f"/following/{'0' * 24}"), 404, "not_found")
    assert cy.send("PUT", f"/blocks/{ada.id}").status_code == 204
    assert (following(ada), following(cy)) == ([bo.id], [])
    problem(ada.send("PUT", f"/following/{cy.id}"), 403, "forbidden")
    assert bo.send("DELETE").status_code == 204
    assert following(ada) == []
    eventually(lambda: ok(ada.get("/export"))["following"] == [])


def test_a_player_chooses_who_may_challenge(api):
    ada, friend, stranger = Person(api), Person(api, "Bo"), Person(api, "Cy")
    assert ada.send("PUT", f"/following/{friend.id}").status_code == 204
    assert stranger.send("PUT", f"/following/{ada.id}").status_code == 204
    for choice, statuses in (
        ("nobody", [403, 403]),
        ("following", [201, 403]),
        ("anyone", [201] * 2),
    ):
        profile = ok(ada.send("PATCH", body={"challenges": choice}))
        assert (profile["name"], profile["challenges"]) == ("Ada", choice)
        wish = {"seats": [PLAYER, ada.seat]}
        assert [
            api.post("/v1/games", wish, p.token).status_code for p in (friend, stranger)
        ] == statuses


def test_a_host_finds_the_games_that_they_created(api):
    ada, bo = Person(api), Person(api, "Bo")
    hosted, own = api.create(OPEN, OPEN, token=ada.token), api.create(PLAYER, token=ada.token)
    bo.play(ada)
    assert ada.games(role="host") == [own.id, hosted.id]
    assert ada.games(role="host", status="waiting") == [hosted.id]
    problem(ada.get("/games", role="host", sort="updated"), 422, "invalid_request")


def test_the_server_says_what_it_offers(api, quiet_api, provider):
    full, plain = ok(api.get("/v1/server")), ok(quiet_api.get("/v1/server"))
    assert set(full["features"]) - set(plain["features"]) == {"webhooks", "sign_in", "moderation"}
    assert (full["issuers"], plain["issuers"]) == ([provider.url], [])
    assert full["version"] == ok(api.get("/openapi.json"))["info"]["version"]
    assert abs(datetime.fromisoformat(full["time"]) - datetime.now(UTC)).total_seconds() < 60


def test_a_stream_gives_the_legal_moves_to_whoever_asks(api):
    table = api.create(PLAYER)
    with table.stream(0, legal_moves=True) as asking, table.stream(0) as other:
        next(asking), next(other)
        ok(table.move(0, {"type": "take_tokens", "space": 0}))
        games = [
            next(m["data"] for m in each if m.get("event") == "game") for each in (asking, other)
        ]
    assert [game["legal_moves"] for game in games] == [
        table.view(0, legal_moves=True)["legal_moves"],
        None,
    ]
