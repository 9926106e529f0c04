"""Fitting the network to examples: squared error, backpropagation and Adam."""

import numpy as np

from harmonies_bot.kernels import network as net
from harmonies_bot.kernels.chance import below, scramble
from harmonies_bot.kernels.features import list_features
from harmonies_bot.kernels.jit import entry_point, kernel
from harmonies_bot.kernels.network import Activations, load_narrow, load_part
from harmonies_bot.kernels.node import Node
from harmonies_bot.kernels.records import Array
from harmonies_bot.kernels.simd import square_root, store, total, where_positive

BATCH = 1024
_MOMENTUM, _MEMORY = 0.9, 0.99
_EPSILON = 1e-5
_DECAY = 0.3  # ten times this makes the units collapse into copies of one another
_TINY = 1e-15  # keeps the moments of unused weights from becoming slow denormal numbers


@kernel
def _back_through_head(head: Array, state: Activations, error: float, gradient: Array) -> None:
    """Add to the head's gradient, and replace `state.sums` by their errors."""
    narrow, wide = load_narrow(state.narrow, 0), state.wide
    store(gradient, net.OUTPUT, load_narrow(gradient, net.OUTPUT) + narrow * error)
    narrow_errors = where_positive(narrow, load_narrow(head, net.OUTPUT) * error)
    store(gradient, net.DENSE_BIAS, load_narrow(gradient, net.DENSE_BIAS) + narrow_errors)
    for unit in range(net.WIDE):
        row = unit * net.NARROW
        store(gradient, row, load_narrow(gradient, row) + narrow_errors * wide[unit])
        wide[unit] = total(narrow_errors * load_narrow(head, row))
    for at in range(0, net.WIDE, net.PART):
        sums, shortcut = load_part(state.sums, at), net.SHORTCUT + at
        store(gradient, shortcut, load_part(gradient, shortcut) + sums * error)
        errors = where_positive(sums, load_part(wide, at) * sums * 2)
        store(state.sums, at, errors + load_part(head, shortcut) * error)


@kernel
def _add_gradient(
    weights: Array, node: Node, symmetry: int, state: Activations, gradient: Array
) -> float:
    """Add one example's share of a batch's gradient, and return its error in points."""
    head, features = weights[net.ROWS_SIZE :], state.features
    count = list_features(node, symmetry, state.sketch, state.planes, state.wants, features)
    for at in range(0, net.WIDE, net.PART):
        sums = load_part(weights, at) * 0
        for index in range(count):
            sums = sums + load_part(weights, features[index] * net.WIDE + at)
        store(state.sums, at, sums)
    error = net.apply_head(head, state) - node.value
    share = error / (net.POINTS_PER_UNIT * BATCH)
    _back_through_head(head, state, share, gradient[net.ROWS_SIZE :])
    for at in range(0, net.WIDE, net.PART):
        errors = load_part(state.sums, at)
        for index in range(count):
            row = features[index] * net.WIDE + at
            store(gradient, row, load_part(gradient, row) + errors)
    return error


@kernel
def _adam_step(weights: Array, gradient: Array, means: Array, squares: Array, rate: float) -> None:
    for at in range(0, len(weights), net.NARROW):
        slope = load_narrow(gradient, at) + _TINY
        mean = load_narrow(means, at) * _MOMENTUM + slope * (1 - _MOMENTUM)
        square = load_narrow(squares, at) * _MEMORY + slope * slope * (1 - _MEMORY)
        step = mean * rate / (square_root(square) + _EPSILON)
        store(weights, at, load_narrow(weights, at) * (1 - rate * _DECAY) - step)
        store(means, at, mean)
        store(squares, at, square)
        store(gradient, at, slope - slope)


@entry_point
def learn(
    weights: Array,
    optimizer: tuple[Array, Array, Array],
    state: Activations,
    examples: Array,
    recent: tuple[int, int],
    batches: int,
    rate: float,
    seed: int,
) -> float:
    """Fit batches of `recent` examples, in random mirror images. Returns the RMS error in points.

    `examples` is a ring, and `recent` counts from the first example that it ever held.
    """
    gradient, means, squares = optimizer
    start, stop = recent
    squared_errors = 0.0
    for _ in range(batches):
        for _ in range(BATCH):
            seed = scramble(seed)
            node = examples[(start + below(seed, stop - start)) % len(examples)]
            error = _add_gradient(weights, node, seed >> 40 & 3, state, gradient)
            squared_errors += error * error
        _adam_step(weights, gradient, means, squares, rate)
    return float(np.sqrt(squared_errors / max(batches * BATCH, 1)))
