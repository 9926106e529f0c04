"""Holds each player's feed, webhook, history and figures against the logs of their games.

What they should hold is worked out here, with the engine alone.
"""

import json
from collections import Counter, defaultdict
from datetime import UTC, datetime

import msgspec
from standardwebhooks import Webhook

from harmonies_engine import Game, IllegalMove, Move

FEED_LENGTH = 1000


def violations(members, witnesses, store):
    news, finished = defaultdict(dict), defaultdict(dict)
    rated, counted = set(), defaultdict(list)
    annulled = {witness.id for witness in witnesses if witness.annulled}
    for witness in witnesses:
        # `checker` reports a game that is lost, unfinished or does not replay.
        if witness.players and (kept := store.get(witness.id)):
            if kept.table.options.rated and witness.acks:  # Where one seat has moved, all have.
                rated.add(witness.id)
            told = list(_news(witness, kept))
            for seat, player in witness.players.items():
                news[player][witness.id] = [(kind, at) for to, kind, at in told if to == seat]
                if result := kept.table.result:
                    finished[player][witness.id] = result.scores[seat].total, result.ranks[seat]
                    counted[player] += [] if witness.annulled else _counted(kept, seat)
    return [
        f"player {member.id}: {problem}"
        for member in members
        for problem in (
            *([f"client failed: {member.trouble}"] if member.trouble else []),
            *_feed(member, news[member.id]),
            *_webhook(member, news[member.id]),
            *_history(member, finished[member.id], annulled),
            *_statistics(member, counted[member.id]),
            *_rating(member, finished[member.id], rated - annulled),
        )
    ]


def unlogged(witnesses, log):
    """`log` is all of the moderators'."""
    logged = Counter(entry["target"] for entry in log if entry["action"] == "annul")
    for witness in witnesses:
        if logged[witness.id] != witness.annulled:
            yield f"{witness.id}: annulled {logged[witness.id]} times, by the log"


def _news(witness, kept):
    """The seat, type and time of all that the game has to tell."""
    seats, played = range(len(kept.table.seats)), 0
    game = Game.new(kept.table.state.deal, len(seats))
    for event in kept.log:
        kind, seat, at = event["type"], event["seat"], event["at"]
        if kind == "created" and witness.challenged is not None:
            yield witness.challenged, "challenged", at
        elif kind == "declined":
            yield from ((other, kind, at) for other in seats if other != seat)
        elif kind == "timed_out":
            yield seat, kind, at
        elif kind in ("started", "finished"):
            yield from ((each, f"game_{kind}", at) for each in seats)
        elif kind == "moved":
            try:
                game, played = game.apply(msgspec.convert(event["move"], Move)), played + 1
            except IllegalMove:
                return
        begins = kind == "started" or (kind == "moved" and event["move"]["type"] == "end_turn")
        # Nobody is called to a turn that came with the game.
        if begins and played >= witness.opening and not game.position.over:
            yield game.position.seat, "your_turn", at


def _feed(member, news):
    got = defaultdict(list)
    for event in member.followed:
        got[event["game_id"]].append((event["type"], event["at"]))
    for game_id in sorted(got.keys() | news.keys()):
        given, due = got[game_id], news.get(game_id, [])
        if missing := Counter(due) - Counter(given):
            yield f"feed lacks {list(missing)} of {game_id}"
        if extra := Counter(given) - Counter(due):
            yield f"feed has too many {list(extra)} of {game_id}"
        if given != due and not (missing or extra):
            yield f"feed is out of order for {game_id}"
    ids = [tuple(map(int, event["id"].split("-"))) for event in member.followed]
    if ids != sorted(set(ids)):
        yield "feed has ids that do not rise"
    if member.feed != member.followed[-FEED_LENGTH:]:
        yield "feed reads differently from its start"


def _webhook(member, news):
    if not member.secret:
        return
    bodies, arrived, signer = {}, {}, Webhook(member.secret)
    for post in member.posts:
        name, message = post.headers["webhook-id"], json.loads(post.body)
        signed_at = datetime.fromtimestamp(int(post.headers["webhook-timestamp"]), UTC)
        if post.headers["webhook-signature"] != signer.sign(name, signed_at, post.body):
            yield f"webhook {name} has a wrong signature"
        if bodies.setdefault(name, post.body) != post.body:
            yield f"webhook {name} came with two bodies"
        if post.accepted:
            arrived[name] = message["data"]["game_id"], message["type"], message["timestamp"]
    due = Counter((game_id, *event) for game_id, events in news.items() for event in events)
    if missing := due - Counter(arrived.values()):
        yield f"webhook never arrived for {list(missing)}"
    if extra := Counter(arrived.values()) - due:
        yield f"webhook came under an id too many for {list(extra)}"


def _history(member, finished, annulled):
    listed = Counter(game["id"] for game in member.history)
    for game_id in sorted(listed.keys() | finished.keys()):
        if listed[game_id] != (game_id in finished):
            yield f"history has {game_id} {listed[game_id]} times"
    for game in member.history:
        own = [(s["total"], s["rank"]) for s in game["seats"] if s["player_id"] == member.id]
        if game["id"] in finished and own != [finished[game["id"]]]:
            yield f"history has another result for {game['id']}"
        if game["annulled"] != (game["id"] in annulled):
            yield f"history is wrong about whether {game['id']} is annulled"
    times = [datetime.fromisoformat(game["finished_at"]) for game in member.history]
    if times != sorted(times, reverse=True):
        yield "history is out of order"


def _counted(kept, seat):
    """Nothing, or the seat's total, whether it won, and whether the score is its own work."""
    game, result = kept.table, kept.table.result
    moves = {(e["seat"], e["by_bot"]) for e in kept.log if e["type"] == "moved"}
    people = [n for n, holder in enumerate(game.seats) if holder.kind == "player"]
    if game.options.fixed_deal or any((n, False) not in moves for n in people):
        return []
    resigned = [event["seat"] for event in kept.log if event["type"] == "resigned"]
    own = (seat, True) not in moves and seat not in resigned
    won = result.ranks[seat] == 1 and (own or len(resigned) == len(game.seats) - 1)
    return [(result.scores[seat].total, won, own)]


def _statistics(member, counted):
    totals = [total for total, *_ in counted]
    due = {
        "games": len(totals),
        "wins": sum(won for _, won, _ in counted),
        "best_score": max((total for total, _, own in counted if own), default=None),
        "mean_score": round(sum(totals) / len(totals), 2) if totals else None,
        "best_suns": None,
    }
    if member.stats != due:
        yield f"statistics are {member.stats}, not {due}"


def _rating(member, finished, rated):
    changes = {
        game["id"]: seat["rating_change"]
        for game in member.history
        for seat in game["seats"]
        if seat["player_id"] == member.id and seat["rating_change"] is not None
    }
    due = rated & finished.keys()
    if changes.keys() != due:
        yield f"history rates other games: {changes.keys() ^ due}"
    if member.rating["games"] != len(due):
        yield f"rating counts {member.rating['games']} games, not {len(due)}"
    if abs(1500 + sum(changes.values()) - member.rating["value"]) > 0.01:
        yield f"rating is {member.rating['value']}, which is not the sum of {changes}"
    for game_id in due & changes.keys():
        if changes[game_id] * (1 if finished[game_id][1] == 1 else -1) < 0:
            yield f"rating went the wrong way in {game_id}"
