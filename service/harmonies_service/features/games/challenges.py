"""Seats that are kept for a player: who may ask whom, and how often.

A challenge lies in any shard, so no commit can both count and make one. A script in the
challenger's shard therefore reserves it first. Its keys are hashes, and soon expire.
"""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import PlayerBlocked
from harmonies_service.accounts.model import Member
from harmonies_service.accounts.principal import account_of
from harmonies_service.context import Context
from harmonies_service.features.games.events import ChallengeSent, GameChanged
from harmonies_service.features.games.model.game import SeatHolder, StoredGame
from harmonies_service.features.games.play import seats
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import indexes, store
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage.database import Script
from harmonies_service.storage.errors import Full
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

RESERVED = KeyKind("reserved:HASH", "a player's newest challenges, which may not be stored yet")
UNANSWERED = KeyKind("unanswered:HASH", "one player's challenges that one person has not accepted")

_STORING_MS, _DAY_MS = 10_000, 24 * 60 * 60 * 1000
# KEYS: the reserved ones, then the unanswered ones for each person. ARGV: the time, the name, for
# each kind of key the limit and how long an entry counts, then the names of stored challenges.
# Gives the place of the key that is full, or 0.
_RESERVE = Script("""
for at, key in ipairs(KEYS) do
    redis.call('ZREMRANGEBYSCORE', key, '-inf', ARGV[1])
    local others, count = redis.call('ZRANGE', key, 0, -1), 0
    for stored = 7, at == 1 and #ARGV or 0 do others[#others + 1] = ARGV[stored] end
    local seen = {[ARGV[2]] = true}
    for _, name in ipairs(others) do
        if not seen[name] then seen[name], count = true, count + 1 end
    end
    if count >= tonumber(ARGV[at == 1 and 3 or 5]) then return at end
end
for at, key in ipairs(KEYS) do
    redis.call('ZADD', key, ARGV[at == 1 and 4 or 6], ARGV[2])
    redis.call('PEXPIREAT', key, redis.call('ZRANGE', key, -1, -1, 'WITHSCORES')[2])
end
return 0
""")


async def keep_seats(
    context: Context, holders: Sequence[SeatHolder], wanted: dict[int, str], member: Member
) -> None:
    """Keep each of the `wanted` seats for the player with that id."""
    asked, own = [member.id], await account_of(context, member)
    for seat, player_id in wanted.items():
        at = f"/seats/{seat}/player_id"
        if player_id in asked:
            raise invalid(at, "Challenge another player, and each only once.", "not_allowed")
        if not (account := await accounts.find(context.db, player_id)):
            raise invalid(at, "No player has this id.", "unknown_value")
        if member.id in account.blocks or account.banned:
            raise not_welcome()
        if player_id in own.blocks:
            raise Refusal(Code.FORBIDDEN, "You have blocked this player. Unblock them first.")
        await context.announce(ChallengeSent(own, account))
        asked.append(player_id)
        seats.give(holders[seat], account)
        holders[seat].challenged = True


def not_welcome() -> Refusal:
    """The same whatever the reason, so that it does not give a block away."""
    return Refusal(Code.FORBIDDEN, "This player does not take challenges from you.")


async def reserve(context: Context, sender: bytes, game: StoredGame) -> None:
    """Count a new challenge under its `reservation`, or refuse it. A repeat counts once."""
    settings, now = context.settings, context.clock.now()
    entries = await indexes.newest(context.db, indexes.challenges(sender), settings.max_challenges)
    stored = await store.read_listed(context.db, entries)
    names = [each.reservation or each.id for each in stored]
    limits = (settings.max_challenges, now + _STORING_MS)
    limits_for_one = (settings.max_challenges_to_one, max(now + _DAY_MS, game.expires_at))
    full = await context.db.run(
        _RESERVE,
        [_name(RESERVED, sender), *(_name(UNANSWERED, sender, key) for key in _people_asked(game))],
        (now, game.reservation, *limits, *limits_for_one, *names),
    )
    if full == 1:
        detail = f"A player has at most {limits[0]} tables with open challenges. Delete one."
        raise Refusal(Code.LIMIT_REACHED, detail)
    if full:
        raise Refusal(
            Code.LIMIT_REACHED,
            f"This person has not accepted {limits_for_one[0]} of your challenges. One that was"
            " declined or withdrawn counts for a day.",
        )


async def release(context: Context, changed: GameChanged) -> None:
    """It writes ahead of the commit. Should that fail, the challenge still counts as stored."""
    before, after = changed.before, changed.after
    if not (
        before and before.reservation and before.is_challenge and (sender := before.host_player)
    ):
        return
    if not (after and after.is_challenge):
        await context.db.call("ZREM", _name(RESERVED, sender), before.reservation)
    for key in _people_asked(before):
        name = _name(UNANSWERED, sender, key)
        if after and any(s.player == key and s.kind == "player" for s in after.seats):
            await context.db.call("ZREM", name, before.reservation)
        elif not (after and after.is_challenge and key in _people_asked(after)):
            with suppress(Full):  # Erasing goes on, and the entry counts for longer.
                until = context.clock.now() + _DAY_MS
                await context.db.call("ZADD", name, "XX", "LT", until, before.reservation)


async def part(context: Context, blocked: PlayerBlocked) -> None:
    """End the two players' challenges and rematch offers, and part them at waiting tables."""
    blocker, other = pair = blocked.key, blocked.other

    async def decide(game: StoredGame | None, batch: Batch) -> None:
        if game is None or not _would_meet(game, pair):
            return
        change, places = Change(context, game), {s.player: n for n, s in enumerate(game.seats)}
        # A host keeps their table. Any other table is left by whoever blocks.
        seat = places[other if game.host_player == blocker else blocker]
        if game.host_player == blocker and (game.is_offer or game.seats[seat].kind == "open"):
            change.decline(places.get(blocker))
        else:
            change.get_up(seat)
        await change.add_to(batch)

    entries = await indexes.shared(context.db, *pair)
    for key in pair:
        entries += await indexes.newest(
            context.db, indexes.challenges(key), context.settings.max_challenges
        )
    for game in await store.read_listed(context.db, {*entries}):
        if _would_meet(game, pair):
            await store.update(context.db, game.id, decide)


def _would_meet(game: StoredGame, pair: tuple[bytes, bytes]) -> bool:
    unbegun = game.status == "waiting" or (game.status == "playing" and game.is_offer)
    present = {game.host_player, *(holder.player for holder in game.seats)}
    return unbegun and present.issuperset(pair)


def _people_asked(game: StoredGame) -> list[bytes]:
    """Programs are there to be asked for many games."""
    return [s.player for s in game.seats if s.kind == "open" and s.player and not s.program]


def _name(kind: KeyKind, sender: bytes, asked: bytes = b"") -> str:
    return kind.in_shard(accounts.shard_of(sender), sha256(sender + asked).hexdigest()[:24])
