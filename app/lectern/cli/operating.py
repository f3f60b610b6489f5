"""The commands for whoever runs the machines."""

import contextlib
import signal
import sys
import threading
from typing import Annotated

import typer

from lectern.cli.options import Data, Json
from lectern.cli.output import complain, say, say_json
from lectern_core.errors import InputError


def models(
    language: Annotated[list[str] | None, typer.Option(help="[default: en and it]", metavar="CODE")] = None,
    model: Annotated[list[str] | None, typer.Option(help="A Whisper model. [default: this machine's]")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Download and prepare models now, instead of on first use."""
    from lectern.models import prepare_models
    from lectern_core.languages import language_code
    from lectern_core.settings import load_settings

    settings = load_settings(data)
    prepare_models(settings, [language_code(code) for code in language or ["en", "it"]], model or [""])
    say_json({"models": settings.models}) if as_json else say(f"The models are in {settings.models}")


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.", metavar="H")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.", metavar="N")] = 8000,
    data: Data = None,
) -> None:
    """Serve the web pages and the HTTP API."""
    from lectern import serving
    from lectern_core.settings import load_settings

    # The server stops on either signal, then raises it again.
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))
    serving.serve(load_settings(data), host, port, lambda url: complain(f"lectern is at {url} (Ctrl-C stops it)"))


def worker(
    role: Annotated[str, typer.Argument(help="stt, nlp, topics or media.")],
    listen: Annotated[
        str | None, typer.Option(help="Serve gRPC on this loopback address.", metavar="HOST:PORT")
    ] = None,
    data: Data = None,
) -> None:
    """Run one service in this process, taking jobs from LECTERN_NATS_URL, calls over gRPC, or both."""
    from lectern.roles import handler_for, open_bus, working
    from lectern.stores import open_blobs
    from lectern_core.rpc import start_server
    from lectern_core.settings import load_settings

    settings = load_settings(data)
    blobs = open_blobs(settings)
    handler = handler_for(role, settings, blobs)
    if not (settings.nats_url or listen):
        raise InputError(role, "no work can reach this worker", "Set LECTERN_NATS_URL, or give --listen")
    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    with contextlib.ExitStack() as running:
        if settings.nats_url:
            bus = running.enter_context(contextlib.closing(open_bus(settings)))
            running.enter_context(working(bus, [role], settings, blobs))
        if listen:
            server, port = start_server(listen, role, handler)
            running.callback(lambda: server.stop(grace=30).wait())
        complain(f"The {role} worker is ready" + (f" on port {port}." if listen else "."))
        stop.wait()
