"""The commands that correct an index. An empty value undoes an edit."""

from typing import Annotated

import typer

from lectern.cli.options import Course, Data, Json, open_library
from lectern.cli.output import counted, say, say_json, say_table
from lectern_core.errors import InputError

app = typer.Typer(help="Correct lectures, words, topics and terms.", no_args_is_help=True, rich_markup_mode=None)

Rename = Annotated[str | None, typer.Option(help="Its new name.")]
Hide = Annotated[bool | None, typer.Option("--hide/--show")]
MergeInto = Annotated[str | None, typer.Option(help="The one that takes it in.")]


@app.command()
def lecture(
    course: Course,
    lecture: str,
    title: str | None = None,
    date: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD")] = None,
    player_url: Annotated[str | None, typer.Option(help="Where its recording is hosted.")] = None,
    draft: Annotated[bool | None, typer.Option("--draft/--publish")] = None,
    chapter: Annotated[list[str] | None, typer.Option(help="Replaces its chapters.", metavar="'M:SS TITLE'")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="Adds an excluded range.", metavar="M:SS-M:SS")] = None,
    data: Data = None,
) -> None:
    """Change a lecture's details, chapters or excluded ranges."""
    chapters = [(_seconds(at), text) for at, _, text in (c.strip().partition(" ") for c in chapter or [] if c)]
    gaps = [(_seconds(start), _seconds(end)) for start, _, end in (g.partition("-") for g in exclude or [] if g)]
    with open_library(data) as library:
        if gaps and "" not in (exclude or []):
            earlier = [gap for x in library.lectures(course) if lecture in (x.id, x.name) for gap in x.excluded]
            gaps += [(gap.start, gap.end) for gap in earlier]
        library.edit_lecture(
            course,
            lecture,
            title=title,
            date=date,
            player_url=player_url,
            draft=draft,
            chapters=chapters if chapter else None,
            excluded=gaps if exclude else None,
        )


@app.command()
def line(course: Course, lecture: str, was: str, text: str, data: Data = None) -> None:
    """Change the words WAS, which must be said in one line only, to TEXT."""
    with open_library(data) as library:
        lines = [line for line in library.transcript(course, lecture) if was in line.text]
        if len(lines) != 1:
            raise InputError(was, f"these words are in {counted(len(lines), 'line')}", "Quote part of one sentence")
        library.correct_line(course, lecture, lines[0], lines[0].text.replace(was, text))


@app.command()
def word(course: Course, heard: str, said: str, data: Data = None, as_json: Json = False) -> None:
    """Mend a misheard word or phrase in every lecture."""
    with open_library(data) as library:
        if said:
            replaced = library.replace_words(course, heard, said)
            say_json(replaced) if as_json else say(f"Replaced {counted(replaced.count, 'time')}.")
            return
        earlier = [r.id for r in library.edits(course).replacements if r.heard.casefold() == heard.casefold()]
        if not earlier:
            raise InputError(heard, "this has not been replaced", "See `lectern edit list`")
        library.undo_replacement(course, earlier[-1])


@app.command()
def topic(
    course: Course, topic: str, name: Rename = None, hide: Hide = None, merge_into: MergeInto = None, data: Data = None
) -> None:
    """Rename, hide or merge a topic."""
    with open_library(data) as library:
        library.edit_topic(course, topic, name=name, hidden=hide, merged_into=merge_into)


@app.command()
def term(
    course: Course, term: str, name: Rename = None, hide: Hide = None, merge_into: MergeInto = None, data: Data = None
) -> None:
    """Rename, hide or merge a term."""
    with open_library(data) as library:
        library.edit_term(course, term, name=name, hidden=hide, merged_into=merge_into)


@app.command()
def order(course: Course, lectures: Annotated[list[str] | None, typer.Argument()] = None, data: Data = None) -> None:
    """Put these lectures first, in this order."""
    with open_library(data) as library:
        library.reorder(course, lectures or [])


@app.command("course")
def course_(course: Course, name: Annotated[str, typer.Option(help="Its new name.")], data: Data = None) -> None:
    """Rename a course."""
    with open_library(data) as library:
        library.rename_course(course, name)


@app.command("list")
def list_(course: Course, data: Data = None, as_json: Json = False) -> None:
    """List the edits of words, topics and terms."""
    with open_library(data) as library:
        edits = library.edits(course)
    rows = [["word", r.heard, r.said] for r in edits.replacements] + [
        [kind, e.found_as, "hidden" if e.hidden else f"merged into {e.merged_into}" if e.merged_into else str(e.name)]
        for kind, entries in (("topic", edits.topics), ("term", edits.terms))
        for e in entries
    ]
    say_json(edits) if as_json else say_table([["kind", "found as", "now"], *rows])


def _seconds(clock: str) -> float:
    try:
        return float(sum(float(part) * 60**n for n, part in enumerate(reversed(clock.split(":")))))
    except ValueError:
        raise InputError(repr(clock), "this is not a time", "Write it as 2:05 or 1:02:05") from None
