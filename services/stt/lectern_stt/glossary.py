"""Puts the course's own words where the recogniser heard something like them, if it then finds them as likely.

Nothing is put in the prompt, so a glossary may be long, and a term that was not said has nowhere to go.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import wordfreq
from jellyfish import metaphone
from rapidfuzz import process
from rapidfuzz.distance import Indel

from lectern_core.normaliser import WORD, fold, stems
from lectern_stt.hearing import Scorer, Word

_LONGEST_SPAN = 4
_LEAST_LIKENESS = 0.66
_TRIED_IN_A_WINDOW = 12
_TOKENS_AFTER = 2
# A course says each of its terms about as often as people at large say a word of this Zipf frequency.
_ZIPF_IN_THE_COURSE = 5.5
_LEAST_BONUS, _RARE_ZIPF = 2.0, 3.0
_EDGES = re.compile(r"(\W*)(.*?)((?:'s)?[^\w+#]*)", re.DOTALL)


@dataclass(frozen=True)
class _Guess:
    first: int
    end: int
    term: str
    bonus: float
    """How much likelier the term is in this course, as a logarithm, than the recogniser thinks."""


class Glossary:
    def __init__(self, terms: Sequence[str], phrases: Iterable[str], language: str) -> None:
        """`terms` are what someone chose. Of a document's `phrases`, only the rare words count."""
        self._language = language
        zipf = partial(wordfreq.zipf_frequency, lang=language if language in wordfreq.available_languages() else "en")
        words = [word for text in (*terms, *phrases) for word in text.split()]
        known = [*terms, *(word for word in words if zipf(word) < _RARE_ZIPF and sum(map(str.isalpha, word)) > 3)]
        rarities = {term: math.log(10) * (_ZIPF_IN_THE_COURSE - max(1, zipf(term))) for term in known}
        self._bonuses = {term: b for term, b in rarities.items() if b >= _LEAST_BONUS and len(_letters(term)) > 2}
        self._terms = list(self._bonuses)
        self._letters = [_letters(term) for term in self._terms]
        self._sounds = [metaphone(letters) or letters for letters in self._letters]
        self._stems = {" ".join(stems(term, language)) for term in rarities}

    def mend(self, words: list[Word], tokenizer: Any, score: Scorer) -> list[Word]:
        """From the last guess to the first, as the scorer needs."""
        tokens = [token for word in words for token in word.tokens]
        edges = np.cumsum([0, *(len(word.tokens) for word in words)])
        gains = []
        for guess in sorted(self._guesses(words), key=lambda guess: -guess.first):
            before = tokens[: edges[guess.first]]
            after = tokens[edges[guess.end] :][:_TOKENS_AFTER]
            text = _in_place_of(words[guess.first : guess.end], guess.term, words[guess.first - 1 : guess.first])
            theirs = score(before, [*tokenizer.encode(text), *after])
            # Scored last, which also puts the window's own tokens back in the scorer's cache.
            own = score(before, [*tokens[edges[guess.first] : edges[guess.end]], *after])
            gains.append((theirs + guess.bonus - own, guess, text))
        mended = [[word] for word in words]
        is_free = np.ones(len(words), bool)
        for gain, guess, text in sorted(gains, key=lambda found: -found[0]):
            if gain > 0 and is_free[guess.first : guess.end].all():
                is_free[guess.first : guess.end] = False
                parts = re.findall(r"\s*\S+", text)
                times = np.linspace(words[guess.first].start_s, words[guess.end - 1].end_s, len(parts) + 1).tolist()
                new = [Word(part, times[n], times[n + 1], 1 / (1 + math.exp(-gain))) for n, part in enumerate(parts)]
                mended[guess.first : guess.end] = [new, *[[]] * (guess.end - guess.first - 1)]
        return [word for own in mended for word in own]

    def _guesses(self, words: list[Word]) -> list[_Guess]:
        spans = list(self._open_spans(words))
        if not (spans and self._terms):
            return []
        letters = [_letters(text) for *_, text in spans]
        sounds = [metaphone(own) or own for own in letters]
        alike = partial(process.cdist, scorer=Indel.normalized_similarity)
        likeness = (alike(letters, self._letters) + alike(sounds, self._sounds)) / 2
        guesses: list[_Guess] = []
        rows, columns = np.nonzero(likeness >= _LEAST_LIKENESS)
        for n in np.argsort(-likeness[rows, columns], kind="stable"):
            (first, end, text), term = spans[rows[n]], self._terms[columns[n]]
            if not any(g.term.startswith(term) and g.first < end and first < g.end for g in guesses):
                bonus = self._bonuses[term] * float(likeness[rows[n], columns[n]])
                guesses.append(_Guess(first, end, term, bonus))
                if self._language == "en" and _letters(text).endswith("s") and not term.endswith("s"):
                    guesses.append(_Guess(first, end, term + "s", bonus))
        return guesses[:_TRIED_IN_A_WINDOW]

    def _open_spans(self, words: list[Word]) -> Iterator[tuple[int, int, str]]:
        """Runs of whole words, less those that touch a term which was heard rightly and do not hold all of it."""
        edges = [n for n, word in enumerate(words) if word.text.startswith(" ")] + [len(words)]
        spans = [
            (first, end, "".join(word.text for word in words[first:end]))
            for n, first in enumerate(edges)
            for end in edges[n + 1 : n + 1 + _LONGEST_SPAN]
        ]
        right = [(first, end) for first, end, text in spans if " ".join(stems(text, self._language)) in self._stems]
        for first, end, text in spans:
            touched = [(a, b) for a, b in right if a < end and first < b]
            if all(first <= a and b <= end and (a, b) != (first, end) for a, b in touched):
                yield first, end, text


def _letters(text: str) -> str:
    return "".join(WORD.findall(fold(text)))


def _in_place_of(heard: list[Word], term: str, before: list[Word]) -> str:
    """The term, with the space, punctuation and opening capital of the words that it replaces."""
    found = _EDGES.fullmatch("".join(word.text for word in heard))
    assert found
    opens_sentence = found[2][:1].isupper() and (not before or before[0].text.endswith((".", "?", "!")))
    return found[1] + (term[0].upper() + term[1:] if opens_sentence and term.split()[0].islower() else term) + found[3]
