"""A thin client for tests, which keeps the answers as they came."""

import json
import random
import uuid
from contextlib import contextmanager

import httpx

PLAYER, OPEN = {"kind": "player"}, {"kind": "open"}
EASY, MEDIUM = {"kind": "bot", "level": "easy"}, {"kind": "bot", "level": "medium"}


def new_key():
    return str(uuid.uuid4())


def ok(answer, status=200):
    assert answer.status_code == status, answer.text
    return answer.json()


def problem(answer, status, code):
    assert answer.headers["content-type"] == "application/problem+json"
    body = ok(answer, status)
    assert (body["status"], body["code"]) == (status, code), body
    assert body["title"] and body["detail"]
    return body


def _headers(token, key=None, headers=None):
    return (
        ({"Authorization": f"Bearer {token}"} if token else {})
        | ({"Idempotency-Key": key} if key else {})
        | (headers or {})
    )


class Api:
    def __init__(self, url):
        self.url = url
        limits = httpx.Limits(max_connections=200)
        self.http = httpx.Client(base_url=url, timeout=70, limits=limits, trust_env=False)

    def get(self, path, token=None, headers=None, **query):
        return self.http.get(path, params=query, headers=_headers(token, None, headers))

    def post(self, path, body=None, token=None, key=None, headers=None, **query):
        return self.http.post(path, json=body, params=query, headers=_headers(token, key, headers))

    def delete(self, path, token=None):
        return self.http.delete(path, headers=_headers(token))

    def request(self, method, path, token=None, body=None):
        return self.http.request(method, path, json=body, headers=_headers(token))

    def every(self, path, field, token=None, **query):
        """The items of all pages."""
        page = ok(self.get(path, token, **{"limit": 100} | query))
        found = page[field]
        while cursor := page["next_cursor"]:
            page = ok(self.get(path, token, **{"limit": 100} | query, cursor=cursor))
            found += page[field]
        return found

    def create(self, *seats, token=None, **options):
        body = {"seats": list(seats), **options}
        return Table(self, ok(self.post("/v1/games", body, token), 201))

    def player(self, name="Ada"):
        return ok(self.post("/v1/players", {"name": name}), 201)["token"]


class Table:
    """A created game. Where a method takes `seat`, None is a spectator."""

    def __init__(self, api, created):
        self.api, self.created = api, created
        self.id = created["game"]["id"]
        self.path = f"/v1/games/{self.id}"
        self.tokens = created["tokens"]
        self.host, self.invite = created["host_token"], created["invite"]

    def via(self, api):
        return Table(api, self.created)

    def token(self, seat):
        return None if seat is None else self.tokens[seat]

    def get(self, route="", seat=None, **query):
        return self.api.get(self.path + route, self.token(seat), **query)

    def post(self, route, body=None, seat=None, **more):
        return self.api.post(self.path + route, body, self.token(seat), **more)

    def view(self, seat=None, **query):
        return ok(self.get("", seat, **query))

    def events(self, seat=None, **query):
        return ok(self.get("/events", seat, **query))["events"]

    def move(self, seat, *moves, key=None, **body):
        return self.post("/moves", {"moves": list(moves), **body}, seat, key=key)

    def play_turn(self, seat, rng=None):
        """Play random legal moves to the end of the seat's turn. Returns the game after it."""
        rng, game = rng or random.Random(0), self.view(seat, legal_moves=True)
        while True:
            move = rng.choice(game["legal_moves"])
            game = ok(self.post("/moves", {"moves": [move]}, seat, legal_moves=True))
            if move["type"] == "end_turn":
                return game

    def await_status(self, status, seat=None):
        game = self.view(seat)
        while game["status"] != status:
            version, game = game["version"], self.view(seat, wait=60, after=game["version"])
            assert game["version"] > version, f"stuck at {game['status']}"
        return game

    def play_out(self, seed=0):
        """Play every seat that has a token until the last move is made. Returns the game."""
        rng, viewer = random.Random(seed), next(s for s, t in enumerate(self.tokens) if t)
        game = self.view(viewer)
        while game["status"] == "playing":
            seat, version = game["turn"]["seat"], game["version"]
            if self.tokens[seat] and not game["seats"][seat]["resigned"]:
                game = self.play_turn(seat, rng)
            else:
                game = self.view(viewer, wait=60, after=version)
                assert game["version"] > version, "the bot did not move"
        return game

    @contextmanager
    def stream(self, seat=None, headers=None, **query):
        """Yields an iterator of messages: dicts of `event`, `id` and `data`, or of `comment`."""
        headers = _headers(self.token(seat), None, headers)
        with self.api.http.stream("GET", f"{self.path}/stream", params=query, headers=headers) as s:
            assert s.status_code == 200, s.read()
            yield _messages(s.iter_lines())


def _messages(lines):
    message = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            message[name or "comment"] = json.loads(value) if name in ("data", "id") else value
        else:
            yield message
            message = {}
