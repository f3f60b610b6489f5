"""Lecturers' corrections. Each is refused if someone else changed the same thing since it was read."""

import datetime
from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from lectern_core.errors import ConflictError, InputError, NotFoundError
from lectern_core.limits import MAX_EDITS, MAX_REPLACEMENTS
from lectern_core.v1.edits_pb2 import EntryEdit, LectureEdits
from lectern_core.v1.jobs_pb2 import TimeRange
from lectern_gateway.edits.corrections import phrase_pattern
from lectern_gateway.edits.lines import words_saying
from lectern_gateway.index import views
from lectern_gateway.index.edited import is_change
from lectern_gateway.intake.glossary import glossary_terms
from lectern_gateway.operations.access import Role
from lectern_gateway.operations.arguments import Label, Name, Seconds, Text, Version, Wait, checked
from lectern_gateway.operations.gateway import Operations

Link = Annotated[str, StringConstraints(max_length=2000, pattern=r"^(https?://[^\s/\x00-\x1f][^\s\x00-\x1f]*)?$")]
_CHANGED = ("someone else has just changed this", "Look at it again, then repeat your edit")


@dataclass(frozen=True)
class NewChapter:
    start: Seconds
    title: Name


@dataclass(frozen=True)
class Exclusion:
    start: Seconds
    end: Seconds


class Editing(Operations):
    def edits(self, course: str) -> views.Edits:
        """The glossary, the replaced words, and the renamed, merged or hidden topics and terms."""
        edits = self._course(course, Role.EDITOR).edits
        topics, terms = (
            [
                views.EntryEdit(entry, edit.found_as, edit.name or None, edit.hidden, edit.merged_into or None)
                for entry, edit in sorted(entries.items(), key=lambda pair: pair[1].sequence)
                if is_change(edit)
            ]
            for entries in (edits.topics, edits.terms)
        )
        return views.Edits(
            [views.Replacement(r.sequence, r.heard, r.said) for r in edits.replacements],
            topics,
            terms,
            list(edits.glossary),
        )

    @checked
    def edit_lecture(
        self,
        course: str,
        lecture: str,
        version: Version,
        title: Label | None = None,
        date: datetime.date | Literal[""] | None = None,
        player_url: Link | None = None,
        draft: bool | None = None,
        chapters: Annotated[list[NewChapter], Field(max_length=1000)] | None = None,
        excluded: Annotated[list[Exclusion], Field(max_length=1000)] | None = None,
        wait: Wait = True,
    ) -> None:
        """Change a lecture's details, chapters or excluded ranges. What is left out stays; what is empty is undone."""
        with self._editing(course, wait, "edit_lecture", lecture) as state:
            found = self._lecture_in(state, lecture)
            edits = found.edits
            _refuse_clash(found.name, edits.sequence, version)
            edits.sequence = state.course.changes
            _set(edits, title=title, date=date and date.isoformat(), player_url=player_url, draft=draft)
            if chapters is not None:
                del edits.chapters[:]
                edits.chapters.extend(_in_order(chapters, found.transcript.duration_ms))
            if excluded is not None:
                del edits.excluded[:]
                edits.excluded.extend(_merged(excluded))

    @checked
    def reorder(self, course: str, version: Version, lectures: list[str], wait: Wait = True) -> None:
        """Put these lectures first, in this order. An empty list restores the order of their names."""
        with self._editing(course, wait, "reorder") as state:
            edits = state.course.edits
            _refuse_clash("the order", edits.order_sequence, version)
            edits.order[:] = list(dict.fromkeys(self._lecture_in(state, lecture).id for lecture in lectures))
            edits.order_sequence = state.course.changes

    @checked
    def correct_line(self, course: str, lecture: str, start: Seconds, was: Text, text: Text, wait: Wait = True) -> None:
        """Rewrite the transcript from `start`, where it must still say `was`."""
        with self._editing(course, wait, "correct_line", lecture) as state:
            found = self._lecture_in(state, lecture)
            words = self._gateway.transcript(state.course, found)
            if (run := words_saying(words, round(start * 1000), was)) is None:
                raise ConflictError(was[:60], *_CHANGED)
            _refuse_past(MAX_EDITS, found.edits.rewrites, "corrections")
            times = TimeRange(start_ms=words.start_ms[run[0]], end_ms=words.start_ms[run[-1]] + 1)
            if any(times.start_ms < gap.start_ms < times.end_ms for gap in found.edits.excluded):
                raise InputError(was[:60], "an excluded range lies between these lines", "Correct each alone")
            found.edits.rewrites.add(sequence=state.course.changes, range=times, text=text)

    @checked
    def replace_words(self, course: str, heard: Name, said: Name, wait: Wait = True) -> views.Replaced:
        """Mend a misheard word or phrase in every lecture, also in those added later."""
        now = self._state(course, Role.EDITOR)
        texts = ("".join(self._gateway.transcript(now.course, lecture).words) for lecture in now.lectures)
        count = sum(len(phrase_pattern(heard).findall(text)) for text in texts)
        with self._editing(course, wait, "replace_words") as state:
            replacements = state.course.edits.replacements
            if earlier := [r for r in replacements if r.heard.casefold() == heard.casefold() and not count]:
                raise ConflictError(heard, f"this is already replaced by '{earlier[0].said}'", "Undo that first")
            _refuse_past(MAX_REPLACEMENTS, replacements, "replacements")
            added = replacements.add(sequence=state.course.changes, heard=heard, said=said)
        return views.Replaced(added.sequence, count)

    def set_glossary(self, course: str, version: Version, text: str, wait: Wait = True) -> None:
        """The names and terms, one to a line, that lectures transcribed from now on should expect."""
        terms = glossary_terms(text)
        with self._editing(course, wait, "set_glossary") as state:
            edits = state.course.edits
            _refuse_clash("the glossary", edits.glossary_sequence, version)
            edits.glossary[:], edits.glossary_sequence = terms, state.course.changes

    def undo_replacement(self, course: str, replacement: int, wait: Wait = True) -> None:
        """Take back one of `replace_words`."""
        with self._editing(course, wait, "undo_replacement") as state:
            ids = [edit.sequence for edit in state.course.edits.replacements]
            if replacement not in ids:
                raise NotFoundError(str(replacement), "the course has no such replacement", "List its edits")
            del state.course.edits.replacements[ids.index(replacement)]

    @checked
    def edit_topic(
        self,
        course: str,
        topic: str,
        version: Version,
        name: Label | None = None,
        hidden: bool | None = None,
        merged_into: str | None = None,
        wait: Wait = True,
    ) -> None:
        """Rename, hide or merge a topic. What is left out stays; what is empty is undone."""
        self._edit_entry("topics", course, topic, version, wait, name, hidden, merged_into)

    @checked
    def edit_term(
        self,
        course: str,
        term: str,
        version: Version,
        name: Label | None = None,
        hidden: bool | None = None,
        merged_into: str | None = None,
        wait: Wait = True,
    ) -> None:
        """Rename, hide or merge a term. What is left out stays; what is empty is undone."""
        self._edit_entry("terms", course, term, version, wait, name, hidden, merged_into)

    def _edit_entry(
        self,
        kind: str,
        course: str,
        wanted: str,
        version: int | None,
        wait: bool,
        name: str | None,
        hidden: bool | None,
        merged_into: str | None,
    ) -> None:
        earlier = getattr(self._course(course, Role.EDITOR).edits, kind)
        # What is hidden or merged is no longer in the index, so it is known from its edit.
        gone = {n: entry for entry, e in earlier.items() if e.hidden or e.merged_into for n in (entry, e.found_as)}
        entry, found_as = (gone[wanted], "") if wanted in gone else self._entry(kind, course, wanted)
        target = merged_into and self._entry(kind, course, merged_into)[0]
        if target == entry:
            raise InputError(wanted, "it cannot be merged into itself", "Choose another")
        with self._editing(course, wait, f"edit_{kind[:-1]}", entry) as state:
            entries = getattr(state.course.edits, kind)
            _refuse_past(MAX_EDITS, entries, f"edited {kind}")
            edit: EntryEdit = entries[entry]
            _refuse_clash(edit.found_as, edit.sequence, version)
            edit.sequence, edit.found_as = state.course.changes, edit.found_as or found_as
            _set(edit, name=name, hidden=hidden, merged_into=target)

    def _entry(self, kind: str, course: str, wanted: str) -> tuple[str, str]:
        hierarchy = self._hierarchy(course)
        if kind == "topics":
            topic = hierarchy.topic(hierarchy.find_topic(wanted))
            return topic.id, topic.title
        term = hierarchy.term(hierarchy.find_term(wanted))
        return term.id, term.text


def _set(edit: Any, **values: object) -> None:
    for field, value in values.items():
        if value is not None:
            setattr(edit, field, value)


def _refuse_clash(name: str, sequence: int, version: int | None) -> None:
    if version is not None and sequence > version:
        raise ConflictError(name, *_CHANGED)


def _refuse_past(limit: int, edits: Sized, kind: str) -> None:
    if len(edits) >= limit:
        raise InputError(kind, f"there are {limit:,} already", "Undo some, or start afresh from corrected captions")


def _in_order(chapters: Sequence[NewChapter], duration_ms: int) -> list[LectureEdits.Chapter]:
    titles = {round(chapter.start * 1000): chapter.title for chapter in chapters}
    if len(titles) < len(chapters):
        raise InputError("chapters", "two start at the same time", "Give each its own")
    if duration_ms and titles and max(titles) >= duration_ms:
        raise InputError(titles[max(titles)], "this chapter starts after the lecture ends", "Correct its time")
    return [LectureEdits.Chapter(start_ms=start_ms, title=title) for start_ms, title in sorted(titles.items())]


def _merged(ranges: Iterable[Exclusion]) -> list[TimeRange]:
    merged: list[TimeRange] = []
    for start_ms, end_ms in sorted((round(gap.start * 1000), round(gap.end * 1000)) for gap in ranges):
        if end_ms <= start_ms:
            raise InputError("excluded", "a range does not end after it starts", "Correct its times")
        if merged and start_ms <= merged[-1].end_ms:
            merged[-1].end_ms = max(merged[-1].end_ms, end_ms)
        else:
            merged.append(TimeRange(start_ms=start_ms, end_ms=end_ms))
    return merged
