"""Guessing the hidden order behind a position, so that a search can play on from it."""

from collections import Counter
from random import Random

from harmonies_engine.cards import ANIMALS, SPIRITS, SpiritId
from harmonies_engine.deal import Deal
from harmonies_engine.layout import Layout
from harmonies_engine.tokens import COLORS, SUPPLY


def guess_deal(position: Layout, seed: int) -> Deal:
    """What has been dealt comes first in the deal, in no particular order."""
    random = Random(seed)
    left = Counter(dict(zip(COLORS, position.bag, strict=True)))
    bag, seen = list(left.elements()), position.seen_animals()
    unseen = [card for card in ANIMALS if card not in seen]
    random.shuffle(bag)
    random.shuffle(unseen)
    return Deal(
        (*(Counter(SUPPLY) - left).elements(), *bag), (*seen, *unseen), _spirits(position, random)
    )


def _spirits(position: Layout, random: Random) -> tuple[SpiritId, ...]:
    """Seat n is offered the spirits at 2n and 2n + 1."""
    known = dict(enumerate(position.offer, 2 * position.seat))
    for seat, player in enumerate(position.players):
        for spirit in SPIRITS:
            if any(card.id == spirit for card in player.cards):
                known[2 * seat] = spirit
    unknown = [spirit for spirit in SPIRITS if spirit not in known.values()]
    random.shuffle(unknown)
    return tuple(known.get(place) or unknown.pop() for place in range(len(SPIRITS)))
