"""The contracts of the bus, the blobs and the catalogue, and the worker loop on top of them."""

import sqlite3
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lectern import InputError, NotFoundError, UnavailableError
from lectern.stores import open_blobs, open_catalogue
from lectern_core.artifacts import FORMAT_VERSION, read_artifact
from lectern_core.blobs import FolderBlobs
from lectern_core.bus import EVENTS, InProcessBus, backlog_of
from lectern_core.errors import ConflictError, OutageError
from lectern_core.nats_bus import NatsBus
from lectern_core.settings import load_settings
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_core.v1.events_pb2 import EVENT_KIND_COURSE_CREATED
from lectern_core.v1.jobs_pb2 import Job, JobEvent, Result
from lectern_core.worker import MAX_ATTEMPTS, work
from lectern_gateway.catalogue.database import Database
from lectern_gateway.catalogue.journal import Act
from lectern_gateway.catalogue.records import Course, JobRecord, Lecture, new_id
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.catalogue.tables import metadata


def nats_bus(cluster, ack_wait_s):
    return NatsBus(cluster.settings.model_copy(update={"ack_wait_s": ack_wait_s}))


@pytest.fixture(params=["embedded", "cluster"])
def stores(request, tmp_path):
    """Settings for a folder and SQLite, then for MinIO and PostgreSQL."""
    return load_settings(tmp_path) if request.param == "embedded" else request.getfixturevalue("cluster").settings


@pytest.fixture
def catalogue(stores):
    with closing(open_catalogue(stores)) as opened:
        yield opened


@pytest.fixture
def stored(catalogue):
    catalogue.add_course(course := Course(new_id(), new_id()))
    yield course
    catalogue.delete_course(course)


@pytest.fixture(params=["in process", "nats"])
def bus(request):
    opened = InProcessBus() if request.param == "in process" else nats_bus(request.getfixturevalue("cluster"), 0.6)
    with closing(opened):
        yield opened


@pytest.fixture
def queue():
    return uuid.uuid4().hex


def take(bus, queue):
    delivery = bus.receive(queue, 20)
    delivery.acknowledge()
    return delivery


def test_messages_come_once_in_order_and_only_on_their_queue(bus, queue):
    for body in (b"1", b"2"):
        bus.send(queue, body)
    assert bus.receive(f"other{queue}", 0.1) is None
    assert [take(bus, queue).body for _ in range(2)] == [b"1", b"2"]
    assert bus.receive(queue, 1) is None


def test_a_long_job_is_not_handed_out_again_but_a_retried_one_is(bus, queue):
    bus.send(queue, b"job")
    running = bus.receive(queue, 20)
    assert bus.receive(queue, 2) is None
    running.retry(0.1)
    assert (running.attempt, take(bus, queue).attempt) == (1, 2)


def test_the_job_of_a_dead_worker_goes_to_another(cluster, queue):
    with closing(nats_bus(cluster, 0.5)) as dying:
        dying.send(queue, b"job")
        dying.receive(queue, 20)
    with closing(nats_bus(cluster, 0.5)) as survivor:
        assert take(survivor, queue).attempt == 2


@pytest.mark.parametrize(
    ("faults", "outcome", "calls"),
    [
        ([OSError("blip")], "finished", 2),
        ([OutageError("s3", "down", "")] * MAX_ATTEMPTS, "finished", MAX_ATTEMPTS + 1),
        ([InputError("f", "bad", "Mend it")], "failed", 1),
        ([OSError("always")] * 9, "failed", MAX_ATTEMPTS),
    ],
)
def test_a_worker_retries_passing_faults_and_not_bad_input(bus, queue, faults, outcome, calls):
    seen = []

    def handler(job):
        seen.append(job.id)
        if len(seen) <= len(faults):
            raise faults[len(seen) - 1]
        return Result(key="k")

    stop = threading.Event()
    (worker := threading.Thread(target=work, args=(bus, queue, handler, stop))).start()
    try:
        bus.send(queue, Job(id=queue).SerializeToString())
        event = JobEvent.FromString(take(bus, EVENTS).body)
        time.sleep(0.2)
    finally:
        stop.set()
        worker.join()
    assert (event.job_id, event.WhichOneof("outcome"), len(seen)) == (queue, outcome, calls)


def test_a_back_catalogue_waits_for_newer_jobs(bus, queue):
    for name, lane in (("old", backlog_of(queue)), ("older", backlog_of(queue)), ("new", queue)):
        bus.send(lane, Job(id=name).SerializeToString())
    stop = threading.Event()
    (worker := threading.Thread(target=work, args=(bus, queue, lambda job: Result(), stop))).start()
    order = [JobEvent.FromString(take(bus, EVENTS).body).job_id for _ in range(3)]
    stop.set()
    worker.join()
    assert order.index("new") < order.index("older")


def test_blobs_are_named_by_content_and_deleted_by_prefix(stores):
    blobs, course = open_blobs(stores), new_id()
    key, other = blobs.put(f"{course}/one", b"x"), blobs.put(f"{course}/one-more", b"x")
    assert blobs.put(f"{course}/one", b"x") == key != other
    assert blobs.local_path(key).read_bytes() == b"x"
    blobs.delete(f"{course}/one")
    assert list(blobs.keys(course)) == [other]
    assert blobs.get(other) == b"x"
    for read in (blobs.get, blobs.size, blobs.local_path):
        with pytest.raises(NotFoundError):
            read(key)


def test_a_stream_is_stored_whole_or_not_at_all_and_read_in_ranges(stores):
    blobs, course, chunk = open_blobs(stores), new_id(), bytes(range(256)) * 4000

    def cut_off():
        yield from [chunk] * 20
        raise InputError("f", "cut off", "")

    with pytest.raises(InputError):
        blobs.put_stream(f"{course}/uploads", cut_off())
    key = blobs.put_stream(f"{course}/uploads", [b"", *[chunk] * 20])
    assert (list(blobs.keys(course)), blobs.size(key)) == ([key], 20 * len(chunk))
    assert b"".join(blobs.read(key, 255, 600_000)) == chunk[255:600_000]
    blobs.delete(key)
    assert list(blobs.keys(course)) == []


@pytest.mark.parametrize("key", ["../secret", "/etc/hostname", "", "a/../.."])
def test_a_key_cannot_leave_the_store(stores, key):
    with pytest.raises(InputError):
        open_blobs(stores).get(key)


def test_what_a_newer_lectern_stored_is_refused_not_misread(tmp_path):
    blobs = FolderBlobs(tmp_path)
    key = blobs.put("c", Transcript(format_version=FORMAT_VERSION + 1).SerializeToString())
    with pytest.raises(UnavailableError, match="Upgrade"):
        read_artifact(blobs, key, Transcript)
    Catalogue(load_settings(tmp_path)).close()
    with closing(sqlite3.connect(tmp_path / "catalogue.sqlite")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UnavailableError, match="Upgrade"):
        Catalogue(load_settings(tmp_path))


def test_the_migrations_build_the_schema_that_the_code_uses(stores):
    with closing(Database(stores)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_only_the_first_outcome_of_a_job_counts(catalogue, stored):
    catalogue.add_jobs([JobRecord(stored.id, stored.id, "", "analyse")])
    for key in ("first", "second"):
        catalogue.record_outcome(JobEvent(job_id=stored.id, course_id=stored.id, finished=Result(key=key)))
    assert catalogue.job(stored.id).outcome.finished.key == "first"


def test_changes_made_at_once_are_all_kept_and_a_failed_one_leaves_no_trace(catalogue, stored):
    def add(name):
        with suppress(KeyError), catalogue.changing(stored.id, Act("me", "Me", "add")) as state:
            state.lectures.append(Lecture(new_id(), stored.id, name, name, position=len(state.lectures)))
            if name == "bad":
                raise KeyError

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add, ["bad", *"abcdefghijk"]))
    assert [lecture.position for lecture in catalogue.lectures(stored.id)] == list(range(11))
    assert len(catalogue.journal.audit(stored.id, 100)) == catalogue.course(stored.id).changes == 11


def test_a_course_has_one_lock_and_one_name(catalogue, stored):
    with catalogue.running(stored.id) as first, catalogue.running(stored.id, wait=False) as second:
        assert (bool(first), second) == (True, None)
    with catalogue.running(stored.id, wait=False) as third:
        assert third
    with pytest.raises(ConflictError):
        catalogue.add_course(Course(new_id(), stored.name))


def test_an_event_stays_in_the_outbox_until_it_is_announced(catalogue, stored):
    def die(event):
        raise OutageError("nats", "down", "")

    with pytest.raises(OutageError):
        catalogue.journal.relay(die)
    announced = []
    for _ in range(2):
        catalogue.journal.relay(announced.append)
    assert [event.kind for event in announced if event.course_id == stored.id] == [EVENT_KIND_COURSE_CREATED]


def test_a_receiver_that_is_woken_late_for_a_message_another_took_still_times_out():
    bus = InProcessBus()
    waiting = threading.Thread(target=bus.receive, args=("jobs", 0.02), daemon=True)
    waiting.start()
    time.sleep(0.005)
    bus.send("jobs", b"one")
    bus.receive("jobs", 0)
    sum(range(3_000_000))  # Holds the interpreter past the other's timeout.
    waiting.join(10)
    assert not waiting.is_alive()
