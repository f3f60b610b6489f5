"""How text is compared. The index and the queries both pass through here."""

import functools
import re
import threading
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

import Stemmer

VERSION = 1

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963])+(?:\+\+|#(?!\w))?")
"""Hyphens and underscores part words, so "k-means" is "k means"; C++ and C# keep their signs."""

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
"""What is no part of a text: control characters but for tab and line feed, and halves of surrogate pairs."""

STOPS = (".", "?", "!", "。", "？", "！")

_ACCENT = re.compile("[\u0300-\u036f]")
NUMERALS = {"one": "1", "two": "2", "three": "3", "four": "4"}
"""Captions write both "two-phase" and "2-phase"."""

_stemmers = threading.local()


def fold(text: str) -> str:
    """Without case or accents."""
    return text.lower() if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))


@functools.lru_cache(maxsize=200_000)
def stem(word: str, language: str) -> str:
    """Without case, accents or inflection."""
    # A stemmer may not be shared between threads.
    if language not in vars(_stemmers):
        try:
            vars(_stemmers)[language] = Stemmer.Stemmer(language).stemWord
        except KeyError:
            vars(_stemmers)[language] = str
    return NUMERALS.get(word.lower()) or str(vars(_stemmers)[language](fold(word)))


def cut_at(text: str, spans: Iterable[tuple[int, int]]) -> list[str]:
    """What lies outside the spans and inside them, by turns."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [text[start:end] for start, end in pairwise(edges)]


def stems(text: str, language: str) -> list[str]:
    return [stem(word, language) for word in WORD.findall(text)]
