"""The bus on NATS JetStream: one work-queue stream, and one durable consumer for each queue."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

import nats
from nats.aio.msg import Msg
from nats.js import JetStreamContext, api

from lectern_core.bus import Delivery
from lectern_core.errors import UnavailableError

_STREAM = "LECTERN_WORK"
_CONNECT_TIMEOUT_S = 10
_log = logging.getLogger(__name__)
Answer = TypeVar("Answer")


class NatsBus:
    """Talks to the server from a thread of its own, so that long jobs never stall the connection."""

    def __init__(self, url: str, ack_wait_s: float = 30) -> None:
        self._ack_wait_s = ack_wait_s
        self._subscriptions: dict[str, JetStreamContext.PullSubscription] = {}
        self._receiving: dict[str, asyncio.Lock] = {}
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="nats", daemon=True).start()
        try:
            self.wait_for(asyncio.wait_for(self._connect(url), _CONNECT_TIMEOUT_S))
        except (OSError, nats.errors.Error) as error:
            self._loop.call_soon_threadsafe(self._loop.stop)
            raise UnavailableError(
                url.rpartition("@")[2],
                "no NATS server with JetStream answers here",
                "Start `nats-server --jetstream`, or correct LECTERN_NATS_URL",
            ) from error

    def send(self, queue_name: str, body: bytes) -> None:
        self.wait_for(self._stream.publish(f"lectern.work.{queue_name}", body))

    def receive(self, queue_name: str, timeout_s: float) -> Delivery | None:
        return self.wait_for(self._fetch(queue_name, timeout_s))

    def close(self) -> None:
        self.wait_for(self._disconnect())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def wait_for(self, work: Coroutine[Any, Any, Answer]) -> Answer:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _connect(self, url: str) -> None:
        async def note(error: Exception) -> None:
            _log.info("NATS: %r", error)

        self._client = await nats.connect(url, max_reconnect_attempts=-1, error_cb=note)
        self._stream = self._client.jetstream()
        stream = await self._stream.add_stream(
            name=_STREAM, subjects=["lectern.work.*"], retention=api.RetentionPolicy.WORK_QUEUE
        )
        self.identity = f"nats {stream.created}"

    async def _disconnect(self) -> None:
        await self._client.close()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()

    async def _fetch(self, queue_name: str, timeout_s: float) -> Delivery | None:
        async with self._receiving.setdefault(queue_name, asyncio.Lock()):
            if queue_name not in self._subscriptions:
                # pull_subscribe would ignore these settings for a consumer that already exists.
                await self._stream.add_consumer(
                    _STREAM,
                    durable_name=queue_name,
                    filter_subject=f"lectern.work.{queue_name}",
                    ack_policy=api.AckPolicy.EXPLICIT,
                    ack_wait=self._ack_wait_s,
                )
                self._subscriptions[queue_name] = await self._stream.pull_subscribe_bind(queue_name, _STREAM)
            try:
                [message] = await self._subscriptions[queue_name].fetch(1, timeout_s)
            except TimeoutError:
                return None
        return _NatsDelivery(self, message, asyncio.create_task(self._keep(message)))

    async def _keep(self, message: Msg) -> None:
        while True:
            await asyncio.sleep(self._ack_wait_s / 3)
            with contextlib.suppress(nats.errors.Error):
                await message.in_progress()


class _NatsDelivery:
    def __init__(self, bus: NatsBus, message: Msg, heartbeat: asyncio.Task[None]) -> None:
        self._bus, self._message, self._heartbeat = bus, message, heartbeat
        self.body, self.attempt = message.data, message.metadata.num_delivered

    def acknowledge(self) -> None:
        self._bus.wait_for(self._settle(self._message.ack_sync(timeout=5)))

    def retry(self, delay_s: float) -> None:
        self._bus.wait_for(self._settle(self._message.nak(delay_s)))

    async def _settle(self, reply: Coroutine[Any, Any, object]) -> None:
        self._heartbeat.cancel()
        await reply
