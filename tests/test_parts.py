"""The contracts of the bus, the blobs and the catalogue, and the worker loop on top of them."""

import sqlite3
import threading
import time
import uuid
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lectern import InputError, NotFoundError, UnavailableError
from lectern_core.artifacts import FORMAT_VERSION, read_artifact
from lectern_core.blobs import FolderBlobs
from lectern_core.bus import EVENTS, InProcessBus
from lectern_core.nats_bus import NatsBus
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_core.v1.jobs_pb2 import Job, JobEvent, Result
from lectern_core.worker import MAX_ATTEMPTS, work
from lectern_gateway.catalogue.database import open_database
from lectern_gateway.catalogue.records import Course, JobRecord
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.catalogue.tables import metadata


@pytest.fixture(params=["in process", "nats"])
def bus(request):
    opened = InProcessBus() if request.param == "in process" else NatsBus(request.getfixturevalue("nats_url"), 0.6)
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


def test_the_job_of_a_dead_worker_goes_to_another(nats_url, queue):
    with closing(NatsBus(nats_url, 0.5)) as dying:
        dying.send(queue, b"job")
        dying.receive(queue, 20)
    with closing(NatsBus(nats_url, 0.5)) as survivor:
        assert take(survivor, queue).attempt == 2


@pytest.mark.parametrize(
    ("faults", "outcome", "calls"),
    [
        ([OSError("blip")], "finished", 2),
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


def test_blobs_are_named_by_content_and_deleted_by_prefix(tmp_path):
    blobs = FolderBlobs(tmp_path)
    key, other = blobs.put("c/one", b"x"), blobs.put("c/two", b"x")
    assert blobs.put("c/one", b"x") == key != other
    blobs.delete("c/one")
    assert list(blobs.keys("c")) == [other]
    assert blobs.get(other) == b"x"
    with pytest.raises(NotFoundError):
        blobs.get(key)


@pytest.mark.parametrize("key", ["../secret", "/etc/hostname", "", "a/../.."])
def test_a_key_cannot_leave_the_blob_folder(tmp_path, key):
    with pytest.raises(InputError):
        FolderBlobs(tmp_path / "blobs").get(key)


def test_what_a_newer_lectern_stored_is_refused_not_misread(tmp_path):
    blobs = FolderBlobs(tmp_path)
    key = blobs.put("c", Transcript(format_version=FORMAT_VERSION + 1).SerializeToString())
    with pytest.raises(UnavailableError, match="Upgrade"):
        read_artifact(blobs, key, Transcript)
    Catalogue(tmp_path / "c.sqlite").close()
    with closing(sqlite3.connect(tmp_path / "c.sqlite")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UnavailableError, match="Upgrade"):
        Catalogue(tmp_path / "c.sqlite")


def test_the_migrations_build_the_schema_that_the_code_uses(tmp_path):
    with open_database(tmp_path / "c.sqlite").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_only_the_first_outcome_of_a_job_counts(tmp_path):
    catalogue, course = Catalogue(tmp_path / "c.sqlite"), Course("c", "name", "owner")
    catalogue.add_course(course)
    catalogue.add_jobs([JobRecord("j", "c", "", "analyse")])
    for key in ("first", "second"):
        catalogue.record_outcome(JobEvent(job_id="j", finished=Result(key=key)))
    assert catalogue.jobs("c")["j"].outcome.finished.key == "first"
