"""A seat asks the bot how it would finish the turn."""

from collections.abc import Callable

from msgspec.structs import astuple

from harmonies_engine import BotLevel
from harmonies_service.accounts.principal import Principal
from harmonies_service.context import Context
from harmonies_service.features.analysis import store
from harmonies_service.features.analysis.schemas import Candidate, Hint, HintStatus
from harmonies_service.features.analysis.strengths import known_ratings
from harmonies_service.features.games.access import Outcome, act, admit, open_game
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.playing import require_turn
from harmonies_service.features.games.storage import store as games
from harmonies_service.jobs import due
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch


async def ask(
    context: Context,
    actor: Principal,
    game_id: str,
    level: BotLevel,
    charge: Callable[[int], None],
    key: IdempotencyKey | None = None,
) -> Hint:
    """`charge` may refuse the request, once it is known to come from the seat to move."""

    async def decide(stored: StoredGame | None, batch: Batch) -> Outcome:
        access = await admit(context, actor, stored)
        game, seat, now = access.game, access.require_seat(), context.clock.now()
        if not game.options.hints:
            raise Refusal(Code.HINTS_DISABLED, "This game was created without `hints`.")
        charge(require_turn(access))
        if not game.seats[seat].conduct.hinted:
            (change := Change(context, game)).note(seat, hinted=True)
            games.amend(batch, change.game)
        question = store.StoredHint(game_id, game.version, level, game.seen_by(seat))
        question.ratings = await known_ratings(context.db, game.seats)
        store.write_hint(batch, question)
        due.schedule(batch, store.AnswerHint(game_id, game.version, level), game.owner, now, now)
        return Outcome(game, seat)

    game = (await act(context, actor, game_id, decide, key)).game
    return view(store.StoredHint(game_id, game.version, level, game.position))


async def look_up(context: Context, actor: Principal, game_id: str, hint_id: str) -> Hint:
    seat = (await open_game(context, actor, game_id)).require_seat()
    version, _, level = hint_id.partition("-")
    hint = await store.read_hint(context.db, game_id, int(version), level)
    if hint is None or hint.position.seat != seat:
        raise Refusal(Code.NOT_FOUND, "Your seat has no such hint. A hint is kept for an hour.")
    return view(hint)


def view(hint: store.StoredHint) -> Hint:
    seat = hint.position.seat
    candidates = [
        Candidate(moves, round(score, 1), round(chances[seat], 3) if chances else None)
        for moves, score, chances in map(astuple, hint.candidates)
    ]
    status: HintStatus = "pending" if hint.moves is None else "ready"
    hint_id = f"{hint.version}-{hint.level}"
    moves = hint.moves or ()
    return Hint(hint_id, status, hint.version, hint.level, moves, candidates, hint.reasons)
