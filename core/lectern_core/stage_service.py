"""A worker's gRPC API. It runs the handler that the bus runs."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from lectern_core import errors
from lectern_core.errors import ForbiddenError, InputError, OutageError, SignInError
from lectern_core.logs import trace_from, tracing
from lectern_core.network import has_service_token
from lectern_core.rpc import FAULT, header, serving_grpc, status_codes
from lectern_core.settings import Settings
from lectern_core.tasks import TASKS, Handler, sources_of, task_name
from lectern_core.v1 import jobs_pb2
from lectern_core.v1.jobs_pb2 import Job, Result, RunRequest, RunResponse
from lectern_core.v1.jobs_pb2_grpc import StageServiceStub
from lectern_core.worker import observed

# Enough that health checks are answered while calls wait for a model.
_THREADS = 16
_LARGE = [("grpc.max_receive_message_length", 64 << 20)]
_LONGEST_CALL_S = 570


def serving_stage(address: str, settings: Settings, role: str, handler: Handler) -> AbstractContextManager[int]:
    if not settings.service_token:
        raise InputError(address, "a worker's gRPC port needs a credential", "Set LECTERN_SERVICE_TOKEN")

    def admit(context: Any) -> None:
        if not has_service_token(header(context, "authorization"), settings):
            raise SignInError("the call", "it lacks the service token", "Send it as `authorization: Bearer TOKEN`")

    def run(request: RunRequest, context: Any) -> RunResponse:
        with status_codes(context), tracing(trace_from(header(context, "traceparent"))):
            admit(context)
            task = TASKS.get(task_name(request.job))
            if task is None or task.role != role:
                context.abort(grpc.StatusCode.UNIMPLEMENTED, f"this worker runs only {role} tasks")
            if any(source.path for source in sources_of(request.job)):
                raise ForbiddenError("the call", "it names a file by its path", "Name it by its blob key")
            return RunResponse(result=observed(handler, request.job))

    handlers = {"Run": grpc.unary_unary_rpc_method_handler(run, RunRequest.FromString, RunResponse.SerializeToString)}
    return serving_grpc(
        address, settings, jobs_pb2.DESCRIPTOR.services_by_name["StageService"], handlers, admit, _THREADS, _LARGE
    )


def call_stage(address: str, settings: Settings, job: Job) -> Result:
    with _calling(address, settings) as (channel, token):
        stub = StageServiceStub(channel)  # type: ignore[no-untyped-call]
        result: Result = stub.Run(RunRequest(job=job), _LONGEST_CALL_S, token).result
        return result


def check_stage(address: str, settings: Settings) -> None:
    """Raises unless it answers, and takes the service token."""
    with _calling(address, settings) as (channel, token):
        ask = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo
        next(ask(iter([reflection_pb2.ServerReflectionRequest(list_services="")]), 10, token))


@contextmanager
def _calling(address: str, settings: Settings) -> Iterator[tuple[Any, list[tuple[str, str]]]]:
    """Each call has a connection of its own, so calls spread over a service's replicas."""
    options = [*_LARGE, ("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    if settings.tls_certificate:
        trusted = grpc.ssl_channel_credentials(settings.tls_ca.read_bytes() if settings.tls_ca else None)
        channel = grpc.secure_channel(address, trusted, options)
    else:
        channel = grpc.insecure_channel(address, options)
    try:
        with channel:
            yield channel, [("authorization", f"Bearer {settings.service_token}")]
    except grpc.RpcError as error:
        kind, *facts = json.loads(dict(error.trailing_metadata() or ()).get(FAULT, '[""]'))
        if kind and kind != SignInError.__name__:
            raise getattr(errors, kind)(*facts) from None
        cause = f"the service does not answer ({error.code().name})"
        raise OutageError(address, cause, "Check that it runs, and has the same LECTERN_SERVICE_TOKEN") from None
