import html
import re
from dataclasses import dataclass, field

CLOCK = r"(?:\d+:)?\d+:\d{1,2}(?:[.,]\d+)?"

# Only what caption formats define, so that `x < n`, `<int>` and `{a, b}` survive.
_TAG = re.compile(
    r"</?(?:[ibusc]|em|strong|ruby)(?:\.[\w.-]+)?>|</?(?:font|span|lang)(?:\s[^<>]*)?>|</v>|<rt>.*?</rt>"
    r"|\{\\[^{}]*\}|\{[ycfsp]:[^{}\s]+\}",
    re.IGNORECASE,
)
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>\s][^<>]*)(?<!\s)>")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
# html.unescape alone would also read the "&not" of "a&notb".
_ENTITY = re.compile(r"&#?\w+;")


@dataclass(frozen=True, slots=True)
class Cue:
    start_ms: int
    end_ms: int
    lines: tuple[str, ...]
    """Plain text, except for WebVTT's inline times."""
    speaker: str = ""


@dataclass(slots=True)
class Parsed:
    cues: list[Cue] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    """Where the blocks that could not be read are, counted in `unit`s."""
    backwards: list[int] = field(default_factory=list)
    cut_off: bool = False
    unit: str = "line"

    def add(self, place: int, cue: Cue) -> None:
        if cue.end_ms < cue.start_ms:
            self.backwards.append(place)
        self.cues.append(cue)


def clock_ms(clock: str) -> int:
    """Read [hours:]minutes:seconds[.fraction]; raise ValueError for anything else."""
    if not re.fullmatch(CLOCK, clock := clock.strip()):
        raise ValueError(clock)
    *larger, seconds = (float(part) for part in clock.replace(",", ".").split(":"))
    hours, minutes = larger if len(larger) == 2 else (0.0, larger[0])
    if seconds >= 60 or (len(larger) == 2 and minutes >= 60):
        raise ValueError(clock)
    return round(((hours * 60 + minutes) * 60 + seconds) * 1000)


def cue_from_markup(start_ms: int, end_ms: int, markup: str) -> Cue:
    voice = _VOICE.search(markup)
    text = _TAG.sub("", _VOICE.sub("", _BREAK.sub("\n", markup)))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return Cue(start_ms, end_ms, plain_lines(text), voice[1] if voice else "")


def plain_lines(text: str) -> tuple[str, ...]:
    visible = re.sub("[\x00\u200b\u200e\u200f]", "", text)
    return tuple(line for raw in visible.split("\n") if (line := " ".join(raw.split())))
