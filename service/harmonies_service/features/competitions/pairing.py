"""Who plays whom. Each pair has its first seat first."""

from collections.abc import Sequence
from itertools import combinations

from harmonies_service.features.competitions.model import Entrant

Pair = tuple[str, str]

# Matching is cubic, so a Swiss is paired so many at a time, from the top.
_BLOCK = 100
# A pair's costs, each above all that follow it: see `_cost`.
_THIRD_SEAT_AHEAD, _SCORE_GAP, _SECOND_SEAT_AHEAD, _NO_COST = 10**13, 10**6, 10**4, 10**16


def round_robin_rounds(players: int, games_per_pair: int) -> int:
    return (players - 1 + players % 2) * games_per_pair


def round_robin(draw: Sequence[str], number: int) -> list[Pair]:
    """Berger's tables, with seats swapped in every other cycle. Rounds count from 1."""
    circle = round_robin_rounds(len(draw), 1)
    cycle, turn = divmod(number - 1, circle)
    pairs = []
    for step in range(len(draw) % 2, circle // 2 + 1):
        one = draw[(turn + step) % circle]
        other = draw[(turn - step) % circle] if step else draw[-1]
        pairs.append((other, one) if (cycle + (step or turn)) % 2 else (one, other))
    return pairs


def swiss(ranked: Sequence[Entrant]) -> tuple[list[Pair], str | None] | None:
    """The pairs and the bye, or None if some would have to meet again or get a second bye.

    Those whom a block leaves over join the next. If the last leaves any, it grows upwards.
    """
    field: list[Entrant | None] = [*ranked, *[None] * (len(ranked) % 2)]
    blocks: list[list[tuple[int, int]]] = []
    left: list[int] = []
    for start in range(0, len(field), _BLOCK):
        matched, left = _match(field, [*left, *range(start, min(start + _BLOCK, len(field)))])
        blocks.append(matched)
    while left and len(blocks) > 1:
        again = [place for pair in (*blocks.pop(), *blocks.pop()) for place in pair]
        matched, left = _match(field, sorted([*again, *left]))
        blocks.append(matched)
    if left:
        return None
    pairs, bye = [], None
    for board, (high, low) in enumerate(sorted(pair for block in blocks for pair in block)):
        if other := field[low]:
            pairs.append(_seated(ranked[high], other, board))
        else:
            bye = ranked[high].slot
    return pairs, bye


def _match(
    field: Sequence[Entrant | None], places: list[int]
) -> tuple[list[tuple[int, int]], list[int]]:
    """As many pairs as there can be, at the least cost, and who is left. None is the bye."""
    import rustworkx  # It loads NumPy, which only a worker that pairs a Swiss should pay for.

    graph = rustworkx.PyGraph[int, int]()
    graph.add_nodes_from(places)
    players = [field[place] for place in places]
    met = [{m.opponent for m in each.meetings} if each else set() for each in players]
    leads = [_lead(each) if each else 0 for each in players]
    for a, b in combinations(range(len(places)), 2):
        high, low = players[a], players[b]
        assert high
        if low and low.slot not in met[a]:
            cost = _cost(high.points - low.points, leads[a], leads[b]) + b - a
            graph.add_edge(a, b, _NO_COST - cost)
        elif not (low or high.byes):
            graph.add_edge(a, b, _NO_COST - _SCORE_GAP * 10 * (high.points + 1) ** 2 - (b - a))
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = [(places[min(pair)], places[max(pair)]) for pair in found]
    return pairs, sorted({*places} - {place for pair in pairs for place in pair})


def _cost(gap: int, lead: int, other_lead: int) -> int:
    """Nobody should get three more of one seat than of the other. Next come equal points."""
    ahead = min(abs(lead), abs(other_lead)) if lead * other_lead > 0 else 0
    return _SCORE_GAP * gap**2 + (_THIRD_SEAT_AHEAD if ahead > 1 else _SECOND_SEAT_AHEAD * ahead)


def _lead(entrant: Entrant) -> int:
    """How many more first seats than second ones they have had."""
    return sum(1 if meeting.first else -1 for meeting in entrant.meetings)


def _seated(high: Entrant, low: Entrant, board: int) -> Pair:
    def had_enough(entrant: Entrant) -> tuple[int, bool]:
        last = max(entrant.meetings, key=lambda meeting: meeting.round, default=None)
        return _lead(entrant), bool(last and last.first)

    first, second = sorted((low, high) if board % 2 else (high, low), key=had_enough)
    return first.slot, second.slot
