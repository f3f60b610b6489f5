"""Which sentences an outline, notes or a video summary is made from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lectern_core.normaliser import STOPS, WORD, stem, stems
from lectern_core.v1.summaries_pb2 import Summaries
from lectern_gateway.index.course_index import SAID, CourseIndex
from lectern_gateway.index.parts import Array
from lectern_gateway.index.study_views import Statement
from lectern_gateway.index.views import Span

_KEYWORDS, _TERMS_THAT_CLAIM = 12, 8
_SHORTEST_CLIP_S, _LONGEST_CLIP_S, _LONGEST_RUN_ON_S = 20, 150, 15


@dataclass(frozen=True)
class Selection:
    """Some of a course's sentences."""

    index: CourseIndex
    chosen: Array

    @property
    def sentences(self) -> list[int]:
        return list(np.flatnonzero(self.chosen).tolist())

    def terms(self, most: int = _KEYWORDS) -> list[int]:
        """Good terms that are said here more than elsewhere, best first."""
        terms, said = self.index.mentions
        here, everywhere = (
            np.bincount(terms, weights, len(self.index.model.terms)) for weights in (self.chosen[said], None)
        )
        merit = np.log1p(here) * (here / np.maximum(1, everywhere)) ** 0.3 / (np.arange(len(here)) + 30) ** 0.3
        return [n for n in np.argsort(-merit, kind="stable")[:most].tolist() if here[n]]

    def keywords(self) -> list[str]:
        return [self.index.model.terms[n].text for n in self.terms()]

    def chapters(self) -> list[tuple[int, "Selection"]]:
        """Each chapter of which it has a fair part, and that part."""
        sizes = np.bincount(self.index.sentence_chapter, self.chosen)
        is_fair = sizes >= np.minimum(8, np.bincount(self.index.sentence_chapter))
        numbers = np.flatnonzero(is_fair & (sizes > 0) if is_fair.any() else sizes).tolist()
        return [(n, Selection(self.index, self.chosen & (self.index.sentence_chapter == n))) for n in numbers]


def main_lectures(index: CourseIndex) -> list[list[int]]:
    """For each topic, the lectures in which it is among the topics that together cover over half."""
    lectures: list[list[int]] = [[] for _ in index.model.topics]
    for lecture in range(len(index.manifest.lectures)):
        counts = Counter(index.passage_topic[(index.passage_lecture == lecture) & (index.passage_topic >= 0)].tolist())
        covered = 0
        for topic, count in counts.most_common():
            if 2 * covered <= counts.total():
                lectures[topic].append(lecture)
            covered += count
    # A topic that is nowhere a main one has the lecture that teaches most of it.
    return [own or _most_of(index, topic) for topic, own in enumerate(lectures)]


def topic_sentences(index: CourseIndex, lectures: Sequence[Sequence[int]]) -> dict[int, Array]:
    """Each topic's own passages in its main lectures, and what else in them names one of its first terms.

    A sentence goes to one topic at most, so no two summaries say the same.
    """
    is_main = np.zeros((len(lectures) + 1, len(index.manifest.lectures)), bool)
    for topic, own in enumerate(lectures):
        is_main[topic, own] = True
    topics = index.passage_topic[index.sentence_passage]
    owner = np.where(is_main[topics, index.sentence_lecture], topics, -1)
    for rank in range(_TERMS_THAT_CLAIM):
        for topic, found in enumerate(index.model.topics):
            for term in found.terms[rank : rank + 1]:
                said = np.array(index.model.terms[term].mention_sentence, int)
                is_free = (owner[said] < 0) & (topics[said] >= 0) & is_main[topic, index.sentence_lecture[said]]
                owner[said[is_free]] = topic
    return {topic: np.flatnonzero(owner == topic) for topic, own in enumerate(lectures) if own}


def _most_of(index: CourseIndex, topic: int) -> list[int]:
    return [
        lecture for lecture, _ in Counter(index.passage_lecture[index.passage_topic == topic].tolist()).most_common(1)
    ]


def statement_of(index: CourseIndex, found: Summaries.Statement, keywords: Sequence[str]) -> Statement:
    if found.article:
        marks = _highlights(found.text, keywords, index.languages[0])
        return Statement(
            found.text, "article", None, None, None, None, found.article, found.url or None, found.generated, marks
        )
    lecture = index.lecture_at(found.first_sentence)
    source, page = index.origin(found.first_sentence)
    start = int(index.start_ms[found.first_sentence]) / 1000
    end = int(index.end_ms[found.last_sentence]) / 1000
    marks = _highlights(found.text, keywords, lecture.language)
    return Statement(found.text, source, lecture.name, start, end, page, None, None, found.generated, marks)


def _highlights(text: str, keywords: Sequence[str], language: str) -> list[tuple[int, int]]:
    """The first time that each is said. A longer term goes before one inside it."""
    words = list(WORD.finditer(text))
    said, marks = [stem(word[0], language) for word in words], list[tuple[int, int]]()
    for own in sorted((stems(keyword, language) for keyword in keywords), key=len, reverse=True):
        spans = (
            (words[n].start(), words[n + len(own) - 1].end())
            for n in range(len(said))
            if own and said[n : n + len(own)] == own
        )
        marks += [(a, b) for a, b in spans if all(b <= start or end <= a for start, end in marks)][:1]
    return sorted(marks)


def clips(index: CourseIndex, starts: Sequence[int], total_s: float) -> list[Span]:
    """Whole sentences from each of these, best first, for as long as there is time. In course order."""
    each_ms = 1000 * float(np.clip(total_s / max(1, len(starts)), _SHORTEST_CLIP_S, _LONGEST_CLIP_S))
    taken, left_ms = np.zeros(len(index.start_ms) + 1, bool), 1000 * total_s
    for first in (n for n in starts if not taken[n]):
        end = _clip_end(index, first, min(each_ms, left_ms / 2 if not taken.any() else left_ms), taken)
        joins = first and taken[first - 1] and index.sentence_lecture[first - 1] == index.sentence_lecture[first]
        until_ms = (
            index.start_ms[end]
            if taken[end] and index.sentence_lecture[end] == index.sentence_lecture[first]
            else index.end_ms[end - 1]
        )
        if (length_ms := until_ms - (index.end_ms[first - 1] if joins else index.start_ms[first])) <= left_ms:
            taken[first:end], left_ms = True, left_ms - length_ms
    spans: list[Span] = []
    for n in np.flatnonzero(taken).tolist():
        name, start = index.lecture_at(n).name, int(index.start_ms[n]) / 1000
        if spans and taken[n - 1] and spans[-1].lecture == name:
            start = spans.pop().start
        spans.append(Span(name, start, int(index.end_ms[n]) / 1000))
    return spans


def _clip_end(index: CourseIndex, first: int, length_ms: float, taken: Array) -> int:
    lecture_end = int(index.lecture_first_sentence[index.sentence_lecture[first] + 1])
    for end in range(first + 1, lecture_end):
        over_ms = index.end_ms[end - 1] - index.start_ms[first] - length_ms
        is_whole = index.sentence_page[end - 1] == SAID and index.text(end - 1, end).rstrip("\"'”’»)").endswith(STOPS)
        if taken[end] or (over_ms >= 0 and is_whole) or over_ms > 1000 * _LONGEST_RUN_ON_S:
            return end
    return lecture_end
