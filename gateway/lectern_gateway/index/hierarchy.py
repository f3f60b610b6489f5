"""Topic, terms, moments: from the top down and from the bottom up."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache

import numpy as np

from lectern_core.errors import NotFoundError
from lectern_core.normaliser import fold
from lectern_core.v1.slides_pb2 import SLIDE_KIND_CAMERA, SlideKind
from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.kinship import Kinship
from lectern_gateway.index.links import term_id
from lectern_gateway.index.moments import moments_of
from lectern_gateway.index.parts import Array
from lectern_gateway.index.views import Chapter, Slide, SlideLine, Span, Term, TermEntry, Topic, TopicEntry

_SAME_SPAN_S = 90
_ENTRIES_KEPT = 64


class Hierarchy:
    def __init__(self, index: CourseIndex) -> None:
        self.index = index
        self._names = [lecture.name for lecture in index.manifest.lectures]
        self.term, self.topic = cache(self._term), cache(self._topic)
        self.term_entry = lru_cache(_ENTRIES_KEPT)(self._term_entry)
        self.topic_entry = lru_cache(_ENTRIES_KEPT)(self._topic_entry)

    @cached_property
    def kinship(self) -> Kinship:
        return Kinship(self.index)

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

    def find_lectures(self, wanted: Sequence[str]) -> list[int]:
        """By id, by name, or by places in the course such as 3 and 3-5. All of them, if none is named."""
        numbers: set[int] = set()
        for one in wanted:
            places = None if one in self._names else re.fullmatch(r"(\d{1,5})(?:\s*[-–]\s*(\d{1,5}))?", one.strip())
            if places and 1 <= int(places[1]) <= int(places[2] or places[1]) <= len(self._names):
                numbers.update(range(int(places[1]) - 1, int(places[2] or places[1])))
            else:
                numbers.add(self.find_lecture(one))
        return sorted(numbers or range(len(self._names)))

    def find_theme(self, wanted: str) -> int:
        names = list(self.index.labels.themes)
        for number, name in enumerate(names):
            if fold(name) == fold(wanted):
                return number
        raise _not_found(wanted, "theme", names, "Give it themes with `lectern label`")

    def passages_in(self, lectures: Sequence[str], topic: str | None, theme: str | None = None) -> Array:
        """Whether each passage is in one of those lectures, and has that topic and theme."""
        index = self.index
        chosen = np.isin(index.passage_lecture, self.find_lectures(lectures))
        if topic:
            chosen &= index.passage_topic == self.find_topic(topic)
        if theme:
            number = self.find_theme(theme)
            chosen &= np.isin(np.arange(len(chosen)), [x.segment for x in index.labels.labels if x.theme == number])
        return chosen

    def slides(self, lecture: int) -> list[Slide]:
        """Each time that one is shown, in order."""
        found = self.index.slides(lecture)
        return [
            Slide(
                number=showing.slide + 1,
                start=showing.start_ms / 1000,
                end=showing.end_ms / 1000,
                kind=SlideKind.Name(slide.kind or SLIDE_KIND_CAMERA).removeprefix("SLIDE_KIND_").lower(),
                deck=slide.deck or None,
                page=slide.page or None,
                title=slide.title,
                text="\n".join(line.text for line in slide.lines),
                lines=[SlideLine(line.text, round(line.size, 4), list(line.emphasised)) for line in slide.lines],
                figures=len(slide.figures),
            )
            for showing in found.showings
            for slide in [found.slides[showing.slide]]
        ]

    def _taught(self, topic: int) -> list[Span]:
        return [span for span, _ in self.spans(np.flatnonzero(self.index.passage_topic == topic).tolist())]

    def spans(self, passages: Iterable[int]) -> list[tuple[Span, list[int]]]:
        """Passages that lie close together are one span."""
        spans: list[tuple[Span, list[int]]] = []
        for passage in passages:
            span, own = self.index.passage_span(passage), []
            if spans and (last := spans[-1][0]).lecture == span.lecture and span.start - last.end <= _SAME_SPAN_S:
                span, own = Span(span.lecture, last.start, span.end), spans.pop()[1]
            spans.append((span, [*own, passage]))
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
