"""What the catalog's routes take and answer."""

from typing import Annotated, Literal, get_type_hints

from msgspec import Meta, Struct

from harmonies_engine import (
    CARDS,
    MAX_PLAYERS,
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
from harmonies_service.wire.decoding import Body
from harmonies_service.wire.names import Named

WaterScoring = Literal["river", "islands"]
Language = Literal["en", "ru"]
NAMES = [
    Named("Language", Language, "A language in which the cards have names.", grows=True),
    Named("WaterScoring", WaterScoring, "How a side scores water."),
    Named("Terrain", Terrain, "What a stack counts as. The digit is its height."),
    Named("SpiritScoring", get_type_hints(Spirit)["scoring"], "How a spirit scores."),
]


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
    min_bot_rating: int
    max_bot_rating: int


class MountainScales(Struct):
    """A mountain's points by height from 1, if it touches another, for each `mountain_scoring`."""

    standard: list[int]
    linear: list[int]


class RiverScale(Struct):
    """The river's points by length from 1, and what each cell beyond the list adds."""

    points: list[int]
    each_further: int


class SunScale(Struct):
    """A solo game earns a sun for each threshold that its total reaches, and the extras."""

    thresholds: list[int]
    extra_by_side: dict[SideName, int]
    extra_without_spirit: int
    extra_for_group_spirit: int


class Scales(Struct):
    """The numbers that scoring uses, so that a client can explain it."""

    trees: Annotated[list[int], Meta(description="By height from 1.")]
    mountains: MountainScales
    field: Annotated[int, Meta(description="For each group of two or more yellow tokens.")]
    building: Annotated[int, Meta(description="If its neighbours show `building_colors` colors.")]
    building_colors: int
    river: RiverScale
    island: int
    suns: SunScale
    last_round_empty_cells: Annotated[
        int, Meta(description="A turn that leaves at most this many begins the last round.")
    ]


class Catalog(Struct):
    """Boards, tokens, cards, point scales, bot levels and limits."""

    sides: list[CatalogSide]
    tokens: dict[Color, int]
    stacks: list[CatalogStack]
    cards: CatalogCards
    bot_levels: tuple[BotLevel, ...]
    limits: Limits
    lang: Language
    scales: Scales
    bot_ratings: Annotated[dict[BotLevel, int], Meta(description="Each level's fixed rating.")]


class ScoredCard(Body, frozen=True):
    """A card, and how many of its cubes stand on the board."""

    id: CardId
    placed: Annotated[int, Meta(ge=0)]


ScoredCards = Annotated[tuple[ScoredCard, ...], Meta(max_length=len(CARDS))]


class ScoreRequest(Body, frozen=True):
    """A board, with each stack bottom first, and the cards that go with it."""

    board: dict[Cell, tuple[Color, ...]]
    side: SideName = "A"
    mountain_scoring: MountainScoring = "standard"
    cards: ScoredCards = ()


class SheetBoard(Body, frozen=True):
    """One player's board, with each stack bottom first, and their cards."""

    board: dict[Cell, tuple[Color, ...]]
    cards: ScoredCards = ()


class SheetRequest(Body, frozen=True):
    """All the boards of a table."""

    boards: Annotated[tuple[SheetBoard, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    side: SideName = "A"
    mountain_scoring: MountainScoring = "standard"
