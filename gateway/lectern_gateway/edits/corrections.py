"""Corrections apply in the order in which they were made. Words that stay keep their times."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from lectern_core.blobs import digest
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_core.v1.edits_pb2 import CourseEdits, LectureEdits, Replacement, Rewrite


class _Word(NamedTuple):
    start_ms: int
    end_ms: int
    text: str
    confidence: float = 1.0
    opens_turn: bool = False


def corrections_hash(course: CourseEdits, lecture: LectureEdits) -> str:
    """Empty if nothing could change the lecture's words."""
    parts = [edit.SerializeToString() for edit in (*course.replacements, *lecture.rewrites, *lecture.excluded)]
    return digest(repr(parts).encode()) if parts else ""


def expected_words(course: CourseEdits) -> list[str]:
    """The glossary, and what the lecturer has had to correct before."""
    return [*course.glossary, *(replacement.said for replacement in course.replacements)]


def corrected(transcript: Transcript, course: CourseEdits, lecture: LectureEdits) -> Transcript:
    turns = set(transcript.turns)
    confidence = transcript.confidence or [1.0] * len(transcript.words)
    columns = zip(transcript.start_ms, transcript.end_ms, transcript.words, confidence, strict=True)
    words = [_Word(*row, opens_turn=n in turns) for n, row in enumerate(columns)]
    edits: list[Replacement | Rewrite] = [*course.replacements, *lecture.rewrites]
    for edit in sorted(edits, key=lambda edit: edit.sequence):
        if isinstance(edit, Rewrite):
            first, end = (bisect_left(words, (ms,)) for ms in (edit.range.start_ms, edit.range.end_ms))
            words[first:end] = _reworded(words[first:end], f" {edit.text}")
        else:
            _replace(words, edit)
    for gap in lecture.excluded:
        words = [w for w in words if w.start_ms >= gap.end_ms or max(w.end_ms, w.start_ms + 1) <= gap.start_ms]
    return Transcript(
        language=transcript.language,
        language_confidence=transcript.language_confidence,
        duration_ms=transcript.duration_ms,
        words=[word.text for word in words],
        start_ms=[word.start_ms for word in words],
        end_ms=[word.end_ms for word in words],
        confidence=[word.confidence for word in words if transcript.confidence],
        turns=[n for n, word in enumerate(words) if word.opens_turn],
    )


def phrase_pattern(heard: str) -> re.Pattern[str]:
    """Whole words, in any case."""
    return re.compile(rf"(?<!\w){re.escape(' '.join(heard.split()))}(?!\w)", re.IGNORECASE)


def _replace(words: list[_Word], edit: Replacement) -> None:
    text = "".join([word.text for word in words])
    matches = list(phrase_pattern(edit.heard).finditer(text))
    ends = list(accumulate(len(word.text) for word in words)) if matches else []
    # Matches that share a word, as in "no-no", are rewritten together.
    spans: list[range] = []
    for match in matches:
        span = range(bisect_right(ends, match.start()), bisect_left(ends, match.end()) + 1)
        spans.append(range(spans.pop().start, span.stop) if spans and spans[-1].stop > span.start else span)

    def said(match: re.Match[str]) -> str:
        opens_sentence = match[0][0].isupper() and edit.heard.islower() and edit.said.islower()
        return edit.said[0].upper() + edit.said[1:] if opens_sentence else edit.said

    for span in reversed(spans):
        old = words[span.start : span.stop]
        words[span.start : span.stop] = _reworded(
            old, phrase_pattern(edit.heard).sub(said, "".join(w.text for w in old))
        )


def _reworded(old: Sequence[_Word], text: str) -> list[_Word]:
    if not old:
        return []
    new = [" " * bool(space) + word for space, word in re.findall(r"(\s*)(\S+)", text)]
    words: list[_Word] = []
    for change, a, b, c, d in SequenceMatcher(None, [word.text for word in old], new, autojunk=False).get_opcodes():
        if change == "equal":
            words += old[a:b]
            continue
        # An added word takes the time of the one before it.
        start_ms = old[a if a < b else max(0, a - 1)].start_ms
        last_start_ms, end_ms = old[max(0, b - 1)][:2]
        for n in range(c, d):
            at_ms = start_ms + (last_start_ms - start_ms) * (n - c) // max(1, d - c - 1)
            words.append(_Word(at_ms, end_ms if n == d - 1 else at_ms, new[n]))
    return [word._replace(opens_turn=old[0].opens_turn) if n == 0 else word for n, word in enumerate(words)]
