import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class EventKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EVENT_KIND_UNSPECIFIED: _ClassVar[EventKind]
    EVENT_KIND_COURSE_CREATED: _ClassVar[EventKind]
    EVENT_KIND_COURSE_DELETED: _ClassVar[EventKind]
    EVENT_KIND_LECTURE_ADDED: _ClassVar[EventKind]
    EVENT_KIND_LECTURE_TRANSCRIBED: _ClassVar[EventKind]
    EVENT_KIND_LECTURE_FAILED: _ClassVar[EventKind]
    EVENT_KIND_LECTURE_DELETED: _ClassVar[EventKind]
    EVENT_KIND_INDEX_PUBLISHED: _ClassVar[EventKind]
EVENT_KIND_UNSPECIFIED: EventKind
EVENT_KIND_COURSE_CREATED: EventKind
EVENT_KIND_COURSE_DELETED: EventKind
EVENT_KIND_LECTURE_ADDED: EventKind
EVENT_KIND_LECTURE_TRANSCRIBED: EventKind
EVENT_KIND_LECTURE_FAILED: EventKind
EVENT_KIND_LECTURE_DELETED: EventKind
EVENT_KIND_INDEX_PUBLISHED: EventKind

class Event(_message.Message):
    __slots__ = ("id", "kind", "time", "course_id", "lecture_id")
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    COURSE_ID_FIELD_NUMBER: _ClassVar[int]
    LECTURE_ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: EventKind
    time: _timestamp_pb2.Timestamp
    course_id: str
    lecture_id: str
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[_Union[EventKind, str]] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., course_id: _Optional[str] = ..., lecture_id: _Optional[str] = ...) -> None: ...
