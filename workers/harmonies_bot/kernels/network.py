"""The network that estimates the points still to come.

Each input has a row of weights. The rows are summed, then go through a squared ReLU and a small
dense layer: the head.
"""

from typing import Annotated

import numpy as np

from harmonies_bot.kernels.features import FEATURE_COUNT, MOST_FEATURES, Wants
from harmonies_bot.kernels.habitats import PLANES_SIZE
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.node import NODE, Node
from harmonies_bot.kernels.records import Array, layout
from harmonies_bot.kernels.simd import loader, store, total, where_positive

WIDE, NARROW = 192, 32
PART = WIDE // 3  # LLVM handles a vector badly unless its length is a power of two
POINTS_PER_UNIT = 20.0
ROWS_SIZE = FEATURE_COUNT * WIDE
ROW_SCALE = 4096  # leaves room for sums up to 8; trained ones stay far below

# Offsets into the head, which begins with the dense layer.
DENSE_BIAS = WIDE * NARROW
OUTPUT = DENSE_BIAS + NARROW
SHORTCUT = OUTPUT + NARROW  # from the sum of rows straight to the output
HEAD_SIZE = SHORTCUT + WIDE

load_part, load_narrow = loader(PART), loader(NARROW)


class Network:
    """Weights for play. The rows are 16-bit, so that those of a turn fit the nearest cache."""

    rows: Annotated[Array, np.int16, ROWS_SIZE]
    head: Annotated[Array, np.float32, HEAD_SIZE]


class Activations:
    """The memory of one estimate."""

    sums: Annotated[Array, np.float32, WIDE]
    wide: Annotated[Array, np.float32, WIDE]
    narrow: Annotated[Array, np.float32, NARROW]
    features: Annotated[Array, np.uint16, MOST_FEATURES]
    planes: Annotated[Array, np.uint8, PLANES_SIZE]
    sketch: Annotated[Node, NODE]
    wants: Annotated[Wants, layout(Wants)]


@kernel
def apply_head(head: Array, state: Activations) -> float:
    """The points to come, from `state.sums`."""
    wide, shortcut = state.wide, 0.0
    for at in range(0, WIDE, PART):
        sums = load_part(state.sums, at)
        store(wide, at, where_positive(sums, sums * sums))
        shortcut += total(sums * load_part(head, SHORTCUT + at))
    # Four running sums, so that each addition need not wait for the one before.
    a = load_narrow(head, DENSE_BIAS)
    b = c = d = a * 0
    for unit in range(0, WIDE, 4):
        a = a + load_narrow(head, unit * NARROW) * wide[unit]
        b = b + load_narrow(head, (unit + 1) * NARROW) * wide[unit + 1]
        c = c + load_narrow(head, (unit + 2) * NARROW) * wide[unit + 2]
        d = d + load_narrow(head, (unit + 3) * NARROW) * wide[unit + 3]
    narrow = a + b + c + d
    narrow = where_positive(narrow, narrow)
    store(state.narrow, 0, narrow)
    units: float = total(narrow * load_narrow(head, OUTPUT)) + shortcut
    return POINTS_PER_UNIT * units
