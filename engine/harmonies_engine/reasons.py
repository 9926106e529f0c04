"""Why one turn is better than another, as facts about the tables that the two leave.

Every reason is true. Which of them weigh most is a rule of thumb, in points.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import Literal

from msgspec import Struct

from harmonies_engine.cards import CARDS, CUBES, Animal, CardId
from harmonies_engine.errors import IllegalMove
from harmonies_engine.layout import CARD_LIMIT
from harmonies_engine.moves import Move
from harmonies_engine.position import Position
from harmonies_engine.scoring import CATEGORIES, Category, score
from harmonies_engine.sides import SIDES, Cell
from harmonies_engine.sites import MissingToken, Site, sites
from harmonies_engine.tokens import COLORS, Color

ReasonCode = Literal[
    "scores", "settles", "prepares", "keeps_site", "takes_card",
    "builds", "denies", "keeps_room", "ends_game", "prolongs",
]  # fmt: skip

MOST_REASONS = 3
_NEAR = 3  # missing tokens: as many as one turn brings
_CHANCE = (1.0, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05)  # of finishing a site that lacks so many tokens
_SPIRIT_POINTS = 12  # about what a spirit brings
_ROUND_POINTS = 10  # and what a round does
_WORTH_BUILDING = 3
_WORTH_TELLING = 0.5


class TurnReason(Struct, frozen=True, omit_defaults=True):
    """Something that a turn has and another lacks. Each code has only the fields that it needs."""

    code: ReasonCode
    card: CardId | None = None
    cells: tuple[Cell, ...] | None = None
    category: Category | None = None
    points: int | None = None
    missing: tuple[MissingToken, ...] | None = None
    seat: int | None = None


_Weighed = Iterator[tuple[float, TurnReason]]


def reasons(
    position: Position, turn: Sequence[Move], instead_of: Sequence[Move] = ()
) -> tuple[TurnReason, ...]:
    """Up to three things that `turn` has and `instead_of` lacks, the weightiest first.

    Both are the rest of the turn, with its end_turn. Without `instead_of`, they are what `turn`
    achieves. The engine does not know which turn is better: it speaks for the first.
    """
    seat = position.seat
    one, other = (reduce(Position.apply, moves, position) for moves in (turn, instead_of))
    found = [
        *_points(seat, one, other),
        *_ending(one, other),
        *_denials(position, one, other),
    ]
    if not one.trigger:  # The seat has another turn to come.
        for future in (_habitats, _new_cards, _landscape, _room):
            found += future(seat, one, other)
    found.sort(key=lambda weighed: -weighed[0])
    return tuple(reason for weight, reason in found[:MOST_REASONS] if weight >= _WORTH_TELLING)


def _points(seat: int, one: Position, other: Position) -> _Weighed:
    lead = unexplained = one.score(seat).total - other.score(seat).total
    theirs = _placed(other, seat)
    for card, placed in _placed(one, seat).items():
        if placed > theirs.get(card, 0):
            cubes = set(one.players[seat].board.cubes) - set(other.players[seat].board.cubes)
            cells = tuple(sorted(cell for cell, owner in cubes if owner == card))
            points = _card_points(one, seat, card) - _card_points(other, seat, card)
            unexplained -= points
            yield max(points, 1), TurnReason("settles", card, cells, points=points)
    if lead > 0:
        gains = {c: getattr(one.score(seat), c) - getattr(other.score(seat), c) for c in CATEGORIES}
        most = max(gains, key=gains.__getitem__)
        category = most if gains[most] == lead else None
        yield unexplained, TurnReason("scores", category=category, points=lead)


def _ending(one: Position, other: Position) -> _Weighed:
    if one.trigger == "board_full" and not other.trigger:
        yield _ROUND_POINTS, TurnReason("ends_game")
    if other.trigger and not one.trigger:
        yield _ROUND_POINTS, TurnReason("prolongs")


def _denials(before: Position, one: Position, other: Position) -> _Weighed:
    """Tokens that finish a rival's habitat and lie on no other space, or a card that suits it."""
    rivals = [n for n in range(len(before.players)) if n != before.seat]
    taken = [card for card in other.row if card not in one.row]
    for rival in (n for n in rivals if n > before.seat or not one.trigger):
        share, held = 0.6 / len(rivals), before.players[rival].unfinished()
        for card in held:
            site = _nearest(before, rival, card)
            if site and site.missing and _supplies(other, site) and not _supplies(one, site):
                yield share * _next_cube(before, rival, card), _at(site, "denies", card, rival)
        for card in taken if len(held) < CARD_LIMIT else ():
            if (site := _nearest(before, rival, card)) and not site.missing:
                yield share * _next_cube(before, rival, card), _at(site, "denies", card, rival)


def _habitats(seat: int, one: Position, other: Position) -> _Weighed:
    ours, theirs = _placed(one, seat), _placed(other, seat)
    for card in one.players[seat].unfinished():
        # A site is no gain if the other turn has used it already.
        if card not in theirs or theirs[card] > ours[card]:
            continue
        if not (site := _nearest(one, seat, card)):
            continue
        cube, rival_site = _next_cube(one, seat, card), _nearest(other, seat, card)
        if not rival_site:
            yield cube * (_chance(site) + 0.3), _at(site, "keeps_site", card)
        elif len(site.missing) <= _NEAR and len(site.missing) < len(rival_site.missing):
            yield 1.5 * cube * (_chance(site) - _chance(rival_site)), _at(site, "prepares", card)


def _new_cards(seat: int, one: Position, other: Position) -> _Weighed:
    ours, theirs = _placed(one, seat), _placed(other, seat)
    forgone = max((_promise(other, seat, card) for card in theirs if card not in ours), default=0)
    for card in one.players[seat].unfinished():
        if card not in theirs and (site := _nearest(one, seat, card)):
            yield _promise(one, seat, card) - 0.7 * forgone, _at(site, "takes_card", card)


def _landscape(seat: int, one: Position, other: Position) -> _Weighed:
    theirs = _best_tokens(other, seat)
    for category, (points, token) in _best_tokens(one, seat).items():
        more = points - (theirs[category][0] if category in theirs else 0)
        behind = getattr(other.score(seat), category) - getattr(one.score(seat), category)
        if points >= _WORTH_BUILDING and more > max(behind, 0):
            reason = TurnReason("builds", None, (token.cell,), category, points, (token,))
            yield 0.4 * (more - max(behind, 0)), reason


def _room(seat: int, one: Position, other: Position) -> _Weighed:
    ours, theirs = one.players[seat].board, other.players[seat].board
    if (more := ours.empty_cells - theirs.empty_cells) > 0:
        cells = tuple(cell for cell in theirs.stacks() if cell not in ours.stacks())
        yield more * min(8 / ours.empty_cells, 1.5), TurnReason("keeps_room", cells=cells)


def _best_tokens(position: Position, seat: int) -> dict[Category, tuple[int, MissingToken]]:
    """For each category, the most that one more token could add to it, and that token."""
    player, now = position.players[seat], position.score(seat)
    best: dict[Category, tuple[int, MissingToken]] = {}
    for color, cell in product(_colors_left(position), SIDES[position.side].cells):
        try:
            board = player.board.with_token(color, cell)
        except IllegalMove:
            continue
        then = score(board, player.cards, position.mountain_scoring)
        for category in CATEGORIES:
            gain = getattr(then, category) - getattr(now, category)
            if gain > (best[category][0] if category in best else 0):
                best[category] = gain, MissingToken(cell, color)
    return best


def _colors_left(position: Position) -> list[Color]:
    lying = {color for space in (*position.spaces, position.hand) for color in space}
    return [color for color, n in zip(COLORS, position.bag, strict=True) if n or color in lying]


def _at(site: Site, code: ReasonCode, card: CardId, seat: int | None = None) -> TurnReason:
    return TurnReason(code, card, site.cells, missing=site.missing, seat=seat)


def _nearest(position: Position, seat: int, card: CardId) -> Site | None:
    return next(iter(sites(position, seat, card, 1)), None)


def _chance(site: Site) -> float:
    return _CHANCE[min(len(site.missing), len(_CHANCE) - 1)]


def _supplies(position: Position, site: Site) -> bool:
    needed = Counter(token.color for token in site.missing)
    return any(needed <= Counter(space) for space in position.spaces)


def _placed(position: Position, seat: int) -> dict[CardId, int]:
    return {card.id: card.placed for card in position.players[seat].cards}


def _card_points(position: Position, seat: int, card: CardId) -> int:
    return sum(detail.points for detail in position.explain(seat).details if detail.card == card)


def _next_cube(position: Position, seat: int, card: CardId) -> int:
    if not isinstance(animal := CARDS[card], Animal):
        return _SPIRIT_POINTS
    placed, points = _placed(position, seat).get(card, 0), (0, *animal.points)
    return points[placed + 1] - points[placed]


def _promise(position: Position, seat: int, card: CardId) -> float:
    """What the card's remaining cubes may bring, by how near its sites are."""
    if not (left := CUBES[card] - _placed(position, seat)[card]):
        return 0.0
    by_cell = {site.cells[0]: _chance(site) for site in reversed(sites(position, seat, card, 12))}
    return _next_cube(position, seat, card) * sum(sorted(by_cell.values())[-left:])
