"""Topic, terms, moments: from the top down and from the bottom up."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, lru_cache

import numpy as np

from lectern_core.errors import NotFoundError
from lectern_core.normaliser import fold
from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.links import term_id
from lectern_gateway.index.moments import moments_of
from lectern_gateway.index.views import Chapter, Span, Term, TermEntry, Topic, TopicEntry

_SAME_SPAN_S = 90
_ENTRIES_KEPT = 64


class Hierarchy:
    def __init__(self, index: CourseIndex) -> None:
        self.index = index
        self._names = [lecture.name for lecture in index.manifest.lectures]
        self.term, self.topic = cache(self._term), cache(self._topic)
        self.term_entry = lru_cache(_ENTRIES_KEPT)(self._term_entry)
        self.topic_entry = lru_cache(_ENTRIES_KEPT)(self._topic_entry)

    def _term(self, number: int) -> Term:
        term = self.index.model.terms[number]
        said_in = Counter(self.index.sentence_lecture[list(term.mention_sentence)].tolist())
        return Term(
            id=term_id(term.key),
            text=term.text,
            variants=list(term.variants),
            count=len(term.mention_sentence),
            lectures={self._names[lecture]: count for lecture, count in said_in.items()},
            topic=self.index.model.topics[term.topic].id if term.topic >= 0 else None,
        )

    def _topic(self, number: int) -> Topic:
        topic = self.index.model.topics[number]
        terms = [self.term(term) for term in topic.terms]
        return Topic(topic.id, topic.title, topic.theme or None, terms, self._taught(number))

    def chapters(self, lecture: int) -> list[Chapter]:
        """They cover the lecture from its first second to its last."""
        index = self.index
        first, end = np.searchsorted(index.chapter_first_sentence, index.lecture_first_sentence[lecture : lecture + 2])
        chapters = index.model.chapters[first:end]
        edges = [0, *(c.start_ms or int(index.start_ms[c.first_sentence]) for c in chapters[1:])]
        edges.append(index.manifest.lectures[lecture].duration_ms)
        return [Chapter(edges[n] / 1000, edges[n + 1] / 1000, chapter.title) for n, chapter in enumerate(chapters)]

    def _term_entry(self, number: int) -> TermEntry:
        stored, term = self.index.model.terms[number], self.term(number)
        topic = self.topic(stored.topic) if stored.topic >= 0 else None
        siblings = [other for other in topic.terms if other.id != term.id] if topic else []
        return TermEntry(term, topic, siblings, moments_of(self.index, stored, stored.mention_sentence))

    def _topic_entry(self, number: int) -> TopicEntry:
        index, moments = self.index, {}
        for term in (index.model.terms[n] for n in index.model.topics[number].terms):
            said = np.array(term.mention_sentence)
            here = said[index.passage_topic[index.sentence_passage[said]] == number]
            moments[term_id(term.key)] = moments_of(index, term, (here if len(here) else said).tolist())
        return TopicEntry(self.topic(number), moments)

    def find_term(self, wanted: str) -> int:
        """By id, old or new, or by any of its spellings and inflections."""
        terms = self.index.model.terms
        current = self.index.current_id(wanted)
        for found in (
            (n for n, term in enumerate(terms) if term_id(term.key) == current),
            (n for n, term in enumerate(terms) if fold(wanted) in map(fold, (term.text, *term.variants))),
            [self.index.term_named(wanted)],
        ):
            if (number := next((n for n in found if n is not None), None)) is not None:
                return number
        raise _not_found(wanted, "term", [term.text for term in terms], "Try `lectern search`")

    def find_topic(self, wanted: str) -> int:
        """By id, old or new, by title, or by its place in the list, counted from 1."""
        topics = self.index.model.topics
        current = self.index.current_id(wanted)
        for number, topic in enumerate(topics):
            if current == topic.id or fold(wanted) in (fold(topic.title), str(number + 1)):
                return number
        raise _not_found(wanted, "topic", [topic.title for topic in topics], "List them with `lectern topics`")

    def find_lecture(self, wanted: str) -> int:
        return find_by_name(wanted, [(lecture.id, lecture.name) for lecture in self.index.manifest.lectures])

    def _taught(self, topic: int) -> list[Span]:
        index = self.index
        spans: list[Span] = []
        for passage in np.flatnonzero(index.passage_topic == topic):
            first, end = index.passage_first_sentence[passage : passage + 2]
            span = Span(
                index.lecture_at(first).name,
                int(index.start_ms[first]) / 1000,
                int(index.end_ms[end - 1]) / 1000,
            )
            if spans and spans[-1].lecture == span.lecture and span.start - spans[-1].end <= _SAME_SPAN_S:
                span = Span(span.lecture, spans.pop().start, span.end)
            spans.append(span)
        return spans


def find_by_name(wanted: str, lectures: Sequence[tuple[str, str]]) -> int:
    """The place among (id, name) pairs of the lecture meant."""
    for number, names in enumerate(lectures):
        if wanted in names:
            return number
    raise _not_found(wanted, "lecture", [name for _, name in lectures], "List them with `lectern list COURSE`")


def _not_found(wanted: str, kind: str, known: list[str], remedy: str) -> NotFoundError:
    close = get_close_matches(wanted, known, n=3)
    return NotFoundError(wanted, f"the course has no such {kind}", f"Try {' or '.join(close)}" if close else remedy)
