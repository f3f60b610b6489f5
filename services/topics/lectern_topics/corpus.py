"""A course's analyses as one set of arrays. Everything is numbered through the course."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lectern_core.v1 import artifacts_pb2
from lectern_core.v1.artifacts_pb2 import Analysis

Array = NDArray[Any]

NOUN, PROPN, ADJ, VERB, PUNCT = (
    artifacts_pb2.PartOfSpeech.Value(f"PART_OF_SPEECH_{tag}") for tag in ("NOUN", "PROPN", "ADJ", "VERB", "PUNCT")
)


class Corpus:
    def __init__(self, lectures: Sequence[Analysis]) -> None:
        def column(name: str, offsets: Iterable[int] | None = None) -> Array:
            parts = [np.array(getattr(lecture, name), np.int32) for lecture in lectures]
            return np.concatenate(
                [p + o for p, o in zip(parts, offsets, strict=False)] if offsets is not None else parts
            )

        def renumbered(name: str, tables: Iterable[Iterable[Any]]) -> tuple[Array, list[Any]]:
            numbers: dict[Any, int] = {}
            own = [np.array([numbers.setdefault(entry, len(numbers)) for entry in table], np.int32) for table in tables]
            rows = [mapping[np.array(getattr(x, name), int)] for mapping, x in zip(own, lectures, strict=True)]
            return np.concatenate(rows), list(numbers)

        self.languages = [lecture.language for lecture in lectures]
        self.sentences = [sentence for lecture in lectures for sentence in lecture.sentences]
        self.lecture_first_sentence = np.cumsum([0, *(len(x.sentences) for x in lectures)], dtype=np.int32)
        first_token = np.cumsum([0, *(len(x.token_lemma) for x in lectures)], dtype=np.int32)

        self.sentence_start_ms = column("sentence_start_ms")
        self.sentence_end_ms = column("sentence_end_ms")
        self.sentence_lecture = self.owners(self.lecture_first_sentence[:-1])
        self.slide_titles = {
            int(first) + n: x.slide_titles[slide - 1]
            for x, first in zip(lectures, self.lecture_first_sentence, strict=False)
            for n, (before, slide) in enumerate(pairwise([0, *x.sentence_slide]))
            if slide not in (0, before)
        }
        """By the sentence with which each slide starts."""
        self.passage_first_sentence = column("passage_first_sentence", self.lecture_first_sentence)
        self.sentence_passage = self.owners(self.passage_first_sentence)
        self.passage_lecture = self.sentence_lecture[self.passage_first_sentence]

        self.token_lemma, self.lemmas = renumbered("token_lemma", (x.lemmas for x in lectures))
        self.token_tag = column("token_tag")
        self.token_sentence = column("token_sentence", self.lecture_first_sentence)
        self.sentence_words = np.bincount(self.token_sentence[self.token_tag != PUNCT], minlength=len(self.sentences))

        self.mention_form, forms = renumbered(
            "mention_form", (zip(x.forms, x.form_keys, strict=True) for x in lectures)
        )
        self.forms: list[str] = [form for form, _ in forms]
        self.form_keys: list[str] = [key for _, key in forms]
        self.mention_first_token = column("mention_first_token", first_token)
        self.mention_last_token = column("mention_last_token", first_token)
        self.mention_start_ms = column("mention_start_ms")
        self.mention_sentence = self.token_sentence[self.mention_first_token]

    @property
    def language(self) -> str:
        """The one in which most is said."""
        words: Counter[str] = Counter()
        for language, count in zip(self.languages, np.diff(self.lecture_first_sentence), strict=True):
            words[language] += int(count)
        return words.most_common(1)[0][0]

    def owners(self, first_sentences: Array) -> Array:
        """For each sentence, which of the runs that begin at these sentences holds it."""
        return np.searchsorted(first_sentences, np.arange(len(self.sentences)), "right").astype(np.int32) - 1


def count_matrix(rows: Array, columns: Array, shape: tuple[int, int]) -> Any:
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(rows), np.float32), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)
