"""A transcript as text, captions or JSON. Cues are built from the words' times."""

import json
import math
import textwrap
from collections.abc import Iterator
from itertools import accumulate

from lectern_core.normaliser import STOPS
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_gateway.edits.lines import may_break_before
from lectern_gateway.exports.timed_text import as_srt, as_webvtt

TRANSCRIPT_FORMATS = ("txt", "srt", "vtt", "json")
_LINE_CHARACTERS = 42
_PAUSE_MS = 1200
_SHORTEST_CUE_S, _CHARACTERS_A_SECOND = 1.0, 17
_OPENS_A_PHRASE = frozenset(
    """and but or so because that which who when where while if of in on at to for from with by as the a an
    e ma o che perché quando dove se di del della dei delle nel su per con da il lo la i gli le un una""".split()  # noqa: SIM905
)


def export_transcript(transcript: Transcript, kind: str) -> str:
    spans = list(_cue_spans(transcript))
    texts = ["".join(transcript.words[span.start : span.stop]).strip() for span in spans]
    starts = [transcript.start_ms[span.start] / 1000 for span in spans]
    # A cue stays on into a pause for as long as it takes to read.
    ends = [
        round(
            max(transcript.end_ms[span[-1]] / 1000, start + max(_SHORTEST_CUE_S, len(text) / _CHARACTERS_A_SECOND)), 3
        )
        for span, start, text in zip(spans, starts, texts, strict=True)
    ]
    ends = [min(end, following) for end, following in zip(ends, [*starts[1:], float("inf")], strict=False)]
    if kind == "txt":
        return "".join(text + ("\n" if text.endswith(STOPS) else " ") for text in texts).strip() + "\n" * bool(texts)
    if kind == "json":
        segments = [
            {"start": start, "end": end, "text": text, "words": [_word(transcript, n) for n in span]}
            for start, end, text, span in zip(starts, ends, texts, spans, strict=True)
        ]
        document = {
            "language": transcript.language,
            "language_confidence": round(transcript.language_confidence, 3) or None,
            "duration": transcript.duration_ms / 1000,
            "text": "".join(transcript.words).strip(),
            "segments": segments,
        }
        return json.dumps(document, ensure_ascii=False) + "\n"
    cues = zip(starts, ends, ("\n".join(_lines(text)) for text in texts), strict=True)
    return as_srt(cues) if kind == "srt" else as_webvtt(cues)


def _lines(text: str) -> list[str]:
    """One line, or the two that part best; more only if two cannot hold it."""
    if len(text) <= _LINE_CHARACTERS:
        return [text]
    spaces = [n for n in range(max(0, len(text) - _LINE_CHARACTERS - 1), _LINE_CHARACTERS + 1) if text[n] == " "]
    if not spaces:
        return textwrap.wrap(text, _LINE_CHARACTERS, break_long_words=" " not in text, break_on_hyphens=False)
    cut = min(spaces, key=lambda n: abs(n - len(text) / 2) + _awkwardness(text[:n].split()[-1], text[n:].split()[0]))
    return [text[:cut], text[cut + 1 :]]


def _awkwardness(before: str, after: str) -> int:
    """Of a break between two words, in characters of unevenness."""
    if before.endswith((",", ";", ":", *STOPS)):
        return -15
    return 12 if before.strip().lower() in _OPENS_A_PHRASE else -7 if after.strip().lower() in _OPENS_A_PHRASE else 0


def _word(transcript: Transcript, n: int) -> dict[str, object]:
    word = {
        "word": transcript.words[n],
        "start": transcript.start_ms[n] / 1000,
        "end": transcript.end_ms[n] / 1000,
    }
    return word | ({"probability": round(transcript.confidence[n], 3)} if transcript.confidence else {})


def _cue_spans(transcript: Transcript) -> Iterator[range]:
    """A cue never crosses the end of a sentence or a pause."""
    words, first = list(transcript.words), 0
    for n in range(1, len(words) + 1):
        if n == len(words) or (
            may_break_before(words[n])
            and (words[n - 1].endswith(STOPS) or transcript.start_ms[n] - transcript.end_ms[n - 1] > _PAUSE_MS)
        ):
            yield from _even_parts(words, range(first, n))
            first = n


def _even_parts(words: list[str], span: range) -> Iterator[range]:
    """Halve the span, at a comma if one is near the middle, until every part fits two lines."""
    text = "".join(words[span.start : span.stop]).strip()
    breaks = [n for n in span[1:] if may_break_before(words[n])]
    if not breaks or (len(text) <= 2 * _LINE_CHARACTERS and len(_lines(text)) <= 2):
        yield span
        return
    parts = max(2, math.ceil(len(text) / (1.7 * _LINE_CHARACTERS)))
    target = len(text) * (parts // 2) / parts
    offsets = [0, *accumulate(len(words[n]) for n in span)]
    cut = min(
        breaks,
        key=lambda n: abs(offsets[n - span.start] - target) + _awkwardness(words[n - 1], words[n]),
    )
    yield from _even_parts(words, range(span.start, cut))
    yield from _even_parts(words, range(cut, span.stop))
