"""Removes what captions hold besides speech: rolled-over lines, speakers' names and notes of sounds."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from lectern_stt.captions.cues import CLOCK, Cue, plain_lines

INLINE_TIME = re.compile(rf"<({CLOCK})>")
_ADJACENT_MS = 500
_ROLLING_SHARE = 0.2

_LABEL = re.compile(r"([^\W\d][^:?!<>\[\]]{0,59}):(?:\s+|$)")
_ROLE = (
    r"(?:audience(?: member)?|student[ei]?|studentessa|prof(?:essor|essore|essoressa)?|instructor|lecturer|"
    r"docente|teacher|narrator|presenter|speaker|relatore|man|woman)(?:[ _]?\d+| [a-z])?"
)
_SOUND = (
    r"music|musica|applause|applausi|laughter|laughs|laughing|risate|inaudible|unintelligible|indistinct|"
    r"incomprensibile|crosstalk|silence|silenzio|noise|rumore|coughs|sighs|blank_audio"
)
_NOTE = re.compile(
    rf"(?<!\w)(?:\[[A-ZÀ-Þ]{{3}}[A-ZÀ-Þ\s_'-]*\]|(?i:[\[(]\s*(?:(?:\w+\s)?(?:{_SOUND})(?:\s\w+)?|{_ROLE})\s*[\])]))"
    r"|\[\?\s|\s\?\]|[♪♫]"
)
_ONLY_A_NOTE = re.compile(r"[\[(]\s*[^\W\d]{3,}(?:\s[^\W\d]+){0,4}\s*[\])]")
_TURN_MARK = re.compile(r"(?:>>(?!>)\s*|[-–]\s+)")


def unroll(cues: list[Cue]) -> list[Cue]:
    """Drop each line that rolling captions carry over from the cue just before. Real repetition stays."""
    carried = [0, *(_carried_lines(before, cue) for before, cue in pairwise(cues))]
    rolled = sum(0 < count < len(cue.lines) for count, cue in zip(carried, cues, strict=False))
    if rolled < _ROLLING_SHARE * len(cues):
        return cues
    return [replace(cue, lines=cue.lines[count:]) for count, cue in zip(carried, cues, strict=False)]


def _carried_lines(before: Cue, cue: Cue) -> int:
    if cue.start_ms - before.end_ms > _ADJACENT_MS:
        return 0
    earlier = [INLINE_TIME.sub("", line) for line in before.lines[-3:]]
    return next((n for n in range(len(earlier), 0, -1) if earlier[-n:] == list(cue.lines[:n])), 0)


def speech_only(cues: list[Cue]) -> list[Cue]:
    """Move speakers' labels out of the text, starting a cue at each, and drop notes of sounds."""
    speakers = _speakers(cues)
    spoken = []
    for number, cue in enumerate(cues):
        text = "\n".join(cue.lines)
        if _ONLY_A_NOTE.fullmatch(text):
            continue
        turns: list[tuple[str, list[str]]] = [(cue.speaker, [])]
        for line in plain_lines(_NOTE.sub("", text)):
            if mark := _TURN_MARK.match(line):
                line = line[mark.end() :]
                turns.append((f"unnamed {number}.{len(turns)}", []))
            if (label := _LABEL.match(line)) and label[1] in speakers:
                line = line[label.end() :]
                turns.append((label[1], []))
            turns[-1][1].append(line)
        spoken += _share_time(cue, [(speaker, lines) for speaker, lines in turns if any(lines)])
    return spoken


def _share_time(cue: Cue, turns: list[tuple[str, list[str]]]) -> list[Cue]:
    share_ms = max(0, cue.end_ms - cue.start_ms) / max(1, len(turns))
    return [
        Cue(
            cue.start_ms + round(n * share_ms),
            cue.start_ms + round((n + 1) * share_ms),
            tuple(lines),
            speaker,
        )
        for n, (speaker, lines) in enumerate(turns)
    ]


def _speakers(cues: list[Cue]) -> set[str]:
    """The labels that name someone. "Theorem:" and "We say the following:" do not."""
    opening: Counter[str] = Counter()
    anywhere: Counter[str] = Counter()
    for cue in cues:
        for n, line in enumerate(cue.lines):
            mark = _TURN_MARK.match(line)
            if label := _LABEL.match(line, mark.end() if mark else 0):
                anywhere[label[1]] += 1
                opening[label[1]] += n == 0
    # Meeting software labels every cue, with whatever name each person typed.
    labels_all = opening.total() > max(1, 0.6 * sum(bool(cue.lines) for cue in cues))
    return {label for label, count in anywhere.items() if (labels_all and opening[label]) or _is_name(label, count)}


def _is_name(label: str, count: int) -> bool:
    words = label.split()
    if re.fullmatch(_ROLE, label, re.IGNORECASE):
        return True
    if label.isupper():
        return len(label) > 4 or count > 2
    return count > 1 and 1 < len(words) < 5 and all(word[0].isupper() for word in words)
