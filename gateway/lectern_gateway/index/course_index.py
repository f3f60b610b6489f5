"""A published index, read in place. Sentences, passages and words are numbered through the course."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from lectern_core.artifacts import read_artifact, read_or_empty
from lectern_core.blobs import Blobs
from lectern_core.errors import NotFoundError
from lectern_core.normaliser import WORD, fold, stems
from lectern_core.v1.artifacts_pb2 import CourseModel, IndexManifest
from lectern_core.v1.slides_pb2 import Slides
from lectern_core.v1.themes_pb2 import Labels
from lectern_gateway.index.links import Minutes
from lectern_gateway.index.parts import Array, map_array, unpack_lines
from lectern_gateway.index.views import Source, Span

SAID = -1


class CourseIndex:
    def __init__(self, manifest: IndexManifest, model: CourseModel, arrays: Mapping[str, Array], blobs: Blobs) -> None:
        self.manifest = manifest
        self.model = model
        self._arrays = arrays
        self._blobs = blobs
        self.start_ms, self.end_ms = arrays["sentence_start_ms"], arrays["sentence_end_ms"]
        self.vectors = arrays["vectors"]
        self.sentence_page = arrays.get("sentence_page", np.full(len(self.start_ms), SAID))
        """The page that shows it, 0 for a slide that is in no deck, or SAID."""
        # Each of these has one more entry than there are things, marking where the last one ends.
        self.sentence_first_word = arrays["sentence_first_word"]
        self.passage_first_sentence = arrays["passage_first_sentence"]
        self.lecture_first_sentence = np.array([*(x.first_sentence for x in manifest.lectures), len(self.start_ms)])
        self.chapter_first_sentence = np.array([*(c.first_sentence for c in model.chapters), len(self.start_ms)])

    @classmethod
    def load(cls, blobs: Blobs, key: str, *, as_found: bool = False) -> "CourseIndex":
        """Every part is mapped now, so that it stays readable when a newer index replaces it."""
        manifest = read_artifact(blobs, key, IndexManifest)
        arrays = {name: map_array(blobs, part) for name, part in manifest.arrays.items()}
        model_key = manifest.found_model_key if as_found else manifest.model_key
        return cls(manifest, read_artifact(blobs, model_key, CourseModel), arrays, blobs)

    def current_id(self, wanted: str) -> str:
        """The id that answers for a topic's or term's, which may have been retired or merged."""
        wanted = self.manifest.redirects.get(wanted, wanted)
        return self.manifest.merges.get(wanted, wanted)

    def slides(self, lecture: int) -> Slides:
        key = self.manifest.lectures[lecture].slides_key
        return read_or_empty(self._blobs, key, Slides)

    @cached_property
    def labels(self) -> Labels:
        return read_or_empty(self._blobs, self.manifest.labels_key, Labels)

    def origin(self, sentence: int) -> tuple[Source, int | None]:
        page = int(self.sentence_page[sentence])
        return "speech" if page == SAID else "slide", page if page > 0 else None

    def passage_span(self, passage: int) -> Span:
        first, end = self.passage_first_sentence[passage : passage + 2]
        return Span(self.lecture_at(first).name, int(self.start_ms[first]) / 1000, int(self.end_ms[end - 1]) / 1000)

    @cached_property
    def sentence_lecture(self) -> Array:
        return _owners(self.lecture_first_sentence)

    @cached_property
    def sentence_chapter(self) -> Array:
        return _owners(self.chapter_first_sentence)

    @cached_property
    def sentence_passage(self) -> Array:
        return _owners(self.passage_first_sentence)

    @cached_property
    def passage_lecture(self) -> Array:
        return np.asarray(self.sentence_lecture[self.passage_first_sentence[:-1]])

    @cached_property
    def passage_topic(self) -> Array:
        return np.array(self.model.passage_topic, np.int32)

    @cached_property
    def mentions(self) -> tuple[Array, Array]:
        """For every mention of a term: which term, and its sentence."""
        said = [np.array(term.mention_sentence, np.int32) for term in self.model.terms]
        return np.repeat(np.arange(len(said)), list(map(len, said))), np.concatenate([np.empty(0, np.int32), *said])

    def analysis_keys(self, lectures: Iterable[int]) -> list[str]:
        if not all(keys := [self.manifest.lectures[n].analysis_key for n in lectures]):
            raise NotFoundError("the index", "it lacks a part that this needs", "Run `lectern retry COURSE`")
        return keys

    @cached_property
    def languages(self) -> list[str]:
        return sorted({lecture.language for lecture in self.manifest.lectures})

    @cached_property
    def spellings(self) -> list[str]:
        return unpack_lines(self._arrays["spellings"])

    @cached_property
    def other_names(self) -> dict[str, list[str]]:
        """From a term's name, folded and without spaces, to all of its names as folded words."""
        names: dict[str, list[str]] = {}
        for term in self.model.terms:
            if term.variants or term.words == 2:
                spellings = [" ".join(WORD.findall(fold(name))) for name in (term.text, *term.variants)]
                names |= {spelling.replace(" ", ""): spellings for spelling in spellings}
        return names

    @cached_property
    def _stem_numbers(self) -> dict[str, int]:
        return {stem: number for number, stem in enumerate(unpack_lines(self._arrays["stems"]))}

    @cached_property
    def _term_numbers(self) -> dict[str, int]:
        return {
            "".join(stems(name, language)): number
            for number, term in reversed(list(enumerate(self.model.terms)))
            for name in (term.text, *term.variants)
            for language in self.languages
        }

    def term_named(self, name: str) -> int | None:
        """The best term that has this name, in any case, spacing or inflection."""
        numbers = (self._term_numbers.get("".join(stems(name, language))) for language in self.languages)
        return next((number for number in numbers if number is not None), None)

    def places_of(self, stem: str) -> Array:
        """The numbers of the words that have this stem, in order."""
        number = self._stem_numbers.get(stem)
        first, end = (0, 0) if number is None else self._arrays["stem_first_posting"][number : number + 2]
        return self._arrays["postings"][first:end]

    def lecture_at(self, sentence: int) -> IndexManifest.Lecture:
        return self.manifest.lectures[int(self.sentence_lecture[sentence])]

    def text(self, first_sentence: int, end_sentence: int) -> str:
        offsets = self._arrays["sentence_offset"]
        packed = self._arrays["text"][offsets[first_sentence] : offsets[end_sentence]]
        return " ".join(unpack_lines(packed))

    @cached_property
    def passage_minutes(self) -> list[tuple[str, int]]:
        """The lecture's id and the minute at which each passage starts."""
        ids = [lecture.id for lecture in self.manifest.lectures]
        minutes = self.start_ms[self.passage_first_sentence[:-1]] // 60_000
        return [(ids[n], minute) for n, minute in zip(self.passage_lecture.tolist(), minutes.tolist(), strict=True)]

    def topic_minutes(self) -> list[Minutes]:
        minutes: list[Minutes] = [Counter() for _ in self.model.topics]
        for minute, topic in zip(self.passage_minutes, self.model.passage_topic, strict=True):
            if topic >= 0:
                minutes[topic][minute] += 1
        return minutes


def _owners(firsts: Array) -> Array:
    return np.repeat(np.arange(len(firsts) - 1, dtype=np.int32), np.diff(firsts))


def blob_keys(blobs: Blobs, key: str) -> list[str]:
    """Every blob of an index; none for the empty key of a course that has no index."""
    if not key:
        return []
    manifest = read_artifact(blobs, key, IndexManifest)
    own = [part for x in manifest.lectures for part in (x.analysis_key, x.slides_key, *x.picture_keys)]
    parts = [key, manifest.model_key, manifest.found_model_key, manifest.labels_key, *manifest.arrays.values(), *own]
    return [part for part in parts if part]
