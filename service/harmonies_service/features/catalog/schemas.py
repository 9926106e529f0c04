"""What the catalog's routes take and answer."""

from typing import Annotated, Literal, get_type_hints

from msgspec import Meta, Struct

from harmonies_engine import (
    CARDS,
    Animal,
    BotLevel,
    CardId,
    Cell,
    Color,
    MountainScoring,
    SideName,
    Spirit,
    Stack,
    Terrain,
)
from harmonies_service.http.decoding import Body
from harmonies_service.http.openapi.names import name_type

WaterScoring = Literal["river", "islands"]
name_type("WaterScoring", WaterScoring, "How a side scores water.")
name_type("Terrain", Terrain, "What a stack counts as. The digit is its height.")
name_type("SpiritScoring", get_type_hints(Spirit)["scoring"], "How a spirit scores.")


class CatalogCell(Struct):
    """A flat-topped hexagon, in axial coordinates."""

    name: Cell
    q: int
    r: int
    neighbours: tuple[Cell, ...]


class CatalogSide(Struct):
    """One side of the board."""

    name: SideName
    water: WaterScoring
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
    bot_levels: tuple[BotLevel, ...]
    limits: Limits


class ScoredCard(Body, frozen=True):
    """A card, and how many of its cubes stand on the board."""

    id: CardId
    placed: Annotated[int, Meta(ge=0)]


class ScoreRequest(Body, frozen=True):
    """A board, with each stack bottom first, and the cards that go with it."""

    board: dict[Cell, tuple[Color, ...]]
    side: SideName = "A"
    mountain_scoring: MountainScoring = "standard"
    cards: Annotated[tuple[ScoredCard, ...], Meta(max_length=len(CARDS))] = ()
