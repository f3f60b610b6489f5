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
from lectern_core.errors import OutageError
from lectern_core.network import trusting
from lectern_core.settings import Settings

_STREAM = "LECTERN_WORK"
_STREAMS = [
    api.StreamConfig(_STREAM, subjects=["lectern.work.*"], retention=api.RetentionPolicy.WORK_QUEUE),
    api.StreamConfig("LECTERN_EVENTS", subjects=["lectern.events.*"], max_age=365 * 24 * 3600),
]
_CONNECT_TIMEOUT_S = 10
_log = logging.getLogger(__name__)
Answer = TypeVar("Answer")


class NatsBus:
    """Talks to the server from a thread of its own, so that long jobs never stall the connection."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._ack_wait_s = settings, settings.ack_wait_s
        self._subscriptions: dict[str, JetStreamContext.PullSubscription] = {}
        self._receiving: dict[str, asyncio.Lock] = {}
        self._identity = ""
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="nats", daemon=True).start()
        try:
            self.wait_for(asyncio.wait_for(self._connect(), _CONNECT_TIMEOUT_S))
        except OutageError:
            self._loop.call_soon_threadsafe(self._loop.stop)
            raise

    @property
    def identity(self) -> str:
        return self._identity or self.wait_for(self._declare())

    def send(self, queue_name: str, body: bytes) -> None:
        self.wait_for(self._publish(f"lectern.work.{queue_name}", body, None))

    def announce(self, subject: str, event_id: str, body: bytes) -> None:
        self.wait_for(self._publish(f"lectern.events.{subject}", body, {api.Header.MSG_ID.value: event_id}))

    def receive(self, queue_name: str, timeout_s: float) -> Delivery | None:
        return self.wait_for(self._fetch(queue_name, timeout_s))

    def close(self) -> None:
        self.wait_for(self._disconnect())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def wait_for(self, work: Coroutine[Any, Any, Answer]) -> Answer:
        try:
            return asyncio.run_coroutine_threadsafe(work, self._loop).result()
        except (OSError, nats.errors.Error) as error:
            raise OutageError(
                self._settings.nats_url.rpartition("@")[2],
                "no NATS server with JetStream answers here",
                "Start `nats-server --jetstream`, or correct LECTERN_NATS_URL",
            ) from error

    async def _connect(self) -> None:
        async def note(error: Exception) -> None:
            _log.info("NATS: %r", error)

        async def forget() -> None:
            self._identity = ""

        url = self._settings.nats_url
        self._client = await nats.connect(
            url,
            tls=trusting(self._settings) if url.startswith("tls:") else None,
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            error_cb=note,
            disconnected_cb=forget,
        )
        self._stream = self._client.jetstream()
        await self._declare()

    async def _declare(self) -> str:
        """After each connection, since the server may have lost its disk. An operator's changes to a stream stay."""
        if not self._client.is_connected:
            raise nats.errors.ConnectionReconnectingError
        if not self._identity:
            created = []
            for config in _STREAMS:
                try:
                    created.append((await self._stream.stream_info(str(config.name))).created)
                except nats.js.errors.NotFoundError:
                    created.append((await self._stream.add_stream(config)).created)
            self._identity, self._consumers = f"nats {created[0]}", set[str]()
        return self._identity

    async def _publish(self, subject: str, body: bytes, headers: dict[str, str] | None) -> None:
        await self._declare()
        await self._stream.publish(subject, body, headers=headers)

    async def _disconnect(self) -> None:
        await self._client.close()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()

    async def _fetch(self, queue_name: str, timeout_s: float) -> Delivery | None:
        async with self._receiving.setdefault(queue_name, asyncio.Lock()):
            await self._declare()
            if queue_name not in self._consumers:
                # pull_subscribe would ignore these settings for a consumer that already exists.
                await self._stream.add_consumer(
                    _STREAM,
                    durable_name=queue_name,
                    filter_subject=f"lectern.work.{queue_name}",
                    ack_policy=api.AckPolicy.EXPLICIT,
                    ack_wait=self._ack_wait_s,
                    max_ack_pending=-1,
                )
                self._consumers.add(queue_name)
            if queue_name not in self._subscriptions:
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
