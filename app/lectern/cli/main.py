import errno
import logging
import os
import sys
from typing import Annotated

import typer

from lectern.cli import browsing, editing, importing, indexing, insights, operating, sharing, studying
from lectern.cli.output import complain, log_with
from lectern_core.errors import LecternError

app = typer.Typer(
    help="Turn a course's recordings into a searchable index of topics, terms and moments.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    indexing.index,
    browsing.search,
    browsing.topics,
    browsing.terms,
    browsing.chapters,
    studying.slides,
    studying.outline,
    studying.notes,
    studying.ask,
    studying.digest,
    insights.map_,
    insights.related,
    insights.label,
    insights.report,
    browsing.export,
    indexing.transcribe,
    browsing.list_,
    indexing.remove,
    indexing.status,
    indexing.retry,
    indexing.cancel,
    indexing.archive,
    indexing.restore,
    importing.import_,
    importing.new_edition,
    sharing.withdraw,
    sharing.share,
    sharing.invite,
    sharing.token,
    sharing.audit,
    sharing.sign_in_link,
    operating.serve,
    operating.cluster,
    operating.migrate,
    operating.models,
    operating.doctor,
    operating.worker,
):
    app.command(command.__name__.rstrip("_").replace("_", "-"))(command)
app.add_typer(editing.app, name="edit")


@app.callback()
def _common(
    verbose: Annotated[bool, typer.Option("--verbose", help="Log details and tracebacks.")] = False,
) -> None:
    log_with(logging.Formatter(), logging.INFO if verbose else logging.WARNING)


def main() -> None:
    status = 0
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else 1
    except LecternError as error:
        complain(f"error: {error}")
        status = 1
    except OSError as error:
        remedy = "Free some space" if error.errno == errno.ENOSPC else "Check the path and its permissions"
        complain(f"error: {error.filename or 'lectern'}: {error.strerror or error}. {remedy}, and run this again.")
        status = 1
    # Everything is stored by now. A normal exit would wait for an interrupted job, and unload every model.
    sys.stderr.flush()
    os._exit(status)
