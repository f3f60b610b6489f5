"""Outlines, notes, answers and video summaries. The summarize service chooses their sentences."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from lectern_core.errors import InputError, sentence
from lectern_core.limits import MAX_QUERY_CHARACTERS
from lectern_core.v1.summaries_pb2 import Section, Summaries, Summarise
from lectern_gateway.catalogue.records import Course
from lectern_gateway.exports.links import Links
from lectern_gateway.exports.notes import export_notes
from lectern_gateway.index import study_views as views
from lectern_gateway.index.course_index import SAID, CourseIndex
from lectern_gateway.index.hierarchy import Hierarchy
from lectern_gateway.index.sections import Selection, clips, main_lectures, statement_of, topic_sentences
from lectern_gateway.index.views import Download, Slide
from lectern_gateway.operations.arguments import Combine, Lectures, Length, Method, Writer, checked
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.operations.watching import Watching

_SIZES = {"short": (2, 1, 8), "medium": (3, 2, 16), "long": (6, 4, 30)}
"""Points and slides in a chapter, and terms in a lecture's glossary."""
_TOPIC_STATEMENTS, _SUMMARY_STATEMENTS, _ANSWER_STATEMENTS, _HITS_READ = 3, 3, 3, 8
_READ_ON_S = 30
_MOST_TERMS_DEFINED, _MENTIONS_READ = 200, 150


class Studying(Operations):
    @checked
    def outline(
        self,
        course: str,
        source: Literal["lectures", "wiki", "texts"] = "lectures",
        method: Method = "default",
        writer: Writer = "extractive",
    ) -> views.Outline:
        """A summary of each topic, from the lectures or from the outside source that the operator has turned on."""
        found, hierarchy, _ = self._index(course)
        index, lectures = hierarchy.index, main_lectures(hierarchy.index)
        taught = topic_sentences(index, lectures)
        topics = {n: hierarchy.topic(n) for n in sorted(taught, key=lambda n: np.median(taught[n]))}
        sections = [
            Section(
                purpose=Section.PURPOSE_TOPIC,
                title=t.title,
                keywords=[term.text for term in t.terms[:12]],
                sentences=taught[n].tolist(),
                length=_TOPIC_STATEMENTS,
            )
            for n, t in topics.items()
        ]
        options = Summarise(method=method, writer=writer, outside="" if source == "lectures" else source)
        written, warnings = self._summarise(found, index, sections, options)
        summaries = [
            views.TopicSummary(
                t.id, t.title, list(s.keywords[:6]), [index.manifest.lectures[x].name for x in lectures[n]], own
            )
            for (n, t), s, own in zip(topics.items(), sections, _as_views(index, sections, written), strict=True)
        ]
        return views.Outline(summaries, warnings)

    @checked
    def notes(
        self,
        course: str,
        lectures: Lectures = (),
        topic: str | None = None,
        length: Length = "medium",
        method: Method = "default",
        combine: Combine = "sentences",
        writer: Writer = "extractive",
    ) -> views.Notes:
        """Notes on a lecture, or a revision pack for several or for a topic."""
        found, hierarchy, _ = self._index(course)
        index, (points, pictures, terms) = hierarchy.index, _SIZES[length]
        title, whole = _selected(found, hierarchy, lectures, topic)
        chapters = whole.chapters()
        covered = np.unique(index.sentence_lecture[whole.chosen]).tolist()
        defined = [index.model.terms[n] for n in whole.terms(min(_MOST_TERMS_DEFINED, 8 * terms * len(covered)))]
        sections = [
            Section(title=title, keywords=whole.keywords(), sentences=whole.sentences, length=_SUMMARY_STATEMENTS)
        ]
        sections += [
            Section(
                title=index.model.chapters[n].title, keywords=own.keywords(), sentences=own.sentences, length=points + 1
            )
            for n, own in chapters
        ]
        for term in defined:
            said = [n for n in term.mention_sentence if whole.chosen[n]][:_MENTIONS_READ]
            read = [n for first in said for n in (first, first + 1) if whole.chosen[n : n + 1].any()]
            sections.append(
                Section(purpose=Section.PURPOSE_DEFINITION, keywords=[term.text, *term.variants], sentences=read)
            )
        written, warnings = self._summarise(
            found, index, sections, Summarise(method=method, combine=combine, writer=writer)
        )
        repeated = {statement.text for statement in written[0]}
        written[1 : 1 + len(chapters)] = [
            [s for s in own if s.text not in repeated][:points] or own[:1] for own in written[1 : 1 + len(chapters)]
        ]
        shown = {n: hierarchy.slides(n) for n in covered}
        statements = _as_views(index, sections, written)
        parts = [
            _note_section(index, section, own, shown[int(index.sentence_lecture[section.sentences[0]])], pictures)
            for section, own in zip(sections[1 : 1 + len(chapters)], statements[1:], strict=False)
        ]
        definitions = {
            own[0].text: views.Definition(t.text, own[0])
            for t, own in zip(defined, statements[1 + len(chapters) :], strict=True)
            if own
        }
        glossary = sorted(list(definitions.values())[: terms * len(covered)], key=lambda entry: entry.term.casefold())
        language = index.manifest.lectures[covered[0]].language
        return views.Notes(
            title, language, statements[0], [p for p in parts if p.points or p.slides], glossary, warnings
        )

    @checked
    def export_notes(
        self,
        course: str,
        format: Literal["md", "html", "pdf", "anki"] = "md",
        lectures: Lectures = (),
        topic: str | None = None,
        length: Length = "medium",
        method: Method = "default",
        combine: Combine = "sentences",
        writer: Writer = "extractive",
    ) -> Download:
        """The same notes as Markdown, HTML or PDF, or as flashcards that Anki imports."""
        notes = self.notes(course, lectures, topic, length, method, combine, writer)
        found, hierarchy, _ = self._index(course)
        watching = Watching(self._gateway, self._caller)
        return export_notes(
            notes,
            format,
            Links(self._gateway.url, found.id, hierarchy),
            lambda x, n: watching.slide_picture(found.id, x, n).content,
        )

    @checked
    def ask(
        self,
        course: str,
        question: Annotated[str, Field(max_length=MAX_QUERY_CHARACTERS)],
        lectures: Lectures = (),
        writer: Writer = "extractive",
    ) -> views.Answer:
        """A short answer, each sentence with its moment; or none, if the course does not cover the question."""
        found, hierarchy, searcher = self._index(course)
        index, read = hierarchy.index, list[int]()
        for hit in searcher.search(
            found.name, question, _HITS_READ, hierarchy.passages_in(lectures, None), strict=True
        ):
            within = (index.start_ms >= round(hit.start * 1000)) & (
                index.end_ms <= round((hit.end + _READ_ON_S) * 1000)
            )
            read += np.flatnonzero(within & (index.sentence_lecture == hierarchy.find_lecture(hit.lecture))).tolist()
        if not read:
            return views.Answer(False, [], [])
        keywords = Selection(index, np.isin(np.arange(len(index.start_ms)), read)).keywords()[:5]
        section = Section(
            purpose=Section.PURPOSE_ANSWER, title=question, keywords=keywords, sentences=read, length=_ANSWER_STATEMENTS
        )
        [written], warnings = self._summarise(found, index, [section], Summarise(writer=writer))
        return views.Answer(
            bool(written), [statement_of(index, statement, keywords) for statement in written], warnings
        )

    @checked
    def digest(
        self,
        course: str,
        minutes: Annotated[float, Field(ge=0.5, le=600)] = 5,
        lectures: Lectures = (),
        topic: str | None = None,
    ) -> views.Digest:
        """Lectures or a topic in so many minutes, as clips that are cut at the ends of sentences."""
        found, hierarchy, _ = self._index(course)
        index = hierarchy.index
        title, whole = _selected(found, hierarchy, lectures, topic)
        chapters = sorted(
            (own for _, own in Selection(index, whole.chosen & (index.sentence_page == SAID)).chapters()),
            key=lambda own: -own.chosen.sum(),
        )
        if not chapters:
            raise InputError(title, "it has no speech to play", "Choose a lecture that has a recording or captions")
        each = int(np.ceil(4 * minutes / len(chapters)))
        sections = [Section(keywords=own.keywords(), sentences=own.sentences, length=each) for own in chapters]
        written, _ = self._summarise(found, index, sections, Summarise())
        starts = [statement.first_sentence for rank in zip_longest(*written) for statement in rank if statement]
        found_clips = clips(index, starts or [own.sentences[0] for own in chapters], 60 * minutes)
        return views.Digest(title, round(sum(clip.end - clip.start for clip in found_clips), 3), found_clips)

    def _summarise(
        self, course: Course, index: CourseIndex, sections: Sequence[Section], options: Summarise
    ) -> tuple[list[list[Summaries.Statement]], list[str]]:
        """The service is given only the lectures that it needs, and numbers their sentences afresh."""
        lectures = np.unique(index.sentence_lecture[[n for section in sections for n in section.sentences]])
        sent = np.flatnonzero(np.isin(index.sentence_lecture, lectures))
        task = Summarise(
            analysis_keys=index.analysis_keys(lectures), sections=sections, method="default", writer="extractive"
        )
        task.MergeFrom(options)
        for section in task.sections:
            section.sentences[:] = np.searchsorted(sent, section.sentences).tolist()
        result = self._call(course, summarise=task)
        summaries = Summaries.FromString(result.summaries.SerializeToString()).summaries
        for statement in (s for summary in summaries for s in summary.statements if not s.article):
            statement.first_sentence, statement.last_sentence = sent[
                [statement.first_sentence, statement.last_sentence]
            ]
        return [list(s.statements) for s in summaries], [
            sentence(course.name, w.cause, w.remedy) for w in result.warnings
        ]


def _selected(
    course: Course, hierarchy: Hierarchy, lectures: Sequence[str], topic: str | None
) -> tuple[str, Selection]:
    index, numbers = hierarchy.index, hierarchy.find_lectures(lectures)
    whole = Selection(index, hierarchy.passages_in(lectures, topic)[index.sentence_passage])
    if not whole.chosen.any():
        raise InputError(topic or "", "this topic is not taught in those lectures", "Leave the lectures out")
    teaches = whole.chosen & (index.passage_topic >= 0)[index.sentence_passage]
    # A passage with no topic is housekeeping, except under the paper's recipe, whose outliers teach as well.
    if teaches.any() and course.recipe.preset != "paper":
        whole = Selection(index, teaches)
    if topic:
        return hierarchy.topic(hierarchy.find_topic(topic)).title, whole
    return index.manifest.lectures[numbers[0]].title if len(numbers) == 1 else course.name, whole


def _as_views(
    index: CourseIndex, sections: Sequence[Section], written: Sequence[Sequence[Summaries.Statement]]
) -> list[list[views.Statement]]:
    """In the order in which they are said."""
    return [
        [statement_of(index, s, section.keywords) for s in sorted(own, key=lambda s: (s.article, s.first_sentence))]
        for section, own in zip(sections, written, strict=True)
    ]


def _note_section(
    index: CourseIndex, section: Section, points: list[views.Statement], slides: Sequence[Slide], most: int
) -> views.NoteSection:
    """With the slides that are up for longest during it."""
    start = int(index.start_ms[section.sentences[0]]) / 1000
    end = int(index.end_ms[section.sentences[-1]]) / 1000
    during = {
        s.number: s
        for s in sorted(slides, key=lambda s: s.end - s.start)
        if s.end > s.start and start <= min((s.start + s.end) / 2, s.start + 30) <= end + 30
    }
    longest = sorted(during.values(), key=lambda slide: slide.start - slide.end)[:most]
    return views.NoteSection(
        section.title,
        index.lecture_at(section.sentences[0]).name,
        start,
        points,
        sorted(longest, key=lambda s: s.start),
    )
