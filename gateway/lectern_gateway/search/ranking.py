"""Scores each passage as the place at which to start listening."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lectern_core.normaliser import stems
from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.parts import Array
from lectern_gateway.search.query import Query

# For each reach, in passages from the start: its weight, and the count that earns half of it.
_WORDS_AHEAD = {1: (3.5, 1.2), 2: (4.5, 1.2), 7: (3.5, 2.0)}
_PAIRS_AHEAD = {1: (2.0, 1.0), 2: (2.0, 1.0), 7: (1.0, 2.0)}
_WORDING_AHEAD = {2: (2.0, 1.0)}
_MEANING_AHEAD = {1: 2.5, 2: 3.0, 7: 2.0}
_IN_CHAPTER, _IN_LECTURE = (2.5, 2.0), (2.5, 3.0)
_OPENS_CHAPTER = 0.8
_IN_LECTURE_TITLE = 1.0


@dataclass(frozen=True)
class Scores:
    total: Array
    coverage: Array
    """The share of the query's words, weighted by rarity, that this passage and the next one hold."""
    likeness: Array
    """The cosine between the query and this passage or the next, whichever is higher."""
    rarity: list[float]
    """Of each word of the query."""


class Ranker:
    def __init__(self, index: CourseIndex) -> None:
        self._vectors = index.vectors
        self._titles = [set(stems(lecture.title, lecture.language)) for lecture in index.manifest.lectures]
        firsts = index.passage_first_sentence
        self._first_word = index.sentence_first_word[firsts]
        self.lecture = index.passage_lecture
        self.chapter = index.sentence_chapter[(firsts[:-1] + firsts[1:]) // 2]
        self._numbers = np.arange(len(self.lecture))
        lecture_end = np.searchsorted(self.lecture, self.lecture, "right")
        self.reach_end = {reach: np.minimum(self._numbers + reach, lecture_end) for reach in _WORDS_AHEAD}
        self._early = _OPENS_CHAPTER * 0.6 ** (self._numbers - np.searchsorted(self.chapter, self.chapter))
        # As in BM25, a long chapter or lecture needs more mentions to score the same.
        lengths = [np.bincount(owner, np.diff(self._first_word)) for owner in (self.chapter, self.lecture)]
        self._wholes = [
            (owner, 0.3 + 0.7 * length / max(1, length.mean()), weights)
            for owner, length, weights in zip(
                (self.chapter, self.lecture), lengths, (_IN_CHAPTER, _IN_LECTURE), strict=True
            )
        ]

    def counts(self, places: Array) -> Array:
        return np.diff(np.searchsorted(places, self._first_word))

    def score(self, query: Query, meaning: Array) -> Scores:
        words = [self.counts(places) for places in query.words]
        rarity = self._rarities(words)
        total, coverage = self._early.copy(), np.zeros(len(self._early))
        for counts, share in zip(words, rarity, strict=True):
            total += share * self._said_ahead(counts, _WORDS_AHEAD)
            coverage += share * (self._ahead(counts, 2) > 0)
            for owner, length, (weight, half) in self._wholes:
                said = np.bincount(owner, counts) / length
                total += (share * weight * said / (said + half))[owner]
        for together, reaches in ((query.pairs, _PAIRS_AHEAD), (query.wording, _WORDING_AHEAD)):
            found = [self.counts(places) for places in together if len(places)]
            for counts, share in zip(found, self._rarities(found), strict=True):
                total += share * len(found) / len(together) * self._said_ahead(counts, reaches)
        titled = np.array([len(title & query.stems) for title in self._titles]) / len(query.stems)
        total += _IN_LECTURE_TITLE * titled[self.lecture]
        # Not `@`, whose threads go on spinning and take the cores from other searches.
        cosines = np.einsum("pd,d->p", self._vectors, meaning)
        for reach, weight in _MEANING_AHEAD.items():
            total += weight * self._ahead(cosines, reach) / (self.reach_end[reach] - self._numbers)
        return Scores(total, coverage, np.maximum(cosines, cosines[self.reach_end[2] - 1]), rarity)

    def _rarities(self, counts: Sequence[Array]) -> list[float]:
        """Inverse passage frequencies that sum to 1. A word that chapters dwell on counts for more."""
        weights = []
        for said in counts:
            passages = int(np.count_nonzero(said))
            chapters = len(np.unique(self.chapter[said > 0]))
            rarity = math.log1p((len(said) - passages + 0.5) / (max(passages, 1) + 0.5))
            weights.append(rarity * ((said.sum() + 1) / (chapters + 1)) ** 0.3)
        return [weight / sum(weights) for weight in weights]

    def _ahead(self, values: Array, reach: int) -> Array:
        running = np.concatenate([[0], np.cumsum(values, dtype=float)])
        return np.asarray(running[self.reach_end[reach]] - running[:-1])

    def _said_ahead(self, counts: Array, reaches: dict[int, tuple[float, float]]) -> Array:
        said = [self._ahead(counts, reach) for reach in reaches]
        return sum(
            [weight * n / (n + half) for n, (weight, half) in zip(said, reaches.values(), strict=True)],
            np.zeros(len(counts)),
        )
