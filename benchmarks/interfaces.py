"""Times every feature through each interface that offers it, with peak memory, at three sizes.

python benchmarks/interfaces.py CAPTIONS_FOLDER [--sizes lecture course tenfold] [--recording FILE] [--only FEATURE...]

The sizes are the folder's shortest lecture, the folder, and ten reworded copies of it. Each interface builds and reads
an index of its own. A command is timed as a whole process. The others load their models during the first step.
"""

import argparse
import contextlib
import json
import multiprocessing
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import grpc
import httpx2

from lectern import Library
from lectern_core.spreadsheet import as_csv
from lectern_core.streams import chunks_of
from lectern_core.v1 import index_service_pb2 as messages
from lectern_core.v1.index_service_pb2_grpc import IndexServiceStub

LECTERN = [sys.executable, "-m", "lectern"]
# A child's peak memory starts at its parent's, so commands are started from a small process.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"{time.perf_counter() - began:.2f} ({peak / 1e6:.2f} GB)", end="")
"""
THEMES = {"Errors": ["exception", "bug", "failure"], "Cost": ["complexity", "memory", "performance"], "Art": ["fresco"]}
INTERFACES = ("Command", "Python", "HTTP", "gRPC")


class Feature(NamedTuple):
    name: str
    words: list[object]
    call: Callable[[Library], object] | None
    """In Python, and so over HTTP."""
    rpc: Callable[[IndexServiceStub], object] | None = None
    is_local: bool = False


def rpc(method: str, **fields: object) -> Callable[[IndexServiceStub], object]:
    return lambda stub: getattr(stub, method)(getattr(messages, f"{method}Request")(course="c", **fields))


def indexing(name: str, paths: list[Path], new: list[Path]) -> Feature:
    def submit(stub: IndexServiceStub) -> None:
        for path in new:
            with path.open("rb") as file:
                stub.Submit(messages.SubmitRequest(course="c", name=path.name, content=c) for c in chunks_of(file))
        list(rpc("WatchProgress")(stub))

    return Feature(name, ["index", *paths, "--course", "c"], lambda x: x.index(paths, "c"), submit if new else None)


def course_features(files: list[Path], work: Path) -> Iterator[Feature]:
    yield indexing("Index", files[:-1] or files, files[:-1] or files)
    if files[:-1]:
        yield indexing("Add a lecture", files, files[-1:])
    yield indexing("Index, with nothing changed", files, [])
    with Library(work / "data") as library:
        term, other = (term.text for term in library.terms("c")[:2])
        names = [lecture.name for lecture in library.lectures("c")]
    yield from reading(term, names[len(names) // 2], names[:5])
    (themes := work / "themes.json").write_text(json.dumps(THEMES))
    yield Feature("Set themes", ["label", "c", "--themes", themes], lambda x: x.label_course("c", themes))
    yield Feature("Labels", ["label", "c"], lambda x: x.label_course("c"))
    yield from upkeep(names[:5], files[0], themes)
    yield Feature(
        "Rename a term", ["edit", "term", "c", other, "--name", "x"], lambda x: x.edit_term("c", other, name="x")
    )
    # A server answers an edit within 50 seconds, done or not, and `retry` waits for the rest.
    yield Feature(
        "Replace a word", ["edit", "word", "c", term, "y"], lambda x: (x.replace_words("c", term, "y"), x.retry("c"))
    )
    yield Feature("Archive", ["archive", "c", tar := work / "c.tar"], lambda x: x.archive("c", tar))
    yield Feature("Remove the course", ["remove", "c", "--all"], lambda x: x.remove_course("c"))
    yield Feature("Restore", ["restore", tar], lambda x: x.restore(tar))
    yield importing(files, work, "imported")


def chosen_features(names: list[str], files: list[Path], work: Path) -> Iterator[Feature]:
    return (f for f in course_features(files, work) if not names or f.name in ("Index", "Add a lecture", *names))


def upkeep(names: list[str], captions: Path, themes: Path) -> list[Feature]:
    lines = [line for line in captions.read_text().splitlines() if line[:1].isalpha()]
    (text := themes.with_name("lines.txt")).write_text("\n".join(lines))
    one, kept = names[0], [word for name in names for word in ("--keep", name)]
    return [
        Feature("Lectures", ["list", "c"], lambda x: x.lectures("c"), rpc("ListLectures")),
        Feature("Status", ["status", "c"], lambda x: x.status("c")),
        Feature(
            "A lecture's captions",
            ["export", "c", "--format", "vtt", "--lecture", one],
            lambda x: x.export("c", "vtt", lecture=one),
        ),
        Feature("Label a lecture's lines", ["label", text, "--themes", themes], lambda x: x.label(text, themes)),
        Feature("Delivery report", ["report", "c"], lambda x: x.report("c")),
        Feature("Share", ["share", "c", "class"], lambda x: x.sharing.share("c", "class")),
        Feature(
            "New edition of five lectures",
            ["new-edition", "c", "next", *kept],
            lambda x: x.new_edition("c", "next", names),
        ),
    ]


def importing(files: list[Path], work: Path, course: str) -> Feature:
    rows = [(path.stem, course, path.stem, path) for path in files]
    (manifest := work / "manifest.csv").write_text(as_csv([("external_id", "course", "title", "captions"), *rows]))
    return Feature("Import", ["import", manifest], None)


def reading(term: str, one: str, pack: list[str]) -> list[Feature]:
    asked = f"what is {term}?"
    return [
        Feature("Search", ["search", "c", asked], lambda x: x.search("c", asked), rpc("Search", query=asked)),
        Feature("Topics", ["topics", "c"], lambda x: x.topics("c"), rpc("ListTopics")),
        Feature("Terms", ["terms", "c"], lambda x: x.terms("c"), rpc("ListTerms")),
        Feature("A term", ["terms", "c", term], lambda x: x.term("c", term), rpc("GetTerm", term=term)),
        Feature(
            "Chapters",
            ["chapters", "c", "--lecture", one],
            lambda x: x.chapters("c", one),
            rpc("ListChapters", lecture=one),
        ),
        Feature("Export", ["export", "c"], lambda x: x.export("c")),
        Feature("Printable index", ["export", "c", "--format", "html"], lambda x: x.export("c", "html")),
        Feature("Ask", ["ask", "c", asked], lambda x: x.ask("c", asked), rpc("Ask", question=asked)),
        Feature("Notes", ["notes", "c", one], lambda x: x.notes("c", one), rpc("GetNotes", lectures=[one])),
        Feature(
            "Pack of five lectures, PDF",
            ["notes", "c", *pack, "--format", "pdf", "--length", "short"],
            lambda x: x.export_notes("c", pack, format="pdf", length="short"),
            rpc("ExportNotes", format="pdf", lectures=pack, length="short"),
        ),
        Feature("Outline", ["outline", "c"], lambda x: x.outline("c"), rpc("GetOutline")),
        Feature(
            "Video summary", ["digest", "c", one], lambda x: x.digest("c", 5, one), rpc("GetDigest", lectures=[one])
        ),
        Feature("Map", ["map", "c", "--format", "forceatlas2"], lambda x: x.export_map("c", format="forceatlas2")),
        Feature("Also taught in", ["related", "c", one], lambda x: x.also_taught("c", one)),
    ]


def recording_features(files: list[Path], work: Path) -> Iterator[Feature]:
    [path] = files
    yield Feature("Transcribe", ["transcribe", path], lambda x: x.transcribe(path), is_local=True)
    yield indexing("Index", files, files)
    with Library(work / "data") as library:
        [name] = [lecture.name for lecture in library.lectures("c")]
    yield Feature("Slides", ["slides", "c", name], lambda x: x.slides("c", name), rpc("ListSlides", lecture=name))
    yield Feature("Slides as PDF", ["slides", "c", name, "-o", work / "1.pdf"], lambda x: x.export_slides("c", name))
    yield Feature("Delivery report", ["report", "c"], lambda x: x.report("c"))


def command(data: Path, *arguments: object) -> str:
    words = [*LECTERN, *map(str, arguments)]
    environment = os.environ | {"LECTERN_DATA": str(data)}
    return subprocess.check_output([sys.executable, "-c", MEASURE, *words], env=environment, text=True)


def timed(call: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


def peak(pid: int) -> str:
    return f"{int(re.search(r'VmHWM:.(.*) kB', Path(f'/proc/{pid}/status').read_text())[1]) / 1e6:.2f} GB"


@contextlib.contextmanager
def server(data: Path) -> Iterator[tuple[str, str, int]]:
    words = [*LECTERN, "serve", "--port", "0", "--grpc", "127.0.0.1:0", "--data", str(data)]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield *re.search(r"(http\S+) with gRPC on port (\d+)", process.stderr.readline()).groups(), process.pid
        finally:
            process.terminate()


def slowest_page(url: str, library: Library) -> float:
    paths = ["", "/lectures", "/terms", "/map", "/manage"]
    paths += [f"/terms/{library.terms('c')[0].id}", f"/lectures/{library.lectures('c')[0].id}"]
    with httpx2.Client(base_url=f"{url}/courses", trust_env=False) as client:
        return max(
            median(timed(lambda at: client.get(at).raise_for_status(), f"/c{path}") for _ in range(5)) for path in paths
        )


def column(
    interface: str, listing: Callable[[list[Path], Path], Iterator[Feature]], files: list[Path]
) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as work:
        data, features = Path(work, "data"), listing(files, Path(work))
        if interface == "Command":
            return {feature.name: command(data, *feature.words) for feature in features}
        if interface == "Python":
            with Library(data) as library:
                return {f.name: f"{timed(f.call, library):.2f}" for f in features if f.call} | {
                    "Peak memory": peak(os.getpid())
                }
        with server(data) as (url, port, pid), Library(url) as library:
            if interface == "HTTP":
                cells = {f.name: f"{timed(f.call, library):.2f}" for f in features if f.call and not f.is_local}
                return cells | {
                    "The slowest kind of page": f"{slowest_page(url, library):.2f}",
                    "Peak memory": peak(pid),
                }
            with grpc.insecure_channel(f"127.0.0.1:{port}", [("grpc.enable_http_proxy", 0)]) as channel:
                (stub := IndexServiceStub(channel)).CreateCourse(messages.CreateCourseRequest(name="c"))
                return {f.name: f"{timed(f.rpc, stub):.2f}" for f in features if f.rpc} | {"Peak memory": peak(pid)}


def table(title: str, listing: Callable[[list[Path], Path], Iterator[Feature]], files: list[Path]) -> None:
    # A process for each column, so that it finds no model loaded and has its own peak of memory.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        columns = list(pool.map(partial(column, listing=listing, files=files), INTERFACES))
    print(f"\n| {title} | {' | '.join(INTERFACES)} |\n| --- | --- | --- | --- | --- |")
    for name in dict.fromkeys(name for cells in columns for name in cells):
        print(f"| {name} | {' | '.join(cells.get(name, '') for cells in columns)} |", flush=True)


def copy_lectures(paths: list[Path], target: Path) -> list[Path]:
    dice = random.Random(0)
    copies = [target / f"{number:04}-{path.name}" for number, path in enumerate(paths)]
    for path, copy in zip(paths, copies, strict=True):
        copy.write_bytes(re.sub(rb" the ", lambda _: dice.choice((b" the ", b" a ")), path.read_bytes()))
    return copies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", nargs="*", default=["lecture", "course", "tenfold"])
    parser.add_argument("--recording", type=Path, help="A video with speech, for the features that need one.")
    parser.add_argument(
        "--only", nargs="*", default=[], help="Time just these features, and the indexing that they need."
    )
    options = parser.parse_args()
    course = sorted(options.folder.iterdir())
    sizes = {"lecture": [min(course, key=lambda path: path.stat().st_size)], "course": course, "tenfold": course * 10}
    with tempfile.TemporaryDirectory() as work:
        print("--help:", command(Path(work), "--help"))
        for size in options.sizes:
            (folder := Path(work, size)).mkdir()
            table(size, partial(chosen_features, options.only), copy_lectures(sizes[size], folder))
    if options.recording:
        table("recording", recording_features, [options.recording.resolve()])


if __name__ == "__main__":
    main()
