"""Samples of what a release stores: `python -m tests.contract.stored_samples VERSION` adds one.

A sample holds Redis's keys as plain values, which any Redis or Valkey takes; the same data as
`harmonies export` writes it; and what the API said of it. Its games are made to last ten years.
"""

import json
import subprocess
import sys
import time
from base64 import b64decode, b64encode
from pathlib import Path

from harmonies_service.features.games.model.game import GAME_FORMAT
from harmonies_service.features.games.model.timers import timer
from harmonies_service.features.games.storage.store import STATE
from harmonies_service.jobs import due
from harmonies_service.settings import Settings
from harmonies_workers import queues
from tests.support import issuer, processes
from tests.support.api import EASY, OPEN, PLAYER, Api, new_key, ok
from tests.support.competitions import Contest
from tests.support.moderator import ADMIN_KEYS, KEY, Moderator
from tests.support.players import RATED, Person

STORED = Path(__file__).parent / "stored"
TEN_YEARS = 3650 * 24 * 60 * 60
NOBODY = "http://127.0.0.1:9"  # Its webhook's player is told nothing more, so it gets no post.


def dump(client):
    for key in sorted(client.scan_iter()):
        kind = client.type(key).decode()
        if kind == "none":
            continue
        items = {
            "stream": lambda key: [
                part
                for at, fields in client.xrange(key)
                for part in (at, *next(iter(fields.items())))
            ],
            "string": lambda key: [client.get(key) or b""],
            "list": lambda key: client.lrange(key, 0, -1),
            "set": lambda key: sorted(client.smembers(key)),
            "hash": lambda key: [part for pair in client.hgetall(key).items() for part in pair],
            "zset": lambda key: [
                part
                for member, score in client.zrange(key, 0, -1, withscores=True)
                for part in (repr(score).encode(), member)
            ],
        }[kind](key)
        values = [b64encode(item).decode() for item in items]
        yield {"key": key.decode(), "type": kind, "ttl": client.ttl(key), "values": values}


def restore(client, path):
    commands = {"string": "SET", "list": "RPUSH", "set": "SADD", "hash": "HSET", "zset": "ZADD"}
    for entry in map(json.loads, path.read_text().splitlines()):
        values = map(b64decode, entry["values"])
        if entry["type"] == "stream":
            for added in zip(values, values, values, strict=True):
                client.execute_command("XADD", entry["key"], *added)
        else:
            client.execute_command(commands[entry["type"]], entry["key"], *values)
        if entry["ttl"] > 0:
            client.expire(entry["key"], entry["ttl"])


def lasting(answer):
    """Without who is online and when a token was last used, which reading itself changes."""

    def cut(fields):
        return {name: fields[name] for name in fields if name not in ("online", "last_used_at")}

    return json.loads(json.dumps(answer), object_hook=cut)


def with_workers(api, player):
    finished = api.create(PLAYER, EASY, token=player, spirits=True, side="B")
    finished.play_out()
    finished.await_status("finished")
    playing = api.create(PLAYER, PLAYER, token=player, hints=True, visibility="private")
    playing.play_turn(0)
    playing.play_turn(1)
    ok(playing.move(0, {"type": "take_tokens", "space": 0}))
    ok(playing.post("/undo", seat=0))
    request = {"key": new_key(), "moves": [{"type": "take_tokens", "space": 1}]}
    ok(playing.move(0, *request["moves"], key=request["key"]))
    hint = ok(playing.post("/hints", {"level": "easy"}, 0), 202)
    hint = ok(playing.get(f"/hints/{hint['id']}", 0, wait=60))
    facts = {"request": request, "hint": hint, "record": ok(finished.get("/record"))}
    return {"finished": finished, "playing": playing}, facts


def without_workers(api):
    games = {
        "waiting": api.create(PLAYER, OPEN, visibility="public"),
        "scoring": api.create(PLAYER),
        "abandoned": api.create(PLAYER),
        "bot_due": api.create(EASY, PLAYER),
        "bot_queued": api.create(EASY, PLAYER),
        "clock_due": api.create(PLAYER, PLAYER, turn_seconds=1, on_timeout="resign"),
    }
    games["scoring"].play_out()
    ok(games["abandoned"].post("/resign", seat=0))
    return games


def describe(games, player):
    """What the API says of the games now. It also leaves a hint for a worker to answer."""
    pending = ok(games["playing"].post("/hints", {"level": "medium"}, 0), 202)
    views = {
        name: {"created": t.created, "view": t.view(0), "events": t.events(0)}
        for name, t in games.items()
    }
    return {"player": player, "pending_hint": pending["id"], "games": views}


def people(api):
    """A player with a rated game, its review, a second device, a block, a code and a webhook."""
    ada, bo = Person(api), Person(api, "Bo", bot=True)
    table = ada.play(bo, **RATED)
    table.play_out()
    ada.history(1)
    ok(table.post("/review", seat=0), 202)
    assert ok(table.get("/review", 0, wait=60))["status"] == "ready"
    ada.device("Tablet")
    assert ada.send("PUT", f"/blocks/{bo.id}").status_code == 204
    processes.eventually(lambda: ("game_finished", table.id) in ada.told(1))
    ok(ada.post("/webhooks", {"url": NOBODY, "context": "phone"}), 201)
    paths = [f"/v1/me{path}" for path in ("", "/history", "/tokens", "/blocks", "/webhooks")]
    paths += [f"{table.path}/record", f"{table.path}/review"]
    recovery = ada.code("recovery")
    answers = {path: lasting(ok(api.get(path, ada.token))) for path in paths}
    return {"token": ada.token, "recovery": recovery, "answers": answers}


def community(api):
    """A finished tournament, an identity, a follow, a report, an annulment and a ban."""
    eve, kim, troll = Person.signed_in(api, name="Eve"), Moderator(api), Person(api, "Troll")
    cup = Contest.new(eve, "round_robin", games_per_pair=1, visibility="unlisted")
    fay, _ = cup.start_with(2)
    cup.tables(1)[0].play_out()
    cup.await_status("finished")
    kim.annul(fay.beat(troll, **RATED).id)
    assert eve.send("PUT", f"/following/{fay.id}").status_code == 204
    eve.report(troll, text="Rude.")
    kim.change(troll, banned=True)
    return {
        eve.token: [
            *(cup.path + part for part in ("", "/standings", "/games")),
            *(f"/v1/me/{part}" for part in ("competitions", "identities", "following")),
        ],
        fay.token: ["/v1/me", "/v1/me/history"],
        troll.token: ["/v1/me"],
        KEY: ["/v1/admin/reports", "/v1/admin/log"],
    }


def answers_to(api, paths_by_token):
    return {
        token: {path: lasting(api.get(path, token).json()) for path in paths}
        for token, paths in paths_by_token.items()
    }


def undelivered(api):
    """A challenge whose news is still in the outbox."""
    cy, di = Person(api, "Cy"), Person(api, "Di")
    return {"token": di.token, "game": cy.challenge(di).id}


def _queue(redis, table):
    """Hands the game's work to RQ, with so long a lease that only this job can do it."""
    game = GAME_FORMAT.unpack(redis.client.get(STATE(table.id)))
    entry = due.entry_of(table.id[0], timer(game)[0], game.owner)
    client = queues.connect(Settings(redis_url=redis.url), 10)
    queues.enqueue(queues.queue_of(entry.lane, client), [entry], due_at=0)
    until = (time.time() + TEN_YEARS) * 1000
    assert redis.client.zadd(entry.key(due.SCHEDULED), {entry.member: until}) == 0


def make(folder):
    folder.mkdir()
    with processes.redis_server() as redis, issuer.provider() as provider:
        ttls = dict.fromkeys(("waiting_ttl", "idle_ttl", "finished_ttl"), TEN_YEARS)
        settings = ttls | {
            "redis_url": redis.url,
            "rate_limit": "off",
            "webhook_origins": NOBODY,
            "oidc_issuers": provider.setting,
            "admin_keys": ADMIN_KEYS,
        }
        with processes.server(workers=0, **settings) as server:
            api = Api(server.url)
            player = api.player()
            with processes.worker(**settings):
                games, facts = with_workers(api, player)
                facts["people"] = people(api)
                asked = community(api)
                processes.eventually(lambda: not redis.client.keys("*:outbox:*"))
                facts["community"] = answers_to(api, asked)
            games |= without_workers(api)
            _queue(redis, games["bot_queued"])
            facts |= describe(games, player) | {"undelivered": undelivered(api)}
        # What RQ knows of its workers names the machine, and expires in minutes.
        entries = [e for e in dump(redis.client) if not e["key"].startswith("rq:worker")]
        # An exported receipt or feed carries the time at which it expires.
        for key in [*redis.client.keys("*:receipt*"), *redis.client.keys("*:feed:*")]:
            redis.client.expire(key, TEN_YEARS)
        export = [processes.HARMONIES, "export", folder / "export.jsonl", "--redis-url", redis.url]
        subprocess.run(export, check=True)
    (folder / "redis.jsonl").write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    (folder / "facts.json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    make(STORED / sys.argv[1])
