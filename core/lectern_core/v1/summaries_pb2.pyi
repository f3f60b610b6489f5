from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Summarise(_message.Message):
    __slots__ = ("analysis_keys", "sections", "method", "combine", "writer", "outside")
    ANALYSIS_KEYS_FIELD_NUMBER: _ClassVar[int]
    SECTIONS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    COMBINE_FIELD_NUMBER: _ClassVar[int]
    WRITER_FIELD_NUMBER: _ClassVar[int]
    OUTSIDE_FIELD_NUMBER: _ClassVar[int]
    analysis_keys: _containers.RepeatedScalarFieldContainer[str]
    sections: _containers.RepeatedCompositeFieldContainer[Section]
    method: str
    combine: str
    writer: str
    outside: str
    def __init__(self, analysis_keys: _Optional[_Iterable[str]] = ..., sections: _Optional[_Iterable[_Union[Section, _Mapping]]] = ..., method: _Optional[str] = ..., combine: _Optional[str] = ..., writer: _Optional[str] = ..., outside: _Optional[str] = ...) -> None: ...

class Section(_message.Message):
    __slots__ = ("purpose", "title", "keywords", "sentences", "length")
    class Purpose(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        PURPOSE_UNSPECIFIED: _ClassVar[Section.Purpose]
        PURPOSE_SUMMARY: _ClassVar[Section.Purpose]
        PURPOSE_DEFINITION: _ClassVar[Section.Purpose]
        PURPOSE_ANSWER: _ClassVar[Section.Purpose]
        PURPOSE_TOPIC: _ClassVar[Section.Purpose]
    PURPOSE_UNSPECIFIED: Section.Purpose
    PURPOSE_SUMMARY: Section.Purpose
    PURPOSE_DEFINITION: Section.Purpose
    PURPOSE_ANSWER: Section.Purpose
    PURPOSE_TOPIC: Section.Purpose
    PURPOSE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    KEYWORDS_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    purpose: Section.Purpose
    title: str
    keywords: _containers.RepeatedScalarFieldContainer[str]
    sentences: _containers.RepeatedScalarFieldContainer[int]
    length: int
    def __init__(self, purpose: _Optional[_Union[Section.Purpose, str]] = ..., title: _Optional[str] = ..., keywords: _Optional[_Iterable[str]] = ..., sentences: _Optional[_Iterable[int]] = ..., length: _Optional[int] = ...) -> None: ...

class Summaries(_message.Message):
    __slots__ = ("summaries",)
    class Statement(_message.Message):
        __slots__ = ("text", "first_sentence", "last_sentence", "article", "url", "generated")
        TEXT_FIELD_NUMBER: _ClassVar[int]
        FIRST_SENTENCE_FIELD_NUMBER: _ClassVar[int]
        LAST_SENTENCE_FIELD_NUMBER: _ClassVar[int]
        ARTICLE_FIELD_NUMBER: _ClassVar[int]
        URL_FIELD_NUMBER: _ClassVar[int]
        GENERATED_FIELD_NUMBER: _ClassVar[int]
        text: str
        first_sentence: int
        last_sentence: int
        article: str
        url: str
        generated: bool
        def __init__(self, text: _Optional[str] = ..., first_sentence: _Optional[int] = ..., last_sentence: _Optional[int] = ..., article: _Optional[str] = ..., url: _Optional[str] = ..., generated: _Optional[bool] = ...) -> None: ...
    class Summary(_message.Message):
        __slots__ = ("statements",)
        STATEMENTS_FIELD_NUMBER: _ClassVar[int]
        statements: _containers.RepeatedCompositeFieldContainer[Summaries.Statement]
        def __init__(self, statements: _Optional[_Iterable[_Union[Summaries.Statement, _Mapping]]] = ...) -> None: ...
    SUMMARIES_FIELD_NUMBER: _ClassVar[int]
    summaries: _containers.RepeatedCompositeFieldContainer[Summaries.Summary]
    def __init__(self, summaries: _Optional[_Iterable[_Union[Summaries.Summary, _Mapping]]] = ...) -> None: ...
