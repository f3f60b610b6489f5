"""A worker's gRPC API."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2_grpc

from lectern_core.errors import InputError, LecternError, NotFoundError, UnavailableError
from lectern_core.network import is_loopback
from lectern_core.tasks import TASKS, Handler, sources_of, task_name
from lectern_core.v1 import jobs_pb2_grpc
from lectern_core.v1.jobs_pb2 import RunRequest, RunResponse

_CODES = {
    InputError: grpc.StatusCode.INVALID_ARGUMENT,
    NotFoundError: grpc.StatusCode.NOT_FOUND,
    UnavailableError: grpc.StatusCode.FAILED_PRECONDITION,
}


class _Stage:
    def __init__(self, role: str, handler: Handler) -> None:
        self._role, self._handler = role, handler

    def Run(self, request: RunRequest, context: Any) -> RunResponse:
        job = request.job
        task = TASKS.get(task_name(job))
        if task is None or task.role != self._role:
            context.abort(grpc.StatusCode.UNIMPLEMENTED, f"this worker runs only {self._role} tasks")
        if any(source.path for source in sources_of(job)):
            context.abort(grpc.StatusCode.PERMISSION_DENIED, "a call names files by blob key, not by path")
        try:
            return RunResponse(result=self._handler(job))
        except LecternError as error:
            context.abort(_CODES[type(error)], str(error))
            raise


def start_server(address: str, role: str, handler: Handler) -> tuple[Any, int]:
    """Serve the role on a loopback address. Return the server and the port that it took."""
    if not is_loopback(address.rpartition(":")[0]):
        raise InputError(address, "workers check no credential, so they stay on loopback", "Use 127.0.0.1:PORT")
    server = grpc.server(ThreadPoolExecutor(4), options=[("grpc.so_reuseport", 0)])
    jobs_pb2_grpc.add_StageServiceServicer_to_server(_Stage(role, handler), server)  # type: ignore[no-untyped-call]
    health_pb2_grpc.add_HealthServicer_to_server(health.HealthServicer(), server)
    try:
        port = server.add_insecure_port(address)
    except RuntimeError:
        raise UnavailableError(address, "this address cannot be listened on", "Choose another port") from None
    server.start()
    return server, port
