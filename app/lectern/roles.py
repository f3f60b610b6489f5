"""Wires the services to a bus, as threads of this process."""

import contextlib
import importlib
import re
import threading
from collections.abc import Iterable, Iterator

from lectern_core.blobs import Blobs
from lectern_core.bus import Bus, InProcessBus
from lectern_core.errors import InputError, require_choice
from lectern_core.settings import Settings
from lectern_core.tasks import ROLES, TASKS, Handler, task_name
from lectern_core.v1.jobs_pb2 import Job, Result

# Past this many, nlp's threads only queue for the interpreter.
_MOST_NLP_THREADS = 8


def handler_for(role: str, settings: Settings, blobs: Blobs) -> Handler:
    require_choice(role, "role", ROLES)

    def handle(job: Job) -> Result:
        result: Result = importlib.import_module(f"lectern_{role}.handler").handle(settings, blobs, job)
        return result

    return handle


def service_addresses(settings: Settings) -> dict[str, str]:
    addresses = dict(re.findall(r"(\w+)=([^\s,]+)", settings.service_addresses))
    for role in addresses:
        require_choice(role, "role", ROLES)
    return addresses


def services(settings: Settings, blobs: Blobs) -> Handler:
    """Answers a call over gRPC if its service has an address, and else in this process."""
    addresses = service_addresses(settings)

    def answer(job: Job) -> Result:
        if (role := TASKS[task_name(job)].role) not in addresses:
            return handler_for(role, settings, blobs)(job)
        from lectern_core.stage_service import call_stage

        return call_stage(addresses[role], settings, job)

    return answer


def open_bus(settings: Settings) -> Bus:
    if not settings.nats_url:
        return InProcessBus()
    from lectern_core.nats_bus import NatsBus

    return NatsBus(settings)


@contextlib.contextmanager
def working(bus: Bus, roles: Iterable[str], settings: Settings, blobs: Blobs, wait: bool = True) -> Iterator[None]:
    """Take the roles' jobs until the block ends. With `wait`, running jobs then finish, unless it ends in an error."""
    from lectern_core.worker import work

    stop = threading.Event()
    # An nlp job uses one core; the others use them all.
    jobs_at_once = {"nlp": min(settings.threads, _MOST_NLP_THREADS), "stt": settings.stt_jobs}
    threads = [
        threading.Thread(target=work, args=(bus, role, handler_for(role, settings, blobs), stop), daemon=True)
        for role in roles
        for _ in range(jobs_at_once.get(role, 1))
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
    for thread in threads:
        thread.join(None if wait else 0.5)


@contextlib.contextmanager
def embedded_workers(settings: Settings, blobs: Blobs, wait: bool = True) -> Iterator[Bus]:
    remote = set(ROLES if settings.remote_roles == "all" else settings.remote_roles.replace(",", " ").split())
    if not remote <= set(ROLES) or (remote and not settings.nats_url):
        remedy = f"List roles from {', '.join(ROLES)}, and set LECTERN_NATS_URL"
        raise InputError("LECTERN_REMOTE_ROLES", "no worker could take these jobs", remedy)
    local = [role for role in ROLES if role not in remote]
    with contextlib.closing(open_bus(settings)) as bus, working(bus, local, settings, blobs, wait):
        yield bus
