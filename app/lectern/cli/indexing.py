"""The commands that run jobs."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lectern.cli.options import Course, Data, Json, Language, Model, open_library
from lectern.cli.output import complain, complain_and_exit, counted, progress_display, say, say_json, say_table
from lectern_core.errors import InputError

if TYPE_CHECKING:
    from lectern_gateway.index.views import IndexReport
    from lectern_gateway.intake.survey import Survey

Glossary = Annotated[Path | None, typer.Option(help="Names and terms to expect, one to a line.", metavar="FILE")]
_SKIPPED_SHOWN = 10


def index(
    paths: Annotated[list[Path], typer.Argument(help="Recordings, captions, decks, or folders of them.")],
    course: Annotated[str, typer.Option(help="The course to create or update.", metavar="NAME")],
    syllabus: Annotated[Path | None, typer.Option(help="Text, Markdown, PDF, DOCX or HTML.", metavar="FILE")] = None,
    glossary: Glossary = None,
    language: Language = None,
    model: Model = None,
    retranscribe: Annotated[
        bool | None,
        typer.Option("--retranscribe/--use-captions", help="Transcribe even where there are captions."),
    ] = None,
    lectures: Annotated[Path | None, typer.Option(help="A CSV that overrides the grouping.", metavar="FILE")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show how the files are grouped.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Only print the grouping, as a CSV for --lectures.")] = False,
    preset: Annotated[str | None, typer.Option(help="default, or paper for the published recipe.")] = None,
    neighbours: Annotated[int | None, typer.Option(min=0, help="Words that each syllabus word may add (k).")] = None,
    similarity: Annotated[float | None, typer.Option(min=0, max=1, help="How alike those must be.")] = None,
    video_slides: Annotated[
        bool | None, typer.Option("--video-slides/--no-video-slides", help="Look for slides in video. [default: yes]")
    ] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Index lectures. Running it again does only what changed, and remembers the options."""
    with open_library(data) as library:
        if dry_run or as_csv:
            found = library.preview(paths, course, language=language, lectures=lectures)
            (_say_survey_as_csv if as_csv else _say_survey_as_json if as_json else _say_survey)(found)
            return
        with progress_display() as show:
            report = library.index(
                paths,
                course,
                syllabus=syllabus,
                glossary=glossary,
                language=language,
                model=model,
                retranscribe=retranscribe,
                lectures=lectures,
                preset=preset,
                neighbours=neighbours,
                similarity=similarity,
                video_slides=video_slides,
                on_progress=show,
            )
    _finish(report, as_json)


def transcribe(
    file: Annotated[Path, typer.Argument(help="A recording, or captions to convert.")],
    kind: Annotated[str, typer.Option("--format", help="txt, srt, vtt or json.")] = "txt",
    model: Model = None,
    language: Language = None,
    glossary: Glossary = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Print one recording's words. If it is interrupted, the same command resumes."""
    with open_library(data) as library, progress_display() as show:
        kind = "json" if as_json else kind
        result = library.transcribe(
            file, format=kind, glossary=glossary, language=language, model=model, on_progress=show
        )
    say(result.text, end="")
    complain_and_exit(result.warnings, result.errors)


def remove(
    course: Course,
    lectures: Annotated[list[str] | None, typer.Argument(help="The lectures to remove.")] = None,
    whole: Annotated[bool, typer.Option("--all", help="Remove the whole course.")] = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Remove lectures or a course from the index. Your own files are never touched."""
    if bool(lectures) == whole:
        raise InputError(course, "it is not clear what to remove", "Name lectures, or give --all for the course")
    with open_library(data) as library:
        if lectures:
            with progress_display() as show:
                report = library.remove_lectures(course, lectures, on_progress=show)
            _finish(report, as_json)
        else:
            library.remove_course(course)
            say_json({"removed": course}) if as_json else say(f"Removed {course}.")


def status(course: Course, data: Data = None, as_json: Json = False) -> None:
    """Show how far each lecture has come."""
    with open_library(data) as library:
        found = library.status(course)
    rows = [[x.name, x.stage + (f" {x.progress:.0%}" if x.progress else ""), x.error or ""] for x in found.lectures]
    say_json(found) if as_json else say_table([["lecture", "stage", "error"], *rows])
    complain_and_exit(found.errors, [])


def retry(
    course: Course,
    lecture: Annotated[str | None, typer.Argument(help="Only this lecture, also if it was cancelled.")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Run again what failed."""
    with open_library(data) as library, progress_display() as show:
        report = library.retry(course, lecture, on_progress=show)
    _finish(report, as_json)


def cancel(course: Course, lecture: str, data: Data = None) -> None:
    """Stop working on a lecture. What is done is kept, for a retry."""
    with open_library(data) as library:
        library.cancel(course, lecture)


def archive(course: Course, file: Path, data: Data = None) -> None:
    """Write a course, with its recordings and corrections, as one file."""
    with open_library(data) as library:
        library.archive(course, file)


def restore(
    file: Path,
    course: Annotated[str | None, typer.Option(help="Another name for it.", metavar="NAME")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Bring back an archived course."""
    with open_library(data) as library:
        restored = library.restore(file, course)
    say_json(restored) if as_json else say(f"{restored.name}: {counted(restored.lectures, 'lecture')}")


def _finish(report: "IndexReport", as_json: bool) -> None:
    for path, reason in list(report.skipped.items())[:_SKIPPED_SHOWN]:
        complain(f"skipped {Path(path).name}: {reason}")
    if len(report.skipped) > _SKIPPED_SHOWN:
        complain(f"skipped {counted(len(report.skipped) - _SKIPPED_SHOWN, 'more file')}; --dry-run lists them")
    if as_json:
        say_json(report)
    else:
        sizes = [
            counted(report.lectures, "lecture"),
            counted(report.topics, "topic"),
            counted(report.terms, "term"),
        ]
        say(f"{report.course}: {', '.join(sizes)}")
    complain_and_exit(report.warnings, report.errors)


def _root(found: "Survey") -> Path:
    files = [*found.skipped, *(path for group in found.lectures for path in group.files)]
    return Path(os.path.commonpath([path.parent for path in [*files, *filter(None, [found.syllabus])]] or [Path()]))


def _say_survey(found: "Survey") -> None:
    root = _root(found)
    for number, group in enumerate(found.lectures, 1):
        say(f"{number}. {group.name}")
        for role, paths in (
            ("captions", group.captions[:1]),
            ("recording", group.recordings),
            ("deck", group.decks),
        ):
            for path in paths:
                say(f"    {role:<10} {path.relative_to(root)}")
    if found.syllabus:
        say(f"syllabus: {found.syllabus.relative_to(root)}")
    for path, reason in found.skipped.items():
        say(f"skipped: {path.relative_to(root)} ({reason})")


def _say_survey_as_json(found: "Survey") -> None:
    skipped = {str(path): reason for path, reason in found.skipped.items()}
    say_json({"lectures": found.lectures, "syllabus": found.syllabus, "skipped": skipped})


def _say_survey_as_csv(found: "Survey") -> None:
    from lectern_core.spreadsheet import as_csv
    from lectern_gateway.intake.table import COLUMNS, SKIP

    root = _root(found)
    rows = [(p, g.name, g.title) for g in found.lectures for p in g.files if p not in found.skipped]
    rows += [(path, SKIP, "") for path in found.skipped]
    say(as_csv([COLUMNS, *((path.relative_to(root).as_posix(), *rest) for path, *rest in rows)]), end="")
