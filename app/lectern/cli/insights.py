"""The commands with which lecturers see their course: maps, themes and the delivery report."""

from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer

from lectern.cli.options import Course, Data, Json, Lectures, Output, open_library
from lectern.cli.output import (
    complain,
    complain_and_exit,
    deliver,
    format_for,
    progress_display,
    say,
    say_json,
    say_table,
)
from lectern_core.errors import InputError
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.index.insight_views import Evaluation, LectureDelivery

_CORRELATIONS_SHOWN = 20


def map_(
    course: Course,
    lectures: Lectures = None,
    model: Annotated[str, typer.Option(help="lda, or index for the index's own topics.")] = "lda",
    topics: Annotated[int, typer.Option(help="How many topics LDA finds. [default: chosen]", show_default=False)] = 0,
    kind: Annotated[
        str | None, typer.Option("--format", help="intensity, chord, circle, forceatlas2, csv or gexf.")
    ] = None,
    output: Output = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Map the topics of a course, or of some of its lectures."""
    with open_library(data) as library:
        if kind or output:
            kind = kind or format_for(output, {".svg": "intensity", ".csv": "csv", ".gexf": "gexf"})
            return deliver(library.export_map(course, lectures or (), format=kind, model=model, topics=topics), output)
        found = library.topic_map(course, lectures or (), model=model, topics=topics)
    rows = [[t.title, f"{t.lecture} {clock(t.start)}", ", ".join(w.text for w in t.words[:8])] for t in found.topics]
    return say_json(found) if as_json else say_table([["topic", "strongest at", "words"], *rows])


def related(course: Course, lecture: str, data: Data = None, as_json: Json = False) -> None:
    """Show where else each chapter of a lecture is taught, in this course and in others."""
    with open_library(data) as library:
        found = library.also_taught(course, lecture)
    if as_json:
        say_json({"chapters": found})
    for chapter in [] if as_json else found:
        say(f"{clock(chapter.start)} {chapter.title}")
        for link in chapter.elsewhere:
            say(f"    {link.course}: {link.lecture}  {clock(link.start)}  {link.title}")


def label(
    what: Annotated[str, typer.Argument(help="A course; or a recording, captions, or text with one segment a line.")],
    themes: Annotated[Path | None, typer.Option(help="OWL, SKOS, a spreadsheet or JSON.", metavar="FILE")] = None,
    method: Annotated[str, typer.Option(help="default, corex, lda, bertopic or endpoint.")] = "default",
    truth: Annotated[Path | None, typer.Option(help="Your own labels, to measure against.", metavar="FILE")] = None,
    kind: Annotated[str | None, typer.Option("--format", help="Of a course: timeline or csv.")] = None,
    output: Output = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take a course's themes away.")] = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Tag segments with your themes. A course keeps its themes, for search and for new lectures."""
    with open_library(data) as library:
        is_file = Path(what).is_file() or (
            Path(what).suffix and all(what != course.name for course in library.courses())
        )
        if is_file and (kind or output or clear or not themes):
            raise InputError(
                what, "a file is labelled with --themes, and has no timeline", "Give --themes, and perhaps --json"
            )
        if clear:
            return library.remove_themes(what)
        if is_file and themes:
            found = library.label(what, themes, method=method, truth=truth)
        else:
            with progress_display() as show:
                found = library.label_course(what, themes, method=method, truth=truth, on_progress=show)
            if not found.coverage:
                raise InputError(what, "the course has no themes", "Give it some with --themes")
        for seed, corrected in sorted(found.corrections.items()):
            complain(f"took {seed} for {corrected}")
        if kind or output:
            kind = kind or format_for(output, {".svg": "timeline", ".csv": "csv"})
            return deliver(library.export_themes(what, format=kind), output)
    if as_json:
        return say_json(found)
    if found.evaluation:
        return _say_evaluation(found.evaluation)
    for number, segment in enumerate(found.segments if is_file else [], 1):
        place = number if segment.start is None else clock(segment.start)
        labels = "; ".join(
            f"{theme} ({', '.join(words)})" if words else theme for theme, words in segment.words.items()
        )
        say(f"{place}  {labels or '-'} | {shorten(segment.text, 70)}")
    for own in [] if is_file else found.coverage:
        say(f"{own.theme}: " + (f"{own.seconds / 60:.0f} min" if own.taught else "never taught"))
        for span in sorted(own.taught, key=lambda span: span.start - span.end)[:3]:
            say(f"    {span.lecture}  {clock(span.start)}-{clock(span.end)}  {', '.join(span.words)}")
    return None


def report(
    course: Course,
    lectures: Lectures = None,
    ratings: Annotated[Path | None, typer.Option(help="Ratings or test scores to correlate.", metavar="FILE")] = None,
    kind: Annotated[str | None, typer.Option("--format", help="chart or csv.")] = None,
    output: Output = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Measure how lectures are spoken and how they use their slides. There is no overall grade."""
    with open_library(data) as library:
        if ratings:
            found = library.correlations(course, ratings)
            rows = [
                [
                    c.aspect,
                    c.feature,
                    c.lectures,
                    f"{c.r:+.2f}",
                    f"{c.low:+.2f} to {c.high:+.2f}",
                    f"{c.p:.3f}",
                    f"{c.q:.3f}",
                ]
                for c in found
            ]
            headings = ["aspect", "feature", "lectures", "r", "95 % interval", "p", "corrected p"]
            return say_json({"correlations": found}) if as_json else say_table([headings, *rows[:_CORRELATIONS_SHOWN]])
        whole = library.report(course, lectures or ())
        if kind or output:
            kind = kind or format_for(output, {".svg": "chart", ".csv": "csv"})
            deliver(library.export_report(course, lectures or (), format=kind), output)
        elif as_json:
            say_json(whole)
        else:
            for lecture in whole.lectures:
                _say_delivery(lecture)
    return complain_and_exit(whole.warnings, [])


def _say_evaluation(evaluation: Evaluation) -> None:
    named = {f"all ({evaluation.segments} segments)": evaluation.overall, **evaluation.themes}
    rows = [[name, *("-" if x is None else f"{x:.3f}" for x in vars(own).values())] for name, own in named.items()]
    say_table([["theme", "accuracy", "precision", "recall", "F1", "Hamming loss"], *rows])


def _say_delivery(lecture: LectureDelivery) -> None:
    from lectern_gateway.exports.delivery import FEATURES

    if all(value is None for value in lecture.features.values()):
        say(f"{lecture.lecture}: unavailable, since it has neither sound nor slides")
        return
    say(lecture.lecture)
    for name, value in lecture.features.items():
        say(f"    {FEATURES[name].en:<38}{'unavailable' if value is None else FEATURES[name].written(value)}")
    for finding in lecture.findings:
        say(f"  * {clock(finding.start)}-{clock(finding.end)}  {finding.kind} {finding.slide or ''}".rstrip())
