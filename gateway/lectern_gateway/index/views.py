"""What callers get back. Times are seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Moment:
    lecture: str
    start: float
    end: float
    text: str
    explains: bool
    """The place where the term is introduced and explained, which a book's index prints in bold."""


@dataclass(frozen=True)
class Span:
    lecture: str
    start: float
    end: float


@dataclass(frozen=True)
class Chapter:
    start: float
    end: float
    title: str


@dataclass(frozen=True)
class Term:
    id: str
    text: str
    variants: list[str]
    count: int
    lectures: dict[str, int]
    """How often it is said in each lecture that has it."""
    topic: str | None


@dataclass(frozen=True)
class Topic:
    id: str
    title: str
    theme: str | None
    terms: list[Term]
    taught: list[Span]


@dataclass(frozen=True)
class TermEntry:
    term: Term
    topic: Topic | None
    siblings: list[Term]
    moments: list[Moment]


@dataclass(frozen=True)
class TopicEntry:
    topic: Topic
    moments: dict[str, list[Moment]]
    """By term id: where each term is said while this topic is taught, best first."""


@dataclass(frozen=True)
class Hit:
    course: str
    lecture: str
    start: float
    end: float
    text: str
    highlights: list[tuple[int, int]]
    """Where the query's words are in `text`, as character offsets."""
    chapter: str
    score: float


@dataclass(frozen=True)
class LectureInfo:
    id: str
    name: str
    title: str
    files: list[str]
    indexed: bool
    error: str | None
    language: str
    duration: float
    words: int
    binomials: int
    distinct_words: int
    """Different nouns and adjectives."""


@dataclass(frozen=True)
class CourseInfo:
    id: str
    name: str
    lectures: int
    duration: float
    searchable: bool


@dataclass(frozen=True)
class IndexReport:
    course: str
    lectures: int
    topics: int
    terms: int
    errors: list[str]
    warnings: list[str]
    skipped: dict[str, str]
