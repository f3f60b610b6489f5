"""Runs the web application, the workflow and the workers in this process."""

import contextlib
import gc
import socket
import threading
from collections.abc import Callable, Iterator

import uvicorn

from lectern.roles import embedded_workers
from lectern.stores import open_blobs, open_catalogue
from lectern_core.errors import InputError, UnavailableError
from lectern_core.network import LOOPBACK_NAMES, is_loopback
from lectern_core.settings import Settings
from lectern_gateway.operations.gateway import Gateway
from lectern_gateway.server import web_application
from lectern_gateway.workflow.drivers import Scheduler
from lectern_gateway.workflow.reconcile import Workflow

_GRACE_S = 10


@contextlib.contextmanager
def running_gateway(settings: Settings) -> Iterator[Gateway]:
    blobs, stop = open_blobs(settings), threading.Event()
    with (
        contextlib.closing(open_catalogue(settings)) as catalogue,
        embedded_workers(settings, blobs, wait=False) as bus,
    ):
        scheduler = Scheduler(catalogue, Workflow(catalogue, blobs, bus, settings.pieces_at_once))
        (thread := threading.Thread(target=scheduler.run, args=(stop,), name="workflow", daemon=True)).start()
        try:
            yield Gateway(catalogue, blobs, settings.models, scheduler)
        finally:
            stop.set()
            thread.join(_GRACE_S)


def serve(settings: Settings, host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """Until SIGTERM or Ctrl-C. Work that is cut short resumes at the next start."""
    if not is_loopback(host):
        raise InputError(host, "without sign-in, lectern listens only on this machine", "Leave out --host")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = f"this address cannot be listened on ({error.strerror})"
        raise UnavailableError(f"{host}:{port}", cause, "Choose another with --port") from None
    # Connections inherit it. Without it, small answers wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, running_gateway(settings) as gateway:
        app = web_application(gateway, {*LOOPBACK_NAMES, host})
        config = uvicorn.Config(app, log_level="warning", server_header=False, timeout_graceful_shutdown=_GRACE_S)
        # What was loaded so far lives as long as the process, and walking it would stall a page now and then.
        gc.freeze()
        on_ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])
