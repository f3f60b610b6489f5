"""A transcript in lines, the unit in which it is read and corrected."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from lectern_core.normaliser import STOPS
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_core.v1.jobs_pb2 import TimeRange

_PAUSE_MS = 2000
_DOUBTFUL = 0.5
_LONG_WORDS, _LONGEST_WORDS = 28, 45


def may_break_before(word: str) -> bool:
    """Not inside "l'avion", which comes in two parts; but anywhere in a script without spaces."""
    return word[0] == " " or word[0] >= "\u0e00"


def line_spans(transcript: Transcript, excluded: Sequence[TimeRange]) -> Iterator[range]:
    """Sentences, or parts of long ones. Words that start together stay together, so a time names one line."""
    words = list(transcript.words)
    starts = list(transcript.start_ms)
    ends = list(transcript.end_ms)
    edges = [gap.start_ms for gap in excluded]
    first = 0
    for n in range(1, len(words)):
        before = words[n - 1]
        if starts[n] > starts[n - 1] and (
            bisect_right(edges, starts[n]) != bisect_right(edges, starts[n - 1])
            or (
                may_break_before(words[n])
                and (
                    before.endswith(STOPS)
                    or starts[n] - ends[n - 1] > _PAUSE_MS
                    or n - first >= (_LONG_WORDS if before.endswith(",") else _LONGEST_WORDS)
                )
            )
        ):
            yield range(first, n)
            first = n
    if words:
        yield range(first, len(words))


def text_of(transcript: Transcript, span: range) -> str:
    return "".join(transcript.words[span.start : span.stop]).strip()


def doubtful_in(transcript: Transcript, span: range) -> list[tuple[int, int]]:
    if not transcript.confidence:
        return []
    words = transcript.words[span.start : span.stop]
    ends = accumulate(map(len, [words[0].lstrip(), *words[1:]]))
    unsure = (transcript.confidence[n] < _DOUBTFUL for n in span)
    return [(end - len(word.lstrip()), end) for word, end, is_so in zip(words, ends, unsure, strict=True) if is_so]


def words_saying(transcript: Transcript, start_ms: int, text: str) -> range | None:
    """The words from this time on that make the text, if they do and a range of time can name them."""
    starts, said, wanted = transcript.start_ms, "", "".join(text.split())
    for n in range(first := bisect_left(starts, start_ms), len(starts)):
        said += "".join(transcript.words[n].split())
        if len(said) >= len(wanted):
            return range(first, n + 1) if said == wanted and starts[n + 1 : n + 2] != [starts[n]] else None
    return None
