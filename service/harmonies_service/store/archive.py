"""The file of `harmonies export`: one JSON object a line, a header first and a checksum last.

The checksum covers the records, not their spelling, so other line ends or spacing do no harm.
"""

import gzip
import io
import zlib
from collections.abc import Iterator
from hashlib import sha256
from typing import IO, Any

import msgspec
from msgspec import Struct

from harmonies_service.store.transfer import Item, StoredGame, StoredPlayer, StoredReceipt

FORMAT = 1
_LONGEST_LINE = 64 * 1024 * 1024


class BadArchive(Exception):
    """The message says what is wrong, and where."""


class _Header(Struct, tag="harmonies-export", tag_field="kind"):
    format: int


class _End(Struct, tag="end", tag_field="kind"):
    sha256: str


_decoder = msgspec.json.Decoder(StoredGame | StoredPlayer | StoredReceipt | _End)


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._hash = sha256()
        file.write(msgspec.json.encode(_Header(FORMAT)) + b"\n")

    def add(self, item: Item) -> None:
        line = msgspec.json.encode(item)
        self._hash.update(line)
        self._file.write(line + b"\n")

    def end(self) -> None:
        self._file.write(msgspec.json.encode(_End(self._hash.hexdigest())) + b"\n")


def read(file: IO[bytes]) -> Iterator[Item]:
    """The items of a seekable file. Only reaching the end shows that it is whole."""
    lines, running = _lines(file), sha256()
    _check_header(next(lines, (0, ""))[1])
    for number, line in lines:
        try:
            record = _decoder.decode(line)
        except (msgspec.DecodeError, RecursionError) as error:
            if not line.endswith("\n"):
                raise BadArchive(f"it is cut short in line {number}") from None
            raise BadArchive(f"line {number} is damaged ({error})") from None
        if isinstance(record, _End):
            if record.sha256 != running.hexdigest():
                raise BadArchive("its checksum does not match, so lines were changed or lost")
            if more := next(lines, None):
                raise BadArchive(f"line {more[0]} follows its end; import each file by itself")
            return
        running.update(msgspec.json.encode(record))
        yield record
    raise BadArchive("it is cut short: its last line, with the checksum, is missing")


def _check_header(line: str) -> None:
    try:
        header = msgspec.json.decode(line, type=_Header | _End)
    except (msgspec.DecodeError, RecursionError):
        header = None
    if not isinstance(header, _Header) or header.format < 1:
        raise BadArchive("it does not begin as a file of `harmonies export` does")
    if header.format > FORMAT:
        raise BadArchive(
            f"it is in format {header.format}, and this release reads up to format {FORMAT}"
        )


def _lines(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Numbered lines that are not blank, of a file that may be gzipped, or saved as UTF-16."""
    try:
        source: Any = (
            gzip.GzipFile(fileobj=file, mode="rb") if _start(file) == b"\x1f\x8b" else file
        )
        encoding = "utf-16" if _start(source) in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        text = io.TextIOWrapper(source, encoding, errors="replace")
        try:
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                if line.strip():
                    yield number, line
        finally:
            if not file.closed:
                text.detach()  # It would close the file.
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise BadArchive("its gzip data is cut short or damaged") from None


def _start(file: IO[bytes]) -> bytes:
    file.seek(0)
    first = file.read(2)
    file.seek(0)
    return first
