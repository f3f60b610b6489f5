"""Describes clusters of passages as topics: their terms, titles and themes."""

import math
from collections.abc import Sequence

import numpy as np

from lectern_core.embedder import unit_rows
from lectern_core.v1.artifacts_pb2 import Topic
from lectern_topics.candidates import Candidate
from lectern_topics.company import Company
from lectern_topics.corpus import Array
from lectern_topics.termhood import Scored
from lectern_topics.titles import title_from

_LEADING_TERMS, _CONSIDERED_TERMS = 12, 30
_STRENGTH_WEIGHT, _LEAST_STRENGTH = 0.25, 0.15
_FEWEST_TOPICS_FOR_THEMES = 12


def describe(weights: Array, homes: Array, scored: Sequence[Scored], company: Company, language: str) -> list[Topic]:
    """A topic lists its leading terms, then every other term whose home it is."""
    terms = [term.candidate for term in scored]
    topics = []
    taken: set[str] = set()
    for number, row in enumerate(weights):
        order = [n for n in np.argsort(-row, kind="stable").tolist() if row[n] > 0 or homes[n] == number]
        strong = [n for n in order[:_CONSIDERED_TERMS] if row[n] >= _LEAST_STRENGTH * row[order[0]]]
        leading = _leading(_most_coherent_first(strong, row, company), terms)
        listed = dict.fromkeys([*leading, *(n for n in order if homes[n] == number)])
        ranked = [
            (terms[n], float(row[n]) * scored[n].score ** 0.5 * (1 if homes[n] == number else 0.6)) for n in order
        ]
        topics.append(Topic(title=title_from(ranked, language, taken, str(number + 1)), terms=listed))
    return topics


def _most_coherent_first(order: list[int], weights: Array, company: Company) -> list[int]:
    """Start from the strongest term, and keep adding a strong one that is said along with those chosen."""
    affinity, strength = company.among(order), weights[order] / weights[order[0]]
    chosen = [0]
    while len(chosen) < len(order):
        fit = affinity[chosen].mean(0) + _STRENGTH_WEIGHT * strength
        fit[chosen] = -1
        chosen.append(int(fit.argmax()))
    return [order[n] for n in chosen]


def _leading(order: list[int], terms: Sequence[Candidate]) -> list[int]:
    """The strongest terms, passing over any that adds no word to those before it."""
    leading: list[int] = []
    words: set[str] = set()
    for n in order:
        if not words.issuperset(terms[n].words):
            leading.append(n)
            words.update(terms[n].words)
        if len(leading) == _LEADING_TERMS:
            break
    return leading


def add_themes(topics: list[Topic], centres: Array, counts: Array, scored: Sequence[Scored], language: str) -> None:
    """Group a long course's topics by meaning, and name each group after the terms that its topics share."""
    if len(topics) < _FEWEST_TOPICS_FOR_THEMES:
        return
    from scipy.cluster.hierarchy import fcluster, linkage

    terms = [term.candidate for term in scored]
    merit = np.sqrt([term.score for term in scored])
    groups = fcluster(linkage(unit_rows(centres), "ward"), round(1.3 * math.sqrt(len(topics))), "maxclust")
    taken: set[str] = set()
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        row = np.log1p(counts[members]).sum(0) * counts[members].sum(0) / np.maximum(1, counts.sum(0)) * merit
        ranked = [(terms[n], float(row[n])) for n in _leading(np.argsort(-row, kind="stable").tolist(), terms)]
        title = title_from(ranked, language, taken, str(group), phrase_bonus=1)
        for member in members:
            topics[member].theme = title
