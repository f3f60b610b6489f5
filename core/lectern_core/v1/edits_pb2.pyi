from lectern_core.v1 import jobs_pb2 as _jobs_pb2
from lectern_core.v1 import themes_pb2 as _themes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CourseEdits(_message.Message):
    __slots__ = ("replacements", "topics", "terms", "order", "order_sequence", "glossary", "glossary_sequence", "themes")
    class TopicsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: EntryEdit
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[EntryEdit, _Mapping]] = ...) -> None: ...
    class TermsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: EntryEdit
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[EntryEdit, _Mapping]] = ...) -> None: ...
    REPLACEMENTS_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    ORDER_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    GLOSSARY_FIELD_NUMBER: _ClassVar[int]
    GLOSSARY_SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    THEMES_FIELD_NUMBER: _ClassVar[int]
    replacements: _containers.RepeatedCompositeFieldContainer[Replacement]
    topics: _containers.MessageMap[str, EntryEdit]
    terms: _containers.MessageMap[str, EntryEdit]
    order: _containers.RepeatedScalarFieldContainer[str]
    order_sequence: int
    glossary: _containers.RepeatedScalarFieldContainer[str]
    glossary_sequence: int
    themes: _themes_pb2.Themes
    def __init__(self, replacements: _Optional[_Iterable[_Union[Replacement, _Mapping]]] = ..., topics: _Optional[_Mapping[str, EntryEdit]] = ..., terms: _Optional[_Mapping[str, EntryEdit]] = ..., order: _Optional[_Iterable[str]] = ..., order_sequence: _Optional[int] = ..., glossary: _Optional[_Iterable[str]] = ..., glossary_sequence: _Optional[int] = ..., themes: _Optional[_Union[_themes_pb2.Themes, _Mapping]] = ...) -> None: ...

class Replacement(_message.Message):
    __slots__ = ("sequence", "heard", "said")
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    SAID_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    heard: str
    said: str
    def __init__(self, sequence: _Optional[int] = ..., heard: _Optional[str] = ..., said: _Optional[str] = ...) -> None: ...

class EntryEdit(_message.Message):
    __slots__ = ("sequence", "found_as", "name", "hidden", "merged_into")
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    FOUND_AS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    MERGED_INTO_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    found_as: str
    name: str
    hidden: bool
    merged_into: str
    def __init__(self, sequence: _Optional[int] = ..., found_as: _Optional[str] = ..., name: _Optional[str] = ..., hidden: _Optional[bool] = ..., merged_into: _Optional[str] = ...) -> None: ...

class LectureEdits(_message.Message):
    __slots__ = ("sequence", "title", "date", "player_url", "draft", "chapters", "excluded", "rewrites")
    class Chapter(_message.Message):
        __slots__ = ("start_ms", "title")
        START_MS_FIELD_NUMBER: _ClassVar[int]
        TITLE_FIELD_NUMBER: _ClassVar[int]
        start_ms: int
        title: str
        def __init__(self, start_ms: _Optional[int] = ..., title: _Optional[str] = ...) -> None: ...
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    PLAYER_URL_FIELD_NUMBER: _ClassVar[int]
    DRAFT_FIELD_NUMBER: _ClassVar[int]
    CHAPTERS_FIELD_NUMBER: _ClassVar[int]
    EXCLUDED_FIELD_NUMBER: _ClassVar[int]
    REWRITES_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    title: str
    date: str
    player_url: str
    draft: bool
    chapters: _containers.RepeatedCompositeFieldContainer[LectureEdits.Chapter]
    excluded: _containers.RepeatedCompositeFieldContainer[_jobs_pb2.TimeRange]
    rewrites: _containers.RepeatedCompositeFieldContainer[Rewrite]
    def __init__(self, sequence: _Optional[int] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., player_url: _Optional[str] = ..., draft: _Optional[bool] = ..., chapters: _Optional[_Iterable[_Union[LectureEdits.Chapter, _Mapping]]] = ..., excluded: _Optional[_Iterable[_Union[_jobs_pb2.TimeRange, _Mapping]]] = ..., rewrites: _Optional[_Iterable[_Union[Rewrite, _Mapping]]] = ...) -> None: ...

class Rewrite(_message.Message):
    __slots__ = ("sequence", "range", "text")
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    RANGE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    range: _jobs_pb2.TimeRange
    text: str
    def __init__(self, sequence: _Optional[int] = ..., range: _Optional[_Union[_jobs_pb2.TimeRange, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...
