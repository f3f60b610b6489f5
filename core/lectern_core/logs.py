"""Logs as lines of JSON. A trace id follows an upload through every process."""

import contextlib
import contextvars
import json
import logging
import re
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime

trace_id = contextvars.ContextVar("trace_id", default="")


def trace_from(traceparent: str) -> str:
    """The caller's, from a W3C traceparent header, or a new one."""
    given = re.fullmatch(r"[0-9a-f]{2}-([0-9a-f]{32})-[0-9a-f]{16}-[0-9a-f]{2}", traceparent)
    return given[1] if given else secrets.token_hex(16)


@contextlib.contextmanager
def tracing(trace: str) -> Iterator[None]:
    token = trace_id.set(trace)
    try:
        yield
    finally:
        trace_id.reset(token)


def note(logger: logging.Logger, event: str, **facts: object) -> None:
    logger.info(event, extra={"facts": facts})


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            "trace_id": trace_id.get(),
            "exception": record.exc_info and self.formatException(record.exc_info),
            **getattr(record, "facts", {}),
        }
        return json.dumps({name: value for name, value in line.items() if value not in (None, "")}, default=str)
