"""The game's fixed facts and this server's limits, so that a client needs no data of its own."""

from typing import get_args

from harmonies_engine import (
    ANIMALS,
    CARD_LIMIT,
    MAX_PLAYERS,
    SIDES,
    SPIRITS,
    STACK_TERRAINS,
    SUPPLY,
    BotLevel,
)
from harmonies_service.features.catalog.schemas import (
    Catalog,
    CatalogCards,
    CatalogCell,
    CatalogSide,
    CatalogStack,
    Limits,
)
from harmonies_service.features.games.requests import MAX_TURN_SECONDS, MAX_UNDOS_A_TURN
from harmonies_service.http.idempotency import MIN_KEY_LENGTH
from harmonies_service.http.waiting import MAX_WAIT_SECONDS
from harmonies_service.settings import Settings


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
    return Catalog(sides, SUPPLY, stacks, cards, get_args(BotLevel), limits)
