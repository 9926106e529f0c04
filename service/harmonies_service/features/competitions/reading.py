"""A competition as anyone may see it. Nothing here shows its deal."""

import asyncio
from functools import partial

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Member
from harmonies_service.clock import to_datetime
from harmonies_service.context import Context
from harmonies_service.features.competitions import standings, store
from harmonies_service.features.competitions.model import (
    NEWS_FORMAT,
    WIN,
    Entrant,
    Pairing,
    Stage,
    StoredCompetition,
)
from harmonies_service.features.competitions.schemas import (
    Competition,
    CompetitionEvent,
    CompetitionFeed,
    CompetitionGame,
    CompetitionGamePage,
    CompetitionPage,
    Standing,
    StandingPage,
)
from harmonies_service.features.players.profiles import built_in
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import merged
from harmonies_service.storage.paging import filtered_page

GAME_CURSOR_PATTERN = f"[0-9a-f]{{4}}-{merged.CURSOR_PATTERN}"
_BLOCKS = "A tournament ignores blocks: you may be paired with a player whom you have blocked."


def plain_view(c: StoredCompetition, players: int = 0, you: Standing | None = None) -> Competition:
    return Competition(
        id=c.id,
        name=c.name,
        format=c.format,
        status=c.status,
        organizer_id=c.organizer_id,
        side=c.options.side,
        spirits=c.options.spirits,
        players=players,
        round=c.round,
        rounds=c.rounds,
        starts_at=to_datetime(c.starts_at) if c.starts_at else None,
        closes_at=to_datetime(c.closes_at) if c.closes_at else None,
        par=c.par,
        you=you,
        par_game_id=c.par_game,
        visibility="unlisted" if c.invite else "public",
        entrants=c.entrants,
        max_players=c.max_players,
        turn_seconds=c.options.turn_seconds,
        rated=c.options.rated,
        games_per_pair=c.games_per_pair,
        notice=None if c.format == "same_deal" else _BLOCKS,
    )


async def view(context: Context, c: StoredCompetition, member: Member | None) -> Competition:
    you = await standing_of(context, c, member.id) if member else None
    return plain_view(c, await store.count_players(context.db, c), you)


async def standing_of(context: Context, c: StoredCompetition, player_id: str) -> Standing | None:
    slot = c.slot_of(player_id)
    entrant = (await store.entrants(context.db, c, [slot])).get(slot)
    if entrant is None or (entrant.hidden and entrant.removed):
        return None
    above = await _above(context, c, standings.merit_of(standings.entry(c, entrant)))
    return await _standing(context, c, entrant, None if entrant.hidden else above + 1)


async def public(
    context: Context, member: Member | None, status: Stage | None, cursor: str | None, limit: int
) -> CompetitionPage:
    entries = await merged.newest(context.db, store.LISTED, status or "all", limit + 1, cursor)
    found = await _views(context, member, [entry.decode() for entry in entries[:limit]])
    following = entries[limit - 1].decode() if entries[limit:] else None
    return CompetitionPage([shown for _, shown in found], following)


async def own(
    context: Context, member: Member, status: Stage | None, cursor: str | None, limit: int
) -> CompetitionPage:
    async def wanted_of(entries: list[str]) -> list[tuple[str, Competition]]:
        return [
            (entry, shown)
            for entry, shown in await _views(context, member, entries)
            if (shown.you or shown.organizer_id == member.id) and status in (None, shown.status)
        ]

    entries_after = partial(store.entered, context.db, member.key)
    return CompetitionPage(*await filtered_page(entries_after, wanted_of, cursor, limit))


async def standings_page(
    context: Context, c: StoredCompetition, cursor: str | None, around: str | None, limit: int
) -> StandingPage:
    db, key, start = context.db, store.STANDINGS(c.id), f"({cursor or ''}"
    if around and not cursor:
        entrant = (await store.entrants(db, c, [c.slot_of(around)])).get(c.slot_of(around))
        if entrant is None or entrant.hidden:
            raise Refusal(Code.NOT_FOUND, "This player is not in the standings.")
        first = await _above(context, c, standings.entry(c, entrant)) // limit * limit
        start = "[" + b"".join(await db.call("ZRANGE", key, first, first)).decode()
    found = await db.call("ZRANGE", key, start, "+", "BYLEX", "LIMIT", 0, limit + 1)
    if not (entries := [entry.decode() for entry in found[:limit]]):
        return StandingPage([], None)
    merits = list(map(standings.merit_of, entries))
    before, better, entrants = await asyncio.gather(
        _above(context, c, entries[0]),
        _above(context, c, merits[0]),
        store.entrants(db, c, list(map(standings.slot_of, entries))),
    )
    ranks = [1 + (before + at if (at := merits.index(merit)) else better) for merit in merits]
    rows = [
        _standing(context, c, entrants[slot], rank)
        for slot, rank in zip(map(standings.slot_of, entries), ranks, strict=True)
        if slot in entrants
    ]
    return StandingPage(await asyncio.gather(*rows), entries[-1] if found[limit:] else None)


async def games_page(
    context: Context, c: StoredCompetition, number: int | None, cursor: str | None, limit: int
) -> CompetitionGamePage:
    """A round is shown once all its games are there, and the game that set par after the close."""
    first, last = f"{number or 0:04x}", f"{min(number or c.round, c.round) + 1:04x}"
    if c.par_game and not c.has_closed(context.clock.now()):
        first = max(first, f"0001-{merged.entry(1, '')}")
    span = (f"({max(first, cursor or '')}", f"({last}", "BYLEX", "LIMIT", 0, limit + 1)
    entries = [e.decode() for e in await context.db.call("ZRANGE", store.FIXTURES(c.id), *span)]
    pairings = await store.pairings(context.db, c, [e.rpartition("-")[2] for e in entries[:limit]])
    entrants = await store.entrants(context.db, c, [slot for p in pairings for slot in p.slots])
    games = [game_view(pairing, entrants) for pairing in pairings]
    return CompetitionGamePage(games, entries[limit - 1] if entries[limit:] else None)


def game_view(pairing: Pairing, entrants: dict[str, Entrant]) -> CompetitionGame:
    players = [entrants[slot].player_id for slot in pairing.slots]
    if not (verdict := pairing.verdict):
        return CompetitionGame(pairing.game_id, pairing.round, players, "playing", None, None, None)
    game_id = None if verdict.by == "forfeit" else pairing.game_id
    outcome = (verdict.totals, verdict.winners, verdict.by)
    return CompetitionGame(game_id, pairing.round, players, "finished", *outcome)


async def feed(context: Context, c: StoredCompetition, after: str, limit: int) -> CompetitionFeed:
    entries = await context.db.call("XRANGE", store.NEWS(c.id), f"({after}", "+", "COUNT", limit)
    found = {name.decode(): NEWS_FORMAT.unpack(fields[b"e"]) for name, fields in entries}
    entrants = await store.entrants(context.db, c, [*{n.slot for n in found.values() if n.slot}])
    ids: dict[str | None, str | None] = {slot: each.player_id for slot, each in entrants.items()}
    events = [
        CompetitionEvent(name, to_datetime(n.at), n.type, c.id, n.round, n.game_id, ids.get(n.slot))
        for name, n in found.items()
    ]
    return CompetitionFeed(events, events[-1].id if events else after)


async def _views(
    context: Context, member: Member | None, entries: list[str]
) -> list[tuple[str, Competition]]:
    read = await asyncio.gather(*(store.read(context.db, merged.id_of(e)) for e in entries))
    found = list(filter(None, read))
    views = await asyncio.gather(*(view(context, c, member) for c in found))
    return list(zip(map(store.entry, found), views, strict=True))


async def _above(context: Context, c: StoredCompetition, member: str) -> int:
    return int(await context.db.call("ZLEXCOUNT", store.STANDINGS(c.id), "-", f"({member}"))


async def _standing(
    context: Context, c: StoredCompetition, e: Entrant, rank: int | None
) -> Standing:
    if e.level:
        name: str | None = built_in(f"bot-{e.level}").name
    else:
        account = await accounts.read(context.db, e.player) if e.player else None
        name = account.name if account else None
    unit = 1 if c.format == "same_deal" else WIN
    figures = (_plain(e.points / unit), _plain(e.tiebreak / unit**2), e.games)
    return Standing(rank, e.player_id, name, *figures, e.withdrawn, e.byes, e.attempt)


def _plain(number: float) -> float:
    """So that a score reads 96, and not 96.0."""
    return int(number) if number.is_integer() else number
