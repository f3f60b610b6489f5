"""Results go to standard output; progress and warnings to standard error.

Control characters are left out, since a caption could send commands to the reader's terminal.
"""

import contextlib
import json
import logging
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from lectern_core.errors import InputError
from lectern_core.normaliser import CONTROL, cut_at

if TYPE_CHECKING:
    from lectern_gateway.index.views import Download, Progress

_LOG_EVERY_S = 10


def say(text: str = "", end: str = "\n") -> None:
    print(CONTROL.sub("", text), end=end, flush=True)


def say_with_bold(text: str, spans: Sequence[tuple[int, int]]) -> None:
    bold, plain = ("\x1b[1m", "\x1b[0m") if sys.stdout.isatty() else ("*", "*")
    parts = [CONTROL.sub("", part) for part in cut_at(text, spans)]
    print(
        "    " + "".join(f"{bold}{part}{plain}" if n % 2 else part for n, part in enumerate(parts)),
        flush=True,
    )


def complain(text: str) -> None:
    print(CONTROL.sub("", text), file=sys.stderr, flush=True)


def complain_and_exit(warnings: list[str], errors: list[str]) -> None:
    for level, messages in (("warning", warnings), ("error", errors)):
        for message in messages:
            complain(f"{level}: {message}")
    if errors:
        raise typer.Exit(1)


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(self.format(record))


def log_with(formatter: logging.Formatter, level: int) -> None:
    (handler := _ToStandardError()).setFormatter(formatter)
    for package in ("", "_core", "_gateway", "_delivery", "_media", "_nlp", "_slides", "_stt", "_summarize", "_topics"):
        logger = logging.getLogger(f"lectern{package}")
        logger.handlers, logger.propagate = [handler], False
        logger.setLevel(level)
    logging.getLogger("uvicorn").handlers = [handler]


def say_json(result: object) -> None:
    say(json.dumps(result, ensure_ascii=False, default=lambda v: str(v) if isinstance(v, Path) else vars(v)))


def deliver(download: "Download", output: Path | None) -> None:
    if output:
        output.write_bytes(download.content)
    elif download.media_type == "application/pdf" and sys.stdout.isatty():
        raise InputError(download.name, "a terminal cannot show it", "Name a file with --output")
    else:
        sys.stdout.buffer.write(download.content)
        sys.stdout.flush()


def format_for(output: Path | None, by_suffix: Mapping[str, str]) -> str:
    if not output or output.suffix.lower() not in by_suffix:
        raise InputError(
            str(output), "its ending names no format", f"End it in {' or '.join(by_suffix)}, or give --format"
        )
    return by_suffix[output.suffix.lower()]


def say_table(rows: Sequence[Sequence[object]]) -> None:
    """The first row is the headings. Columns of numbers align right."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    sides = [">" if isinstance(cell, int) else "<" for cell in rows[-1]]
    lines = ("  ".join(f"{cell!s:{s}{w}}" for cell, s, w in zip(row, sides, widths, strict=True)) for row in rows)
    say("\n".join(line.rstrip() for line in lines))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@contextlib.contextmanager
def progress_display() -> Iterator[Callable[[list["Progress"]], None]]:
    """Bars with the time left on a terminal; elsewhere a line now and then."""
    from rich import progress
    from rich.console import Console

    from lectern_gateway.exports.timed_text import clock

    console = Console(stderr=True)
    columns = (
        "{task.description}",
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
    )
    bars = progress.Progress(*columns, console=console, speed_estimate_period=3600, disable=not console.is_terminal)
    tasks: dict[str, progress.Task] = {}
    logged, last_line = time.monotonic(), ""

    def show(steps: list["Progress"]) -> None:
        nonlocal logged, last_line
        for step in steps:
            if step.step not in tasks:
                bars.add_task(step.step, total=step.total, completed=step.done)  # type: ignore[arg-type]
                tasks[step.step] = bars.tasks[-1]
            bars.update(tasks[step.step].id, completed=step.done, total=step.total)
        running = next((task for task in tasks.values() if not task.finished), None)
        if bars.disable and running and time.monotonic() - logged > _LOG_EVERY_S:
            left = f", {clock(running.time_remaining)} left" if running.time_remaining else ""
            if (line := f"{running.description}: {running.percentage:.0f}%{left}") != last_line:
                logged, last_line = time.monotonic(), line
                complain(line)

    with contextlib.nullcontext() if bars.disable else bars:
        yield show
