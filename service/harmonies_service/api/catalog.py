"""The game's fixed facts and this server's limits, so that a client needs no data of its own."""

from typing import Literal, get_args

from msgspec import Struct

from harmonies_engine import (
    ANIMALS,
    CARD_LIMIT,
    MAX_PLAYERS,
    SIDES,
    SPIRITS,
    STACK_TERRAINS,
    SUPPLY,
    Animal,
    Cell,
    Color,
    SideName,
    Spirit,
    Stack,
    Terrain,
)
from harmonies_service.api.decoding import MIN_KEY_LENGTH
from harmonies_service.api.waiting import MAX_WAIT_SECONDS
from harmonies_service.games.playing import MAX_UNDOS_A_TURN
from harmonies_service.games.setup import MAX_TURN_SECONDS
from harmonies_service.settings import Settings
from harmonies_service.store.records import Level


class CatalogCell(Struct):
    """A flat-topped hexagon, in axial coordinates."""

    name: Cell
    q: int
    r: int
    neighbours: tuple[Cell, ...]


class CatalogSide(Struct):
    """One side of the board."""

    name: SideName
    water: Literal["river", "islands"]
    cells: list[CatalogCell]


class CatalogStack(Struct):
    """An allowed stack, bottom first. Without a terrain it scores nothing."""

    tokens: Stack
    terrain: Terrain | None


class CatalogCards(Struct):
    """All 42 cards."""

    animals: list[Animal]
    spirits: list[Spirit]


class Limits(Struct):
    """The limits of the game and of this server."""

    max_players: int
    max_unfinished_cards: int
    max_body_bytes: int
    max_batch_moves: int
    max_name_length: int
    max_undos_per_turn: int
    max_wait_seconds: int
    max_turn_seconds: int
    min_idempotency_key_length: int
    waiting_ttl_seconds: float
    idle_ttl_seconds: float
    finished_ttl_seconds: float


class Catalog(Struct):
    """Boards, tokens, cards, bot levels and limits."""

    sides: list[CatalogSide]
    tokens: dict[Color, int]
    stacks: list[CatalogStack]
    cards: CatalogCards
    bot_levels: tuple[Level, ...]
    limits: Limits


def catalog(settings: Settings) -> Catalog:
    sides = [
        CatalogSide(
            name,
            "river" if name == "A" else "islands",
            [CatalogCell(cell, q, r, side.neighbours(cell)) for cell, (q, r) in side.axial.items()],
        )
        for name, side in SIDES.items()
    ]
    limits = Limits(
        max_players=MAX_PLAYERS,
        max_unfinished_cards=CARD_LIMIT,
        max_body_bytes=settings.max_body_bytes,
        max_batch_moves=settings.max_batch_moves,
        max_name_length=settings.max_name_length,
        max_undos_per_turn=MAX_UNDOS_A_TURN,
        max_wait_seconds=MAX_WAIT_SECONDS,
        max_turn_seconds=MAX_TURN_SECONDS,
        min_idempotency_key_length=MIN_KEY_LENGTH,
        waiting_ttl_seconds=settings.waiting_ttl,
        idle_ttl_seconds=settings.idle_ttl,
        finished_ttl_seconds=settings.finished_ttl,
    )
    stacks = [CatalogStack(stack, terrain) for stack, terrain in STACK_TERRAINS.items() if stack]
    cards = CatalogCards(list(ANIMALS.values()), list(SPIRITS.values()))
    return Catalog(sides, SUPPLY, stacks, cards, get_args(Level), limits)
