"""From one format of a record to the next, on plain dicts and lists. See `Format`.

Stores name these functions, so they import nothing of the service.
"""

from collections.abc import Callable, Collection, Iterable
from hashlib import sha256
from operator import itemgetter
from typing import Any

import msgspec

Record = dict[str, Any]
_Cleaner = Callable[[str | None], str | None]

# Release 1.0 took a request's fingerprint of its decoded body, which had this many fields then.
_FIELDS_IN_RELEASE_1_0 = {"NewGame": 14, "OpenSeat": 0, "NewPlayer": 1, "MatchRequest": 4}


def game_to_format_2(game: Record) -> Record:
    game["state"] = game.pop("game")
    game["owner"] = owner_in_release_1_0(game["id"])
    for holder in game["seats"]:
        holder["issuer"] = holder.get("player")  # The migration looks up its `player_id`.
    if "result" in game:
        players = game["state"]["position"]["players"]
        game["result"]["cubes"] = [len(player["board"]["cubes"]) for player in players]
    return game


def owner_in_release_1_0(game_id: str) -> str:
    """Such a game's creator is not known, so it is its own owner, and can be told by that."""
    return game_id[:16]


def game_to_format_3(
    spell: Callable[[Iterable[object]], bytes], clean: _Cleaner, game: Record
) -> Record:
    deal, game["position"] = itemgetter("deal", "position")(game.pop("state"))
    game["deal"] = spell([*deal["bag"], *deal["animals"], *deal["spirits"]])
    game["since"] = game.get("version", 0)  # Each change had a job of its own.
    issuer = game.pop("host_issuer", None)
    if "host" in game:
        game["host"] = [game["host"], issuer]
    else:
        game["source"] = {"name": "match"}
    if opening := len(game.get("opening", ())):
        game["options"]["imported_moves"] = game["imported_left"] = opening
    for seat, holder in enumerate(game["seats"]):
        holder["name"], issuer = clean(holder.get("name")), holder.pop("issuer", None)
        if holder["kind"] == "player" and not game["options"].get("rated"):
            holder["moved"] = _has_moved(game, seat)
        if "token" in holder:
            holder["token"] = [holder["token"], issuer]
        holder["conduct"] = _take(holder, "resigned away pending timeouts bot_turns moved")
        holder["ticket"] = _take(holder, "since rating wants")
    if result := game.get("result"):
        gone = [seat for seat, s in enumerate(game["seats"]) if s["conduct"].get("resigned")]
        result["ranks"] = _tied_last(result["ranks"], gone)
    return game


def _has_moved(game: Record, seat: int) -> bool:
    """It was kept only in rated games. A turn that a bot finished counts as the bot's."""
    position, count = game["position"], len(game["seats"])
    begun = position["over"] or (game.get("turn_moves") and not game.get("timed_out"))
    turns = len(range(seat, position["turn"] - 1 + bool(begun), count))
    return bool(turns > game["seats"][seat].get("bot_turns", 0))


def archive_to_format_2(clean: _Cleaner, game: list[Any]) -> list[Any]:
    seats, gone = game[4], [resignation["seat"] for resignation in game[7]]
    for seat, rank in zip(seats, _tied_last([seat[1] for seat in seats], gone), strict=True):
        seat[1], seat[2:3] = rank, map(clean, seat[2:3])
    if game[10:] and game[10]:
        game[10] = list(map(_rating_change, game[10]))
    return game


def rated_to_format_2(rated: list[Any]) -> list[Any]:
    return [rated[0], _rating_change(rated[1])]


def _rating_change(value: float) -> list[float]:
    """Under release 1.1 every rated game was vouched, and all of a rating was proven."""
    return [value, True, value]


def ranks_until_release_1_1(result: Record, resigned: Collection[int]) -> list[int]:
    """Exported records rank the seats that resigned by their points and cubes."""
    merits = [
        (seat not in resigned, score["total"], result["cubes"][seat])
        for seat, score in enumerate(result["scores"])
    ]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def _tied_last(ranks: list[int], resigned: Collection[int]) -> list[int]:
    last = 1 + len(ranks) - len(resigned)
    return [last if seat in resigned else rank for seat, rank in enumerate(ranks)]


def outcome_to_format_2(old: Record) -> list[Any]:
    if "table" not in old:  # a hint
        return [old["game_id"], old["version"]]
    game = old["table"]
    open_seats = [seat for seat, holder in enumerate(game["seats"]) if holder["kind"] == "open"]
    made = (old.get("tokens", [old.get("token")]), old.get("host_token"), old.get("invite"))
    return [game["id"], game["version"], old["seat"], open_seats, *made]


def issued_to_format_2(old: Record) -> Record:
    return {"token": old["token"]}


def token_to_format_3(old: Record) -> Record:
    """One of release 1.0 has no key, and is not valid, until the migration makes its account."""
    return {"id": old["id"], "key": old.get("key", b"")}


def account_to_format_2(account: Record) -> Record:
    account.pop("last_rated", None)
    return account


def news_to_entry(news: list[Any]) -> list[Any]:
    """An outbox's entry of release 1.1 had a list of players and what to tell each."""
    defaults: list[Any] = [(), None, False]
    game_id, version, at, notices, ending, deleted = news + defaults[len(news) - 3 :]
    events: dict[str, Record] = {}
    for player, kind in notices:
        event = events.setdefault(kind, {"type": kind, "game_id": game_id, "players": []})
        event["players"].append(player)
    waiting = {"notifications": list(events)} if events else {}
    if ending:
        blank = {"type": "game_finished", "game_id": game_id, "players": []}
        events.setdefault("game_finished", blank)["ending"] = ending
        waiting = {"ratings": ["game_finished"], "history": ["game_finished"]} | waiting
    if deleted:
        events["game_deleted"] = {"type": "game_deleted", "game_id": game_id}
        waiting["history"] = ["game_deleted"]
    return [version, at, list(events.values()), waiting]


def fingerprint(operation: str, data: object) -> bytes:
    """That of a request in a receipt of release 1.0."""
    return sha256(msgspec.json.encode([operation, _as_release_1_0_had(data)])).digest()[:16]


def _as_release_1_0_had(value: object) -> object:
    if isinstance(value, tuple):
        return [_as_release_1_0_had(item) for item in value]
    if (count := _FIELDS_IN_RELEASE_1_0.get(type(value).__name__)) is None:
        return value
    assert isinstance(value, msgspec.Struct)
    config = value.__struct_config__
    fields = {n: _as_release_1_0_had(getattr(value, n)) for n in value.__struct_fields__[:count]}
    return ({config.tag_field: config.tag} if config.tag_field else {}) | fields


def _take(record: Record, names: str) -> Record:
    return {name: record.pop(name) for name in names.split() if name in record}
