"""Topic maps, from LDA's topics or from the index's own."""

from collections.abc import Sequence

import numpy as np

from lectern_core.normaliser import stem
from lectern_core.v1.themes_pb2 import TopicModel
from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.insight_views import MapPart, MapTopic, MapWord, TopicMap
from lectern_gateway.index.parts import Array

_PASSAGES_TOGETHER, _WORDS_OF_A_TOPIC = 3, 12
_LEAST_SHARE_OF_A_LECTURE = 0.03

_Word = tuple[str, float, Array]
"""Its text, its weight, and the sentences that have it."""


def map_of_model(index: CourseIndex, lectures: Sequence[int], model: TopicModel) -> TopicMap:
    names = [index.manifest.lectures[n].name for n in lectures]
    parts = [
        MapPart(names[d.lecture], d.start_ms / 1000, d.end_ms / 1000, d.title, [round(x, 3) for x in d.shares])
        for d in model.documents
    ]

    def said(word: str) -> Array:
        places = np.concatenate([index.places_of(stem(word, language)) for language in index.languages])
        return np.asarray(index.sentence_first_word.searchsorted(places, "right") - 1)

    words = [[(w, weight, said(w)) for w, weight in zip(t.words, t.weights, strict=True)] for t in model.topics]
    return _located(index, parts, [topic.title for topic in model.topics], words)


def map_of_index(index: CourseIndex, lectures: Sequence[int]) -> TopicMap:
    topics = index.passage_topic[np.isin(index.passage_lecture, lectures) & (index.passage_topic >= 0)]
    least = _LEAST_SHARE_OF_A_LECTURE * len(topics) * (len(lectures) == 1)
    kept = sorted(
        np.flatnonzero(np.bincount(topics) > least).tolist(), key=lambda n: np.median(np.flatnonzero(topics == n))
    )
    parts = []
    for lecture in lectures:
        passages = np.flatnonzero(index.passage_lecture == lecture)
        for own in np.array_split(passages, -(-len(passages) // _PASSAGES_TOGETHER)):
            first, last = index.passage_span(own[0]), index.passage_span(own[-1])
            shares = (index.passage_topic[own, None] == np.array(kept)).mean(0).round(3).tolist()
            parts.append(MapPart(first.lecture, first.start, last.end, "", shares))
    words = []
    for topic in kept:
        terms = [index.model.terms[n] for n in index.model.topics[topic].terms[:_WORDS_OF_A_TOPIC]]
        said = [np.array(term.mention_sentence) for term in terms]
        counts = [float((index.passage_topic[index.sentence_passage[own]] == topic).sum()) + 0.5 for own in said]
        words.append([(t.text, count / sum(counts), own) for t, count, own in zip(terms, counts, said, strict=True)])
    return _located(index, parts, [index.model.topics[n].title for n in kept], words)


def _located(
    index: CourseIndex, parts: list[MapPart], titles: Sequence[str], words: Sequence[Sequence[_Word]]
) -> TopicMap:
    """A word leads to where it is said while its topic is strongest."""
    numbers = {lecture.name: n for n, lecture in enumerate(index.manifest.lectures)}
    parts.sort(key=lambda part: (numbers[part.lecture], part.start))
    clock = [numbers[part.lecture] * 2**32 + round(part.start * 1000) for part in parts]
    owner = (
        np.searchsorted(clock, index.sentence_lecture.astype(np.int64) * 2**32 + index.start_ms, "right") - 1
    ).clip(0)
    is_mapped = np.isin(index.sentence_lecture, [numbers[part.lecture] for part in parts])
    topics = []
    for title, own, shares in zip(titles, words, np.array([part.shares for part in parts]).T, strict=True):
        peak, located = parts[int(np.convolve(shares, [0.3, 1, 0.3])[1:-1].argmax())], []
        for text, weight, said in own:
            best = said[(shares[owner[said]] + is_mapped[said]).argmax()] if len(said) else None
            place = (
                (peak.lecture, peak.start)
                if best is None
                else (index.lecture_at(best).name, int(index.start_ms[best]) / 1000)
            )
            located.append(MapWord(text, round(weight, 5), *place))
        topics.append(MapTopic(title, located, peak.lecture, peak.start))
    return TopicMap(topics, parts)
