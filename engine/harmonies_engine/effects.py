"""What a move does, so that a client can show it without knowing the rules."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple, replace

from harmonies_engine import habitats, scoring
from harmonies_engine.cards import CARDS, Animal
from harmonies_engine.moves import Move, PlaceCube, PlaceToken, TakeTokens
from harmonies_engine.position import Position
from harmonies_engine.scoring import CATEGORIES, TREE_POINTS, Category, Landscape, Score
from harmonies_engine.sides import Cell
from harmonies_engine.tokens import GROWN, STACKS, TERRAIN_OF, Color, Stack

_AWARDS = {
    "mountains": scoring.mountains,
    "fields": scoring.fields,
    "buildings": scoring.buildings,
    "water": scoring.water,
    "spirit": scoring.spirit,
}


class Effect(Struct, frozen=True):
    """What a move does. `points` is the change in its seat's total, which can be negative."""

    points: int = 0
    tokens: tuple[Color, ...] | None = None
    stack: Stack | None = None
    habitat: tuple[Cell, ...] | None = None


_NOTHING = Effect()


def effects(position: Position, moves: Iterable[Move]) -> list[Effect]:
    """The effect of each of these moves if it were played next. They must be legal.

        moves = position.legal_moves()
        gains = [effect.points for effect in effects(position, moves)]

    This is far cheaper than playing each move and scoring the board.
    """
    return list(map(_Forecast(position).effect, moves))


def scored(position: Position, move: Move, score: Score) -> tuple[Effect, Score]:
    """A legal move's effect, and the mover's score after it, given its `score` before."""
    forecast = _Forecast(position, score)
    effect = forecast.effect(move)
    if not any(forecast.gains.values()):
        return effect, score
    points = [*astuple(score)[:-1]]
    for category, gain in forecast.gains.items():
        points[CATEGORIES.index(category)] += gain
    return effect, Score(*points, sum(points))  # type: ignore[call-arg]


class _Forecast:
    """Scores only the categories that a move can change, and the board as it stands only once."""

    def __init__(self, position: Position, score: Score | None = None) -> None:
        self._position, self._score = position, score
        self._before: dict[Category, int] = {}
        self._landscape: Landscape | None = None
        self.gains: dict[Category, int] = {}  # by category, of the last token or cube

    @property
    def _land(self) -> Landscape:
        if not self._landscape:
            player, scale = self._position.player, self._position.mountain_scoring
            self._landscape = Landscape.of(player.board, player.cards, scale)
        return self._landscape

    def effect(self, move: Move) -> Effect:
        if isinstance(move, PlaceToken):
            return self._of_token(move)
        if isinstance(move, TakeTokens):
            return Effect(tokens=self._position.spaces[move.space])
        return self._of_cube(move) if isinstance(move, PlaceCube) else _NOTHING

    def _of_token(self, move: PlaceToken) -> Effect:
        land, color = self._land, move.color
        side, terrains = land.side, land.terrains
        index, bit = side.index[move.cell], side.bit[move.cell]
        old, near = land.codes[index], side.around(bit)
        new = GROWN[color][old]
        changed: list[Category] = []
        if color == "red" or near & terrains["building"]:
            changed.append("buildings")
        if color in ("gray", "red") and near & land.mountains:  # Red can cover a mountain.
            changed.append("mountains")
        elif color == "yellow" and near & terrains["field"]:
            changed.append("fields")
        elif color == "blue" and (near & terrains["water"] or side.name == "B"):
            changed.append("water")
        if land.spirit:
            changed.append("spirit")
        terrain = TERRAIN_OF[new]
        gains = self.gains = {"trees": TREE_POINTS.get(terrain, 0) if terrain else 0}
        if changed:
            masks = terrains.copy()
            masks[TERRAIN_OF[old]] ^= bit
            masks[terrain] |= bit
            codes = land.codes[:index] + bytes((new,)) + land.codes[index + 1 :]
            after = Landscape(side, codes, masks, land.scale, land.spirit)
            for category in changed:
                gains[category] = self._gain(category, after)
        return Effect(sum(gains.values()), None, STACKS[new])

    def _of_cube(self, move: PlaceCube) -> Effect:
        land, card = self._land, CARDS[move.card]
        if isinstance(card, Animal):
            placed = next(held.placed for held in self._position.player.cards if held.id == card.id)
            points = card.points[placed] - (card.points[placed - 1] if placed else 0)
        else:
            points = self._gain("spirit", replace(land, spirit=card))
        self.gains = {"animals" if isinstance(card, Animal) else "spirit": points}
        matched = next(
            layout
            for layout in habitats.layouts(land.side.name, card.id, move.cell)
            if all(land.terrains[terrain] & land.side.bit[cell] for cell, terrain in layout)
        )
        return Effect(points, habitat=tuple(cell for cell, _ in matched))

    def _gain(self, category: Category, after: Landscape) -> int:
        if self._score:
            self._before[category] = getattr(self._score, category)
        elif category not in self._before:
            self._before[category] = sum([award[3] for award in _AWARDS[category](self._land)])
        return sum([award[3] for award in _AWARDS[category](after)]) - self._before[category]
