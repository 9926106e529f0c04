"""A card's habitat and points in words."""

from harmonies_engine.cards import CARDS, Animal, CardId, HabitatCell, PerCell

# By the steps from the cube's cell to the others, and then the steps between those others.
_SHAPES = {
    ((1,), ()): "next to {0}",
    ((1, 2), (1,)): "at the end of a straight line that goes on with {0} and then {1}",
    ((1, 1), (1,)): "next to {0} and {1} that also touch each other",
    ((1, 1), (2,)): "next to {0} and {1} in a V, with one cell between them",
    ((1, 1, 1), (1, 1, 2)): "next to {0}, {1} and {2} that lie side by side around it",
    ((1, 1, 2), (1, 1, 1)): "next to {0} and {1} that touch each other, with {2} beyond them both",
}
_BETWEEN = "in the middle of a straight line, between {0} and {1}"


def habitat_in_words(card: CardId) -> str:
    """Such as `cube on water, next to building`. Terrains have their names in the API."""
    cube, *others = sorted(CARDS[card].habitat, key=lambda cell: _steps(cell, _CENTRE))
    reach = tuple(_steps(cube, other) for other in others)
    gaps = sorted(_steps(one, two) for n, one in enumerate(others) for two in others[:n])
    opposite = len(others) == 2 and (others[0].q, others[0].r) == (-others[1].q, -others[1].r)
    shape = _BETWEEN if opposite else _SHAPES[reach, tuple(gaps)]
    return f"cube on {cube.terrain}, {shape.format(*(other.terrain for other in others))}"


def points_in_words(card: CardId) -> str:
    found = CARDS[card]
    if isinstance(found, Animal):
        return f"{'/'.join(map(str, found.points))} points by cubes placed"
    if isinstance(rule := found.scoring, PerCell):
        worth = ", ".join(f"{points} for each {terrain}" for terrain, points in rule.points.items())
    else:
        sizes = [f"{points} for {size}" for size, points in enumerate(rule.points_by_size, 1)]
        worth = f"each {rule.of} group scores {', '.join(sizes)} or more cells"
    return f"spirit; once its one cube is placed, {worth}"


_CENTRE = HabitatCell(0, 0, "water")


def _steps(one: HabitatCell, other: HabitatCell) -> int:
    q, r = one.q - other.q, one.r - other.r
    return max(abs(q), abs(r), abs(q + r))
