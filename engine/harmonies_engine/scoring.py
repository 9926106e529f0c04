"""What a board and its cards are worth, and which cells earn it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, get_args

from msgspec import Struct

from harmonies_engine.board import Board
from harmonies_engine.cards import CARDS, CUBES, SPIRITS, Animal, CardId, HeldCard, PerCell, Spirit
from harmonies_engine.errors import Impossible
from harmonies_engine.sides import SIDES, Cell, Side, each_bit
from harmonies_engine.tokens import COLORS, STACKS, Terrain

MountainScoring = Literal["standard", "linear"]
Category = Literal["trees", "mountains", "fields", "buildings", "water", "animals", "spirit"]

CATEGORIES: tuple[Category, ...] = get_args(Category)
TREE_POINTS: dict[Terrain, int] = {"tree1": 1, "tree2": 3, "tree3": 7}
MOUNTAIN_POINTS: dict[MountainScoring, dict[Terrain, int]] = {
    "standard": {"mountain1": 1, "mountain2": 3, "mountain3": 7},
    "linear": {"mountain1": 1, "mountain2": 2, "mountain3": 3},
}
FIELD_POINTS = BUILDING_POINTS = ISLAND_POINTS = 5
_RIVER_POINTS = (0, 0, 2, 5, 8, 11, 15)
_TOP_COLOR = tuple(COLORS.index(stack[-1]) if stack else len(COLORS) for stack in STACKS)

_Terrains = Mapping[Terrain | None, int]
_Award = tuple[Category, int, CardId | None, int]  # with the mask of cells, and the points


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
    _check_cards(cards)
    awards = list(_awards(board, cards, mountain_scoring))
    names = SIDES[board.side].names
    details = tuple(
        ScoreDetail(category, names(mask), card, points)
        for category, mask, card, points in awards
        if points
    )
    return ExplainedScore(*_totals(awards), details)


def river_points(length: int) -> int:
    return _RIVER_POINTS[min(length, 6)] + 4 * max(length - 6, 0)


def _check_cards(cards: Sequence[HeldCard]) -> None:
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


def _totals(awards: Sequence[_Award]) -> tuple[int, int, int, int, int, int, int, int]:
    totals = dict.fromkeys(CATEGORIES, 0)
    for category, _, _, points in awards:
        totals[category] += points
    trees, mountains, fields, buildings, water, animals, spirit = totals.values()
    return trees, mountains, fields, buildings, water, animals, spirit, sum(totals.values())


def _awards(board: Board, cards: Sequence[HeldCard], scale: MountainScoring) -> Iterator[_Award]:
    side = SIDES[board.side]
    terrains = board.terrain_masks()
    for terrain, points in TREE_POINTS.items():
        for bit in each_bit(terrains[terrain]):
            yield "trees", bit, None, points
    by_a_mountain = side.around(
        terrains["mountain1"] | terrains["mountain2"] | terrains["mountain3"]
    )
    for terrain, points in MOUNTAIN_POINTS[scale].items():
        for bit in each_bit(terrains[terrain] & by_a_mountain):
            yield "mountains", bit, None, points
    for group in side.groups(terrains["field"]):
        if group.bit_count() > 1:
            yield "fields", group, None, FIELD_POINTS
    for bit in _varied_buildings(side, board, terrains["building"]):
        yield "buildings", bit, None, BUILDING_POINTS
    if board.side == "A":
        river = _best_river(side, terrains["water"])
        yield "water", river, None, river_points(river.bit_count())
    else:
        for island in side.groups(side.everywhere & ~terrains["water"]):
            yield "water", island, None, ISLAND_POINTS
    for held in cards:
        if not held.placed:
            continue
        card = CARDS[held.id]
        if isinstance(card, Animal):
            cubes = sum([side.bit[cell] for cell, owner in board.cubes if owner == card.id])
            yield "animals", cubes, card.id, card.points[held.placed - 1]
        else:
            yield from _spirit_awards(side, terrains, card)


def _varied_buildings(side: Side, board: Board, buildings: int) -> Iterator[int]:
    if not buildings:
        return
    tops = [0] * (len(COLORS) + 1)
    for index, code in enumerate(board.codes):
        tops[_TOP_COLOR[code]] |= side.bits[index]
    tops.pop()  # the empty cells
    for bit in each_bit(buildings):
        near = side.around(bit)
        if len([top for top in tops if top & near]) >= 3:
            yield bit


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


def _spirit_awards(side: Side, terrains: _Terrains, spirit: Spirit) -> Iterator[_Award]:
    rule = spirit.scoring
    if isinstance(rule, PerCell):
        for terrain, points in rule.points.items():
            for bit in each_bit(terrains[terrain]):
                yield "spirit", bit, spirit.id, points
    else:
        for group in side.groups(terrains[rule.of]):
            size = min(group.bit_count(), len(rule.points_by_size))
            yield "spirit", group, spirit.id, rule.points_by_size[size - 1]
