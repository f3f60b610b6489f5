"""Between records and rows."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import fields
from typing import Any, Generic, TypeVar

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
        self._answers: OrderedDict[str, tuple[float, Record]] = OrderedDict()

    def __call__(self, key: str) -> Record:
        try:
            answer = self._read(key)
        except OutageError:
            if (earlier := self._answers.get(key)) and time.monotonic() - earlier[0] < _REMEMBERED_S:
                return earlier[1]
            raise
        with self._lock:
            self._answers.pop(key, None)
            self._answers[key] = (time.monotonic(), answer)
            if len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
        return answer
