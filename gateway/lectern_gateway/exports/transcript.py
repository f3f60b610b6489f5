"""A transcript as text, captions or JSON. Cues are built from the words' times."""

import json
import textwrap
from collections.abc import Iterator

from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_gateway.exports.timed_text import as_srt, as_webvtt

TRANSCRIPT_FORMATS = ("txt", "srt", "vtt", "json")
_LINE_CHARACTERS = 42
_LONGEST_CUE_MS = 7000
_PAUSE_MS = 1200
_SHORTEST_CUE_MS = 300
_STOPS = (".", "?", "!", "。")


def export_transcript(transcript: Transcript, kind: str) -> str:
    spans = list(_cue_spans(transcript))
    texts = ["".join(transcript.words[span.start : span.stop]).strip() for span in spans]
    starts = [transcript.start_ms[span.start] / 1000 for span in spans]
    ends = [max(transcript.end_ms[s.stop - 1], transcript.start_ms[s.start] + _SHORTEST_CUE_MS) / 1000 for s in spans]
    ends = [min(end, following) for end, following in zip(ends, [*starts[1:], float("inf")], strict=False)]
    if kind == "txt":
        return "".join(text + ("\n" if text.endswith(_STOPS) else " ") for text in texts).strip() + "\n" * bool(texts)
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
    return textwrap.wrap(text, _LINE_CHARACTERS, break_long_words=False, break_on_hyphens=False)


def _word(transcript: Transcript, n: int) -> dict[str, object]:
    word = {"word": transcript.words[n], "start": transcript.start_ms[n] / 1000, "end": transcript.end_ms[n] / 1000}
    return word | ({"probability": round(transcript.confidence[n], 3)} if transcript.confidence else {})


def _cue_spans(transcript: Transcript) -> Iterator[range]:
    first, text = 0, ""
    for n, word in enumerate(transcript.words):
        # "l'" and "avion" are one word; in a script without spaces a cue may end anywhere.
        may_break = text and (word.startswith(" ") or " " not in text.strip() and len(text) >= _LINE_CHARACTERS)
        if may_break and (
            text.endswith(_STOPS)
            or not word.startswith(" ")
            or len(_lines((text + word).strip())) > 2
            or transcript.start_ms[n] - transcript.end_ms[n - 1] > _PAUSE_MS
            or transcript.end_ms[n] - transcript.start_ms[first] > _LONGEST_CUE_MS
        ):
            yield range(first, n)
            first, text = n, ""
        text += word
    if text:
        yield range(first, len(transcript.words))
