"""Structs for kernels: a class gives a NumPy record its layout, and mypy its field types."""

from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

_Record = TypeVar("_Record")

Flag = Annotated[bool, np.bool_]
Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Float32 = Annotated[float, np.float32]
Array = NDArray[Any]

CACHE_LINE = 64


@cache
def layout(record: type) -> np.dtype[np.void]:
    """The dtype of a class whose fields are `Annotated[type, dtype]`, with a shape for arrays."""
    hints = get_type_hints(record, include_extras=True)
    assert not hints.keys() & dir(np.record), "in Python, NumPy's own attributes would hide these"
    fields = [(name, *hint.__metadata__) for name, hint in hints.items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def aligned_zeros(count: int, dtype: np.dtype[Any]) -> Array:
    """An array that starts on a cache line, so that no vector load straddles two."""
    size = count * dtype.itemsize
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    return raw[start : start + size].view(dtype)


def new(record: type[_Record]) -> _Record:
    """A record of zeros, whose fields are attributes both in Python and in kernels."""
    instance: _Record = aligned_zeros(1, layout(cast(type, record)))[0]
    return instance
