"""Applies people's edits of topics, terms and chapters to what was found."""

from collections.abc import Mapping, Sequence

import numpy as np

from lectern_core.v1.artifacts_pb2 import Chapter, CourseModel, Term
from lectern_core.v1.edits_pb2 import CourseEdits, EntryEdit
from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.links import term_id

_GONE = -1


def edited_topics(edits: CourseEdits) -> set[str]:
    changed = {topic: edit for topic, edit in edits.topics.items() if is_change(edit)}
    return {*changed, *(edit.merged_into for edit in changed.values() if edit.merged_into)}


def is_change(edit: EntryEdit) -> bool:
    """An edit that was undone is kept, empty, so that a clash with it still shows."""
    return bool(edit.name or edit.hidden or edit.merged_into)


def restore_topics(index: CourseIndex, previous: CourseIndex, lost: set[str]) -> None:
    """A topic that someone has edited stays a topic where it was taught, however the course clusters now."""
    model = index.model
    numbers = {term.key: number for number, term in enumerate(model.terms)}
    taught = previous.topic_minutes()
    for old, topic in enumerate(previous.model.topics):
        if topic.id not in lost:
            continue
        passages = [n for n, minute in enumerate(index.passage_minutes) if minute in taught[old]]
        terms = {numbers[t.key]: t.topic for n in topic.terms if (t := previous.model.terms[n]).key in numbers}
        if passages and terms:
            for passage in passages:
                model.passage_topic[passage] = len(model.topics)
            for term in (term for term, home in terms.items() if home == old):
                model.terms[term].topic = len(model.topics)
            model.topics.add(id=topic.id, title=topic.title, theme=topic.theme, terms=terms)


def apply_edits(index: CourseIndex, edits: CourseEdits, chapters: Sequence[Sequence[tuple[int, str]]]) -> None:
    """Changes the index's model and manifest in place; its other tables are stale afterwards."""
    _replace_chapters(index, chapters)
    if edits.terms:
        _edit_terms(index, edits.terms)
    if edits.topics:
        _edit_topics(index, edits.topics)


def _replace_chapters(index: CourseIndex, chosen: Sequence[Sequence[tuple[int, str]]]) -> None:
    chapters = [c for c in index.model.chapters if not chosen[index.sentence_lecture[c.first_sentence]]]
    for first, end, own in zip(index.lecture_first_sentence, index.lecture_first_sentence[1:], chosen, strict=False):
        for n, (start_ms, title) in enumerate(own):
            sentence = first + int(np.searchsorted(index.end_ms[first:end], start_ms, "right")) * bool(n)
            chapters.append(Chapter(first_sentence=min(sentence, end - 1), title=title, start_ms=start_ms))
    edited = CourseModel(chapters=sorted(chapters, key=lambda chapter: chapter.first_sentence))
    del index.model.chapters[:]
    index.model.MergeFrom(edited)


def _fates(
    index: CourseIndex, ids: list[str], edits: Mapping[str, EntryEdit]
) -> tuple[dict[int, EntryEdit], list[int]]:
    """Each entry's edit, and the entry that it ends up in: itself, another, or none."""
    numbers = {entry: number for number, entry in enumerate(ids)}
    numbers |= {old: numbers[new] for old, new in index.manifest.redirects.items() if new in numbers}
    oldest_first = sorted(edits.items(), key=lambda pair: pair[1].sequence)
    own = {numbers[entry]: edit for entry, edit in oldest_first if entry in numbers}
    fates = []
    for number in range(len(ids)):
        trail = [number]
        while (edit := own.get(trail[-1])) and numbers.get(edit.merged_into, number) not in trail:
            trail.append(numbers[edit.merged_into])
        is_circle = edit is not None and edit.merged_into in numbers
        fates.append(_GONE if edit and edit.hidden else number if is_circle else trail[-1])
    index.manifest.merges.update({ids[n]: ids[fate] for n, fate in enumerate(fates) if fate not in (n, _GONE)})
    return own, fates


def _renumbering(fates: list[int]) -> list[int]:
    """New numbers by old, once merged and hidden entries are taken out. The last answers for -1."""
    places = {old: new for new, old in enumerate(n for n, fate in enumerate(fates) if fate == n)}
    return [*(places.get(fate, _GONE) for fate in fates), _GONE]


def _edit_terms(index: CourseIndex, edits: Mapping[str, EntryEdit]) -> None:
    terms = index.model.terms
    own, fates = _fates(index, [term_id(term.key) for term in terms], edits)
    for number, edit in own.items():
        if edit.name and edit.name != terms[number].text:
            terms[number].variants.append(terms[number].text)
            terms[number].text = edit.name
    for number, fate in enumerate(fates):
        if fate not in (number, _GONE):
            _absorb(terms[fate], terms[number])
    renumbered = _renumbering(fates)
    for topic in index.model.topics:
        topic.terms[:] = dict.fromkeys(renumbered[n] for n in topic.terms if renumbered[n] != _GONE)
    for number in reversed([n for n, fate in enumerate(fates) if fate != n]):
        del terms[number]


def _absorb(kept: Term, other: Term) -> None:
    kept.variants.extend([other.text, *other.variants])
    mentions = sorted({m for t in (kept, other) for m in zip(t.mention_sentence, t.mention_start_ms, strict=True)})
    kept.mention_sentence[:], kept.mention_start_ms[:] = zip(*mentions, strict=True)


def _edit_topics(index: CourseIndex, edits: Mapping[str, EntryEdit]) -> None:
    model, topics = index.model, index.model.topics
    # A retired topic's edit must not fall on the different topic that its links lead to.
    live = {topic.id for topic in topics}
    own, fates = _fates(index, [t.id for t in topics], {topic: edit for topic, edit in edits.items() if topic in live})
    for number, fate in enumerate(fates):
        if number in own and own[number].name:
            topics[number].title = own[number].name
        if fate not in (number, _GONE):
            topics[fate].terms[:] = dict.fromkeys([*topics[fate].terms, *topics[number].terms])
    renumbered = _renumbering(fates)
    model.passage_topic[:] = [renumbered[topic] for topic in model.passage_topic]
    for term in model.terms:
        term.topic = renumbered[term.topic]
    for number in reversed([n for n, fate in enumerate(fates) if fate != n]):
        del topics[number]
