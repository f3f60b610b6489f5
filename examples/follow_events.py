"""Print lectern's events as they happen, starting where this consumer last stopped.

Usage: python examples/follow_events.py NATS_URL [CONSUMER_NAME]
"""

import asyncio
import sys

import nats
from nats.js.api import ConsumerConfig

from lectern_core.v1.events_pb2 import Event, EventKind


async def follow(url: str, name: str = "example") -> None:
    client = await nats.connect(url, max_reconnect_attempts=-1)
    # A durable consumer starts at the oldest event. One at a time keeps them in order.
    events = await client.jetstream().pull_subscribe("lectern.events.*", name, config=ConsumerConfig(max_ack_pending=1))
    while True:
        try:
            [message] = await events.fetch(timeout=5)
        except TimeoutError:
            continue
        event = Event.FromString(message.data)
        print(event.id, EventKind.Name(event.kind), event.course_id, event.lecture_id, flush=True)
        await message.ack()


if __name__ == "__main__":
    asyncio.run(follow(*sys.argv[1:]))
