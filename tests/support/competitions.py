"""A competition, for tests."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

from tests.support.api import Table, ok
from tests.support.players import Person
from tests.support.processes import eventually


def soon(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def table_of(api, game_id, *people):
    """`people` are by seat, and None for a built-in bot."""
    tokens = [person and person.token for person in people]
    return Table(api, {"game": {"id": game_id}, "tokens": tokens, "host_token": "", "invite": ""})


class Contest:
    def __init__(self, api, competition_id, organizer=None, invite=None):
        self.api, self.id, self.organizer, self.invite = api, competition_id, organizer, invite
        self.path, self.people = f"/v1/competitions/{competition_id}", {}

    @classmethod
    def new(cls, organizer, kind, **fields):
        usual = {"closes_at": soon(3600)} if kind == "same_deal" else {"turn_seconds": 600}
        wish = {"name": "Cup", "format": kind} | usual | fields
        made = ok(organizer.api.post("/v1/competitions", wish, organizer.token), 201)
        return cls(organizer.api, made["competition"]["id"], organizer, made["invite"])

    def get(self, person=None):
        return ok(self.api.get(self.path, person and person.token))

    def post(self, route, person=None, body=None):
        return self.api.post(self.path + route, body, (person or self.organizer).token)

    def send(self, method, route=""):
        return self.api.request(method, self.path + route, self.organizer.token)

    def join(self, *people):
        for person in people:
            ok(self.post("/join", person, {"invite": self.invite}))
            self.people[person.id] = person
        return people

    def start_with(self, count):
        people = self.join(*(Person(self.api, f"Player {n}") for n in range(count)))
        ok(self.post("/start"))
        return people

    def play(self, person):
        made = ok(self.post("/play", person, {"invite": self.invite}), 201)
        return Table(self.api, made)

    def standings(self, **query):
        return self.api.every(f"{self.path}/standings", "standings", **query)

    def games(self, **query):
        return self.api.every(f"{self.path}/games", "games", **query)

    def events(self):
        return ok(self.api.get(f"{self.path}/events"))["events"]

    def tables(self, number):
        """Those of the round that are in play, once it has begun."""
        eventually(lambda: self.get()["round"] >= number)
        return [
            table_of(self.api, game["game_id"], *map(self.people.get, game["player_ids"]))
            for game in self.games(round=number)
            if game["status"] == "playing"
        ]

    def await_status(self, status):
        eventually(lambda: self.get()["status"] == status, 120)


def derived(kind, games, byes):
    """Each player's points, tiebreak and games, from `(player ids, winning seats)` and byes."""
    scores = defaultdict(list)
    for players, winners in games:
        for seat, player in enumerate(players):
            scores[player].append((players[1 - seat], (seat in winners) / max(len(winners), 1)))
    points = {p: byes.get(p, 0) + sum(s for _, s in scores[p]) for p in {*scores, *byes}}
    return {
        player: (
            points[player],
            sum(points[other] * (1 if kind == "swiss" else s) for other, s in scores[player]),
            len(scores[player]),
        )
        for player in points
    }


def assert_adds_up(contest):
    """The standings follow from the list of games, and are in order."""
    rows = contest.standings()
    games = [(g["player_ids"], g["winners"]) for g in contest.games() if g["status"] == "finished"]
    due = derived(contest.get()["format"], games, {row["player_id"]: row["byes"] for row in rows})
    assert {r["player_id"]: (r["points"], r["tiebreak"], r["games"]) for r in rows} == due
    merits = [(row["points"], row["tiebreak"]) for row in rows]
    assert merits == sorted(merits, reverse=True)
    assert [row["rank"] for row in rows] == [merits.index(merit) + 1 for merit in merits]
