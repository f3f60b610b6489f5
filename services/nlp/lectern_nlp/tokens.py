import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Token(NamedTuple):
    text: str
    start: int
    """The offset of its first character in the sentence."""
    tag: str
    lemma: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Tagger(Protocol):
    def tag(self, sentences: Sequence[str]) -> list[list[Token]]: ...


_WORD = r"\w+(?:[./]\d+|\.[a-zA-Z]\w*)*(?:\+\+|#(?!\w))?"
PATTERNS = {
    "en": re.compile(rf"\w+?(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b|{_WORD}|--+|\.\.+|\S", re.IGNORECASE),
    "it": re.compile(rf"\b(?:[^\W\d]{{1,7}}['’](?=\w)|po['’])|{_WORD}|--+|\.\.+|\S", re.IGNORECASE),
}
"""Tokens as each treebank has them: "do" + "n't", "dell'" + "algebra"."""
