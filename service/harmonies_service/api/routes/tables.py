"""Getting to a table: creating, finding, joining and deleting games."""

from typing import Annotated

from msgspec import Meta, Struct

from harmonies_service.api import views
from harmonies_service.api.operation import Call, operation
from harmonies_service.api.replies import Reply, json_reply
from harmonies_service.api.routes.parameters import ViewQuery
from harmonies_service.api.shapes import CreatedGame, GamePage, Seating
from harmonies_service.api.waiting import WaitSeconds
from harmonies_service.games import creating, deleting, joining, matching, players, reading
from harmonies_service.games.access import Caller, member_of
from harmonies_service.games.commit import Outcome
from harmonies_service.games.setup import BotSeat, Name, NewGame, Request
from harmonies_service.store import keys
from harmonies_service.store.indexes import CURSOR_PATTERN
from harmonies_service.store.records import Status


class NewPlayer(Request, frozen=True):
    """A name for the seats that the player takes. It need not be unique."""

    name: Name


class PageQuery(Struct):
    cursor: Annotated[
        Annotated[str, Meta(pattern=f"^{CURSOR_PATTERN}$")] | None,
        Meta(description="The `next_cursor` of the page before."),
    ] = None
    limit: Annotated[int, Meta(ge=1, le=100, description="The most games on a page.")] = 20


class LobbyQuery(PageQuery):
    status: Annotated[Status | None, Meta(description="Only games in this status.")] = None


class MyGamesQuery(PageQuery):
    my_turn: Annotated[bool, Meta(description="Only games that wait for my move.")] = False
    wait: WaitSeconds = 0


@operation(
    "POST",
    "/v1/games",
    CreatedGame,
    status=201,
    errors=("illegal_move",),
    idempotent=True,
    needs_api_key=True,
)
async def create_game(call: Call[NewGame, ViewQuery]) -> Reply:
    """Create a game.

    It starts as soon as no seat is `open`. The answer shows it as the first `player` seat sees it,
    and a player token takes that seat. A game's record is a valid body.
    """
    call.charge("games")
    # Bots play every seat that has resigned, too.
    resigned = {gone.seat for gone in call.body.reached_resignations()}
    if all(isinstance(s, BotSeat) or n in resigned for n, s in enumerate(call.body.seats)):
        call.charge("bot_games")
    made = await creating.create_game(call.context, call.caller, call.body, call.receipt)
    assert made.host_token and made.invite
    game = views.game_view(made.table, made.seat, with_moves=call.query.legal_moves)
    created = CreatedGame(game, made.tokens, made.host_token, made.invite)
    return json_reply(created, 201, location=f"/v1/games/{game.id}")


@operation("GET", "/v1/games", GamePage)
async def list_games(call: Call[None, LobbyQuery]) -> Reply:
    """List public games.

    `status=waiting` gives those that can be joined.
    """
    await member_of(call.context, call.caller)
    query = call.query
    return _page(
        await reading.lobby(call.context, query.status, query.cursor, query.limit), call.caller
    )


@operation(
    "POST", "/v1/games/{id}/join", Seating, errors=("forbidden", "game_full"), idempotent=True
)
async def join_game(call: Call[joining.JoinRequest, ViewQuery]) -> Reply:
    """Take an open seat.

    A player token is bound to the seat. A caller who already has a seat gets that one again.
    """
    joined = await joining.join(call.context, call.game_id, call.caller, call.body, call.receipt)
    return _seating(joined, call.query)


@operation("POST", "/v1/match", Seating, idempotent=True, needs_api_key=True)
async def match(call: Call[matching.MatchRequest, ViewQuery]) -> Reply:
    """Be seated with strangers.

    Joins the oldest such public game that waits, or opens one. Games with a fixed deal, linear
    mountains or a clock that resigns are passed over. A player who already waits gets that seat
    again. To stop waiting, delete the game.
    """
    call.charge("games")
    matched = await matching.match(call.context, call.caller, call.body, call.receipt)
    return _seating(matched, call.query)


@operation(
    "POST",
    "/v1/games/{id}/rematch",
    Seating,
    errors=("forbidden", "game_not_over"),
    token="required",
    idempotent=True,
)
async def rematch(call: Call[None, ViewQuery]) -> Reply:
    """Play again.

    The new game has the same options, a fixed deal too. Each seat moves up by one, the first
    becomes the last, and all keep their tokens. Every caller gets the same new game.
    """
    call.charge("games")
    again = await creating.rematch(call.context, call.game_id, call.caller, call.receipt)
    return _seating(again, call.query)


@operation(
    "DELETE",
    "/v1/games/{id}",
    None,
    status=204,
    errors=("forbidden", "game_not_over"),
    token="required",
)
async def delete_game(call: Call[None, None]) -> Reply:
    """Erase a game.

    Needs the host token. The game must be waiting, be over, or have at most one person in it.
    A table that a match opened has no host: while it waits, any of its seats may erase it.
    """
    await deleting.delete_game(call.context, call.game_id, call.caller)
    return Reply(b"", status=204)


@operation(
    "POST",
    "/v1/players",
    players.Player,
    status=201,
    token="ignored",
    idempotent=True,
    needs_api_key=True,
)
async def create_player(call: Call[NewPlayer, None]) -> Reply:
    """Get one lasting token for many games.

    Sent when creating, joining or matching, it is bound to that seat and can play it.
    """
    call.charge("players")
    return json_reply(await players.create_player(call.context, call.body.name, call.receipt), 201)


@operation("GET", "/v1/me/games", GamePage, token="required")
async def list_my_games(call: Call[None, MyGamesQuery]) -> Reply:
    """List a player's games.

    With `my_turn=true` and `wait`, the answer is held until a game needs a move.
    """
    query = call.query
    player = await reading.require_player(call.context, call.caller)
    page = await call.service.waits.poll(
        call.address,
        call.receive,
        keys.player_channel(player),
        query.wait if query.my_turn else 0,
        lambda: reading.games_of(call.context, player, query.my_turn, query.cursor, query.limit),
        lambda page: bool(page.tables or page.next_cursor),
    )
    return _page(page, call.caller)


def _seating(outcome: Outcome, query: ViewQuery) -> Reply:
    assert outcome.seat is not None and outcome.token
    game = views.game_view(outcome.table, outcome.seat, with_moves=query.legal_moves)
    return json_reply(Seating(game, outcome.seat, outcome.token))


def _page(page: reading.Page, caller: Caller) -> Reply:
    games = [views.summary(table, caller.seat_at(table)) for table in page.tables]
    return json_reply(GamePage(games, page.next_cursor))
