from typing import Literal, cast

AnimalId = Literal[
    "alpaca",
    "arctic_fox",
    "bat",
    "bear",
    "bee",
    "boar",
    "condor",
    "crocodile",
    "crow",
    "duck",
    "fennec",
    "flamingo",
    "frog",
    "hedgehog",
    "kingfisher",
    "koala",
    "ladybug",
    "lizard",
    "macaque",
    "macaw",
    "meerkat",
    "otter",
    "panther",
    "peacock",
    "penguin",
    "rabbit",
    "raccoon",
    "ray",
    "salmon",
    "shrew",
    "squirrel",
    "wolf",
]


def check_animal_id(value: object) -> AnimalId:
    return cast(AnimalId, value)
