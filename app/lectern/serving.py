"""Runs the web application, the workflow and the workers in this process."""

import contextlib
import gc
import math
import socket
import threading
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import urlsplit

import uvicorn
from prometheus_client import Gauge

from lectern.roles import embedded_workers, services
from lectern.stores import open_blobs, open_catalogue
from lectern_core.errors import InputError, OutageError
from lectern_core.metrics import serving_metrics
from lectern_core.network import LOOPBACK_NAMES, cannot_listen, is_loopback, split_address
from lectern_core.settings import Settings
from lectern_core.tasks import TASKS
from lectern_gateway.operations.admission import Admission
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
            yield Gateway(catalogue, blobs, settings, scheduler, services(settings, blobs))
        finally:
            stop.set()
            thread.join(_GRACE_S)


def serve(settings: Settings, host: str, port: int, grpc: str, metrics: str, on_ready: Callable[[str], None]) -> None:
    """Until SIGTERM or Ctrl-C. Work that is cut short resumes at the next start."""
    _check_exposure(settings, [host, *([split_address(grpc)[0]] if grpc else [])])
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError:
        raise cannot_listen(f"{host}:{port}") from None
    # Connections inherit it. Without it, small answers wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, running_gateway(settings) as gateway, contextlib.ExitStack() as listeners:
        admission = Admission(gateway)
        app = web_application(gateway, {*LOOPBACK_NAMES, host, urlsplit(settings.url).hostname or host}, admission)
        scheme = "https" if settings.tls_certificate else "http"
        address = f"{scheme}://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        gateway.url, ready = settings.url or address, f"lectern is at {address}"
        if grpc:
            from lectern_gateway.rpc.index_service import serving_index

            ready += f" with gRPC on port {listeners.enter_context(serving_index(grpc, gateway, admission))}"
        if metrics:
            _export_backlog(gateway)
            ready += f" with metrics on port {listeners.enter_context(serving_metrics(metrics, settings))}"
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_S,
            ssl_certfile=settings.tls_certificate,
            ssl_keyfile=settings.tls_key,
        )
        # What was loaded so far lives as long as the process, and walking it would stall a page now and then.
        gc.freeze()
        on_ready(ready)
        uvicorn.Server(config).run([listener])


def _check_exposure(settings: Settings, hosts: list[str]) -> None:
    url = urlsplit(settings.url)
    if not settings.url and (exposed := [host for host in hosts if not is_loopback(host)]):
        remedy = "Set LECTERN_URL to its public address, which turns sign-in on"
        raise InputError(exposed[0], "without sign-in, lectern listens only on this machine", remedy)
    if url.scheme == "http" and not all(map(is_loopback, [url.hostname or "", *hosts])):
        raise InputError("LECTERN_URL", "sessions would travel in the clear", "Use an https address")
    if not settings.url and (settings.oidc_issuer or settings.lti_platforms != "[]"):
        raise InputError("LECTERN_URL", "a provider or an LMS is set, but not this", "Set it to the public address")


def _export_backlog(gateway: Gateway) -> None:
    def released(task: str) -> float:
        try:
            return gateway.catalogue.released_jobs().get(task, 0)
        except OutageError:
            return math.nan

    gauge = Gauge("lectern_released_jobs", "Jobs that wait for a worker, or are being run", ["task"])
    for task in TASKS:
        gauge.labels(task).set_function(partial(released, task))
