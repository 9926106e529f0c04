"""Numba's cache, made to outlast damaged files and a full disk. The worst case is to compile."""

import logging
import pickle
import zlib
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.serialize import dumps

log = logging.getLogger(__name__)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Compresses for zlib's checksum: damaged machine code would unpickle, and then crash."""

    def save(self, key: Any, data: Any) -> None:
        super().save(key, zlib.compress(dumps(data), 1))

    def load(self, key: Any) -> Any:
        packed = super().load(key)
        return None if packed is None else pickle.loads(zlib.decompress(packed))


class ForgivingCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception as error:  # Unpickling can raise anything.
            log.warning("A file in %s is damaged (%r); compiling again.", self.cache_path, error)
        try:
            self.flush()  # Saving reads the index too.
        except OSError:
            self.disable()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception as error:
            log.warning("Cannot keep the compiled bot in %s: %s", self.cache_path, error)
