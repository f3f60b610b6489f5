from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Paging(_message.Message):
    __slots__ = ("offset", "limit")
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    offset: int
    limit: int
    def __init__(self, offset: _Optional[int] = ..., limit: _Optional[int] = ...) -> None: ...

class CourseView(_message.Message):
    __slots__ = ("id", "name", "lectures", "duration", "searchable", "role")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    LECTURES_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    SEARCHABLE_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    lectures: int
    duration: float
    searchable: bool
    role: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., lectures: _Optional[int] = ..., duration: _Optional[float] = ..., searchable: _Optional[bool] = ..., role: _Optional[str] = ...) -> None: ...

class LectureView(_message.Message):
    __slots__ = ("id", "name", "title", "date", "language", "duration", "indexed")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    INDEXED_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    title: str
    date: str
    language: str
    duration: float
    indexed: bool
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., title: _Optional[str] = ..., date: _Optional[str] = ..., language: _Optional[str] = ..., duration: _Optional[float] = ..., indexed: _Optional[bool] = ...) -> None: ...

class ChapterView(_message.Message):
    __slots__ = ("start", "end", "title")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    start: float
    end: float
    title: str
    def __init__(self, start: _Optional[float] = ..., end: _Optional[float] = ..., title: _Optional[str] = ...) -> None: ...

class TermView(_message.Message):
    __slots__ = ("id", "text", "variants", "count", "topic")
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VARIANTS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    id: str
    text: str
    variants: _containers.RepeatedScalarFieldContainer[str]
    count: int
    topic: str
    def __init__(self, id: _Optional[str] = ..., text: _Optional[str] = ..., variants: _Optional[_Iterable[str]] = ..., count: _Optional[int] = ..., topic: _Optional[str] = ...) -> None: ...

class TopicView(_message.Message):
    __slots__ = ("id", "title", "theme", "terms", "taught")
    class Span(_message.Message):
        __slots__ = ("lecture", "start", "end")
        LECTURE_FIELD_NUMBER: _ClassVar[int]
        START_FIELD_NUMBER: _ClassVar[int]
        END_FIELD_NUMBER: _ClassVar[int]
        lecture: str
        start: float
        end: float
        def __init__(self, lecture: _Optional[str] = ..., start: _Optional[float] = ..., end: _Optional[float] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    TAUGHT_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    theme: str
    terms: _containers.RepeatedCompositeFieldContainer[TermView]
    taught: _containers.RepeatedCompositeFieldContainer[TopicView.Span]
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., theme: _Optional[str] = ..., terms: _Optional[_Iterable[_Union[TermView, _Mapping]]] = ..., taught: _Optional[_Iterable[_Union[TopicView.Span, _Mapping]]] = ...) -> None: ...

class CreateCourseRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class CreateCourseResponse(_message.Message):
    __slots__ = ("id", "name")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class SubmitRequest(_message.Message):
    __slots__ = ("course", "name", "content", "lecture", "title", "language", "model", "retranscribe", "syllabus", "draft", "backlog")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    LECTURE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    RETRANSCRIBE_FIELD_NUMBER: _ClassVar[int]
    SYLLABUS_FIELD_NUMBER: _ClassVar[int]
    DRAFT_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    course: str
    name: str
    content: bytes
    lecture: str
    title: str
    language: str
    model: str
    retranscribe: bool
    syllabus: bool
    draft: bool
    backlog: bool
    def __init__(self, course: _Optional[str] = ..., name: _Optional[str] = ..., content: _Optional[bytes] = ..., lecture: _Optional[str] = ..., title: _Optional[str] = ..., language: _Optional[str] = ..., model: _Optional[str] = ..., retranscribe: _Optional[bool] = ..., syllabus: _Optional[bool] = ..., draft: _Optional[bool] = ..., backlog: _Optional[bool] = ...) -> None: ...

class SubmitResponse(_message.Message):
    __slots__ = ("lecture", "warnings")
    LECTURE_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    lecture: str
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, lecture: _Optional[str] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class WatchProgressRequest(_message.Message):
    __slots__ = ("course",)
    COURSE_FIELD_NUMBER: _ClassVar[int]
    course: str
    def __init__(self, course: _Optional[str] = ...) -> None: ...

class WatchProgressResponse(_message.Message):
    __slots__ = ("indexing", "lectures", "errors")
    class Lecture(_message.Message):
        __slots__ = ("id", "name", "stage", "progress", "error")
        ID_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        STAGE_FIELD_NUMBER: _ClassVar[int]
        PROGRESS_FIELD_NUMBER: _ClassVar[int]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        id: str
        name: str
        stage: str
        progress: float
        error: str
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., stage: _Optional[str] = ..., progress: _Optional[float] = ..., error: _Optional[str] = ...) -> None: ...
    INDEXING_FIELD_NUMBER: _ClassVar[int]
    LECTURES_FIELD_NUMBER: _ClassVar[int]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    indexing: bool
    lectures: _containers.RepeatedCompositeFieldContainer[WatchProgressResponse.Lecture]
    errors: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, indexing: _Optional[bool] = ..., lectures: _Optional[_Iterable[_Union[WatchProgressResponse.Lecture, _Mapping]]] = ..., errors: _Optional[_Iterable[str]] = ...) -> None: ...

class ListCoursesRequest(_message.Message):
    __slots__ = ("page",)
    PAGE_FIELD_NUMBER: _ClassVar[int]
    page: Paging
    def __init__(self, page: _Optional[_Union[Paging, _Mapping]] = ...) -> None: ...

class ListCoursesResponse(_message.Message):
    __slots__ = ("items", "next_offset")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_OFFSET_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[CourseView]
    next_offset: int
    def __init__(self, items: _Optional[_Iterable[_Union[CourseView, _Mapping]]] = ..., next_offset: _Optional[int] = ...) -> None: ...

class ListLecturesRequest(_message.Message):
    __slots__ = ("course", "page")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    course: str
    page: Paging
    def __init__(self, course: _Optional[str] = ..., page: _Optional[_Union[Paging, _Mapping]] = ...) -> None: ...

class ListLecturesResponse(_message.Message):
    __slots__ = ("items", "next_offset")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_OFFSET_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[LectureView]
    next_offset: int
    def __init__(self, items: _Optional[_Iterable[_Union[LectureView, _Mapping]]] = ..., next_offset: _Optional[int] = ...) -> None: ...

class ListChaptersRequest(_message.Message):
    __slots__ = ("course", "lecture", "page")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    LECTURE_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    course: str
    lecture: str
    page: Paging
    def __init__(self, course: _Optional[str] = ..., lecture: _Optional[str] = ..., page: _Optional[_Union[Paging, _Mapping]] = ...) -> None: ...

class ListChaptersResponse(_message.Message):
    __slots__ = ("items", "next_offset")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_OFFSET_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[ChapterView]
    next_offset: int
    def __init__(self, items: _Optional[_Iterable[_Union[ChapterView, _Mapping]]] = ..., next_offset: _Optional[int] = ...) -> None: ...

class ListTopicsRequest(_message.Message):
    __slots__ = ("course", "page")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    course: str
    page: Paging
    def __init__(self, course: _Optional[str] = ..., page: _Optional[_Union[Paging, _Mapping]] = ...) -> None: ...

class ListTopicsResponse(_message.Message):
    __slots__ = ("items", "next_offset")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_OFFSET_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[TopicView]
    next_offset: int
    def __init__(self, items: _Optional[_Iterable[_Union[TopicView, _Mapping]]] = ..., next_offset: _Optional[int] = ...) -> None: ...

class ListTermsRequest(_message.Message):
    __slots__ = ("course", "lecture", "page")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    LECTURE_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    course: str
    lecture: str
    page: Paging
    def __init__(self, course: _Optional[str] = ..., lecture: _Optional[str] = ..., page: _Optional[_Union[Paging, _Mapping]] = ...) -> None: ...

class ListTermsResponse(_message.Message):
    __slots__ = ("items", "next_offset")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_OFFSET_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[TermView]
    next_offset: int
    def __init__(self, items: _Optional[_Iterable[_Union[TermView, _Mapping]]] = ..., next_offset: _Optional[int] = ...) -> None: ...

class GetTermRequest(_message.Message):
    __slots__ = ("course", "term")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    TERM_FIELD_NUMBER: _ClassVar[int]
    course: str
    term: str
    def __init__(self, course: _Optional[str] = ..., term: _Optional[str] = ...) -> None: ...

class GetTermResponse(_message.Message):
    __slots__ = ("term", "topic", "moments")
    class Moment(_message.Message):
        __slots__ = ("lecture", "start", "end", "text", "explains", "source", "page")
        LECTURE_FIELD_NUMBER: _ClassVar[int]
        START_FIELD_NUMBER: _ClassVar[int]
        END_FIELD_NUMBER: _ClassVar[int]
        TEXT_FIELD_NUMBER: _ClassVar[int]
        EXPLAINS_FIELD_NUMBER: _ClassVar[int]
        SOURCE_FIELD_NUMBER: _ClassVar[int]
        PAGE_FIELD_NUMBER: _ClassVar[int]
        lecture: str
        start: float
        end: float
        text: str
        explains: bool
        source: str
        page: int
        def __init__(self, lecture: _Optional[str] = ..., start: _Optional[float] = ..., end: _Optional[float] = ..., text: _Optional[str] = ..., explains: _Optional[bool] = ..., source: _Optional[str] = ..., page: _Optional[int] = ...) -> None: ...
    TERM_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    MOMENTS_FIELD_NUMBER: _ClassVar[int]
    term: TermView
    topic: TopicView
    moments: _containers.RepeatedCompositeFieldContainer[GetTermResponse.Moment]
    def __init__(self, term: _Optional[_Union[TermView, _Mapping]] = ..., topic: _Optional[_Union[TopicView, _Mapping]] = ..., moments: _Optional[_Iterable[_Union[GetTermResponse.Moment, _Mapping]]] = ...) -> None: ...

class SearchRequest(_message.Message):
    __slots__ = ("course", "query", "lecture", "topic", "page", "theme")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    LECTURE_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    course: str
    query: str
    lecture: str
    topic: str
    page: Paging
    theme: str
    def __init__(self, course: _Optional[str] = ..., query: _Optional[str] = ..., lecture: _Optional[str] = ..., topic: _Optional[str] = ..., page: _Optional[_Union[Paging, _Mapping]] = ..., theme: _Optional[str] = ...) -> None: ...

class SearchResponse(_message.Message):
    __slots__ = ("items", "next_offset")
    class Hit(_message.Message):
        __slots__ = ("lecture", "start", "end", "text", "chapter", "score", "source", "page")
        LECTURE_FIELD_NUMBER: _ClassVar[int]
        START_FIELD_NUMBER: _ClassVar[int]
        END_FIELD_NUMBER: _ClassVar[int]
        TEXT_FIELD_NUMBER: _ClassVar[int]
        CHAPTER_FIELD_NUMBER: _ClassVar[int]
        SCORE_FIELD_NUMBER: _ClassVar[int]
        SOURCE_FIELD_NUMBER: _ClassVar[int]
        PAGE_FIELD_NUMBER: _ClassVar[int]
        lecture: str
        start: float
        end: float
        text: str
        chapter: str
        score: float
        source: str
        page: int
        def __init__(self, lecture: _Optional[str] = ..., start: _Optional[float] = ..., end: _Optional[float] = ..., text: _Optional[str] = ..., chapter: _Optional[str] = ..., score: _Optional[float] = ..., source: _Optional[str] = ..., page: _Optional[int] = ...) -> None: ...
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_OFFSET_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[SearchResponse.Hit]
    next_offset: int
    def __init__(self, items: _Optional[_Iterable[_Union[SearchResponse.Hit, _Mapping]]] = ..., next_offset: _Optional[int] = ...) -> None: ...

class SlideView(_message.Message):
    __slots__ = ("number", "start", "end", "kind", "page", "title", "text")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    number: int
    start: float
    end: float
    kind: str
    page: int
    title: str
    text: str
    def __init__(self, number: _Optional[int] = ..., start: _Optional[float] = ..., end: _Optional[float] = ..., kind: _Optional[str] = ..., page: _Optional[int] = ..., title: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class StatementView(_message.Message):
    __slots__ = ("text", "source", "lecture", "start", "end", "page", "article", "url", "generated")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    LECTURE_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    ARTICLE_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    GENERATED_FIELD_NUMBER: _ClassVar[int]
    text: str
    source: str
    lecture: str
    start: float
    end: float
    page: int
    article: str
    url: str
    generated: bool
    def __init__(self, text: _Optional[str] = ..., source: _Optional[str] = ..., lecture: _Optional[str] = ..., start: _Optional[float] = ..., end: _Optional[float] = ..., page: _Optional[int] = ..., article: _Optional[str] = ..., url: _Optional[str] = ..., generated: _Optional[bool] = ...) -> None: ...

class ListSlidesRequest(_message.Message):
    __slots__ = ("course", "lecture", "page")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    LECTURE_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    course: str
    lecture: str
    page: Paging
    def __init__(self, course: _Optional[str] = ..., lecture: _Optional[str] = ..., page: _Optional[_Union[Paging, _Mapping]] = ...) -> None: ...

class ListSlidesResponse(_message.Message):
    __slots__ = ("items", "next_offset")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_OFFSET_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[SlideView]
    next_offset: int
    def __init__(self, items: _Optional[_Iterable[_Union[SlideView, _Mapping]]] = ..., next_offset: _Optional[int] = ...) -> None: ...

class GetOutlineRequest(_message.Message):
    __slots__ = ("course", "source", "method", "writer")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    WRITER_FIELD_NUMBER: _ClassVar[int]
    course: str
    source: str
    method: str
    writer: str
    def __init__(self, course: _Optional[str] = ..., source: _Optional[str] = ..., method: _Optional[str] = ..., writer: _Optional[str] = ...) -> None: ...

class GetOutlineResponse(_message.Message):
    __slots__ = ("topics", "warnings")
    class Topic(_message.Message):
        __slots__ = ("id", "title", "terms", "lectures", "statements")
        ID_FIELD_NUMBER: _ClassVar[int]
        TITLE_FIELD_NUMBER: _ClassVar[int]
        TERMS_FIELD_NUMBER: _ClassVar[int]
        LECTURES_FIELD_NUMBER: _ClassVar[int]
        STATEMENTS_FIELD_NUMBER: _ClassVar[int]
        id: str
        title: str
        terms: _containers.RepeatedScalarFieldContainer[str]
        lectures: _containers.RepeatedScalarFieldContainer[str]
        statements: _containers.RepeatedCompositeFieldContainer[StatementView]
        def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., terms: _Optional[_Iterable[str]] = ..., lectures: _Optional[_Iterable[str]] = ..., statements: _Optional[_Iterable[_Union[StatementView, _Mapping]]] = ...) -> None: ...
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    topics: _containers.RepeatedCompositeFieldContainer[GetOutlineResponse.Topic]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, topics: _Optional[_Iterable[_Union[GetOutlineResponse.Topic, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class GetNotesRequest(_message.Message):
    __slots__ = ("course", "lectures", "topic", "length", "method", "combine", "writer")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    LECTURES_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    COMBINE_FIELD_NUMBER: _ClassVar[int]
    WRITER_FIELD_NUMBER: _ClassVar[int]
    course: str
    lectures: _containers.RepeatedScalarFieldContainer[str]
    topic: str
    length: str
    method: str
    combine: str
    writer: str
    def __init__(self, course: _Optional[str] = ..., lectures: _Optional[_Iterable[str]] = ..., topic: _Optional[str] = ..., length: _Optional[str] = ..., method: _Optional[str] = ..., combine: _Optional[str] = ..., writer: _Optional[str] = ...) -> None: ...

class GetNotesResponse(_message.Message):
    __slots__ = ("title", "language", "summary", "sections", "glossary", "warnings")
    class Section(_message.Message):
        __slots__ = ("title", "lecture", "start", "points", "slides")
        TITLE_FIELD_NUMBER: _ClassVar[int]
        LECTURE_FIELD_NUMBER: _ClassVar[int]
        START_FIELD_NUMBER: _ClassVar[int]
        POINTS_FIELD_NUMBER: _ClassVar[int]
        SLIDES_FIELD_NUMBER: _ClassVar[int]
        title: str
        lecture: str
        start: float
        points: _containers.RepeatedCompositeFieldContainer[StatementView]
        slides: _containers.RepeatedCompositeFieldContainer[SlideView]
        def __init__(self, title: _Optional[str] = ..., lecture: _Optional[str] = ..., start: _Optional[float] = ..., points: _Optional[_Iterable[_Union[StatementView, _Mapping]]] = ..., slides: _Optional[_Iterable[_Union[SlideView, _Mapping]]] = ...) -> None: ...
    class Definition(_message.Message):
        __slots__ = ("term", "statement")
        TERM_FIELD_NUMBER: _ClassVar[int]
        STATEMENT_FIELD_NUMBER: _ClassVar[int]
        term: str
        statement: StatementView
        def __init__(self, term: _Optional[str] = ..., statement: _Optional[_Union[StatementView, _Mapping]] = ...) -> None: ...
    TITLE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    SECTIONS_FIELD_NUMBER: _ClassVar[int]
    GLOSSARY_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    title: str
    language: str
    summary: _containers.RepeatedCompositeFieldContainer[StatementView]
    sections: _containers.RepeatedCompositeFieldContainer[GetNotesResponse.Section]
    glossary: _containers.RepeatedCompositeFieldContainer[GetNotesResponse.Definition]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, title: _Optional[str] = ..., language: _Optional[str] = ..., summary: _Optional[_Iterable[_Union[StatementView, _Mapping]]] = ..., sections: _Optional[_Iterable[_Union[GetNotesResponse.Section, _Mapping]]] = ..., glossary: _Optional[_Iterable[_Union[GetNotesResponse.Definition, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class ExportNotesRequest(_message.Message):
    __slots__ = ("course", "lectures", "topic", "length", "method", "combine", "writer", "format")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    LECTURES_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    COMBINE_FIELD_NUMBER: _ClassVar[int]
    WRITER_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    course: str
    lectures: _containers.RepeatedScalarFieldContainer[str]
    topic: str
    length: str
    method: str
    combine: str
    writer: str
    format: str
    def __init__(self, course: _Optional[str] = ..., lectures: _Optional[_Iterable[str]] = ..., topic: _Optional[str] = ..., length: _Optional[str] = ..., method: _Optional[str] = ..., combine: _Optional[str] = ..., writer: _Optional[str] = ..., format: _Optional[str] = ...) -> None: ...

class ExportNotesResponse(_message.Message):
    __slots__ = ("name", "media_type", "content")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MEDIA_TYPE_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    name: str
    media_type: str
    content: bytes
    def __init__(self, name: _Optional[str] = ..., media_type: _Optional[str] = ..., content: _Optional[bytes] = ...) -> None: ...

class AskRequest(_message.Message):
    __slots__ = ("course", "question", "lectures", "writer")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    LECTURES_FIELD_NUMBER: _ClassVar[int]
    WRITER_FIELD_NUMBER: _ClassVar[int]
    course: str
    question: str
    lectures: _containers.RepeatedScalarFieldContainer[str]
    writer: str
    def __init__(self, course: _Optional[str] = ..., question: _Optional[str] = ..., lectures: _Optional[_Iterable[str]] = ..., writer: _Optional[str] = ...) -> None: ...

class AskResponse(_message.Message):
    __slots__ = ("covered", "statements", "warnings")
    COVERED_FIELD_NUMBER: _ClassVar[int]
    STATEMENTS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    covered: bool
    statements: _containers.RepeatedCompositeFieldContainer[StatementView]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, covered: _Optional[bool] = ..., statements: _Optional[_Iterable[_Union[StatementView, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class GetDigestRequest(_message.Message):
    __slots__ = ("course", "minutes", "lectures", "topic")
    COURSE_FIELD_NUMBER: _ClassVar[int]
    MINUTES_FIELD_NUMBER: _ClassVar[int]
    LECTURES_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    course: str
    minutes: float
    lectures: _containers.RepeatedScalarFieldContainer[str]
    topic: str
    def __init__(self, course: _Optional[str] = ..., minutes: _Optional[float] = ..., lectures: _Optional[_Iterable[str]] = ..., topic: _Optional[str] = ...) -> None: ...

class GetDigestResponse(_message.Message):
    __slots__ = ("title", "duration", "clips")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    CLIPS_FIELD_NUMBER: _ClassVar[int]
    title: str
    duration: float
    clips: _containers.RepeatedCompositeFieldContainer[TopicView.Span]
    def __init__(self, title: _Optional[str] = ..., duration: _Optional[float] = ..., clips: _Optional[_Iterable[_Union[TopicView.Span, _Mapping]]] = ...) -> None: ...
