"""What every gRPC server of lectern has: health, reflection, TLS, and a check of each call's credential."""

import contextlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from google.protobuf.descriptor import ServiceDescriptor
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2_grpc

from lectern_core import errors
from lectern_core.network import cannot_listen, split_address
from lectern_core.settings import Settings

CODES: Mapping[type[errors.LecternError], grpc.StatusCode] = {
    errors.InputError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.TooLargeError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.BusyError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.NotFoundError: grpc.StatusCode.NOT_FOUND,
    errors.ConflictError: grpc.StatusCode.ALREADY_EXISTS,
    errors.SignInError: grpc.StatusCode.UNAUTHENTICATED,
    errors.ForbiddenError: grpc.StatusCode.PERMISSION_DENIED,
    errors.UnavailableError: grpc.StatusCode.FAILED_PRECONDITION,
    errors.OutageError: grpc.StatusCode.UNAVAILABLE,
}
FAULT = "lectern-fault"
"""The trailer that holds an error's kind, name, cause and remedy, as JSON."""
_GRACE_S = 20


@contextlib.contextmanager
def status_codes(context: Any) -> Iterator[None]:
    """A call whose deadline passed while it was queued is not begun."""
    if not context.is_active():
        context.abort(grpc.StatusCode.DEADLINE_EXCEEDED, "the deadline has passed")
    try:
        yield
    except errors.LecternError as error:
        context.set_trailing_metadata([(FAULT, json.dumps([type(error).__name__, *error.args]))])
        context.abort(CODES[type(error)], str(error))


def header(context: Any, name: str) -> str:
    return str(dict(context.invocation_metadata()).get(name, ""))


class _Reflection(reflection.ReflectionServicer):  # type: ignore[misc]
    def __init__(self, service: str, admit: Callable[[Any], object]) -> None:
        super().__init__([service, health.SERVICE_NAME, reflection.SERVICE_NAME])
        self._admit = admit

    def ServerReflectionInfo(self, requests: Any, context: Any) -> Any:
        with status_codes(context):
            self._admit(context)
        return super().ServerReflectionInfo(requests, context)


@contextlib.contextmanager
def serving_grpc(
    address: str,
    settings: Settings,
    service: ServiceDescriptor,
    handlers: Mapping[str, Any],
    admit: Callable[[Any], object],
    threads: int,
    options: Sequence[tuple[str, object]] = (),
) -> Iterator[int]:
    """Gives the port. Only health is open to all, since Kubernetes's probes send no credential."""
    split_address(address)
    server = grpc.server(ThreadPoolExecutor(threads), options=[("grpc.so_reuseport", 0), *options])
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service.full_name, handlers)])
    health_pb2_grpc.add_HealthServicer_to_server(checks := health.HealthServicer(), server)
    checks.set(service.full_name, "SERVING")
    reflection_pb2_grpc.add_ServerReflectionServicer_to_server(_Reflection(service.full_name, admit), server)
    try:
        if settings.tls_certificate and settings.tls_key:
            pair = (settings.tls_key.read_bytes(), settings.tls_certificate.read_bytes())
            port = server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            port = server.add_insecure_port(address)
    except RuntimeError:
        raise cannot_listen(address) from None
    server.start()
    try:
        yield port
    finally:
        checks.enter_graceful_shutdown()
        server.stop(_GRACE_S).wait()
