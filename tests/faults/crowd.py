"""Clients that play many games through faults, and write down what they were told."""

import asyncio
import itertools
import json
import random
import re
import ssl
import threading
import time
import uuid
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import httpx
import msgspec

from harmonies_engine import Deal, EndTurn, Game, Move, Position
from tests.faults.insistent import Insistent
from tests.faults.members import Member
from tests.support import moderator
from tests.support.api import EASY, MEDIUM, OPEN, PLAYER, ok

# A guard against a run that never ends: far beyond any fault's length.
STUCK_SECONDS = 120
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # httpx would load certificates for each client.
# As `curl --http2` sends over http://.
_OFFER_OF_H2C = {
    "Connection": "Upgrade, HTTP2-Settings",
    "Upgrade": "h2c",
    "HTTP2-Settings": "AAMAAABkAAQCAAAAAAIAAAAA",
}


@dataclass
class Ack:
    """The server said that these moves landed, the last of them as `version`."""

    seat: int
    version: int
    moves: list


@dataclass
class Witness:
    """What the clients of one game saw. `seats` are those that they played."""

    number: int
    id: str | None = None
    seats: list = field(default_factory=list)
    players: dict = field(default_factory=dict)  # the lasting players' ids, by seat
    challenged: int | None = None  # a seat
    declines: bool = False
    annulled: bool = False  # as soon as it had finished
    opening: int = 0  # how many moves came with the game
    acks: list = field(default_factory=list)
    streamed: list = field(default_factory=list)
    trouble: str | None = None


class Crowd:
    """Plays in a thread, from entering the `with` block until `finish`.

    It has half as many lasting players as tables. With `webhooks`, an origin, every third has one.
    """

    def __init__(self, urls, *, seed, at_once, games=0, webhooks=None):
        self.urls, self.seed, self._webhooks = urls, seed, webhooks
        self.witnesses, self.members = [], []
        self.finished = 0
        self.counts = Counter()
        self._at_once, self.games = at_once, games
        self._enough = self._abandoned = False
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)

    def __enter__(self):
        api = Insistent(self.urls[0])
        for number in range(max(self._at_once // 2, 2)):
            made = ok(api.post("/v1/players", {"name": f"Player {number}"}), 201)
            self.members.append(member := Member(made["id"], made["token"]))
            if self._webhooks and number % 3 == 0:
                wish = {"url": f"{self._webhooks}/{member.id}"}
                member.secret = ok(api.post("/v1/me/webhooks", wish, member.token), 201)["secret"]
        api.http.close()
        self._thread.start()
        return self

    def __exit__(self, *failure):
        self._abandoned = True
        self._thread.join()

    def finish(self):
        """Start no more than the promised games, play all to their end, and give the witnesses."""
        self._enough = True
        self._thread.join()
        return self.witnesses

    async def _run(self):
        tables = [asyncio.create_task(self._keep_playing()) for _ in range(self._at_once)]
        feeds = asyncio.gather(*map(self._follow_feed, self.members), return_exceptions=True)
        while not self._abandoned and (await asyncio.wait(tables, timeout=0.1))[1]:
            pass
        feeds.cancel()
        with suppress(asyncio.CancelledError):
            await feeds

    async def _follow_feed(self, member):
        async with _client() as http:
            try:
                while True:
                    path = f"/v1/me/events?wait=3&after={member.cursor}"
                    feed = await self.call(http, "GET", path, token=member.token)
                    member.followed += feed["events"]
                    assert feed["cursor"] == member.cursor, f"the cursor is {feed['cursor']}"
                    await asyncio.sleep(random.random())
            except Exception as error:
                member.trouble = repr(error)

    async def _keep_playing(self):
        while not self._enough or len(self.witnesses) < self.games:
            witness = Witness(len(self.witnesses))
            self.witnesses.append(witness)
            async with _client() as http:
                try:
                    await _Sitting(self, http, witness).play()
                    if witness.number % 30 in (2, 7, 17, 19):
                        await self._annul(http, witness)
                except* Exception as errors:
                    witness.trouble = repr(errors.exceptions[0])
            self.finished += 1

    async def _annul(self, http, witness):
        """Twice at once, and often while workers are still counting the game."""
        wish = ("POST", f"/v1/admin/games/{witness.id}/annul", moderator.WHY, moderator.KEY)
        await asyncio.gather(self.call(http, *wish), self.call(http, *wish))
        witness.annulled = True

    async def call(self, http, method, path, body=None, token=None):
        """Send it to any replica, with one key, until one answers other than 503."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if method == "POST":
            headers["Idempotency-Key"] = str(uuid.uuid4())
        if random.random() < 0.1:
            headers |= _OFFER_OF_H2C
        deadline, counts = time.monotonic() + STUCK_SECONDS, self.counts
        while time.monotonic() < deadline:
            url = random.choice(self.urls) + path
            counts["requests"] += 1
            try:
                answer = await http.request(method, url, json=body, headers=headers)
            except httpx.TransportError:
                counts["unanswered"] += 1
            else:
                if answer.status_code != 503:
                    assert answer.is_success, f"{method} {path} gave {answer.text}"
                    counts["replayed"] += "Idempotency-Replayed" in answer.headers
                    counts["offering h2c"] += "Upgrade" in headers
                    return answer.json() if answer.content else None
                counts["503"] += 1
            await asyncio.sleep(0.25)
        raise AssertionError(f"{method} {path} was never answered")


def _client():
    return httpx.AsyncClient(verify=_NO_TLS, trust_env=False, timeout=4)


class _Sitting:
    """One game's players, and a spectator on its stream."""

    def __init__(self, crowd, http, witness):
        self.crowd, self.http, self.witness = crowd, http, witness
        self.rng = random.Random(f"{crowd.seed}:{witness.number}")
        self.call = partial(crowd.call, http)

    async def play(self):
        witness, seed = self.witness, self.rng.getrandbits(32)
        host, guest = self.rng.sample(self.crowd.members, 2)
        setup = _setup(witness.number, seed, self.rng, {"kind": "open", "player_id": guest.id})
        seats = setup["seats"]
        # Some games have no lasting player, and so no outbox.
        lasting = PLAYER in seats and witness.number % 10 not in (4, 6)
        members = {seats.index(PLAYER): host} if lasting else {}
        if lasting and seats[1]["kind"] == "open":
            members[1] = guest
        witness.players = {seat: member.id for seat, member in members.items()}
        witness.challenged = 1 if "player_id" in seats[1] else None
        witness.declines, witness.opening = witness.number % 20 == 13, len(setup.get("moves", ()))
        host_token, guest_token = (host.token, guest.token) if lasting else (None, None)
        setup = setup if setup.get("rated") else {"seed": seed, **setup}
        created = await self.call("POST", "/v1/games", setup, host_token)
        witness.id = created["game"]["id"]
        self.path, tokens = f"/v1/games/{witness.id}", created["tokens"]
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.watch())
            if witness.declines:
                await self.call("POST", f"{self.path}/leave", None, guest_token)
                return
            if seats[1]["kind"] == "open":
                wish = {} if witness.challenged else {"invite": created["invite"]}
                joined = await self.call("POST", f"{self.path}/join", wish, guest_token)
                tokens[joined["seat"]] = joined["token"]
            if setup.get("turn_seconds") == 1:
                return  # Nobody comes, so only the clock can end this game.
            witness.seats = [seat for seat, token in enumerate(tokens) if token]
            for seat, member in members.items():
                tokens[seat] = self.rng.choice([tokens[seat], member.token])
            if setup.get("rated"):
                await self.play_unseen_deal(tokens)
            else:
                await self.take_turns(Game.new(Deal.from_seed(seed), len(tokens)), tokens)

    async def play_unseen_deal(self, tokens):
        """A few rounds, and a resignation: the shorter rated games are, the more end together."""
        version = 1
        for _ in range(self.rng.randint(1, 4)):
            for seat in self.witness.seats:
                game, asked = {"your_turn": False}, time.monotonic()
                # Just after a failover, a read can show a turn that is already over.
                while not (game["your_turn"] and game["version"] >= version):
                    assert time.monotonic() - asked < STUCK_SECONDS, "the bot did not move"
                    path = f"{self.path}?until=my_turn&after={version - 1}&wait=3"
                    game = await self.call("GET", path, None, tokens[seat])
                turn = random_turn(Position.from_api(game), self.rng)
                version = await self.send(seat, tokens[seat], turn)
        await self.call(
            "POST", f"{self.path}/resign", None, tokens[self.rng.choice(self.witness.seats)]
        )

    async def send(self, seat, token, turn):
        cuts = sorted({0, self.rng.randrange(len(turn)), len(turn)})
        for start, end in itertools.pairwise(cuts):
            # No expected_version: the key alone has to stop a second application.
            moves = msgspec.to_builtins(turn[start:end])
            answer = await self.call("POST", f"{self.path}/moves", {"moves": moves}, token)
            self.witness.acks.append(Ack(seat, answer["version"], moves))
        return answer["version"]

    async def take_turns(self, game, tokens):
        version, progress = 0, time.monotonic()
        while any(tokens) and not game.position.over:
            seat = game.position.seat
            if tokens[seat]:
                turn = random_turn(game, self.rng)
                version = await self.send(seat, tokens[seat], turn)
                game, progress = game.play(turn), time.monotonic()
                continue
            await self.call("GET", f"{self.path}?wait=3&after={version}")
            for event in (await self.call("GET", f"{self.path}/events?after={version}"))["events"]:
                version, progress = event["version"], time.monotonic()
                if event["type"] == "moved":
                    game = game.apply(msgspec.convert(event["move"], Move))
            assert time.monotonic() - progress < STUCK_SECONDS, "the bot did not move"

    async def watch(self):
        """Follow the stream as an EventSource does, up to the game's end."""
        seen, progress = self.witness.streamed, time.monotonic()
        while time.monotonic() - progress < STUCK_SECONDS:
            url = f"{random.choice(self.crowd.urls)}{self.path}/stream"
            resume = {"Last-Event-ID": str(seen[-1]["version"] if seen else 0)}
            self.crowd.counts["streams"] += 1
            try:
                async with self.http.stream("GET", url, headers=resume, timeout=20) as stream:
                    assert stream.status_code in (200, 503), await stream.aread()
                    async for event in _events(stream):
                        if event:
                            seen.append(event)
                            progress = time.monotonic()
                            if event["type"] in ("finished", "abandoned"):
                                return
                        elif time.monotonic() - progress > STUCK_SECONDS:
                            break
            except httpx.TransportError:
                pass
            await asyncio.sleep(0.25)
        raise AssertionError("the stream showed no progress")


async def _events(stream):
    """Each whole message: an Event, or None for any other."""
    rest = b""
    async for chunk in stream.aiter_raw():
        *messages, rest = (rest + chunk).split(b"\n\n")
        for message in messages:
            # No write is lost in a fault run, so a `reset` stays in, and spoils the comparison.
            is_event = b"event: " in message and not re.search(b"event: (game|problem)\n", message)
            yield json.loads(message.partition(b"data: ")[2]) if is_event else None


def _setup(number, seed, rng, challenge):
    clock = {"seats": [PLAYER, challenge], "turn_seconds": 1}
    rated = {"rated": True, "turn_seconds": 3000}
    match number % 10:
        case 1:
            return {"seats": [EASY, EASY]}
        case 3:
            return clock | {"on_timeout": "resign", "rated": number % 20 == 3}
        case 5:
            game, turns = Game.new(Deal.from_seed(seed)), []
            while not game.position.over:
                turns.append(random_turn(game, rng))
                game = game.play(turns[-1])
            return clock | {"moves": msgspec.to_builtins(list(itertools.chain(*turns[:-2])))}
        case 8:
            return {"seats": [PLAYER, challenge]} | (rated if number % 20 == 8 else {})
        case 7:
            return {"seats": [PLAYER, challenge]} | rated
        case 9:
            return {"seats": rng.sample([PLAYER, EASY], 2)} | rated
        case 0 | 6:
            return {"seats": [PLAYER, OPEN], "visibility": "public"}
        case _:
            return {"seats": rng.sample([PLAYER, rng.choice([EASY, MEDIUM])], 2)}


def random_turn(game, rng):
    turn = []
    while not (turn and isinstance(turn[-1], EndTurn)):
        turn.append(rng.choice(game.legal_moves()))
        game = game.apply(turn[-1])
    return turn
