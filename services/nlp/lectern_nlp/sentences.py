"""Cuts timed words into sentences, and groups sentences into passages."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lectern_core.v1.artifacts_pb2 import Transcript

MAX_WORDS = 40
_MAX_WORDS_UNPUNCTUATED = 24
_MIN_WORDS = 6
_LONG_PAUSE_MS = 5000
_COMMA_WORTH_MS = 600
PASSAGE_WORDS = 60

_FULL_STOP = re.compile(r"[.?!…。？！][\"'”’»)\]]*$")
_ABBREVIATION = re.compile(
    r"(?:mr|mrs|ms|dr|prof|st|vs|fig|eq|cf|al|sig|dott|pag|art|es|(?:[a-z]\.)+[a-z])\.", re.IGNORECASE
)


def split_sentences(transcript: Transcript) -> list[range]:
    """Ranges of words that cover the transcript. Without punctuation, pauses and a length cap decide."""
    words = list(transcript.words)
    pauses = [
        0,
        *(start - end for start, end in zip(transcript.start_ms[1:], transcript.end_ms, strict=False)),
    ]
    stops = {n for n, (word, following) in enumerate(pairwise(words), 1) if _ends_sentence(word, following)}
    longest = MAX_WORDS if len(stops) * 100 > len(words) else _MAX_WORDS_UNPUNCTUATED
    silences = {n for n, pause in enumerate(pauses) if pause > _LONG_PAUSE_MS}

    def fitness(n: int) -> tuple[bool, int, int]:
        return (
            words[n][:1] == " ",
            pauses[n] + _COMMA_WORTH_MS * words[n - 1].endswith((",", ";", ":", "--")),
            n,
        )

    sentences = []
    for start, end in pairwise(sorted({0, len(words), *stops, *silences, *transcript.turns})):
        while end - start > longest:
            cut = max(range(start + _MIN_WORDS, min(start + longest, end - _MIN_WORDS) + 1), key=fitness)
            sentences.append(range(start, cut))
            start = cut
        sentences.append(range(start, end))
    return sentences


def _ends_sentence(word: str, following: str) -> bool:
    if not _FULL_STOP.search(word) or _ABBREVIATION.fullmatch(word.strip()):
        return False
    if word.endswith(("...", "…")):
        return following.strip()[:1].isupper()
    return following[:1] == " " or word.endswith(("。", "？", "！"))


def passage_starts(sentence_lengths: Sequence[int]) -> list[int]:
    """The first sentence of each passage, chosen to keep passages near PASSAGE_WORDS."""
    starts, held = [], 0
    for n, length in enumerate(sentence_lengths):
        if not n or (held and held + length / 2 > PASSAGE_WORDS):
            starts.append(n)
            held = 0
        held += length
    if len(starts) > 1 and held < PASSAGE_WORDS / 3:
        starts.pop()
    return starts
