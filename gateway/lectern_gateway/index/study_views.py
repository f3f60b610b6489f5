"""What callers get back of outlines, notes and answers. Times are seconds."""

from dataclasses import dataclass

from lectern_gateway.index.views import Slide, Source, Span


@dataclass(frozen=True)
class Statement:
    text: str
    source: Source
    lecture: str | None
    """With `start` and `end`, the moment that supports it. All three are null if an article does."""
    start: float | None
    end: float | None
    page: int | None
    article: str | None
    """Its title, site and licence, or its file."""
    url: str | None
    generated: bool
    """Whether a language model worded it."""
    highlights: list[tuple[int, int]]
    """Where the key terms are in `text`, as character offsets."""


@dataclass(frozen=True)
class TopicSummary:
    id: str
    title: str
    terms: list[str]
    lectures: list[str]
    """Those in which it is a main topic."""
    statements: list[Statement]


@dataclass(frozen=True)
class Outline:
    topics: list[TopicSummary]
    """In the order in which they are taught."""
    warnings: list[str]


@dataclass(frozen=True)
class NoteSection:
    title: str
    lecture: str
    start: float
    points: list[Statement]
    slides: list[Slide]


@dataclass(frozen=True)
class Definition:
    term: str
    statement: Statement


@dataclass(frozen=True)
class Notes:
    title: str
    language: str
    summary: list[Statement]
    sections: list[NoteSection]
    glossary: list[Definition]
    warnings: list[str]


@dataclass(frozen=True)
class Answer:
    covered: bool
    statements: list[Statement]
    warnings: list[str]


@dataclass(frozen=True)
class Digest:
    title: str
    duration: float
    clips: list[Span]
