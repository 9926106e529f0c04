"""The 32 animal cards and 10 spirit cards."""

from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct

from harmonies_engine.tokens import Terrain

AnimalId = Literal[
    "crocodile", "ray", "salmon", "otter", "frog", "duck", "flamingo", "lizard", "shrew", "peacock",
    "squirrel", "hedgehog", "bee", "bear", "rabbit", "macaw", "boar", "koala", "wolf", "kingfisher",
    "penguin", "bat", "fennec", "macaque", "condor", "meerkat", "crow", "alpaca", "arctic_fox",
    "raccoon", "ladybug", "panther",
]  # fmt: skip
SpiritId = Literal[
    "lion", "butterfly", "stag", "owl", "cat", "stork", "ram", "marmot", "dragonfly", "turtle",
]  # fmt: skip
CardId = Literal[AnimalId, SpiritId]


class HabitatCell(Struct, frozen=True):
    """One cell of a habitat, as an axial offset from the cell that takes the cube."""

    q: int
    r: int
    terrain: Terrain


class PerCell(Struct, frozen=True, tag_field="per", tag="cell"):
    """Points for every cell of these terrains."""

    points: dict[Terrain, int]


class PerGroup(Struct, frozen=True, tag_field="per", tag="group"):
    """Points for every connected group, by its size. The last entry serves all larger sizes."""

    of: Terrain
    points_by_size: tuple[int, ...]


class Animal(Struct, frozen=True):
    """An animal card. With n cubes placed it scores `points[n - 1]`."""

    id: AnimalId
    name: str
    points: tuple[int, ...]
    habitat: tuple[HabitatCell, ...]


class Spirit(Struct, frozen=True):
    """A spirit card. It scores once its one cube is placed."""

    id: SpiritId
    name: str
    scoring: PerCell | PerGroup
    habitat: tuple[HabitatCell, ...]


class HeldCard(Struct, frozen=True):
    """A card that a player took, and how many of its cubes stand on the board."""

    id: CardId
    placed: int


class _CardFile(Struct):
    animals: tuple[Animal, ...]
    spirits: tuple[Spirit, ...]


_file = msgspec.json.decode((files(__package__) / "cards.json").read_bytes(), type=_CardFile)
ANIMALS: dict[AnimalId, Animal] = {card.id: card for card in _file.animals}
SPIRITS: dict[SpiritId, Spirit] = {card.id: card for card in _file.spirits}
_all: list[Animal | Spirit] = [*_file.animals, *_file.spirits]
CARDS: dict[CardId, Animal | Spirit] = {card.id: card for card in _all}
CUBES: dict[CardId, int] = {
    card.id: len(card.points) if isinstance(card, Animal) else 1 for card in _all
}
