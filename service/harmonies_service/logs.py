"""Logs as one JSON object a line, on standard error."""

import logging
from contextvars import ContextVar
from datetime import UTC, datetime

import msgspec

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "color_message"}


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS},
        }
        if current := request_id.get():
            line["request_id"] = current
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return msgspec.json.encode(line, enc_hook=str).decode()


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    # Libraries stay at WARNING: below it they print job ids and URLs, which name private games.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in ("harmonies_service", "harmonies_workers", "harmonies_bot"):
        logging.getLogger(package).setLevel(level.upper())
