"""Prometheus metrics, and the listener that serves them."""

import contextlib
import ssl
import threading
from collections.abc import Iterator
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from prometheus_client import Histogram, make_wsgi_app

from lectern_core.errors import InputError
from lectern_core.network import cannot_listen, has_service_token, is_loopback, split_address
from lectern_core.settings import Settings

JOB_SECONDS = Histogram("lectern_job_seconds", "Jobs run", ["task", "outcome"], buckets=(0.1, 1, 5, 20, 60, 300, 1800))
REQUEST_SECONDS = Histogram("lectern_request_seconds", "HTTP and gRPC requests", ["operation", "status"])


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True

    def handle_error(self, *_: Any) -> None:
        """A scraper that hangs up is no news."""


class _Quiet(WSGIRequestHandler):
    timeout = 10

    def log_message(self, *_: Any) -> None:
        """Nor is a scrape."""


@contextlib.contextmanager
def serving_metrics(address: str, settings: Settings) -> Iterator[int]:
    """Gives the port. With a service token set, scrapers must send it."""
    host, port = split_address(address)
    if not (is_loopback(host) or settings.service_token):
        raise InputError(address, "beyond loopback, metrics need a token", "Set LECTERN_SERVICE_TOKEN")
    metrics = make_wsgi_app()

    def guarded(environ: dict[str, Any], start_response: Any) -> Any:
        if not settings.service_token or has_service_token(environ.get("HTTP_AUTHORIZATION", ""), settings):
            return metrics(environ, start_response)
        start_response("401 Unauthorized", [("WWW-Authenticate", "Bearer")])
        return []

    try:
        server = make_server(host, port, guarded, _Server, _Quiet)
    except OSError:
        raise cannot_listen(address) from None
    if settings.tls_certificate:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(settings.tls_certificate, settings.tls_key)
        server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    threading.Thread(target=server.serve_forever, name="metrics", daemon=True).start()
    with server:
        try:
            yield server.server_port
        finally:
            server.shutdown()
