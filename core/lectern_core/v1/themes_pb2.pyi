from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Theme(_message.Message):
    __slots__ = ("name", "seeds")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    name: str
    seeds: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., seeds: _Optional[_Iterable[str]] = ...) -> None: ...

class Themes(_message.Message):
    __slots__ = ("themes", "method")
    THEMES_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    themes: _containers.RepeatedCompositeFieldContainer[Theme]
    method: str
    def __init__(self, themes: _Optional[_Iterable[_Union[Theme, _Mapping]]] = ..., method: _Optional[str] = ...) -> None: ...

class LabelCourse(_message.Message):
    __slots__ = ("analysis_keys", "vector_keys", "themes")
    ANALYSIS_KEYS_FIELD_NUMBER: _ClassVar[int]
    VECTOR_KEYS_FIELD_NUMBER: _ClassVar[int]
    THEMES_FIELD_NUMBER: _ClassVar[int]
    analysis_keys: _containers.RepeatedScalarFieldContainer[str]
    vector_keys: _containers.RepeatedScalarFieldContainer[str]
    themes: Themes
    def __init__(self, analysis_keys: _Optional[_Iterable[str]] = ..., vector_keys: _Optional[_Iterable[str]] = ..., themes: _Optional[_Union[Themes, _Mapping]] = ...) -> None: ...

class LabelTexts(_message.Message):
    __slots__ = ("texts", "themes")
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    THEMES_FIELD_NUMBER: _ClassVar[int]
    texts: _containers.RepeatedScalarFieldContainer[str]
    themes: Themes
    def __init__(self, texts: _Optional[_Iterable[str]] = ..., themes: _Optional[_Union[Themes, _Mapping]] = ...) -> None: ...

class Labels(_message.Message):
    __slots__ = ("format_version", "themes", "labels", "corrections")
    class Label(_message.Message):
        __slots__ = ("segment", "theme", "score", "words")
        SEGMENT_FIELD_NUMBER: _ClassVar[int]
        THEME_FIELD_NUMBER: _ClassVar[int]
        SCORE_FIELD_NUMBER: _ClassVar[int]
        WORDS_FIELD_NUMBER: _ClassVar[int]
        segment: int
        theme: int
        score: float
        words: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, segment: _Optional[int] = ..., theme: _Optional[int] = ..., score: _Optional[float] = ..., words: _Optional[_Iterable[str]] = ...) -> None: ...
    class CorrectionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    THEMES_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    CORRECTIONS_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    themes: _containers.RepeatedScalarFieldContainer[str]
    labels: _containers.RepeatedCompositeFieldContainer[Labels.Label]
    corrections: _containers.ScalarMap[str, str]
    def __init__(self, format_version: _Optional[int] = ..., themes: _Optional[_Iterable[str]] = ..., labels: _Optional[_Iterable[_Union[Labels.Label, _Mapping]]] = ..., corrections: _Optional[_Mapping[str, str]] = ...) -> None: ...

class MapTopics(_message.Message):
    __slots__ = ("analysis_keys", "slides_keys", "topics")
    ANALYSIS_KEYS_FIELD_NUMBER: _ClassVar[int]
    SLIDES_KEYS_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    analysis_keys: _containers.RepeatedScalarFieldContainer[str]
    slides_keys: _containers.RepeatedScalarFieldContainer[str]
    topics: int
    def __init__(self, analysis_keys: _Optional[_Iterable[str]] = ..., slides_keys: _Optional[_Iterable[str]] = ..., topics: _Optional[int] = ...) -> None: ...

class TopicModel(_message.Message):
    __slots__ = ("topics", "documents")
    class Topic(_message.Message):
        __slots__ = ("title", "words", "weights")
        TITLE_FIELD_NUMBER: _ClassVar[int]
        WORDS_FIELD_NUMBER: _ClassVar[int]
        WEIGHTS_FIELD_NUMBER: _ClassVar[int]
        title: str
        words: _containers.RepeatedScalarFieldContainer[str]
        weights: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, title: _Optional[str] = ..., words: _Optional[_Iterable[str]] = ..., weights: _Optional[_Iterable[float]] = ...) -> None: ...
    class Document(_message.Message):
        __slots__ = ("lecture", "start_ms", "end_ms", "title", "shares")
        LECTURE_FIELD_NUMBER: _ClassVar[int]
        START_MS_FIELD_NUMBER: _ClassVar[int]
        END_MS_FIELD_NUMBER: _ClassVar[int]
        TITLE_FIELD_NUMBER: _ClassVar[int]
        SHARES_FIELD_NUMBER: _ClassVar[int]
        lecture: int
        start_ms: int
        end_ms: int
        title: str
        shares: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, lecture: _Optional[int] = ..., start_ms: _Optional[int] = ..., end_ms: _Optional[int] = ..., title: _Optional[str] = ..., shares: _Optional[_Iterable[float]] = ...) -> None: ...
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    topics: _containers.RepeatedCompositeFieldContainer[TopicModel.Topic]
    documents: _containers.RepeatedCompositeFieldContainer[TopicModel.Document]
    def __init__(self, topics: _Optional[_Iterable[_Union[TopicModel.Topic, _Mapping]]] = ..., documents: _Optional[_Iterable[_Union[TopicModel.Document, _Mapping]]] = ...) -> None: ...
