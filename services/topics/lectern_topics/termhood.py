"""Scores how much each candidate belongs to this course, and drops those that are no term at all."""

import math
import re
from dataclasses import dataclass

import numpy as np
import wordfreq

from lectern_topics.candidates import Candidate
from lectern_topics.corpus import ADJ, NOUN, PROPN, Array, Corpus, count_matrix
from lectern_topics.word_lists import NEVER_IN_A_TERM, NOT_A_TERM_ALONE, SYMBOLS

# Below about once in a million words, a frequency says only that the word is rare.
_RAREST = 1e-6
_STRETCH_WORDS = 1500
_VARIABLE = re.compile(r"[a-z]{1,2}\d*|[a-z]+_\w*|[a-z]\d\w*")


@dataclass
class Scored:
    candidate: Candidate
    score: float


def score_terms(corpus: Corpus, candidates: list[Candidate]) -> list[Scored]:
    """Best first."""
    judge = _Judge(corpus)
    possible = [candidate for candidate in candidates if judge.is_well_formed(candidate)]
    strengths = np.array([judge.strength(candidate) for candidate in possible])
    possible = [candidate for candidate, strength in zip(possible, strengths, strict=True) if strength > 0]
    strengths = strengths[strengths > 0]
    if not possible:
        return []
    counts = np.array([len(candidate.mentions) for candidate in possible])
    alone = _counts_outside_longer_terms(corpus, possible)
    # "gradient" that is only ever said in "gradient descent" is a fragment.
    scores = strengths * np.log1p(alone) * np.minimum(1, 2 * alone / counts) * _concentration(corpus, possible)
    order = sorted(range(len(possible)), key=lambda n: (-scores[n], possible[n].key))
    return [Scored(possible[n], float(scores[n])) for n in order if scores[n] > 0]


class _Judge:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._words = max(1, int(corpus.sentence_words.sum()))
        is_noun = np.isin(corpus.token_tag, (NOUN, PROPN))
        self._said = dict(zip(corpus.lemmas, np.bincount(corpus.token_lemma).tolist(), strict=True))
        self._said_as_noun = dict(zip(corpus.lemmas, np.bincount(corpus.token_lemma, is_noun).tolist(), strict=True))
        self._known_languages = wordfreq.available_languages()

    def _language(self, candidate: Candidate) -> str:
        corpus = self._corpus
        return corpus.languages[corpus.sentence_lecture[corpus.mention_sentence[candidate.mentions[0]]]]

    def _adjective_share(self, candidate: Candidate) -> float:
        return float(np.mean(self._corpus.token_tag[self._corpus.mention_last_token[candidate.mentions]] == ADJ))

    def is_well_formed(self, candidate: Candidate) -> bool:
        language, parts = self._language(candidate), candidate.text.split()
        never = NEVER_IN_A_TERM.get(language, frozenset())
        # A hyphen makes a name of any words: "first-order", "k-means".
        loose = [word for word in candidate.words if not any("-" in p and word in p.lower() for p in parts)]
        if never.intersection(loose) or never.issuperset(candidate.words):
            return False
        if NOT_A_TERM_ALONE.get(language, frozenset()).issuperset(candidate.words):
            return False
        symbols = [self._is_symbol(part, language) for part in parts]
        if all(symbols) or (symbols[-1] and not parts[-1][0].isdigit()):
            return False
        if any(symbol and not (part.lower() in SYMBOLS or part.isupper() or part[0].isdigit()) for part, symbol in zip(parts, symbols, strict=True)):
            return False
        return language != "en" or len(parts) == 1 or self._adjective_share(candidate) < 0.5

    def _is_symbol(self, part: str, language: str) -> bool:
        if all(piece in SYMBOLS or len(piece) == 1 for piece in part.lower().split("-")):
            return part.isascii() or len(part) == 1
        if len(part) == 2 and part.islower() and part.isalpha() and self._frequency(part, language) > 1e-3:
            return False  # "of", "di"
        return bool(_VARIABLE.fullmatch(part) or re.fullmatch(r"[A-Z]\d+|[\d./]+", part))

    def _frequency(self, word: str, language: str) -> float:
        if language not in self._known_languages:
            return _RAREST * 10 ** (3 / len(word))
        return _frequencies(language).get(word.casefold(), 0.0)

    def _specificity(self, lemma: str, spelling: str, language: str) -> float:
        """How many powers of ten more often the course says a word than people at large do."""
        general = max(self._frequency(lemma, language), self._frequency(spelling, language), _RAREST)
        return math.log10(self._said.get(lemma, 1) / self._words / general)

    def strength(self, candidate: Candidate) -> float:
        language, words, count = self._language(candidate), candidate.words, len(candidate.mentions)
        spellings = re.findall(r"[\w+#]+", candidate.text)
        specific = [
            self._specificity(word, next((s for s in spellings if s[:3].lower() == word[:3]), word), language)
            for word in words
        ]
        if len(words) == 1:
            as_noun = self._said_as_noun.get(words[0], count) / self._said.get(words[0], count)
            is_name = candidate.text != candidate.text.lower()
            return (specific[0] - 1.0 + 0.3 * is_name) * (0.45 + 0.55 * as_noun)
        # A phrase is a unit when its words seldom come without it.
        said = [max(count, self._said.get(word, count)) for word in words]
        bond = count / math.sqrt(min(said) * max(said))
        by_chance = self._words * math.prod(n / self._words for n in sorted(said)[:2])
        if count < 4 * by_chance:
            return 0.0
        return (max(specific) + np.mean(specific)) / 2 * min(1.0, 1.5 * bond**0.3)


def _frequencies(language: str) -> dict[str, float]:
    return wordfreq.get_frequency_dict(language, "small")  # type: ignore[no-any-return]


def _counts_outside_longer_terms(corpus: Corpus, candidates: list[Candidate]) -> Array:
    rows = np.concatenate([candidate.mentions for candidate in candidates])
    counts = np.array([len(candidate.mentions) for candidate in candidates])
    owner = np.repeat(np.arange(len(candidates)), counts)
    first, last = corpus.mention_first_token[rows], corpus.mention_last_token[rows]
    order = np.lexsort((-last, first))
    # A chance phrase, said twice, does not absorb the terms inside it.
    reach = np.maximum.accumulate(np.where(counts[owner] >= 3, last, -1)[order])
    is_nested = np.concatenate([[False], reach[:-1] >= last[order][1:]])
    return np.bincount(owner[order], ~is_nested, len(candidates))


def _concentration(corpus: Corpus, candidates: list[Candidate]) -> Array:
    """Near 1 for a term that has its place in the course; lower for a habit, which is spread evenly."""
    stretch = np.cumsum(corpus.sentence_words) // _STRETCH_WORDS
    stretches = int(stretch[-1]) + 1
    counts = np.array([len(candidate.mentions) for candidate in candidates])
    if stretches < 4:
        return np.ones(len(candidates))
    where = stretch[corpus.mention_sentence[np.concatenate([candidate.mentions for candidate in candidates])]]
    said_in = np.diff(count_matrix(np.repeat(np.arange(len(counts)), counts), where, (len(counts), stretches)).indptr)
    if_even = stretches * (1 - (1 - 1 / stretches) ** counts)
    # One lecture's running example is as concentrated as can be, and still no key term.
    return np.asarray(np.clip(0.4 + 1.5 * (1 - said_in / if_even), 0.4, 1.0) * np.minimum(1, 0.55 + 0.15 * said_in))
