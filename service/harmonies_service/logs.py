"""Logs as one JSON object a line, on standard error."""

import logging
from contextvars import ContextVar

from pythonjsonlogger.core import RESERVED_ATTRS
from pythonjsonlogger.msgspec import MsgspecFormatter

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_add_fields)
    handler.setFormatter(
        MsgspecFormatter(
            ["level", "name", "message"],
            rename_fields={"name": "logger", "exc_info": "traceback"},
            reserved_attrs=[*RESERVED_ATTRS, "color_message"],
            timestamp="time",
        )
    )
    # Libraries stay at WARNING: below it they print job ids and URLs, which name private games.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in ("harmonies_service", "harmonies_workers", "harmonies_bot"):
        logging.getLogger(package).setLevel(level.upper())


def _add_fields(record: logging.LogRecord) -> bool:
    record.level = record.levelname.lower()
    if current := request_id.get():
        record.request_id = current
    return True
