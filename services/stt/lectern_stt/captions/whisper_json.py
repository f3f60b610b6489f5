"""The JSON of Whisper, its many ports, and `lectern transcribe`."""

import json
from typing import Any

from lectern_core.errors import InputError
from lectern_stt.captions.cues import Cue, Parsed, plain_lines


def parse_whisper_json(text: str, name: str) -> Parsed:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(name, f"the JSON is cut off or malformed ({error})", "Export it again") from None
    segments = document
    if isinstance(document, dict):
        segments = next((document[k] for k in ("segments", "transcription", "chunks") if k in document), None)
    if not isinstance(segments, list):
        raise InputError(name, "the JSON has no list of segments", "Use Whisper's JSON output, SRT or WebVTT")
    parsed = Parsed(unit="segment")
    for number, segment in enumerate(segments, 1):
        try:
            parsed.add(number, _cue(segment))
        except (AttributeError, IndexError, KeyError, OverflowError, TypeError, ValueError):
            parsed.skipped.append(number)
    return parsed


def _cue(segment: dict[str, Any]) -> Cue:
    """The segment's text, with an inline time before each word that has one."""
    start_ms, end_ms = _interval(segment)
    words = segment.get("words") or []
    rest = segment["text"] if "text" in segment else " ".join(map(_spelling, words))
    marked = ""
    for word in words:
        before, found, after = rest.partition(_spelling(word) or "\x00")
        if found and word.get("start") is not None:
            minutes, ms = divmod(_interval(word)[0], 60_000)
            marked, rest = f"{marked}{before}<{minutes}:{ms / 1000:06.3f}>{found}", after
    return Cue(start_ms, end_ms, plain_lines(marked + rest), str(segment.get("speaker") or ""))


def _spelling(word: dict[str, Any]) -> str:
    return str(word.get("word", word.get("text", ""))).strip()


def _interval(timed: dict[str, Any]) -> tuple[int, int]:
    if "offsets" in timed:
        start, end = timed["offsets"]["from"] / 1000, timed["offsets"]["to"] / 1000
    else:
        start, end = timed.get("timestamp") or (timed["start"], timed.get("end"))
    if float(start) < 0:
        raise ValueError(start)
    return round(float(start) * 1000), round(float(start if end is None else end) * 1000)
