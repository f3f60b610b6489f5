"""What callers get back. Times are seconds."""

from dataclasses import dataclass
from typing import Literal

Source = Literal["speech", "slide", "article"]


@dataclass(frozen=True)
class Moment:
    lecture: str
    start: float
    end: float
    text: str
    explains: bool
    """The place where the term is introduced and explained, which a book's index prints in bold."""
    source: Source
    page: int | None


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
    source: Source
    """Whether `text` was said or shown."""
    page: int | None
    """Of the deck, where it was shown on one."""


@dataclass(frozen=True)
class SlideLine:
    text: str
    size: float
    """Of its type, as a share of the slide's height."""
    emphasised: list[str]


@dataclass(frozen=True)
class Slide:
    number: int
    """Counted from 1 within the lecture. A slide that is shown again keeps its number."""
    start: float
    end: float
    """The same as `start` for a page that seems to have been passed over."""
    kind: str
    """page, screen_capture, camera or board."""
    deck: str | None
    page: int | None
    title: str
    text: str
    lines: list[SlideLine]
    figures: int


@dataclass(frozen=True)
class Download:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class File:
    name: str
    sha256: str
    """Empty for a file indexed in place that has not had to be read."""


@dataclass(frozen=True)
class TimeRange:
    start: float
    end: float


@dataclass(frozen=True)
class LectureInfo:
    id: str
    name: str
    title: str
    course_id: str
    external_id: str | None
    date: str | None
    files: list[File]
    player_url: str | None
    excluded: list[TimeRange]
    draft: bool
    indexed: bool
    error: str | None
    language: str
    duration: float
    words: int
    binomials: int
    distinct_words: int
    """Different nouns and adjectives."""
    paged: bool
    """Whether it is a deck alone. Its times are then nominal: a minute a page."""


@dataclass(frozen=True)
class CourseInfo:
    id: str
    name: str
    lectures: int
    duration: float
    searchable: bool
    role: str
    """The caller's."""
    version: int
    """Pass it with an edit, which is then refused if someone else has changed the same thing since."""
    withdrawn_on: str | None


@dataclass(frozen=True)
class Line:
    start: float
    end: float
    text: str
    doubtful: list[tuple[int, int]]
    """Where in `text` the recogniser was unsure, as character offsets."""


@dataclass(frozen=True)
class Playback:
    state: Literal["ready", "preparing", "failed", "none"]
    media_type: str | None


@dataclass(frozen=True)
class Progress:
    """How far one step of indexing has come, in units of that step."""

    step: str
    done: float
    total: float


Stage = Literal[
    "reading", "transcribing", "analysing", "indexing", "converting", "ready", "draft", "failed", "cancelled"
]


@dataclass(frozen=True)
class LectureStatus:
    id: str
    name: str
    stage: Stage
    progress: float | None
    """From 0 to 1, while transcribing."""
    error: str | None
    warnings: list[str]


@dataclass(frozen=True)
class Status:
    indexing: bool
    """Whether the index has yet to reflect some upload or edit."""
    steps: list[Progress]
    lectures: list[LectureStatus]
    errors: list[str]
    """Those of the course as a whole."""


@dataclass(frozen=True)
class Upload:
    file: File
    lecture: str | None
    """The id of the lecture that it joined; null for a syllabus."""
    warnings: list[str]


@dataclass(frozen=True)
class Replacement:
    id: int
    heard: str
    said: str


@dataclass(frozen=True)
class Replaced:
    id: int
    count: int
    """How often the words were found."""


@dataclass(frozen=True)
class EntryEdit:
    id: str
    found_as: str
    name: str | None
    hidden: bool
    merged_into: str | None


@dataclass(frozen=True)
class Edits:
    replacements: list[Replacement]
    topics: list[EntryEdit]
    terms: list[EntryEdit]
    glossary: list[str]


@dataclass(frozen=True)
class IndexReport:
    course: str
    lectures: int
    topics: int
    terms: int
    errors: list[str]
    warnings: list[str]
    skipped: dict[str, str]
