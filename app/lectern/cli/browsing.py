"""The commands that read an index."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten
from typing import Annotated

import typer

from lectern.cli.options import Course, Data, Json, Lecture, open_library
from lectern.cli.output import complain, counted, say, say_json, say_table, say_with_bold
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.index.views import Moment, TermEntry, Topic, TopicEntry

_TERMS_LISTED = 50
_TERMS_OF_A_TOPIC = 8
_MOMENTS_OF_A_TERM = 3
_LECTURES_OF_A_TOPIC = 3


def search(
    course: Course,
    query: Annotated[list[str], typer.Argument(help='A term, a "quoted phrase" or a question.')],
    limit: Annotated[int, typer.Option(min=1, help="The most hits to show.")] = 10,
    lecture: Lecture = None,
    topic: Annotated[str | None, typer.Option(help="Only this topic: its id, title or number.")] = None,
    theme: Annotated[str | None, typer.Option(help="Only this theme of `lectern label`.")] = None,
    also: Annotated[list[str] | None, typer.Option(help="Search this course too.", metavar="COURSE")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Find the moments at which something is explained."""
    with open_library(data) as library:
        hits = library.search(
            [course, *(also or [])], " ".join(query), limit, lecture=lecture, topic=topic, theme=theme
        )
    if not hits:
        complain(f"Nothing about this was found in {', '.join([course, *(also or [])])}.")
    if as_json:
        say_json({"hits": hits})
        return
    for hit in hits:
        shown = f"  (shown on {f'page {hit.page}' if hit.page else 'a slide'})" * (hit.source == "slide")
        say(f"{hit.course + ': ' if also else ''}{hit.lecture}  {clock(hit.start)}  {hit.chapter}{shown}")
        say_with_bold(hit.text, hit.highlights)


def topics(
    course: Course,
    topic: Annotated[str | None, typer.Argument(help="A topic's id, title or number.")] = None,
    themes: Annotated[bool, typer.Option("--themes", help="Group the topics under their themes.")] = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """List a course's topics, or show one topic's terms and moments."""
    with open_library(data) as library:
        if topic:
            entry = library.topic(course, topic)
            say_json(entry) if as_json else _say_topic_entry(entry)
            return
        numbered = list(enumerate(library.topics(course), 1))
    if as_json:
        say_json({"topics": [found for _, found in numbered]})
        return
    order = list(dict.fromkeys(found.theme for _, found in numbered))
    numbered.sort(key=lambda pair: order.index(pair[1].theme) if themes else 0)
    for theme, members in groupby(numbered, lambda pair: themes and pair[1].theme):
        if theme:
            say(f"\n== {theme} ==")
        for number, found in members:
            say(f"{number}. {found.title}")
            say(f"    {', '.join(term.text for term in found.terms[:_TERMS_OF_A_TOPIC])}")
            say(f"    {_where_taught(found)}")


def terms(
    course: Course,
    term: Annotated[str | None, typer.Argument(help="A term, or its id.")] = None,
    lecture: Lecture = None,
    words: Annotated[int | None, typer.Option(min=1, help="Only terms of this many words; 2 for binomials.")] = None,
    by_count: Annotated[bool, typer.Option("--by-count", help="Most often said first.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, help=f"[default: {_TERMS_LISTED}; all in JSON]")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """List a course's terms with their counts, or show one term's moments, topic and siblings."""
    with open_library(data) as library:
        if term:
            entry = library.term(course, term)
            say_json(entry) if as_json else _say_term_entry(entry, limit or _TERMS_LISTED)
            return
        found = library.terms(course, lecture=lecture, words=words, by_count=by_count)
        lectures = library.lectures(course)
    if as_json:
        say_json({"terms": found[:limit]})
        return
    numbers = {x.name: number for number, x in enumerate(lectures, 1)}
    chosen = [x.name for x in lectures if lecture in (x.id, x.name)]
    rows = [
        [
            t.text,
            *(t.lectures[name] for name in chosen),
            t.count,
            len(t.lectures),
            _ranges([numbers[n] for n in t.lectures if n in numbers]),
        ]
        for t in found[: limit or _TERMS_LISTED]
    ]
    say_table([["term", *("here" for _ in chosen), "count", "lectures", "in lectures"], *rows])


def chapters(course: Course, lecture: Lecture = None, data: Data = None, as_json: Json = False) -> None:
    """List each lecture's chapters."""
    with open_library(data) as library:
        if not as_json:
            say(library.export(course, "chapters-youtube", lecture=lecture), end="")
            return
        names = [lecture] if lecture else [found.name for found in library.lectures(course) if found.indexed]
        say_json({"lectures": [{"name": name, "chapters": library.chapters(course, name)} for name in names]})


def export(
    course: Course,
    kind: Annotated[
        str, typer.Option("--format", help="json, csv, html, chapters-vtt, chapters-youtube, vtt, srt or txt.")
    ] = "json",
    lecture: Lecture = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Print the index as a file."""
    with open_library(data) as library:
        say(library.export(course, "json" if as_json else kind, lecture=lecture), end="")


def list_(
    course: Annotated[str | None, typer.Argument(help="A course, to list its lectures.")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """List the courses, or a course's lectures with their counts of words."""
    with open_library(data) as library:
        if course is None:
            courses = library.courses()
            rows: list[list[object]] = [[c.name, c.lectures, clock(c.duration)] for c in courses]
            say_json({"courses": courses}) if as_json else say_table([["course", "lectures", "length"], *rows])
            return
        lectures = library.lectures(course)
    rows = [
        [n, x.name, x.language, clock(x.duration), x.words, x.binomials, x.distinct_words, x.error or ""]
        for n, x in enumerate(lectures, 1)
    ]
    headings = ["#", "lecture", "language", "length", "words", "binomials", "nouns and adjectives", "error"]
    say_json({"lectures": lectures}) if as_json else say_table([headings, *rows])


def _ranges(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _where_taught(topic: Topic) -> str:
    seconds: Counter[str] = Counter()
    for span in topic.taught:
        seconds[span.lecture] += round(span.end - span.start)
    main = [f"{name} ({max(1, round(total / 60))} min)" for name, total in seconds.most_common(_LECTURES_OF_A_TOPIC)]
    others = len(seconds) - len(main)
    return f"in {', '.join(main)}" + (f" and {counted(others, 'other lecture')}" if others else "")


def _say_moments(moments: Sequence[Moment]) -> None:
    for moment in moments:
        say(f"  {'*' if moment.explains else ' '} {moment.lecture}  {clock(moment.start)}  {shorten(moment.text, 110)}")


def _say_topic_entry(entry: TopicEntry) -> None:
    say(f"{entry.topic.title}, {_where_taught(entry.topic)}")
    for term in entry.topic.terms:
        say(term.text)
        _say_moments(entry.moments[term.id][:_MOMENTS_OF_A_TERM])


def _say_term_entry(entry: TermEntry, limit: int) -> None:
    names = " / ".join([entry.term.text, *entry.term.variants])
    say(f"{names}: said {counted(entry.term.count, 'time')} in {counted(len(entry.term.lectures), 'lecture')}")
    if entry.topic:
        say(f"topic: {entry.topic.title}")
        say(f"with: {', '.join(term.text for term in entry.siblings[:_TERMS_OF_A_TOPIC])}")
    _say_moments(entry.moments[:limit])
