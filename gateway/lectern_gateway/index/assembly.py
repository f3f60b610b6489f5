"""Puts the stages' artifacts together as the parts of one index."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lectern_core import normaliser
from lectern_core.artifacts import read_artifact, read_vectors, write_artifact
from lectern_core.blobs import Blobs
from lectern_core.v1.artifacts_pb2 import Analysis, CourseModel, IndexManifest
from lectern_core.v1.edits_pb2 import CourseEdits
from lectern_core.v1.slides_pb2 import Slides
from lectern_gateway.index.course_index import SAID, CourseIndex
from lectern_gateway.index.edited import apply_edits, edited_topics, restore_topics
from lectern_gateway.index.links import all_redirects, inherit_topic_ids
from lectern_gateway.index.parts import Array, line_offsets, map_array, pack_lines, write_array

ASSEMBLY_VERSION = (2, normaliser.VERSION)
_POSTINGS = ("stems", "spellings", "postings", "stem_first_posting", "sentence_first_word")


@dataclass(frozen=True)
class LectureParts:
    id: str
    name: str
    title: str
    analysis_key: str
    vectors_key: str
    chapters: list[tuple[int, str]]
    """The lecturer's own, as start in milliseconds and title."""
    slides_key: str
    picture_keys: list[str]


def assemble(
    blobs: Blobs,
    prefix: str,
    lectures: Sequence[LectureParts],
    model_key: str,
    labels_key: str,
    edits: CourseEdits,
    previous_key: str,
) -> str:
    """Write the index and return its manifest's key. Nothing reads it until that is published."""
    previous = CourseIndex.load(blobs, previous_key, as_found=True) if previous_key else None
    analyses = [read_artifact(blobs, lecture.analysis_key, Analysis) for lecture in lectures]
    vectors, embedder = read_vectors(blobs, [lecture.vectors_key for lecture in lectures])
    firsts = np.cumsum([0, *(len(analysis.sentences) for analysis in analyses)])
    text = pack_lines([" ".join(sentence.split()) for analysis in analyses for sentence in analysis.sentences])
    arrays = {
        "text": text,
        "sentence_offset": line_offsets(text),
        "sentence_start_ms": _joined(analysis.sentence_start_ms for analysis in analyses),
        "sentence_end_ms": _joined(analysis.sentence_end_ms for analysis in analyses),
        "passage_first_sentence": _joined(
            [
                *(np.add(a.passage_first_sentence, first) for a, first in zip(analyses, firsts, strict=False)),
                firsts[-1:],
            ]
        ),
        "sentence_page": _joined(_pages(blobs, x.slides_key, a) for x, a in zip(lectures, analyses, strict=True)),
        "vectors": vectors.astype(np.float32),
        **(_unchanged_postings(blobs, previous, lectures) or _postings(analyses)),
    }
    manifest = IndexManifest(
        embedder=embedder,
        labels_key=labels_key,
        normaliser_version=normaliser.VERSION,
        lectures=[_summary(*row) for row in zip(lectures, analyses, firsts, strict=False)],
        arrays={name: write_array(blobs, prefix, array) for name, array in arrays.items()},
    )
    model = read_artifact(blobs, model_key, CourseModel)
    index = CourseIndex(manifest, model, arrays, blobs)
    _link(index, previous, edited_topics(edits))
    manifest.found_model_key = write_artifact(blobs, prefix, model)
    apply_edits(index, edits, [lecture.chapters for lecture in lectures])
    manifest.model_key = write_artifact(blobs, prefix, model)
    return write_artifact(blobs, prefix, manifest)


def _joined(columns: Iterable[Sequence[int] | Array]) -> Array:
    return np.concatenate([np.array(column, np.int32) for column in columns])


def _pages(blobs: Blobs, slides_key: str, analysis: Analysis) -> Array:
    slides = read_artifact(blobs, slides_key, Slides).slides if slides_key else []
    pages = np.array([SAID, *(slide.page for slide in slides)])
    return pages.take(np.array(analysis.sentence_slide or [0] * len(analysis.sentences), int))


def _summary(lecture: LectureParts, analysis: Analysis, first_sentence: int) -> IndexManifest.Lecture:
    key_words = np.array([key.count(" ") + 1 for key in analysis.form_keys], int)
    return IndexManifest.Lecture(
        id=lecture.id,
        name=lecture.name,
        title=lecture.title,
        analysis_key=lecture.analysis_key,
        slides_key=lecture.slides_key,
        picture_keys=lecture.picture_keys,
        language=analysis.language,
        duration_ms=analysis.duration_ms,
        first_sentence=first_sentence,
        word_count=sum(len(sentence.split()) for sentence in analysis.sentences),
        binomial_count=int((key_words[np.array(analysis.mention_form, int)] == 2).sum()),
        distinct_word_count=len({key for key in analysis.form_keys if " " not in key}),
    )


def _unchanged_postings(
    blobs: Blobs, previous: CourseIndex | None, lectures: Sequence[LectureParts]
) -> dict[str, Array]:
    """Most edits change no word, and finding the postings is most of the work."""
    if not previous or previous.manifest.normaliser_version != normaliser.VERSION:
        return {}
    if [lecture.analysis_key for lecture in previous.manifest.lectures] != [x.analysis_key for x in lectures]:
        return {}
    return {name: map_array(blobs, previous.manifest.arrays[name]) for name in _POSTINGS}


def _postings(analyses: Sequence[Analysis]) -> dict[str, Array]:
    """For each stem, the places where it is said, counted in words from the start of the course."""
    stems: dict[str, int] = {}
    spellings: dict[str, None] = {}
    said = []
    lengths: list[int] = []
    for analysis in analyses:
        sentences = [normaliser.WORD.findall(sentence) for sentence in analysis.sentences]
        distinct = dict.fromkeys(word for words in sentences for word in words)
        numbers = {w: stems.setdefault(normaliser.stem(w, analysis.language), len(stems)) for w in distinct}
        spellings |= dict.fromkeys(map(normaliser.fold, distinct))
        said.append([numbers[word] for words in sentences for word in words])
        lengths += map(len, sentences)
    word_stem = _joined(said)
    return {
        "stems": pack_lines(list(stems)),
        "spellings": pack_lines(list(spellings)),
        "postings": np.argsort(word_stem, kind="stable").astype(np.int32),
        "stem_first_posting": np.cumsum([0, *np.bincount(word_stem, minlength=len(stems))]),
        "sentence_first_word": np.cumsum([0, *lengths]),
    }


def _link(index: CourseIndex, previous: CourseIndex | None, pinned: set[str]) -> None:
    earlier = (
        dict(zip((t.id for t in previous.model.topics), previous.topic_minutes(), strict=True)) if previous else {}
    )
    retired = dict(previous.manifest.redirects) if previous else {}
    topics = index.model.topics
    ids, redirects = inherit_topic_ids([topic.title for topic in topics], index.topic_minutes(), earlier, retired)
    for topic, topic_id in zip(topics, ids, strict=True):
        topic.id = topic_id
    if previous:
        restore_topics(index, previous, (pinned & earlier.keys()) - set(ids))
    index.manifest.redirects.update(all_redirects(index.model, redirects, retired))
