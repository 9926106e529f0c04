"""A position as plain text, with all that someone who knows the rules needs to play it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from harmonies_engine.board import Board
from harmonies_engine.card_text import habitat_in_words, points_in_words
from harmonies_engine.cards import CUBES, CardId, SpiritId
from harmonies_engine.effects import effects
from harmonies_engine.layout import CARD_LIMIT, FULL_BOARD_EMPTY_CELLS
from harmonies_engine.moves import (
    ChooseSpirit,
    EndTurn,
    PlaceCube,
    PlaceToken,
    TakeCard,
    TakeTokens,
)
from harmonies_engine.position import Position
from harmonies_engine.result import Result
from harmonies_engine.scoring import CATEGORIES, MOUNTAIN_POINTS
from harmonies_engine.sides import SIDES
from harmonies_engine.sites import Site, sites
from harmonies_engine.tokens import COLORS, STACK_TERRAINS

_SITES_A_CARD, _LAYOUTS_A_CELL = 2, 6
_COLUMN_WIDTH = len("c3 mountain3* ")
_LEGEND = (
    "Cells are hexagons in columns, and every other column hangs half a cell lower.",
    "A digit is a stack's height, a dot an empty cell, and * a cube, which no token may cover.",
    "brown1, brown2 and red1 are no terrain yet. Habitats match in any rotation.",
)


def describe(
    position: Position,
    viewer: int | None = None,
    *,
    labels: Sequence[str] = (),
    offer: Sequence[SpiritId] = (),
    result: Result | None = None,
) -> str:
    """The table as a seat sees it, or a spectator: boards, spaces, cards, scores and legal moves.

        print(describe(game.observe(0), 0))

    `labels` go after the seats' numbers. `offer` has the spirits of a viewer who is not to move,
    and `result` says who won a game that is over. The wording may change between releases.
    """
    planner = position.seat if viewer is None else viewer
    parts = [_state(position, viewer, result)]
    if not position.over:
        parts.append(_table(position, planner, position.offer or offer))
    parts += [_seat(position, seat, viewer, labels) for seat in range(len(position.players))]
    if not position.over:
        parts += [_geometry(position), _legal_moves(position, viewer)]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def _state(position: Position, viewer: int | None, result: Result | None) -> Iterator[str]:
    water = "the longest river" if position.side == "A" else "islands"
    mountains = "/".join(map(str, MOUNTAIN_POINTS[position.mountain_scoring].values()))
    yield (
        f"Side {position.side}: water scores {water}. Mountains score {mountains}."
        f" {'With' if position.spirits else 'No'} spirits."
    )
    if position.over:
        yield f"The game is over.{_outcome(result)}"
        return
    you = " (you)" * (viewer == position.seat)
    yield f"Turn {position.turn}: seat {position.seat}{you} to move."
    if position.trigger:
        yield f"This is the last round. It ends with seat {len(position.players) - 1}'s turn."
    else:
        yield (
            f"The last round begins when a turn ends with {FULL_BOARD_EMPTY_CELLS} or fewer empty"
            " cells on that board, or with the bag empty."
        )
    hand = ", ".join(position.hand) or ("all placed" if position.took_tokens else "none taken yet")
    yield f"Tokens in hand: {hand}. Card taken this turn: {'yes' if position.took_card else 'no'}."


def _outcome(result: Result | None) -> str:
    if not result:
        return ""
    if result.suns is not None:
        return f" Suns: {result.suns}."
    winners = " and seat ".join(map(str, result.winners))
    return f" Won by seat {winners} ({result.reason.replace('_', ' ')})."


def _table(position: Position, seat: int, offer: Sequence[SpiritId]) -> Iterator[str]:
    yield "Spaces"
    for number, tokens in enumerate(position.spaces):
        yield f"  {number}: {', '.join(tokens) or 'empty'}"
    counts = ", ".join(f"{color} {n}" for color, n in zip(COLORS, position.bag, strict=True))
    yield f"Bag: {sum(position.bag)} tokens ({counts}). Deck: {position.deck} cards."
    if position.discarded:
        yield f"Discarded: {', '.join(position.discarded)}."
    for heading, cards in (("Spirits to choose from", offer), ("Row", position.row)):
        if cards:
            yield f"\n{heading}, each with its nearest sites on seat {seat}'s board"
        for card in cards:
            yield f"  {card}: {points_in_words(card)}; {habitat_in_words(card)}"
            yield from _sites(position, seat, card)


def _seat(
    position: Position, seat: int, viewer: int | None, labels: Sequence[str]
) -> Iterator[str]:
    player, score = position.players[seat], position.score(seat)
    who = f"Seat {seat}{' (you)' * (seat == viewer)} {labels[seat] if labels else ''}".rstrip()
    points = ", ".join(f"{category} {getattr(score, category)}" for category in CATEGORIES)
    yield f"{who}: {score.total} points ({points})"
    yield from _picture(player.board)
    unfinished = player.unfinished()
    slots = f"Unfinished cards: {len(unfinished)} of {CARD_LIMIT}"
    yield f"  Empty cells: {player.board.empty_cells}. {slots}."
    for held in player.cards:
        cells = " ".join(cell for cell, card in player.board.cubes if card == held.id)
        cubes = f"{held.placed} of {CUBES[held.id]} cubes placed" + f" on {cells}" * bool(cells)
        habitat = f"; {habitat_in_words(held.id)}" * (held.id in unfinished)
        yield f"  {held.id}, {cubes}: {points_in_words(held.id)}{habitat}"
        planner = position.seat if viewer is None else viewer
        if habitat and seat == planner and not position.over:
            yield from _sites(position, seat, held.id)


def _sites(position: Position, seat: int, card: CardId) -> Iterator[str]:
    by_cube: dict[str, Site] = {}  # A second way to the same cell is no place for another cube.
    for site in sites(position, seat, card, _SITES_A_CARD * _LAYOUTS_A_CELL):
        by_cube.setdefault(site.cells[0], site)
    found = list(by_cube.values())[:_SITES_A_CARD]
    yield from (f"    {_site(site)}" for site in found)
    if not found:
        yield "    no site can be built any more"


def _site(site: Site) -> str:
    needs = ", ".join(
        f"{' then '.join(token.color for token in tokens)} on {cell}"
        for cell, tokens in groupby(site.missing, lambda token: token.cell)
    )
    return f"cube on {site.cells[0]} {f'needs {needs}' if needs else 'is ready'}"


def _picture(board: Board) -> Iterator[str]:
    stacks, cubes = board.stacks(), dict(board.cubes)
    lines: dict[int, str] = defaultdict(str)
    for cell, (column, row) in SIDES[board.side].axial.items():
        stack, line = stacks.get(cell, ()), 2 * row + column
        name = STACK_TERRAINS[stack] or (f"{stack[0]}{len(stack)}" if stack else ".")
        start = lines[line].ljust(2 + column * _COLUMN_WIDTH)
        lines[line] = f"{start}{cell} {name}{'*' * (cell in cubes)}"
    return (lines[line] for line in sorted(lines))


def _geometry(position: Position) -> Iterator[str]:
    yield from _LEGEND
    yield "Neighbours"
    side = SIDES[position.side]
    for _, cells in groupby(side.cells, lambda cell: cell[0]):
        yield "  " + "; ".join(f"{cell}: {' '.join(side.neighbours(cell))}" for cell in cells)


def _legal_moves(position: Position, viewer: int | None) -> Iterator[str]:
    moves = position.legal_moves()
    if viewer not in (None, position.seat) or not moves:
        yield f"Legal moves: none for you while seat {position.seat} is to move."
        return
    yield f"Legal moves of seat {position.seat}, with the points that each would add"
    choices: dict[str, dict[int | None, list[str]]] = defaultdict(lambda: defaultdict(list))
    for move, effect in zip(moves, effects(position, moves), strict=True):
        kind = str(move.__struct_config__.tag)
        match move:
            case PlaceToken(what, cell) | PlaceCube(what, cell):
                choices[f"{kind} {what} CELL"][effect.points].append(cell)
            case TakeTokens(space):
                choices[f"{kind} SPACE"][None].append(str(space))
            case TakeCard(card) | ChooseSpirit(card):
                choices[f"{kind} CARD"][None].append(card)
            case EndTurn(None):
                choices[kind].clear()
            case EndTurn(discard):
                choices[f"{kind} DISCARD"][None].append(str(discard))
    for form, by_points in choices.items():
        groups = [
            " ".join(by_points[points]) + ("" if points is None else f" ({points:+})")
            for points in sorted(by_points, key=lambda points: -(points or 0))
        ]
        yield f"  {form}: {'; '.join(groups)}" if groups else f"  {form}"
