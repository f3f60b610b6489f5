"""Workers and a gateway as processes of their own, on NATS, MinIO and PostgreSQL."""

import io
import json
import os
import re
import subprocess
import sys
import tarfile
import threading

import grpc
import httpx2
import pytest

from calls import channel_to, code_of, events_of, services_of
from decks import write_deck
from lectern import ConflictError, InputError, Library
from lectern.local_cluster import free_port
from lectern.stores import open_blobs
from lectern_core.tasks import ROLES
from lectern_core.v1 import index_service_pb2 as messages
from lectern_core.v1.archive_pb2 import CourseArchive
from lectern_core.v1.events_pb2 import EventKind
from lectern_core.v1.index_service_pb2_grpc import IndexServiceStub
from samples import EXAMPLE, LECTERN, ROOT, SPEECH, run, until, write_captions

TRACE = "0af7651916cd43dd8448eb211c80319c"
TOKEN = {"LECTERN_SERVICE_TOKEN": "a-token-for-the-tests"}
SCRAPER = {"Authorization": "Bearer a-token-for-the-tests"}
# Stands in for a file that makes a decoder crash.
FRAGILE_WORKER = """
import os, sys, lectern_stt.handler as stt
from lectern.cli.main import main
handle = stt.handle
stt.handle = lambda *given: os._exit(9) if "poison" in given[2].read_captions.captions.name else handle(*given)
sys.argv[1:] = ["worker", "stt"]
main()
"""


@pytest.fixture(scope="module")
def gateway(processes):
    quick = {"LECTERN_ACK_WAIT_S": "1.5"}
    processes.start("stt", [sys.executable, "-c", FRAGILE_WORKER], quick)
    addresses = {role: f"127.0.0.1:{free_port()}" for role in ROLES[1:]}
    for role, address in addresses.items():
        processes.start(role, [*LECTERN, "worker", role, "--listen", address], TOKEN)
    called = TOKEN | {"LECTERN_SERVICE_ADDRESSES": ",".join(f"{role}={at}" for role, at in addresses.items())}
    rpc, metrics = free_port(), free_port()
    url = processes.start_gateway(
        "gateway", 0, "--grpc", f"127.0.0.1:{rpc}", "--metrics", f"127.0.0.1:{metrics}", **called
    )
    with Library(url) as library, channel_to(rpc) as channel:
        library.courses()
        yield library, url, channel, f"http://127.0.0.1:{metrics}/metrics"


def id_of(library, course):
    return next(found.id for found in library.courses() if found.name == course)


def logged(cluster, name):
    return [json.loads(line) for line in (cluster.logs / f"{name}.log").read_text().splitlines()]


def test_the_cluster_gives_the_embedded_index_in_one_rebuild_and_tells_of_it(gateway, cluster, folder, example, course):
    library = gateway[0]
    assert not library.index(folder, course).errors
    assert library.export(course).replace(course, "db") == example.export("db")
    course_id = id_of(library, course)
    assert sum(line.get("course") == course_id for line in logged(cluster, "topics")) == 1
    library.remove_course(course)
    assert list(open_blobs(cluster.settings).keys(course_id)) == []
    kinds = ["COURSE_CREATED", *["LECTURE_ADDED"] * 4, *["LECTURE_TRANSCRIBED"] * 4, "INDEX_PUBLISHED"]
    kinds += [*["LECTURE_DELETED"] * 4, "COURSE_DELETED"]
    until(lambda: len(events_of(cluster.settings.nats_url, course_id)) >= len(kinds))
    assert [EventKind.Name(e.kind)[11:] for e in events_of(cluster.settings.nats_url, course_id)] == kinds
    follower = [sys.executable, ROOT / "examples/follow_events.py", cluster.settings.nats_url]
    with subprocess.Popen(follower, stdout=subprocess.PIPE, text=True) as process:
        printed = next(line for line in process.stdout if course_id in line)
        process.kill()
    assert "COURSE_CREATED" in printed


def test_grpc_submits_watches_browses_and_searches_under_one_trace(gateway, cluster, course):
    _, url, channel, metrics = gateway
    stub, sound = IndexServiceStub(channel), SPEECH.read_bytes()
    assert "lectern.v1.IndexService" in services_of(channel, [])
    course = stub.CreateCourse(messages.CreateCourseRequest(name=course)).id
    parts = [messages.SubmitRequest(course=course, name="week1.opus", model="tiny", content=sound[:9])]
    parts.append(messages.SubmitRequest(content=sound[9:]))
    lecture = stub.Submit(iter(parts), metadata=[("traceparent", f"00-{TRACE}-b7ad6b7169203331-01")]).lecture
    stages = [update.lectures[0].stage for update in stub.WatchProgress(messages.WatchProgressRequest(course=course))]
    assert (stages[0], stages[-1]) == ("transcribing", "ready")

    [hit] = stub.Search(messages.SearchRequest(course=course, query="foreign key", page={"limit": 1})).items
    assert hit.lecture == "week1"
    assert hit.end > 55
    terms = stub.ListTerms(messages.ListTermsRequest(course=course, page={"offset": 1, "limit": 2}))
    assert (len(terms.items), terms.next_offset) == (2, 3)
    assert stub.GetTerm(messages.GetTermRequest(course=course, term=terms.items[0].id)).moments[0].explains
    assert stub.ListTopics(messages.ListTopicsRequest(course=course)).items[0].terms
    assert code_of(stub.GetTerm, messages.GetTermRequest(course=course, term="zebra")) == "NOT_FOUND"
    assert code_of(stub.CreateCourse, messages.CreateCourseRequest()) == "INVALID_ARGUMENT"

    traced = {
        (name, line["message"])
        for name in cluster.names[3:]
        for line in logged(cluster, name)
        if line.get("trace_id") == TRACE
    }
    assert traced >= {("gateway", "upload received"), ("gateway", "index published")} | {
        (role, "job finished") for role in ("stt", "nlp", "topics", "media", "slides")
    }
    media = httpx2.get(
        f"{url}/api/v1/courses/{course}/lectures/{lecture}/media", headers={"Range": "bytes=5-20"}, trust_env=False
    )
    assert (media.status_code, media.content) == (206, sound[5:21])
    scraped = httpx2.get(metrics, headers=SCRAPER, trust_env=False).text
    assert 'lectern_request_seconds_count{operation="Search",status="OK"} 1' in scraped
    assert 'lectern_released_jobs{task="cut_speech"} 0' in scraped


def test_notes_maps_and_reports_come_from_their_services_as_they_do_embedded(gateway, cluster, folder, example, course):
    library, stub = gateway[0], IndexServiceStub(gateway[2])
    library.index(folder, course)

    assert library.notes(course, "3") == example.notes("db", "3")
    assert library.topic_map(course) == example.topic_map("db")
    assert "summarise" in {line.get("task") for line in logged(cluster, "summarize")}
    assert "deadlock" in stub.Ask(messages.AskRequest(course=course, question="What is a deadlock?")).statements[0].text
    assert (
        stub.ExportNotes(messages.ExportNotesRequest(course=course, lectures=["1"], format="pdf")).content[:4]
        == b"%PDF"
    )
    assert stub.GetOutline(messages.GetOutlineRequest(course=course)).topics[0].statements[0].lecture
    assert stub.GetDigest(messages.GetDigestRequest(course=course, minutes=1)).duration <= 60
    with pytest.raises(InputError, match="at least 10 segments"):
        library.label(["One line."], {"Any": []}, method="lda")
    library.index(write_deck(folder / "01-tables-and-keys.pdf").parent, course)
    assert stub.ListSlides(messages.ListSlidesRequest(course=course, lecture="01-tables-and-keys")).items[0].page == 1
    assert library.slide_picture(course, "01-tables-and-keys", 1).content[:2] == b"\xff\xd8"
    assert library.report(course, "1").lectures[0].features["coverage"] > 0


def test_the_doctor_checks_the_servers_and_names_one_that_is_down(gateway, cluster, tmp_path):
    down = {"LECTERN_SERVICE_ADDRESSES": f"summarize=127.0.0.1:{free_port()}"}
    done = run("doctor", "--json", "--data", tmp_path, env=os.environ | cluster.environment | down)
    found = {finding["subject"]: finding for finding in json.loads(done.stdout)["findings"]}

    assert done.returncode == 1
    assert [subject for subject, finding in found.items() if finding["state"] == "fault"] == ["summarize service"]
    assert [found[subject]["message"][:2] for subject in ("catalogue", "blobs", "NATS")] == ["Po", "S3", "Je"]


def test_an_upload_whose_deadline_passes_adds_nothing(gateway, course):
    stub, given_up = IndexServiceStub(gateway[2]), threading.Event()
    stub.CreateCourse(messages.CreateCourseRequest(name=course))

    def stalled():
        yield messages.SubmitRequest(course=course, name="a.srt", content=(EXAMPLE / "03-indexes.srt").read_bytes())
        given_up.wait()

    def submissions():
        counts = re.findall(
            r'_count\{operation="Submit".* (\d+)', httpx2.get(gateway[3], headers=SCRAPER, trust_env=False).text
        )
        return sum(map(int, counts))

    before = submissions()
    with pytest.raises(grpc.RpcError):
        stub.Submit(stalled(), timeout=1)
    given_up.set()
    until(lambda: submissions() > before)
    assert gateway[0].lectures(course) == []


def test_a_file_that_always_crashes_its_worker_fails_and_blocks_nothing(gateway, folder, course):
    write_captions(folder / "00-poison.srt", ["This one kills its reader."])
    report = gateway[0].index(folder, course)
    assert report.lectures == 4
    assert [error.partition(". ")[0] for error in report.errors] == [
        "00-poison.srt: its worker stopped on every attempt"
    ]


def test_a_course_goes_from_a_laptop_to_the_cluster_and_back(gateway, cluster, library, folder, course, tmp_path):
    (folder / "01-tables-and-keys.opus").write_bytes(SPEECH.read_bytes())
    library.index(folder, course)
    library.replace_words(course, "deadlock", "gridlock")
    library.edit_topic(course, "1", name="Mine")
    library.archive(course, archive := tmp_path / "course.tar")
    (cut := tmp_path / "cut.tar").write_bytes(archive.read_bytes()[:200_000])
    with pytest.raises(InputError, match="cut off"):
        gateway[0].restore(cut)
    restored = gateway[0].restore(archive)
    with pytest.raises(ConflictError):
        gateway[0].restore(archive)
    until(lambda: {lecture.stage for lecture in gateway[0].status(course).lectures} == {"ready"})
    assert gateway[0].export(course) == library.export(course)
    assert not [line for line in logged(cluster, "nlp") if line.get("course") == restored.id]
    media = httpx2.get(f"{gateway[1]}/api/v1/courses/{restored.id}/lectures/01-tables-and-keys/media", trust_env=False)
    assert media.content == SPEECH.read_bytes()
    gateway[0].archive(course, archive)
    with Library(tmp_path / "other") as other:
        other.restore(archive)
        other.undo_replacement(course, other.edits(course).replacements[0].id)
        assert other.search(course, '"deadlock"')
        assert "Mine" in [topic.title for topic in other.topics(course)]


@pytest.mark.parametrize("flaw", ["path", "key"])
def test_an_archive_cannot_name_a_local_file_or_another_courses_blob(library, tmp_path, flaw):
    source = {"name": "a.mp4", "path": __file__} if flaw == "path" else {"name": "a.mp4", "blob_key": "other/uploads/a"}
    head = CourseArchive(id="c", name="c", lectures=[{"inputs": {"recordings": [source]}}]).SerializeToString()
    with tarfile.open(tmp_path / "a.tar", "w") as tar:
        (member := tarfile.TarInfo("course.pb")).size = len(head)
        tar.addfile(member, io.BytesIO(head))
    with pytest.raises(InputError, match="not a course's archive"):
        library.restore(tmp_path / "a.tar")


def test_sigterm_stops_every_service_cleanly(gateway, cluster):
    assert {name: cluster.stop(name) for name in cluster.names[3:]} == dict.fromkeys([*ROLES, "gateway"], 0)
