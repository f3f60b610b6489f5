"""Lectures keep arriving while processes are killed and messages repeated. FAULTS sets how many times."""

import asyncio
import contextlib
import json
import os
import random
import threading
import time

import httpx2
import nats

from calls import events_of
from lectern import Library
from lectern.stores import open_blobs, open_catalogue
from lectern_core.v1.events_pb2 import EVENT_KIND_LECTURE_ADDED, EVENT_KIND_LECTURE_TRANSCRIBED
from lectern_gateway.workflow.collection import keys_in_use
from samples import SPEECH, until, write_captions

VICTIMS = ["stt", "nlp", "topics", "first", "second", "nats", "minio", "postgres"]
FAULTS = int(os.environ.get("FAULTS", len(VICTIMS)))
SENTENCES = (SPEECH.parents[1] / "scripts/03-indexes.txt").read_text().split(". ")


@contextlib.contextmanager
def repeating_messages(url, dice):
    """Sends a third of all jobs and results a second time."""
    stop, repeated = threading.Event(), []

    async def repeat():
        async def again(message):
            if message.data not in repeated and dice.random() < 1 / 3:
                repeated.append(message.data)
                await client.publish(message.subject, message.data)

        async def ignore(error):
            """The server is killed on purpose."""

        client = await nats.connect(url, max_reconnect_attempts=-1, reconnect_time_wait=0.2, error_cb=ignore)
        await client.subscribe("lectern.work.*", cb=again)
        await asyncio.to_thread(stop.wait)
        await client.close()

    (thread := threading.Thread(target=asyncio.run, args=(repeat(),))).start()
    try:
        yield repeated
    finally:
        stop.set()
        thread.join()


def answer(method, url, **options):
    with contextlib.suppress(httpx2.TransportError):
        response = httpx2.request(method, url, trust_env=False, timeout=60, **options)
        assert response.status_code != 500, response.text
        return response.is_success and response.json()
    return None


def without_topic_ids(export):
    """They depend on the indexes that came before."""
    index = json.loads(export)
    return index["lectures"], [t | {"id": 0} for t in index["topics"]], [t | {"topic": 0} for t in index["terms"]]


def test_every_accepted_lecture_is_indexed_once_and_search_goes_on(processes, library, tmp_path, course):
    dice, folder = random.Random(7), tmp_path / "course"
    processes.environment["LECTERN_ACK_WAIT_S"] = "3"
    processes.start_workers()
    gateways = {name: processes.start_gateway(name) for name in ("first", "second")}
    del processes.environment["LECTERN_ACK_WAIT_S"]
    remote = Library(gateways["first"])
    remote.index(write_captions(folder / "000.srt", ["A zebra has stripes.", *SENTENCES]), course)
    [course_id] = [found.id for found in remote.courses() if found.name == course]
    urls = {name: f"{url}/api/v1/courses/{course_id}" for name, url in gateways.items()}

    def finds(name):
        return (found := answer("GET", f"{urls[name]}/search?query=zebra")) and found["items"][0]["lecture"] == "000"

    def upload(path):
        options = {"content": path.read_bytes(), "params": {"model": "tiny"}}
        until(lambda: answer("PUT", f"{dice.choice([*urls.values()])}/files/{path.name}", **options))

    victims = [name for _ in range(FAULTS) for name in dice.sample(VICTIMS, len(VICTIMS))][:FAULTS]
    with repeating_messages(processes.settings.nats_url, random.Random(8)) as repeated:
        for number, victim in enumerate(victims, 1):
            until(lambda: all(map(finds, urls)))
            path = folder / f"{number:03}.{'opus' if number % 25 == 3 else 'srt'}"
            if path.suffix == ".opus":
                path.write_bytes(SPEECH.read_bytes())
            else:
                write_captions(path, dice.sample(SENTENCES, 9))
            upload(path)
            time.sleep(dice.choice([0, 0.1, 0.3, 1, 2.5]))
            processes.crash(victim)
            for _ in range(5):
                assert all(finds(name) for name in urls if name != victim), f"fault {number}: {victim}"
                time.sleep(0.1)
        until(lambda: (status := answer("GET", f"{urls['first']}/status")) and not status["indexing"])
    assert repeated

    assert {(lecture.stage, lecture.error) for lecture in remote.status(course).lectures} == {("ready", None)}
    library.index(folder, course, model="tiny")
    assert without_topic_ids(remote.export(course)) == without_topic_ids(library.export(course))
    lectures = sorted(lecture.id for lecture in remote.lectures(course))

    def announced(kind):
        return sorted(e.lecture_id for e in events_of(processes.settings.nats_url, course_id) if e.kind == kind)

    until(lambda: announced(EVENT_KIND_LECTURE_ADDED) == announced(EVENT_KIND_LECTURE_TRANSCRIBED) == lectures, 60)
    blobs = open_blobs(processes.settings)
    catalogue = open_catalogue(processes.settings)
    until(lambda: course_id not in catalogue.busy_courses())
    assert keys_in_use(blobs, catalogue.state(course_id), catalogue.jobs(course_id).values()) <= set(
        blobs.keys(course_id)
    )
