"""A worker's gRPC API. It runs the handler that the bus runs."""

from contextlib import AbstractContextManager
from typing import Any

import grpc

from lectern_core.errors import ForbiddenError, InputError, SignInError
from lectern_core.logs import trace_from, tracing
from lectern_core.network import has_service_token
from lectern_core.rpc import header, serving_grpc, status_codes
from lectern_core.settings import Settings
from lectern_core.tasks import TASKS, Handler, sources_of, task_name
from lectern_core.v1 import jobs_pb2
from lectern_core.v1.jobs_pb2 import RunRequest, RunResponse
from lectern_core.worker import observed

# Enough that health checks are answered while calls wait for a model.
_THREADS = 16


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
        address, settings, jobs_pb2.DESCRIPTOR.services_by_name["StageService"], handlers, admit, _THREADS
    )
