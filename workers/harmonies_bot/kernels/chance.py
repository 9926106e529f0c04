"""Random numbers that depend on a seed alone."""

import numpy as np

from harmonies_bot.kernels.jit import kernel

_STEP, _FIRST, _SECOND = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


@kernel
def scramble(seed: int) -> int:
    """63 well-mixed bits, by the finalizer of SplitMix64."""
    bits = np.uint64(seed) * _STEP + _STEP
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(1))  # type: ignore[return-value]


@kernel
def below(bits: int, limit: int) -> int:
    """A number from 0 to `limit - 1`, out of scrambled bits."""
    return (bits & 0x7FFFFFFF) * limit >> 31
