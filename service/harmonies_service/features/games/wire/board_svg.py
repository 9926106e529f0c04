"""A board as a picture. Each color also has its own sign, so it reads without color vision."""

import math
from xml.sax.saxutils import escape

from harmonies_engine import CARDS, SIDES, Board, CardId, Cell, Color, Stack
from harmonies_service.wire.visible_text import printable

MEDIA_TYPE = "image/svg+xml"

_RADIUS = 52
_ROW = _RADIUS * math.sqrt(3)
_MARGIN, _TITLE, _LEGEND = 12, 34, 34
_TOKEN_HEIGHT = 15
_LONGEST_TITLE = 40
_INK = "#22262b"
# The token's color, the color of its sign, and the sign, drawn around (0, 0).
_TOKENS: dict[Color, tuple[str, str, str]] = {
    "blue": ("#2a6fb5", "#fff", "M-9 0q3-5 6 0t6 0t6 0"),
    "gray": ("#aab0b6", _INK, "M-6 4L0-4L6 4Z"),
    "brown": ("#6b4226", "#fff", "M-3-4V4M3-4V4"),
    "green": ("#63b56b", _INK, "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    "yellow": ("#f4d35e", _INK, "M-4-4L4 4M4-4L-4 4"),
    "red": ("#b8352f", "#fff", "M-4-4H4V4H-4Z"),
}
_HEXAGON = " ".join(
    f"{(_RADIUS - 1) * math.cos(angle):.1f},{(_RADIUS - 1) * math.sin(angle):.1f}"
    for angle in (corner * math.pi / 3 for corner in range(6))
)


def draw(board: Board, title: str) -> str:
    side, stacks, cubes = SIDES[board.side], board.stacks(), dict(board.cubes)
    centres = {
        cell: (_MARGIN + _RADIUS * (1 + 1.5 * q), _TITLE + _ROW * (0.5 + r + q / 2))
        for cell, (q, r) in side.axial.items()
    }
    width = max(x for x, _ in centres.values()) + _RADIUS + _MARGIN
    height = max(y for _, y in centres.values()) + _ROW / 2 + _LEGEND + _MARGIN
    title = printable(title)
    short = title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1]}…"
    cells = (
        _at(x, y, _cell(cell, stacks.get(cell, ()), cubes.get(cell)))
        for cell, (x, y) in centres.items()
    )
    legend = (
        _at(
            _MARGIN + 13 + (width - 2 * _MARGIN) * index / len(_TOKENS),
            height - _LEGEND / 2,
            _token(color, 26) + _text(color, 17, 4, 11, "start"),
        )
        for index, color in enumerate(_TOKENS)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}"'
        f' viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif" fill="{_INK}"'
        f' role="img"><title>{escape(title)}</title>'
        '<rect width="100%" height="100%" fill="#fbf8f1"/>'
        f"{_text(short, _MARGIN, 22, 15, 'start')}{''.join(cells)}{''.join(legend)}</svg>"
    )


def _cell(cell: Cell, stack: Stack, cube: CardId | None) -> str:
    described = ", ".join([*stack, f"a cube of the {cube}"] if cube else stack) or "empty"
    parts = [
        f"<title>{cell}: {described}</title>",
        f'<polygon points="{_HEXAGON}" fill="#efe7d4" stroke="#b9ad92"/>',
        _text(cell, 0, 39, 11),
    ]
    parts += (_at(0, 19 - _TOKEN_HEIGHT * n, _token(color, 46)) for n, color in enumerate(stack))
    if stack:
        parts.append(_text(str(len(stack)), 33, 4, 12))
    if cube:
        top = 19 - _TOKEN_HEIGHT * len(stack)
        block = f'<rect x="-5" y="-3" width="10" height="10" fill="#fff" stroke="{_INK}"/>'
        parts.append(_at(0, top, block + _text(CARDS[cube].name, 0, -6, 10)))
    return "".join(parts)


def _token(color: Color, width: int) -> str:
    fill, ink, sign = _TOKENS[color]
    return (
        f'<rect x="{-width / 2}" y="-7" width="{width}" height="14" rx="5" fill="{fill}"'
        f' stroke="{_INK}" stroke-width=".6"/>'
        f'<path d="{sign}" fill="none" stroke="{ink}" stroke-width="1.6"/>'
    )


def _at(x: float, y: float, content: str) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f})">{content}</g>'


def _text(text: str, x: float, y: float, size: int, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}">{escape(text)}</text>'
