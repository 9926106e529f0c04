"""The game's fixed facts and this server's limits, so that a client needs no data of its own."""

from typing import get_args

from msgspec.structs import replace

from harmonies_engine import (
    ANIMALS,
    CARD_LIMIT,
    MAX_PLAYERS,
    SIDES,
    SPIRITS,
    STACK_TERRAINS,
    SUPPLY,
    BotLevel,
    result,
    scoring,
)
from harmonies_engine.layout import FULL_BOARD_EMPTY_CELLS
from harmonies_engine.levels import LEAST_BOT_RATING, LEVEL_RATINGS, MOST_BOT_RATING
from harmonies_service.features.catalog.names import NAMES
from harmonies_service.features.catalog.schemas import (
    Catalog,
    CatalogCards,
    CatalogCell,
    CatalogSide,
    CatalogStack,
    Language,
    Limits,
    MountainScales,
    RiverScale,
    Scales,
    SunScale,
)
from harmonies_service.features.games.wire.requests import MAX_TURN_SECONDS, MAX_UNDOS_A_TURN
from harmonies_service.settings import MAX_WAIT_SECONDS, Settings
from harmonies_service.storage.receipts import MIN_KEY_LENGTH

_SCALES = Scales(
    trees=list(scoring.TREE_POINTS.values()),
    mountains=MountainScales(
        **{name: list(scale.values()) for name, scale in scoring.MOUNTAIN_POINTS.items()}
    ),
    field=scoring.FIELD_POINTS,
    building=scoring.BUILDING_POINTS,
    building_colors=scoring.BUILDING_COLORS,
    river=RiverScale(list(scoring.RIVER_POINTS[1:]), scoring.LONGER_RIVER_POINTS),
    island=scoring.ISLAND_POINTS,
    suns=SunScale(
        list(result.SUN_THRESHOLDS),
        result.SUNS_FOR_SIDE,
        result.SUNS_WITHOUT_SPIRIT,
        result.SUNS_FOR_GROUP_SPIRIT,
    ),
    last_round_empty_cells=FULL_BOARD_EMPTY_CELLS,
)


def catalog(settings: Settings, lang: Language = "en") -> Catalog:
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
        min_bot_rating=LEAST_BOT_RATING,
        max_bot_rating=MOST_BOT_RATING,
    )
    stacks = [CatalogStack(stack, terrain) for stack, terrain in STACK_TERRAINS.items() if stack]
    cards = CatalogCards(
        [replace(card, name=NAMES[lang][card.id]) for card in ANIMALS.values()],
        [replace(card, name=NAMES[lang][card.id]) for card in SPIRITS.values()],
    )
    return Catalog(
        sides, SUPPLY, stacks, cards, get_args(BotLevel), limits, lang, _SCALES, LEVEL_RATINGS
    )
