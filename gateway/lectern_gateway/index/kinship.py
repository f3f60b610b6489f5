"""Chapters that dwell on the same terms. Terms have the same ids in every course, so this works across courses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.links import term_id

_LEAST_LIKENESS, _FEWEST_TERMS = 0.3, 3


class Kinship:
    def __init__(self, index: CourseIndex) -> None:
        terms, said = index.mentions
        (chapters, terms), counts = np.unique([index.sentence_chapter[said], terms], axis=1, return_counts=True)
        weights = np.log1p(counts) * np.log((1 + len(index.model.chapters)) / np.bincount(terms)[terms])
        weights /= np.sqrt(np.bincount(chapters, weights**2))[chapters]
        ids = [term_id(term.key) for term in index.model.terms]
        self.names = dict(zip(ids, (term.text for term in index.model.terms), strict=True))
        self.profiles: list[dict[str, float]] = [{} for _ in index.model.chapters]
        self._chapters_with = defaultdict(list)
        for chapter, term, weight in zip(chapters.tolist(), terms.tolist(), weights.tolist(), strict=True):
            self.profiles[chapter][ids[term]] = weight
            self._chapters_with[ids[term]].append(chapter)

    def like(self, profile: Mapping[str, float]) -> Iterator[tuple[float, int, list[str]]]:
        """The likeness, the chapter, and the terms that make it so."""
        shared: dict[int, Counter[str]] = defaultdict(Counter)
        for term, weight in profile.items():
            for chapter in self._chapters_with.get(term, ()):
                shared[chapter][term] = weight * self.profiles[chapter][term]
        for chapter, own in shared.items():
            if own.total() >= _LEAST_LIKENESS and len(own) >= _FEWEST_TERMS:
                yield own.total(), chapter, [self.names[term] for term, _ in own.most_common(_FEWEST_TERMS)]
