"""The commands for whoever runs the machines."""

import contextlib
import logging
import signal
import sys
import threading
from typing import TYPE_CHECKING, Annotated

import typer

from lectern.cli.options import Data, Json
from lectern.cli.output import complain, log_with, say, say_json
from lectern_core.errors import InputError

if TYPE_CHECKING:
    from lectern_core.settings import Settings

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.", metavar="N")]
Metrics = Annotated[str, typer.Option(help="Serve Prometheus metrics here.", metavar="HOST:PORT")]
_log = logging.getLogger(__name__)


def models(
    language: Annotated[list[str] | None, typer.Option(help="[default: en and it]", metavar="CODE")] = None,
    model: Annotated[list[str] | None, typer.Option(help="A Whisper model. [default: this machine's]")] = None,
    writer: Annotated[str, typer.Option(help="A transformers model that writes summaries.", metavar="NAME")] = "",
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Download and prepare models now, instead of on first use."""
    from lectern.models import prepare_models
    from lectern_core.languages import language_code
    from lectern_core.settings import load_settings

    settings = load_settings(data)
    prepare_models(
        settings,
        [language_code(code) for code in language or ["en", "it"]],
        model or [""],
        writer or settings.writer_model,
    )
    say_json({"models": settings.models}) if as_json else say(f"The models are in {settings.models}")


def doctor(data: Data = None, as_json: Json = False) -> None:
    """Check the folders, models, devices and servers, and say how to mend what is wrong."""
    from lectern.doctor import examine
    from lectern_core.settings import load_settings

    findings = []
    for finding in examine(load_settings(data)):
        findings.append(finding)
        if not as_json:
            say(f"{finding.state:<6} {finding.subject:<22} {finding.message}")
    if as_json:
        say_json({"findings": findings})
    raise typer.Exit(any(finding.state == "fault" for finding in findings))


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.", metavar="H")] = "127.0.0.1",
    port: Port = 8000,
    grpc: Annotated[str, typer.Option(help="Serve gRPC here too.", metavar="HOST:PORT")] = "",
    metrics: Metrics = "",
    data: Data = None,
) -> None:
    """Serve the web pages and the APIs."""
    from lectern import serving

    settings = _service_settings(data)
    # The server stops on either signal, then raises it again.
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))
    serving.serve(settings, host, port, grpc, metrics, _log.warning)


def worker(
    role: Annotated[str, typer.Argument(help="stt, nlp, topics, media, slides, summarize or delivery.")],
    listen: Annotated[str, typer.Option(help="Serve gRPC here.", metavar="HOST:PORT")] = "",
    metrics: Metrics = "",
    data: Data = None,
) -> None:
    """Run one service in this process, taking jobs from LECTERN_NATS_URL, calls over gRPC, or both."""
    from lectern.roles import handler_for, open_bus, working
    from lectern.stores import open_blobs
    from lectern_core.metrics import serving_metrics
    from lectern_core.stage_service import serving_stage

    settings = _service_settings(data)
    blobs = open_blobs(settings)
    handler = handler_for(role, settings, blobs)
    if not (settings.nats_url or listen):
        raise InputError(role, "no work can reach this worker", "Set LECTERN_NATS_URL, or give --listen")
    stop, ready = _set_by_signals(), f"The {role} worker is ready"
    with contextlib.ExitStack() as running:
        if listen:
            ready += f" with gRPC on port {running.enter_context(serving_stage(listen, settings, role, handler))}"
        if metrics:
            ready += f" with metrics on port {running.enter_context(serving_metrics(metrics, settings))}"
        if settings.nats_url:
            bus = running.enter_context(contextlib.closing(open_bus(settings)))
            running.enter_context(working(bus, [role], settings, blobs))
        _log.warning(ready)
        stop.wait()


def cluster(port: Port = 8000, data: Data = None) -> None:
    """Run NATS, MinIO, PostgreSQL, every worker and a gateway as processes of this machine."""
    from lectern.local_cluster import LocalCluster
    from lectern_core.settings import load_settings

    stop, folder = _set_by_signals(), load_settings(data).data
    with LocalCluster(folder) as running:
        running.start_workers()
        complain(f"lectern is at {running.start_gateway('gateway', port)}, and its logs are in {running.logs}")
        stop.wait()


def migrate(data: Data = None) -> None:
    """Bring the catalogue's schema up to date, as any other command would first."""
    from lectern.stores import open_catalogue

    open_catalogue(_service_settings(data)).close()


def _service_settings(data: str | None) -> "Settings":
    from lectern_core.logs import JsonFormatter
    from lectern_core.settings import load_settings

    settings = load_settings(data)
    if settings.log_format == "json":
        log_with(JsonFormatter(), logging.INFO)
    return settings


def _set_by_signals() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    return stop
