"""What the tools do. Each method's docstring is what a model is told of it."""

from importlib.resources import files
from typing import Literal

from .._async.client import AsyncHarmonies
from .._async.connection import WAIT_SECONDS
from .._async.table import AsyncTable
from ..errors import HarmoniesError
from ..games import Move, is_my_turn, is_over
from ..generated import models
from ..generated.api.following import get_game
from . import notation

Opponent = Literal["easy", "medium", "hard", "expert", "open"]
_MOST_OPPONENTS = 3


class Refused(Exception):
    """A call that a model can mend. The message says how."""


class Seats:
    """The games of one model. It holds their tokens, which the model never sees."""

    def __init__(self, client: AsyncHarmonies) -> None:
        self._client = client
        self._tables: dict[str, AsyncTable] = {}

    async def read_rules(self) -> str:
        """The rules of Harmonies, and how to write moves. Read them before your first game."""
        return (files(__package__) / "rules.txt").read_text("utf-8")

    async def start_game(
        self,
        opponents: tuple[Opponent, ...] = ("easy",),
        side: Literal["A", "B"] = "A",
        spirits: bool = False,
        name: str | None = None,
    ) -> str:
        """Start a game in which you move first, and see it.

        Each of up to three opponents is a built-in bot's level, or `open` for a seat that someone
        else will join. No opponents make it the solo game. Others see you under `name`.
        """
        if len(opponents) > _MOST_OPPONENTS:
            raise Refused(f"A game has at most three opponents, not {len(opponents)}.")
        seats: list[models.PlayerSeat | models.OpenSeat | models.BotSeat] = [
            models.PlayerSeat(name=name),
            *(models.OpenSeat() if it == "open" else models.BotSeat(level=it) for it in opponents),
        ]
        created = await self._client.create_game(models.NewGame(seats, side=side, spirits=spirits))
        table = self._tables[created.game.id] = self._client.table(created)
        invite = f"Others join with the game's id and the invite {created.invite}\n"
        return invite * ("open" in opponents) + await table.text()

    async def join_game(
        self, game_id: str, invite: str | None = None, name: str | None = None
    ) -> str:
        """Take an open seat in someone's game, and see it. Unless it is public, give its invite."""
        if game_id not in self._tables:  # or a repeated call would take a second seat
            request = models.JoinRequest(invite=invite, name=name)
            seating = await self._client.join_game(game_id, request)
            self._tables[game_id] = self._client.table(seating)
        return await self._tables[game_id].text()

    async def see_game(self, game_id: str, wait: bool = False) -> str:
        """See the boards, spaces, cards, scores and legal moves.

        With `wait`, it first waits up to 25 seconds for your turn or the end of the game.
        """
        table = self._table(game_id)
        if wait:
            await get_game.asyncio(game_id, client=table.api, until="my_turn", wait=WAIT_SECONDS)
        return await table.text()

    async def try_turn(self, game_id: str, moves: list[str]) -> str:
        """See what a turn or its first moves would score, and what could follow, without playing.

        Write moves as for play_turn.
        """
        table = self._table(game_id)
        before, after = await _checked(table, moves)
        assert before.you is not None
        old, new = (game.seats[before.you].score.to_dict() for game in (before, after))
        gains = [f"{part} {new[part] - old[part]:+}" for part in old if new[part] != old[part]]
        score = f"Your score would go from {old['total']} to {new['total']}"
        follows = f"Legal next: {notation.choices(after.legal_moves or ())}."
        if isinstance(notation.read(moves[-1]), models.EndTurn):
            follows = "That is a whole turn."
            last = (await _checked(table, moves[:-1]))[1] if moves[:-1] else before
            if cubes := [it for it in last.legal_moves or () if isinstance(it, models.PlaceCube)]:
                follows += f" It leaves out a cube that you could place: {notation.choices(cubes)}."
        return f"Legal, and not yet played. {score} ({', '.join(gains) or 'no change'}). {follows}"

    async def play_turn(self, game_id: str, moves: list[str]) -> str:
        """Play a turn, or a part of one, and see the game after the others have replied.

        All moves are played, or none. A turn ends only with end_turn. For example:
        ["take_tokens 2", "place_token blue c3", "place_token brown a1", "place_token green a1",
        "take_card frog", "end_turn"]. The other moves are "place_cube CARD CELL",
        "choose_spirit CARD" and, in solo, "end_turn CARD" to discard.
        """
        table = self._table(game_id)
        before, _ = await _checked(table, moves)
        await table.move(map(notation.read, moves), expected_version=before.version)
        try:
            return await self.see_game(game_id, wait=True)
        except HarmoniesError as error:  # An error would make the model play the turn again.
            return f"The moves were played. Call see_game, since reading the game failed: {error}"

    def _table(self, game_id: str) -> AsyncTable:
        return self._tables.get(game_id) or self._client.table(game_id)


async def _checked(table: AsyncTable, texts: list[str]) -> tuple[models.Game, models.Game]:
    """The game before and after the moves. Raises Refused at the first that is not legal."""
    before = await table.get()
    if not is_my_turn(before):
        raise Refused(_why_no_move(before))
    if not texts:
        raise Refused(
            f"Give at least one move. Legal: {notation.choices(before.legal_moves or ())}."
        )
    moves: list[Move] = []
    fault = None
    try:
        for text in texts:
            moves.append(notation.read(text))
    except ValueError as error:
        fault = str(error)
    after = before
    while moves:
        try:
            after = await table.preview(moves)
            break
        except HarmoniesError as error:
            if (found := _first_fault(error)) is None:
                raise
            index, fault = found
            del moves[index:]
    if fault is None:
        return before, after
    legal = f"Legal at that point: {notation.choices(after.legal_moves or ())}."
    if moves and isinstance(moves[-1], models.EndTurn):
        legal = "Nothing is legal after end_turn."
    where = f"Move {len(moves) + 1}, {texts[len(moves)][:80]!r},"
    raise Refused(f"{where} is not legal, so nothing was played. {fault} {legal}")


def _first_fault(error: HarmoniesError) -> tuple[int, str] | None:
    """Which move the server refused, and why."""
    problem = error.problem.to_dict() if error.problem else {}
    if problem.get("move_index") is not None:
        return problem["move_index"], error.detail
    for fault in problem.get("errors") or ():
        if len(steps := str(fault.get("pointer")).split("/")) > 2 and steps[1] == "moves":
            return int(steps[2]), fault["detail"]
    return None


def _why_no_move(game: models.Game) -> str:
    if game.you is None:
        return "You have no seat in this game. Call join_game or start_game."
    if is_over(game) or game.status == "scoring":
        return "The game is over, so no move is legal. Call see_game for the result."
    return "It is not your turn, so no move is legal. Call see_game with wait=true."
