"""Ways of calling a server that several tests share."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor

import grpc
import nats
from axe_playwright_python.sync_playwright import Axe
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from lectern_core.v1.events_pb2 import Event

NO_PROXY = [("grpc.enable_http_proxy", 0)]


def channel_to(port):
    return grpc.insecure_channel(f"127.0.0.1:{port}", options=NO_PROXY)


def code_of(method, request, **options):
    try:
        answer = method(request, timeout=120, **options)
        next(answer) if isinstance(answer, grpc.Call) else answer
    except grpc.RpcError as error:
        return error.code().name
    return "OK"


def services_of(channel, metadata):
    ask = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo
    with contextlib.suppress(grpc.RpcError):
        answer = next(ask(iter([reflection_pb2.ServerReflectionRequest(list_services="")]), metadata=metadata))
        return [service.name for service in answer.list_services_response.service]
    return []


def events_of(nats_url, course_id):
    """The course's events, replayed from the start, each once."""

    async def replay():
        client = await nats.connect(nats_url)
        stream = client.jetstream()
        count = (await stream.stream_info("LECTERN_EVENTS")).state.last_seq
        messages = [await stream.get_msg("LECTERN_EVENTS", n + 1) for n in range(count)]
        await client.close()
        return [Event.FromString(message.data) for message in messages]

    return list({event.id: event for event in in_a_thread(replay()) if event.course_id == course_id}.values())


def in_a_thread(coroutine):
    """Playwright keeps an event loop running in the main thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def serious_faults(page):
    faults = [fault for fault in Axe().run(page).response["violations"] if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in faults]
