"""Between records and rows."""

import contextlib
import threading
from collections.abc import Callable
from dataclasses import fields
from typing import Any, Generic, TypeVar

from cachetools import TTLCache
from google.protobuf.message import Message
from sqlalchemy import Connection, Select

from lectern_core.errors import OutageError

Record = TypeVar("Record")
_REMEMBERED, _REMEMBERED_S = 5000, 300


def records(connection: Connection, kind: type[Record], query: Select[Any], **given: str) -> list[Record]:
    messages: dict[str, Any] = {field.name: field.type for field in fields(kind)}  # type: ignore[arg-type]
    return [
        kind(**{k: messages[k].FromString(v) if isinstance(v, bytes) else v for k, v in row.items()})
        for row in connection.execute(query, given).mappings().all()
    ]


def row_of(record: object) -> dict[str, Any]:
    return {
        k: v.SerializeToString(deterministic=True) if isinstance(v, Message) else v for k, v in vars(record).items()
    }


class LastAnswers(Generic[Record]):
    """Repeats a recent answer while the database is down, and only then, so that search rides out a restart."""

    def __init__(self, read: Callable[[str], Record]) -> None:
        self._read, self._lock = read, threading.Lock()
        self._answers: TTLCache[str, Record] = TTLCache(_REMEMBERED, _REMEMBERED_S)

    def __call__(self, key: str) -> Record:
        try:
            answer = self._read(key)
        except OutageError:
            with self._lock, contextlib.suppress(KeyError):
                return self._answers[key]
            raise
        with self._lock:
            self._answers[key] = answer
        return answer
