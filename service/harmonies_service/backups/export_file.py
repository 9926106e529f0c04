"""The file of `harmonies export`: one JSON object a line, a header first and a checksum last.

The checksum covers the records, not their spelling, so other line ends or spacing do no harm.
"""

import io
import json
import operator
from collections.abc import Iterable, Iterator
from functools import reduce
from hashlib import sha256
from pathlib import Path
from typing import IO, Any, cast

import msgspec
from msgspec import Struct
from xopen import xopen

from harmonies_service.backups.kinds import Line

FORMAT = 2
_LONGEST_LINE = 64 * 1024 * 1024


class BadExport(Exception):
    """The message says what is wrong, and where."""


class _Header(Struct, tag="harmonies-export", tag_field="kind"):
    format: int


class _End(Struct, tag="end", tag_field="kind"):
    sha256: str


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._hash = sha256()
        file.write(msgspec.json.encode(_Header(FORMAT)) + b"\n")

    def add(self, line: Line) -> None:
        text = msgspec.json.encode(line)
        self._hash.update(text)
        self._file.write(text + b"\n")

    def end(self) -> None:
        self._file.write(msgspec.json.encode(_End(self._hash.hexdigest())) + b"\n")


def read(path: Path, kinds: Iterable[type[Line]]) -> Iterator[Line]:
    """Raises BadExport at the first fault. Only reaching the end shows that the file is whole."""
    decoder = msgspec.json.Decoder(reduce(operator.or_, kinds, cast(Any, _End)))
    texts, running = _numbered_lines(path), sha256()
    _check_header(next(texts, (0, ""))[1])
    for number, text in texts:
        try:
            line = decoder.decode(text)
        except (msgspec.DecodeError, RecursionError) as error:
            if not text.endswith("\n"):
                raise BadExport(f"it is cut short in line {number}") from None
            raise BadExport(f"line {number} is damaged ({error})") from None
        if isinstance(line, _End):
            if line.sha256 != running.hexdigest():
                raise BadExport("its checksum does not match, so lines were changed or lost")
            if more := next(texts, None):
                raise BadExport(f"line {more[0]} follows its end; import each file by itself")
            return
        running.update(msgspec.json.encode(line))
        yield line.upgraded()
    raise BadExport("it is cut short: its last line, with the checksum, is missing")


def _check_header(text: str) -> None:
    try:
        header = msgspec.json.decode(text, type=_Header | _End)
    except (msgspec.DecodeError, RecursionError):
        header = None
    if not isinstance(header, _Header) or header.format < 1:
        raise BadExport("it does not begin as a file of `harmonies export` does")
    if header.format > FORMAT:
        raise BadExport(
            f"it is in format {header.format}, and this release reads up to format {FORMAT}"
        )


def _numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    try:
        binary: Any = xopen(path, "rb", threads=0)
        with binary, io.TextIOWrapper(binary, json.detect_encoding(binary.peek(4))) as file:
            for number, text in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
                if text.strip():
                    yield number, text
    except UnicodeError:
        raise BadExport("its bytes cannot be decoded as UTF-8 or UTF-16 text") from None
    except Exception as error:  # Each decompressor has errors of its own.
        raise BadExport(f"its gzip data is cut short or damaged ({error})") from None
