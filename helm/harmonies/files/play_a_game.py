"""Play one whole game against a bot, which takes the API, Redis and a worker: `SCRIPT URL`."""

import json
import os
import random
import sys
import urllib.error
import urllib.request

_WAIT_SECONDS = 60
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(method, url, token=None, body=None):
    headers = {"Content-Type": "application/json"} if body else {}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    if api_key := os.environ.get("HARMONIES_API_KEY", "").strip():
        headers["X-API-Key"] = api_key
    data = json.dumps(body).encode() if body else None
    request = urllib.request.Request(url, data, headers, method=method)
    try:
        with _direct.open(request, timeout=_WAIT_SECONDS + 10) as answer:
            return json.loads(answer.read() or "null")
    except urllib.error.HTTPError as refusal:
        sys.exit(f"{method} {url} answered {refusal.code}: {refusal.read().decode()}")
    except OSError as error:
        sys.exit(f"{method} {url} got no answer: {error}")


def play(server):
    seats = [{"kind": "player"}, {"kind": "bot", "level": "medium"}]
    created = call("POST", f"{server}/v1/games", body={"seats": seats, "visibility": "private"})
    url, token = f"{server}/v1/games/{created['game']['id']}", created["tokens"][0]
    game = call("GET", f"{url}?legal_moves=true", token)
    while game["status"] != "finished":
        if game["status"] == "playing" and game["turn"]["seat"] == 0:
            body = {"moves": [random.choice(game["legal_moves"])]}
            game = call("POST", f"{url}/moves?legal_moves=true", token, body)
        else:
            seen = game["version"]
            game = call("GET", f"{url}?legal_moves=true&after={seen}&wait={_WAIT_SECONDS}", token)
            if game["version"] == seen:
                sys.exit(f"No worker took up the game in {_WAIT_SECONDS} s.")
    call("DELETE", url, created["host_token"])
    ours, bots = (score["total"] for score in game["result"]["scores"])
    print(f"Played a game to its end: {ours} points against the bot's {bots}.")


if __name__ == "__main__":
    play(sys.argv[1])
