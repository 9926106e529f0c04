"""Players under the server's rule of rating, with no server."""

from collections import Counter
from math import log
from random import Random
from statistics import correlation
from typing import NamedTuple

from harmonies_engine.ratings import ANCHORS, PROVISIONAL_GAMES, Rating, rate
from harmonies_service.features.ratings.vouching import Contestant, after_game


class Club(dict):
    """Contestants by name. A new name is a fresh account, and a level's is the built-in bot."""

    def __init__(self):
        self.vouched = Counter()

    def __missing__(self, name):
        return Contestant.on_trust(ANCHORS.get(name, Rating()), repr(name).encode())

    def play(self, *names, ranks=None):
        """Without `ranks`, the winner is named first."""
        table = [self[name] for name in names]
        for seat, name in enumerate(names):
            if name not in ANCHORS:
                rating, evidence, vouched = after_game(table, ranks or range(len(names)), seat)
                self[name] = Contestant(rating, evidence, table[seat].tag)
                self.vouched[name] += vouched

    def listed(self):
        return {name for name in self if self.vouched[name] >= PROVISIONAL_GAMES}


class Board(NamedTuple):
    agreement: float  # Spearman's, between the order of those listed and their true strength
    listed: float  # as a share of all


def simulate(seed, pairing, *, players=60, games_each=60, bot_share=0.2):
    """The leaderboard under the rule, and that of `rate` alone, after the same honest games.

    The server starts empty. Players meet at `random`, or within the fifth that is nearest in
    `rating` or in `strength`. One such game in five has three or four seats.
    """
    random, club, played = Random(seed), Club(), 0
    truth = dict(enumerate(sorted(random.gauss(1500, 300) for _ in range(players))))
    plain = dict.fromkeys(truth, Rating()) | ANCHORS
    truth |= {level: anchor.value for level, anchor in ANCHORS.items()}
    place = {"random": lambda n: 0, "rating": lambda n: plain[n].value, "strength": truth.get}
    while played < players * games_each:
        first, *others = random.sample(range(players), players)
        if random.random() < bot_share:
            wanted = random.gauss(truth[first], 200)
            seated = [first, min(ANCHORS, key=lambda level: abs(truth[level] - wanted))]
        else:
            others.sort(key=lambda n: abs(place[pairing](n) - place[pairing](first)))
            rivals = random.choices([1, 2, 3], [8, 1, 1])[0]
            seated = [first, *random.sample(others[: players // 5], rivals)]
        # Gumbel noise gives each pair the odds that the scale promises.
        seated.sort(key=lambda n: 400 / log(10) * log(random.expovariate(1)) - truth[n])
        club.play(*seated)
        after = rate([plain[n] for n in seated], range(1, len(seated) + 1))
        plain.update(zip(seated, after, strict=True))
        played += sum(n not in ANCHORS for n in seated)
    return (
        _board({n: club[n].rating for n in club.listed()}, players),
        _board({n: plain[n] for n in range(players) if not plain[n].provisional}, players),
    )


def _board(ratings, players):
    """Players are numbered from the weakest up. Equal ratings come in no helpful order."""
    order = sorted(ratings, key=lambda n: (ratings[n].value, Random(n).random()))
    return Board(correlation(_places(order), range(len(order))), len(order) / players)


def _places(order):
    return [order.index(n) for n in sorted(order)]
