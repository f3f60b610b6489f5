import re
from collections.abc import Iterator
from dataclasses import dataclass

from lectern_core.caption_formats import caption_format
from lectern_core.decoding import decode_text
from lectern_core.errors import InputError
from lectern_core.limits import MAX_LECTURE_HOURS
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_core.v1.jobs_pb2 import Problem
from lectern_stt.captions.ass import parse_ass
from lectern_stt.captions.blocks import parse_blocks
from lectern_stt.captions.cleaning import INLINE_TIME, speech_only, unroll
from lectern_stt.captions.cues import Cue, Parsed, clock_ms
from lectern_stt.captions.sami import parse_sami
from lectern_stt.captions.ttml import parse_ttml
from lectern_stt.captions.whisper_json import parse_whisper_json

# Cues often stay up through the pause that follows them; nobody speaks slower than this.
_SLOWEST_MS_PER_CHARACTER = 150


@dataclass(frozen=True)
class Captions:
    transcript: Transcript
    warnings: list[Problem]
    damage: Problem | None


def read_captions(content: bytes, name: str) -> Captions:
    """Read any supported format, whatever the file is called."""
    parsed = _parse(decode_text(content, name), name)
    if not parsed.cues:
        raise InputError(name, "the file has no caption that can be read", "Export the captions again")
    duration_ms = max(max(cue.start_ms, cue.end_ms) for cue in parsed.cues)
    if duration_ms > MAX_LECTURE_HOURS * 3_600_000:
        raise InputError(name, f"a time lies past {MAX_LECTURE_HOURS} hours", "Correct it, or split the file")
    transcript = _timed_words(speech_only(unroll(sorted(parsed.cues, key=lambda cue: cue.start_ms))))
    transcript.duration_ms = duration_ms
    faults = {
        "left out captions that cannot be read": parsed.skipped,
        "kept captions that end before they start": parsed.backwards,
    }
    warnings = [
        Problem(cause=f"{fault}, at {_places(parsed.unit, places)}", remedy="Correct their times")
        for fault, places in faults.items()
        if places
    ]
    cut_off = Problem(cause="the file is cut off in the middle of a caption", remedy="Download it again")
    return Captions(transcript, warnings, cut_off if parsed.cut_off else None)


def _parse(text: str, name: str) -> Parsed:
    match caption_format(text):
        case "blocks":
            return parse_blocks(text)
        case "ass":
            return parse_ass(text)
        case "sami":
            return parse_sami(text)
        case "ttml":
            return parse_ttml(text, name)
        case "json":
            return parse_whisper_json(text, name)
    cause = "the file holds no timed captions" if text.strip() else "the file is empty"
    raise InputError(name, cause, "Supply SRT, WebVTT, SBV, TTML, ASS, SAMI or Whisper JSON")


def _places(unit: str, places: list[int]) -> str:
    more = f" and {len(places) - 10} more" if len(places) > 10 else ""
    return f"{unit}{'s' * (len(places) > 1)} {', '.join(map(str, places[:10]))}{more}"


def _timed_words(cues: list[Cue]) -> Transcript:
    words: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    turns, speaker = [], ""
    for n, cue in enumerate(cues, 1):
        if cue.speaker and cue.speaker != speaker:
            turns.append(len(words))
            speaker = cue.speaker
        # Overlapping cues are squeezed, so that words stay in order of time.
        limit_ms = min(cue.end_ms, cues[n].start_ms) if n < len(cues) else cue.end_ms
        for text, start_ms, end_ms in _stretches(cue, max(cue.start_ms, limit_ms)):
            pace = min((end_ms - start_ms) / len(text), _SLOWEST_MS_PER_CHARACTER)
            for word in re.finditer(r" ?\S+", text):
                words.append(word[0])
                starts.append(max(start_ms + round(word.start() * pace), starts[-1] if starts else 0))
                ends.append(max(start_ms + round(word.end() * pace), starts[-1]))
    return Transcript(words=words, start_ms=starts, end_ms=ends, turns=turns)


def _stretches(cue: Cue, end_ms: int) -> Iterator[tuple[str, int, int]]:
    """The cue's text, cut at its inline times."""
    text, *timed = INLINE_TIME.split(" " + " ".join(cue.lines))
    start_ms = cue.start_ms
    for clock, following in zip(timed[::2], timed[1::2], strict=True):
        try:
            next_ms = min(max(clock_ms(clock), start_ms), end_ms)
        except ValueError:
            next_ms = start_ms
        if text.strip():
            yield text.rstrip(), start_ms, next_ms
        text, start_ms = " " * text.endswith(" ") + following, next_ms
    if text.strip():
        yield text, start_ms, end_ms
