"""What callers get back of maps, themes and delivery reports. Times are seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MapWord:
    text: str
    weight: float
    lecture: str
    start: float


@dataclass(frozen=True)
class MapTopic:
    title: str
    words: list[MapWord]
    lecture: str
    start: float
    """Where it is strongest."""


@dataclass(frozen=True)
class MapPart:
    """A slide, or a stretch of speech."""

    lecture: str
    start: float
    end: float
    title: str
    shares: list[float]
    """Of each topic."""


@dataclass(frozen=True)
class TopicMap:
    topics: list[MapTopic]
    parts: list[MapPart]


@dataclass(frozen=True)
class Elsewhere:
    course: str
    course_id: str
    lecture: str
    lecture_id: str
    start: float
    title: str
    terms: list[str]
    """Those that the two chapters most share."""


@dataclass(frozen=True)
class AlsoTaught:
    title: str
    start: float
    elsewhere: list[Elsewhere]


@dataclass(frozen=True)
class Segment:
    text: str
    themes: list[str]
    words: dict[str, list[str]]
    """For each of its themes, the words behind the label."""
    lecture: str | None = None
    start: float | None = None
    end: float | None = None


@dataclass(frozen=True)
class ThemeSpan:
    lecture: str
    start: float
    end: float
    words: list[str]


@dataclass(frozen=True)
class Coverage:
    theme: str
    seconds: float
    """0 for a theme that is never taught."""
    taught: list[ThemeSpan]


@dataclass(frozen=True)
class Measures:
    accuracy: float
    """Over all themes, the share of segments whose labels are all right."""
    precision: float | None
    recall: float | None
    f1: float | None
    hamming_loss: float


@dataclass(frozen=True)
class Evaluation:
    segments: int
    overall: Measures
    themes: dict[str, Measures]


@dataclass(frozen=True)
class Labelling:
    segments: list[Segment]
    coverage: list[Coverage]
    """Of a text, which has no times, it only names the themes."""
    corrections: dict[str, str]
    """Misspelt seeds, and what they were taken for."""
    evaluation: Evaluation | None = None


@dataclass(frozen=True)
class Stretch:
    start: float
    end: float
    features: dict[str, float]


@dataclass(frozen=True)
class Finding:
    kind: str
    """rushed, monotone, quiet or unexplained."""
    start: float
    end: float
    slide: str | None


@dataclass(frozen=True)
class LectureDelivery:
    lecture: str
    features: dict[str, float | None]
    """Null where a feature's input is missing."""
    stretches: list[Stretch]
    findings: list[Finding]


@dataclass(frozen=True)
class DeliveryReport:
    lectures: list[LectureDelivery]
    pending: list[str]
    """Lectures that are still being measured."""
    warnings: list[str]


@dataclass(frozen=True)
class Correlation:
    aspect: str
    feature: str
    method: str
    lectures: int
    r: float
    low: float
    high: float
    """With `low`, the 95 % interval of `r`."""
    p: float
    q: float
    """`p`, corrected for the number of pairs that were tried."""


@dataclass(frozen=True)
class Correlations:
    correlations: list[Correlation]
    """The surest first."""
