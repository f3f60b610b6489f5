"""Mends misread words, against the words that the course is known to use."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import wordfreq

from lectern_core.normaliser import WORD, fold
from lectern_core.spelling import nearest_spelling
from lectern_core.v1.slides_pb2 import Slide

_SHORTEST = 4
_REAL_WORD = 1e-7


def correct_spelling(slides: Sequence[Slide], known_texts: Iterable[str], language: str) -> None:
    """A word that the language has is left alone, and so is one that several slides agree on."""
    known = Counter[str](word.lower() for text in known_texts for word in WORD.findall(text))
    read = Counter(w for slide in slides for w in {w.lower() for line in slide.lines for w in WORD.findall(line.text)})
    known.update({word: count for word, count in read.items() if count > 2})
    accented = {fold(word): word for word, _ in reversed(known.most_common())}
    languages = {"en", language} & wordfreq.available_languages().keys()

    def mended(found: re.Match[str]) -> str:
        word = found[0].lower()
        if word in known or len(word) < _SHORTEST or sum(map(str.isdigit, word)) > 1:
            return found[0]
        better = accented.get(fold(word))
        if not better and all(wordfreq.word_frequency(word, code) < _REAL_WORD for code in languages):
            halves = [(word[:n], word[n:]) for n in range(2, len(word) - 1) if word[:n] in known and word[n:] in known]
            if halves:
                return f"{found[0][: len(halves[0][0])]} {found[0][len(halves[0][0]) :]}"
            better = nearest_spelling(word, known, known.__getitem__)
        if not better:
            return found[0]
        return better.upper() if found[0].isupper() else better.capitalize() if found[0][0].isupper() else better

    for slide in slides:
        slide.title = WORD.sub(mended, slide.title)
        for line in slide.lines:
            line.text = WORD.sub(mended, line.text)
