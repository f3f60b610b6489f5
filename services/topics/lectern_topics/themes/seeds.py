"""Seed terms: their spelling, and where they are said."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import wordfreq

from lectern_core.languages import everyday_words
from lectern_core.normaliser import WORD, fold, stem, stems
from lectern_core.spelling import nearest_spelling
from lectern_core.v1.themes_pb2 import Theme
from lectern_topics.corpus import count_matrix

# A theme with one of these names stands for having no theme.
_NO_THEME = {"none", "no theme", "nessuno", "nessun tema"}
_MISSPELT_BELOW, _COMMONER_BY = 1e-7, 20


class Seeded:
    """Segments and themes, with what every method needs of them."""

    def __init__(self, texts: Sequence[str], themes: Sequence[Theme], language: str) -> None:
        self.texts = texts
        self.language = language
        self.names = [theme.name for theme in themes]
        self.none = next((n for n, name in enumerate(self.names) if fold(name) in _NO_THEME), None)
        self.corrections: dict[str, str] = {}
        self._said = Counter(word for text in texts for word in WORD.findall(text.lower()))
        self.seeds = [[self._corrected(seed) for seed in theme.seeds or [theme.name]] for theme in themes]
        self.all_seeds = [seed for own in self.seeds for seed in own]
        self.seed_theme = np.repeat(np.arange(len(themes)), [len(own) for own in self.seeds])

    def _corrected(self, seed: str) -> str:
        mended = WORD.sub(lambda word: self._spelt(word[0]), seed)
        if mended != seed:
            self.corrections[seed] = mended
        return mended

    def _spelt(self, written: str) -> str:
        """A rare word may be a technical one, so only a word that almost no one writes is taken for a slip."""
        word = written.lower()
        if (
            word in self._said
            or not word.isalpha()
            or written.isupper()
            or self.language not in wordfreq.available_languages()
        ):
            return written
        known = wordfreq.get_frequency_dict(self.language)
        if (own := max(known.get(word, 0), wordfreq.word_frequency(word, "en"))) > _MISSPELT_BELOW or stem(
            word, self.language
        ) in self.columns:
            return written
        near = nearest_spelling(word, self._said, self._said.__getitem__)
        if not near and len(word) > 6:
            common = [
                other for other, share in known.items() if other[0] == word[0] and share > _COMMONER_BY * max(own, 5e-9)
            ]
            near = nearest_spelling(word, common, known.__getitem__)
        return near or written

    def content(self, text: str) -> list[str]:
        everyday = everyday_words(self.language)
        return [stem(word, self.language) for word in WORD.findall(text) if word.lower() not in everyday]

    @cached_property
    def columns(self) -> dict[str, int]:
        return {own: n for n, own in enumerate(sorted({stem(word, self.language) for word in self._said}))}

    @cached_property
    def counts(self) -> Any:
        """Sparse: of each stem in each segment."""
        cells = [(n, self.columns[s]) for n, text in enumerate(self.texts) for s in stems(text.lower(), self.language)]
        rows, columns = np.array(cells, int).reshape(-1, 2).T
        return count_matrix(rows, columns, (len(self.texts), len(self.columns)))

    @cached_property
    def seed_stems(self) -> list[set[str]]:
        return [set(self.content(seed) or stems(seed, self.language)) for seed in self.all_seeds]

    @cached_property
    def matches(self) -> Any:
        """Sparse: how fully each segment says each seed. Half of a phrase counts for little."""
        cells = [(self.columns[s], n) for n, own in enumerate(self.seed_stems) for s in own if s in self.columns]
        rows, columns = np.array(cells, int).reshape(-1, 2).T
        said = self.counts.sign() @ count_matrix(rows, columns, (len(self.columns), len(self.seed_stems)))
        return said.multiply(1 / np.maximum(1, [len(own) for own in self.seed_stems])).power(3).tocsr()
