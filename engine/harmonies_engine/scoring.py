"""What a board and its cards are worth, and which cells earn it."""

from collections.abc import Iterator, Sequence
from typing import Literal, Self, get_args

from msgspec import Struct

from harmonies_engine.board import Board
from harmonies_engine.cards import CARDS, CUBES, SPIRITS, Animal, CardId, HeldCard, PerCell, Spirit
from harmonies_engine.errors import Impossible
from harmonies_engine.sides import SIDES, Cell, Side, each_bit
from harmonies_engine.tokens import STACKS, Terrain

MountainScoring = Literal["standard", "linear"]
Category = Literal["trees", "mountains", "fields", "buildings", "water", "animals", "spirit"]

CATEGORIES: tuple[Category, ...] = get_args(Category)
TREE_POINTS: dict[Terrain, int] = {"tree1": 1, "tree2": 3, "tree3": 7}
MOUNTAIN_POINTS: dict[MountainScoring, dict[Terrain, int]] = {
    "standard": {"mountain1": 1, "mountain2": 3, "mountain3": 7},
    "linear": {"mountain1": 1, "mountain2": 2, "mountain3": 3},
}
FIELD_POINTS = BUILDING_POINTS = ISLAND_POINTS = 5
BUILDING_COLORS = 3  # that must lie on top of its neighbours
RIVER_POINTS = (0, 0, 2, 5, 8, 11, 15)  # by length, from 0
LONGER_RIVER_POINTS = 4  # for each cell beyond those
_TOP_COLOR = tuple(stack[-1] if stack else None for stack in STACKS)

Award = tuple[Category, int, CardId | None, int]  # with the mask of cells, and the points


class Score(Struct, frozen=True):
    """Points by category."""

    trees: int
    mountains: int
    fields: int
    buildings: int
    water: int
    animals: int
    spirit: int
    total: int


class ScoreDetail(Struct, frozen=True):
    """Points that some cells, or a card, earn."""

    category: Category
    cells: tuple[Cell, ...]
    card: CardId | None
    points: int


class ExplainedScore(Score, frozen=True):
    """A score with its reasons. The details of a category add up to that category's points."""

    details: tuple[ScoreDetail, ...]


def score(
    board: Board, cards: Sequence[HeldCard] = (), mountain_scoring: MountainScoring = "standard"
) -> Score:
    return Score(*_totals(list(_awards(board, cards, mountain_scoring))))


def explain(
    board: Board, cards: Sequence[HeldCard] = (), mountain_scoring: MountainScoring = "standard"
) -> ExplainedScore:
    """The score cell by cell. Raises Impossible for cards that no player could hold."""
    check_cards(cards)
    awards = list(_awards(board, cards, mountain_scoring))
    names = SIDES[board.side].names
    details = tuple(
        ScoreDetail(category, names(mask), card, points)
        for category, mask, card, points in awards
        if points
    )
    return ExplainedScore(*_totals(awards), details)


def river_points(length: int) -> int:
    listed = min(length, len(RIVER_POINTS) - 1)
    return RIVER_POINTS[listed] + LONGER_RIVER_POINTS * (length - listed)


def check_cards(cards: Sequence[HeldCard]) -> None:
    for index, card in enumerate(cards):
        earlier = [other.id for other in cards[:index]]
        if card.id in earlier:
            raise Impossible(f"/cards/{index}/id", f"The {card.id} is listed twice.")
        if card.id in SPIRITS and any(other in SPIRITS for other in earlier):
            raise Impossible(f"/cards/{index}/id", f"The {card.id} is a second spirit.")
        if not 0 <= card.placed <= CUBES[card.id]:
            raise Impossible(
                f"/cards/{index}/placed",
                f"The {card.id} can have 0 to {CUBES[card.id]} cubes placed, not {card.placed}.",
            )


def _totals(awards: Sequence[Award]) -> tuple[int, int, int, int, int, int, int, int]:
    totals = dict.fromkeys(CATEGORIES, 0)
    for category, _, _, points in awards:
        totals[category] += points
    trees, mountains, fields, buildings, water, animals, spirit = totals.values()
    return trees, mountains, fields, buildings, water, animals, spirit, sum(totals.values())


class Landscape(Struct):
    """All that scoring reads of a board, apart from cubes. `terrains` are masks of cells."""

    side: Side
    codes: bytes
    terrains: dict[Terrain | None, int]
    scale: MountainScoring
    spirit: Spirit | None  # once its cube is placed

    @classmethod
    def of(cls, board: Board, cards: Sequence[HeldCard], scale: MountainScoring) -> Self:
        settled = [CARDS[held.id] for held in cards if held.placed]
        spirit = next((card for card in settled if isinstance(card, Spirit)), None)
        return cls(SIDES[board.side], board.codes, board.terrain_masks(), scale, spirit)

    @property
    def mountains(self) -> int:
        return self.terrains["mountain1"] | self.terrains["mountain2"] | self.terrains["mountain3"]


def _awards(board: Board, cards: Sequence[HeldCard], scale: MountainScoring) -> Iterator[Award]:
    land = Landscape.of(board, cards, scale)
    for awards in (trees, mountains, fields, buildings, water):
        yield from awards(land)
    for held in cards:
        if not held.placed:
            continue
        card = CARDS[held.id]
        if isinstance(card, Animal):
            cubes = sum([land.side.bit[cell] for cell, owner in board.cubes if owner == card.id])
            yield "animals", cubes, card.id, card.points[held.placed - 1]
        else:
            yield from spirit(land)


def trees(land: Landscape) -> Iterator[Award]:
    for terrain, points in TREE_POINTS.items():
        for bit in each_bit(land.terrains[terrain]):
            yield "trees", bit, None, points


def mountains(land: Landscape) -> Iterator[Award]:
    by_a_mountain = land.side.around(land.mountains)
    for terrain, points in MOUNTAIN_POINTS[land.scale].items():
        for bit in each_bit(land.terrains[terrain] & by_a_mountain):
            yield "mountains", bit, None, points


def fields(land: Landscape) -> Iterator[Award]:
    for group in land.side.groups(land.terrains["field"]):
        if group.bit_count() > 1:
            yield "fields", group, None, FIELD_POINTS


def buildings(land: Landscape) -> Iterator[Award]:
    for bit in each_bit(land.terrains["building"]):
        tops = {_TOP_COLOR[land.codes[index]] for index in land.side.touching[bit]}
        if len(tops) - (None in tops) >= BUILDING_COLORS:
            yield "buildings", bit, None, BUILDING_POINTS


def water(land: Landscape) -> Iterator[Award]:
    side, blue = land.side, land.terrains["water"]
    if side.name == "A":
        river = _best_river(side, blue)
        yield "water", river, None, river_points(river.bit_count())
    else:
        for island in side.groups(side.everywhere & ~blue):
            yield "water", island, None, ISLAND_POINTS


def spirit(land: Landscape) -> Iterator[Award]:
    if not (card := land.spirit):
        return
    if isinstance(rule := card.scoring, PerCell):
        for terrain, points in rule.points.items():
            for bit in each_bit(land.terrains[terrain]):
                yield "spirit", bit, card.id, points
    else:
        for group in land.side.groups(land.terrains[rule.of]):
            size = min(group.bit_count(), len(rule.points_by_size))
            yield "spirit", group, card.id, rule.points_by_size[size - 1]


def _best_river(side: Side, water: int) -> int:
    """The cells of the longest among all shortest paths through the water."""
    longest: list[int] = []
    for source in each_bit(water):
        rings, dry = [source], water ^ source
        while ring := side.around(rings[-1]) & dry:
            rings.append(ring)
            dry ^= ring
        if len(rings) > len(longest):
            longest = rings
    path, reachable = 0, water
    for ring in reversed(longest):
        steps = ring & reachable
        step = steps & -steps
        path |= step
        reachable = side.around(step)
    return path
