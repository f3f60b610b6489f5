"""Scores how much each candidate belongs to this course, and drops those that are no term at all."""

import math
import re
import statistics
import unicodedata
from dataclasses import dataclass

import numpy as np
import wordfreq

from lectern_topics.candidates import Candidate, is_stray, mention_table
from lectern_topics.corpus import ADJ, NOUN, PROPN, Array, Corpus, count_matrix
from lectern_topics.word_lists import NEVER_IN_A_TERM, NOT_A_TERM_ALONE, QUANTITIES, SELDOM_A_TERM, SYMBOLS

# Below about once in a million words, a frequency says only that the word is rare.
_RAREST = 1e-6
_STRETCH_WORDS = 1500
_VARIABLE = re.compile(r"[a-zA-Z][a-z]?\d+|[a-zA-Z]_\w*|[a-zA-Z]\d\w*|[\d./]+[a-zA-Z]{0,2}")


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
    scores = strengths * np.log1p(alone) * np.minimum(1, 2 * alone / counts)
    scores *= _concentration(corpus, possible) * _recurrence(corpus, possible)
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
        return corpus.languages[int(corpus.sentence_lecture[corpus.mention_sentence[candidate.mentions[0]]])]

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
        # A symbol can only lead a name, as in "delta function" or "B cell"; "theta of n" is a formula.
        leading = [part for part, symbol in zip(parts[:-1], symbols, strict=False) if symbol]
        if leading and (_is_linked(candidate) or not all(p.lower() in SYMBOLS or p.isupper() for p in leading)):
            return False
        if _is_linked(candidate) and candidate.words[0] in QUANTITIES.get(language, ()):
            return False
        return language != "en" or len(parts) == 1 or self._adjective_share(candidate) < 0.5

    def _is_symbol(self, part: str, language: str) -> bool:
        pieces = part.split("-")
        if len(pieces) > 1:
            return all(self._is_symbol(piece, language) for piece in pieces)
        if not part.isascii():
            return len(part) == 1 and unicodedata.east_asian_width(part) != "W"
        if len(part) == 1:
            return not (language == "it" and part == "a")
        if part.lower() in SYMBOLS or _VARIABLE.fullmatch(part):
            return True
        # AB is a product where A and B are themselves said as often; OS is a name.
        if len(part) == 2 and part.isupper() and part.isalpha():
            return all(self._said.get(letter, 0) >= max(1, self._said.get(part.lower(), 0)) for letter in part.lower())
        if len(part) > 3 or part.removesuffix("s").isupper():
            return False
        # Among short words, Sz, uEl and ijk are variables; "ket" can at least be pronounced.
        common = self._frequency(part, language) > (1e-4 if len(part) == 2 else 3e-6)
        return not (common or re.fullmatch("[^aeiou][aeiou][a-z]", part))

    def _frequency(self, word: str, language: str) -> float:
        if language not in self._known_languages:
            return _RAREST * 10 ** (3 / len(word))
        return float(wordfreq.get_frequency_dict(language).get(word.casefold(), 0))

    def _specificity(self, lemma: str, spelling: str, language: str) -> float:
        """How many powers of ten more often the course says a word than people at large do."""
        general = max(self._frequency(lemma, language), self._frequency(spelling, language), _RAREST)
        return math.log10(self._said.get(lemma, 1) / self._words / general)

    def strength(self, candidate: Candidate) -> float:
        language = self._language(candidate)
        words = candidate.words
        count = len(candidate.mentions)
        spellings = re.findall(r"[\w+#]+", candidate.text)
        specific = [
            self._specificity(word, next((s for s in spellings if s[:3].lower() == word[:3]), word), language)
            for word in words
        ]
        doubt = self._doubt(candidate, spellings, language)
        if len(words) == 1:
            as_noun = self._said_as_noun.get(words[0], count) / self._said.get(words[0], count)
            is_name = candidate.text != candidate.text.lower()
            return float(doubt * (specific[0] - 0.5 + 0.3 * is_name) * (0.25 + 0.5 * as_noun))
        # A phrase is a unit when its words seldom come without it.
        said = [max(count, self._said.get(word, count)) for word in words]
        bond = count / math.sqrt(min(said) * max(said))
        by_chance = self._words * math.prod(n / self._words for n in sorted(said)[:2])
        if count < 4 * by_chance:
            return 0.0
        return doubt * (max(specific) + statistics.fmean(specific)) / 2 * min(1.0, 1.5 * math.pow(bond, 0.3))

    def _doubt(self, candidate: Candidate, spellings: list[str], language: str) -> float:
        """Below 1 for each way in which the candidate looks like something other than a concept."""
        plain = NOT_A_TERM_ALONE.get(language, frozenset()) | SELDOM_A_TERM.get(language, frozenset())
        signs = [
            "_" in candidate.text,
            language == "en" and " of " in candidate.text,
            any(self._is_symbol(part, language) for part in candidate.text.split()),
            # A word that no one else uses, in one lecture only, is a mishearing or a name in an example.
            is_stray(self._corpus, candidate)
            and any(
                not (s.isupper() or self._frequency(s, language) or self._frequency(s, "en"))
                for s in spellings
                if s.isalpha()
            ),
        ]
        return float((0.45 if plain.issuperset(candidate.words) else 1.0) * 0.6 ** sum(signs))


def _is_linked(candidate: Candidate) -> bool:
    return len(re.split(r"[\s-]+", candidate.text)) > len(candidate.words)


def _counts_outside_longer_terms(corpus: Corpus, candidates: list[Candidate]) -> Array:
    rows = np.concatenate([candidate.mentions for candidate in candidates])
    counts = np.array([len(candidate.mentions) for candidate in candidates])
    owner = np.repeat(np.arange(len(candidates)), counts)
    first, last = corpus.mention_first_token[rows], corpus.mention_last_token[rows]
    order = np.lexsort((-last, first))
    # A chance phrase does not absorb the terms inside it. What is chance depends on the course's length.
    established = counts[owner] >= (3 if corpus.sentence_words.sum() > 20_000 else 2)
    reach = np.maximum.accumulate(np.where(established, last, -1)[order])
    is_nested = np.concatenate([[False], reach[:-1] >= last[order][1:]])
    return np.bincount(owner[order], ~is_nested, len(candidates))


def _concentration(corpus: Corpus, candidates: list[Candidate]) -> Array:
    """Near 1 for a term that has its place in the course; lower for a habit, which is spread evenly."""
    stretch = np.cumsum(corpus.sentence_words) // _STRETCH_WORDS
    stretches = int(stretch[-1]) + 1
    counts = np.array([len(candidate.mentions) for candidate in candidates])
    if stretches < 4:
        return np.ones(len(candidates))
    said_in = _spread(corpus, candidates, stretch)
    if_even = stretches * (1 - (1 - 1 / stretches) ** counts)
    return np.asarray(np.clip(0.4 + 1.5 * (1 - said_in / if_even), 0.4, 1.0) * np.minimum(1, 0.55 + 0.15 * said_in))


def _recurrence(corpus: Corpus, candidates: list[Candidate]) -> Array:
    """A concept comes back in other lectures; one lecture's running example does not."""
    return np.asarray(np.minimum(1, 0.62 + 0.13 * _spread(corpus, candidates, corpus.sentence_lecture)))


def _spread(corpus: Corpus, candidates: list[Candidate], part_of_sentence: Array) -> Array:
    """In how many parts of the course each candidate is said."""
    sentences, said = mention_table(corpus, candidates)
    shape = (len(candidates), int(part_of_sentence[-1]) + 1)
    return np.asarray(np.diff(count_matrix(said, part_of_sentence[sentences], shape).indptr))
