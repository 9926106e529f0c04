"""Creating games, from scratch, from a record or as a rematch, and erasing them."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from harmonies_engine import Deal, Game, Impossible
from harmonies_service.clock import now_ms
from harmonies_service.games.access import (
    Caller,
    Member,
    admit,
    digest_of,
    lacking,
    member_of,
    new_secret,
    require_seat,
)
from harmonies_service.games.change import Change
from harmonies_service.games.commit import Outcome, commit, update
from harmonies_service.games.context import Context
from harmonies_service.games.receipts import Receipt
from harmonies_service.games.refusal import Refusal, invalid
from harmonies_service.games.setup import BotSeat, NewGame, NewSeat, OpenSeat
from harmonies_service.settings import Settings
from harmonies_service.store import keys, tables
from harmonies_service.store.batch import Batch
from harmonies_service.store.records import Options, Sitter, Table


async def create_game(
    context: Context, caller: Caller, setup: NewGame, receipt: Receipt | None
) -> Outcome:
    for index, seat in enumerate(setup.seats):
        if not isinstance(seat, OpenSeat):
            check_name(context.settings, seat.name, f"/seats/{index}/name")
    member = await member_of(context, caller)
    sitters, tokens = zip(*map(_sitter, setup.seats), strict=True)
    first = next((seat for seat, token in enumerate(tokens) if token), None)
    if member and first is not None:
        sitters = (*sitters[:first], bound(sitters[first], member), *sitters[first + 1 :])

    game_id = keys.new_game_id(receipt.shard if receipt else None)
    change = set_up(game_id, setup, sitters)
    host_token, invite = new_secret("host"), new_secret("invite")
    change.table.host, change.table.invite = digest_of(host_token), digest_of(invite)
    batch = Batch(keys.shard_of(game_id))
    change.add_to(batch, context.settings)
    outcome = Outcome(change.table, first, tokens=tokens, host_token=host_token, invite=invite)
    return await commit(context, batch, outcome, receipt)


def set_up(game_id: str, setup: NewGame, sitters: Sequence[Sitter] | None = None) -> Change:
    """A new game, started and played up to the end of `setup.moves` unless a seat is open."""
    fixed_deal = setup.seed is not None or setup.deal is not None
    if setup.seed is not None and setup.deal is not None:
        raise invalid("/seed", "Send `seed` or `deal`, not both.")
    if setup.moves and not fixed_deal:
        raise invalid("/moves", "`moves` needs a fixed deal: send `seed` or `deal` too.")
    options = Options(
        setup.side,
        setup.spirits,
        setup.mountain_scoring,
        setup.visibility,
        setup.turn_seconds,
        setup.on_timeout,
        setup.hints,
        fixed_deal,
    )
    deal = setup.deal or (secret_deal() if setup.seed is None else Deal.from_seed(setup.seed))
    try:
        change = new_table(game_id, options, sitters or [_sitter(s)[0] for s in setup.seats], deal)
    except Impossible as error:
        raise invalid(error.pointer, error.detail) from None
    if change.table.status == "playing":
        _play_record(change, setup)
    elif setup.resignations:
        raise invalid("/resignations", "A game with an open seat cannot have resignations.")
    else:
        Change(change.table).play(setup.moves)  # Refuse bad moves now, not to whoever joins last.
        change.table.opening = setup.moves
    return change


def new_table(game_id: str, options: Options, sitters: Sequence[Sitter], deal: Deal) -> Change:
    game, now = first_position(deal, len(sitters), options), now_ms()
    table = Table(
        id=game_id,
        options=options,
        seats=tuple(sitters),
        game=game,
        scores=(game.position.score(0),) * len(sitters),
        created_at=now,
        updated_at=now,
        expires_at=now,
    )
    change = Change(table)
    change.log("created")
    change.start_if_full()
    return change


def first_position(deal: Deal, players: int, options: Options) -> Game:
    return Game.new(
        deal,
        players,
        side=options.side,
        spirits=options.spirits,
        mountain_scoring=options.mountain_scoring,
    )


def secret_deal() -> Deal:
    return Deal.from_seed(secrets.randbits(256))


def bound(sitter: Sitter, member: Member) -> Sitter:
    return replace(sitter, player=member.digest, name=sitter.name or member.name)


def check_name(settings: Settings, name: str | None, pointer: str) -> None:
    if name and len(name) > settings.max_name_length:
        raise invalid(pointer, f"A name has at most {settings.max_name_length} characters.")


async def rematch(
    context: Context, game_id: str, caller: Caller, receipt: Receipt | None
) -> Outcome:
    """The follow-up game. It lies in the old game's shard, so one commit writes both."""

    async def decide(stored: Table | None, batch: Batch) -> Outcome:
        visit = await admit(context, stored, caller)
        require_seat(visit, caller)
        table = visit.table
        if not table.over:
            raise Refusal(
                "game_not_over", f"The game is {table.status}; a rematch follows its end."
            )
        if table.rematch:
            visit = await admit(context, await tables.read(context.db, table.rematch), caller)
            return Outcome(visit.table, visit.seat, caller.token)
        sitters = [replace(s, resigned=False) for s in (*table.seats[1:], table.seats[0])]
        deal = table.game.deal if table.options.fixed_deal else secret_deal()
        new = new_table(keys.new_game_id(keys.shard_of(game_id)), table.options, sitters, deal)
        new.table.host, new.table.invite = table.host, table.invite
        new.add_to(batch, context.settings, guard=False)
        old = Change(table)
        old.table.rematch = new.table.id
        old.log("rematch", visit.seat)
        old.add_to(batch, context.settings)
        return Outcome(new.table, caller.seat_at(new.table), caller.token)

    return await update(context, game_id, decide, receipt, Outcome)


async def delete_game(context: Context, game_id: str, caller: Caller) -> None:
    async def decide(stored: Table | None, batch: Batch) -> None:
        table = (await admit(context, stored, caller)).table
        if not caller.hosts(table):
            raise lacking(caller, "this game's host token")
        people = sum(sitter.kind == "player" for sitter in table.seats)
        if table.status != "waiting" and not table.over and people > 1:
            raise Refusal(
                "game_not_over", "Several people play this game. Delete it once it is over."
            )
        tables.erase(batch, table)

    await update(context, game_id, decide, None, type(None))


def _sitter(seat: NewSeat) -> tuple[Sitter, str | None]:
    if isinstance(seat, OpenSeat):
        return Sitter("open"), None
    if isinstance(seat, BotSeat):
        return Sitter("bot", seat.name, seat.level), None
    token = new_secret("seat")
    return Sitter("player", seat.name, token=digest_of(token)), token


def _play_record(change: Change, setup: NewGame) -> None:
    played = 0
    for index, gone in enumerate(setup.resignations):
        if gone.after_moves > len(setup.moves):
            continue
        if gone.after_moves < played:
            raise invalid(f"/resignations/{index}", "List resignations in the order they happened.")
        change.play(setup.moves[played : gone.after_moves], first_index=played)
        played, table = gone.after_moves, change.table
        seated = gone.seat < len(table.seats) and not table.seats[gone.seat].resigned
        if table.status != "playing" or not seated:
            raise invalid(
                f"/resignations/{index}", f"Seat {gone.seat} is not playing at that point."
            )
        if gone.reason == "timeout":
            change.log("timed_out", gone.seat)
        change.resign(gone.seat, gone.reason)
    change.play(setup.moves[played:], first_index=played)
