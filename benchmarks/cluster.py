"""Measure the system as separate processes. It needs the servers that `make test` installs on the PATH.

Usage: python benchmarks/cluster.py workers RECORDING       one stt worker, then two, each on one thread
       python benchmarks/cluster.py search CAPTIONS_FOLDER  one gateway with 1,000 copies of the course
       python benchmarks/cluster.py backlog CAPTIONS_FILE   one new lecture behind 10,000 old ones
"""

import itertools
import random
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

from lectern import Library
from lectern.local_cluster import LECTERN, LocalCluster, free_port
from lectern.stores import open_blobs, open_catalogue
from lectern_core.artifacts import read_artifact, write_artifact
from lectern_core.v1.artifacts_pb2 import IndexManifest
from lectern_core.v1.jobs_pb2 import LectureInputs, Recipe
from lectern_gateway.catalogue.records import Course, Lecture, new_id
from lectern_gateway.intake.reading import stored_copy

WARM_UP = Path(__file__).parents[1] / "examples/databases/01-tables-and-keys.opus"
COURSES, COURSES_IN_USE, CLIENTS, SECONDS = 1000, 20, 8, 20


def workers(cluster: LocalCluster, recording: Path) -> None:
    """Timed from the upload until the transcript is joined, with models already loaded."""
    library, took = Library(cluster.start_gateway("gateway")), []

    def transcribe(courses: list[str], path: Path) -> float:
        began = time.perf_counter()
        for course in courses:
            library._managing.create_course(course)
            library._managing.upload(course, path.name, [path.read_bytes()], language="en")
        while any(library.status(course).lectures[0].stage == "transcribing" for course in courses):
            time.sleep(0.5)
        return time.perf_counter() - began

    for count in (1, 2):
        cluster.start(f"stt{count}", [*LECTERN, "worker", "stt"], {"LECTERN_THREADS": "1"})
        transcribe([f"warm-up {count}.{n}" for n in range(count)], WARM_UP)
        took.append(transcribe([f"timed {count}"], recording))
        print(f"{count} worker(s): {took[-1]:.1f} s", flush=True)
    print(f"{took[0] / took[1]:.2f}x")


def search(cluster: LocalCluster, captions: Path) -> None:
    """Each copy has its own row and manifest, and so is opened apart; they share the arrays' blobs."""
    cluster.start_workers()
    library = Library(cluster.start_gateway("indexer"))
    library.index(captions, "course")
    queries = [f"what is {term.text}?" for term in library.terms("course")[:300]]
    for name in cluster.names[3:]:
        cluster.stop(name)
    catalogue, blobs = open_catalogue(cluster.settings), open_blobs(cluster.settings)
    original = catalogue.state(catalogue.course("course").id)
    manifest = read_artifact(blobs, original.course.index_key, IndexManifest)
    ids = [new_id() for _ in range(COURSES)]
    for copy in ids:
        key = write_artifact(blobs, f"{copy}/course", manifest)
        lectures = [replace(lecture, id=new_id(), course_id=copy) for lecture in original.lectures]
        catalogue.add_course(replace(original.course, id=copy, name=copy, index_key=key), None, lectures)
    token = catalogue.credentials.issue("token", "local", 3600, {"name": "benchmark", "principals": []})[1]
    port, metrics = free_port(), free_port()
    cluster.environment["LECTERN_URL"] = f"http://127.0.0.1:{port}"
    cluster.start_gateway("gateway", port, "--metrics", f"127.0.0.1:{metrics}")

    def get(connection: HTTPConnection, path: str) -> tuple[float, bytes]:
        began = time.perf_counter()
        connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        body = response.read()
        assert response.status == 200, body
        return time.perf_counter() - began, body

    def ask(connection: HTTPConnection, course: str) -> float:
        return get(connection, f"/api/v1/courses/{course}/search?query={quote(random.choice(queries))}")[0]

    def client(until: float) -> list[float]:
        connection = HTTPConnection("127.0.0.1", port)
        turns = itertools.takewhile(until.__gt__, iter(time.time, 0))
        return [ask(connection, random.choice(ids[-COURSES_IN_USE:])) for _ in turns]

    connection = HTTPConnection("127.0.0.1", port)
    print(f"first search of each course: median {1000 * sorted(ask(connection, c) for c in ids)[COURSES // 2]:.0f} ms")
    print(f"list of all courses: {1000 * get(connection, '/')[0]:.0f} ms")
    with ThreadPoolExecutor(CLIENTS) as pool:
        took = sorted(itertools.chain(*pool.map(client, [time.time() + SECONDS] * CLIENTS)))
    scraped = get(HTTPConnection("127.0.0.1", metrics), "/metrics")[1].decode()
    memory = float(re.search(r"^process_resident_memory_bytes (\S+)", scraped, re.MULTILINE)[1])
    print(f"{len(took) / SECONDS:.0f} searches a second, p95 {1000 * took[int(0.95 * len(took))]:.0f} ms")
    print(f"the gateway holds {memory / 1e6:.0f} MB")


def backlog(cluster: LocalCluster, captions: Path) -> None:
    cluster.start_workers()
    library = Library(cluster.start_gateway("gateway"))
    catalogue, blobs = open_catalogue(cluster.settings), open_blobs(cluster.settings)

    def new_lecture(label: str) -> None:
        began = time.perf_counter()
        assert library.index(captions, label).lectures == 1
        print(f"{label}: searchable after {time.perf_counter() - began:.1f} s", flush=True)

    new_lecture("warm-up")
    new_lecture("idle")
    for course in (new_id() for _ in range(400)):
        inputs = LectureInputs(captions=stored_copy(blobs, f"{course}/uploads", captions, 10**8), backlog=True)
        lectures = [Lecture(new_id(), course, str(n), str(n), n, inputs) for n in range(25)]
        catalogue.add_course(Course(course, course, recipe=Recipe(preset="default"), changes=1), None, lectures)
    for trial in range(3):
        new_lecture(f"behind the backlog, {trial + 1}")
        print(f"  jobs waiting: {sum(catalogue.released_jobs().values()):,}")
        time.sleep(20)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o711)
        with LocalCluster(Path(folder)) as running:
            {"workers": workers, "search": search, "backlog": backlog}[sys.argv[1]](running, Path(sys.argv[2]))
