"""The commands that bring courses in from elsewhere, or from last year."""

from typing import Annotated

import typer

from lectern.cli.options import Course, Data, Json, open_library
from lectern.cli.output import complain_and_exit, counted, progress_display, say, say_json
from lectern_core.errors import InputError


def import_(
    source: Annotated[str, typer.Argument(help="A manifest's path or URL; with --opencast, that server's URL.")],
    opencast: Annotated[bool, typer.Option("--opencast", help="Read Opencast's External API.")] = False,
    series: Annotated[list[str] | None, typer.Option(help="Only this Opencast series.", metavar="ID")] = None,
    write_back: Annotated[bool, typer.Option("--write-back", help="Give Opencast captions and chapters.")] = False,
    keep_media: Annotated[bool, typer.Option("--keep-media", help="Keep recordings that have a player.")] = False,
    delete_many: Annotated[bool, typer.Option("--delete-many", help="Allow deleting most of a source.")] = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Bring courses into step with another platform. Running it again fetches only what changed."""
    from lectern.importing import import_manifest, import_opencast
    from lectern_core.settings import load_settings
    from lectern_gateway.operations.importing import ImportOptions

    if (series or write_back) and not opencast:
        raise InputError(source, "a manifest has no series, and takes nothing back", "Add --opencast")
    settings, options = load_settings(data), ImportOptions(keep_media, delete_many)
    with progress_display() as show:
        if opencast:
            report = import_opencast(settings, source, series or [], options, write_back, show)
        else:
            report = import_manifest(settings, source, options, show)
    counts = [f"{getattr(report, name):,} {name}" for name in ("added", "updated", "unchanged", "deleted")]
    counts += [f"{counted(report.written_back, 'track')} written back"] * write_back
    say_json(report) if as_json else say(f"{counted(len(report.courses), 'course')}: {', '.join(counts)}")
    complain_and_exit(report.warnings, report.errors)


def new_edition(
    course: Course,
    name: Annotated[str, typer.Argument(help="The new course's name.")],
    keep: Annotated[list[str] | None, typer.Option(help="A lecture to carry over.", metavar="LECTURE")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Start next year's course with this one's syllabus, glossary and corrections of words."""
    with open_library(data) as library, progress_display() as show:
        report = library.new_edition(course, name, keep or [], on_progress=show)
    say_json(report) if as_json else say(f"{report.course}: {counted(report.lectures, 'lecture')}")
    complain_and_exit(report.warnings, report.errors)
