"""Times every feature through each interface that offers it, with peak memory, at three sizes.

python benchmarks/interfaces.py CAPTIONS_FOLDER [--sizes lecture course tenfold] [--recording FILE]

The sizes are the folder's shortest lecture, the folder, and ten reworded copies of it. A command is timed as a whole
process. The other interfaces are timed once their models are loaded, and before any cache has the answer.
"""

import argparse
import contextlib
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import grpc
import httpx2

from lectern import Library
from lectern_core.v1 import index_service_pb2 as messages
from lectern_core.v1.index_service_pb2_grpc import IndexServiceStub

LECTERN = [sys.executable, "-m", "lectern"]
# A child's peak memory starts at its parent's, so commands are started from a small process.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"{time.perf_counter() - began:.2f} s, {peak / 1e6:.2f} GB", end="")
"""
THEMES = {"Errors": ["exception", "bug", "failure"], "Cost": ["complexity", "memory", "performance"], "Art": ["fresco"]}


def features(term: str, names: list[str]) -> dict[str, tuple[list[str], Callable[[Library], object], str, dict]]:
    """For each: its command, its call in Python and so over HTTP, and its RPC with that RPC's fields."""
    lecture, pack = names[len(names) // 2], names[:5]
    question, one = f"why does the {term} matter?", {"lecture": lecture}
    return {
        "search": (["search", "c", question], lambda x: x.search("c", question), "Search", {"query": question}),
        "topics": (["topics", "c"], lambda x: x.topics("c"), "ListTopics", {}),
        "terms": (["terms", "c"], lambda x: x.terms("c"), "ListTerms", {}),
        "a term": (["terms", "c", term], lambda x: x.term("c", term), "GetTerm", {"term": term}),
        "chapters": (["chapters", "c", "--lecture", lecture], lambda x: x.chapters("c", lecture), "ListChapters", one),
        "export": (["export", "c"], lambda x: x.export("c"), "", {}),
        "printable index": (["export", "c", "--format", "html"], lambda x: x.export("c", "html"), "", {}),
        "ask": (["ask", "c", question], lambda x: x.ask("c", question), "Ask", {"question": question}),
        "notes": (["notes", "c", lecture], lambda x: x.notes("c", lecture), "GetNotes", {"lectures": [lecture]}),
        "pack of five lectures, PDF": (
            ["notes", "c", *pack, "--format", "pdf"],
            lambda x: x.export_notes("c", format="pdf", lectures=pack),
            "ExportNotes",
            {"format": "pdf", "lectures": pack},
        ),
        "outline": (["outline", "c"], lambda x: x.outline("c"), "GetOutline", {}),
        "video summary": (
            ["digest", "c", lecture],
            lambda x: x.digest("c", 5, lecture),
            "GetDigest",
            {"lectures": [lecture]},
        ),
        "map": (["map", "c", "--format", "forceatlas2"], lambda x: x.export_map("c", format="forceatlas2"), "", {}),
        "also taught in": (["related", "c", lecture], lambda x: x.also_taught("c", lecture), "", {}),
        "labels": (["label", "c"], lambda x: x.label_course("c"), "", {}),
        "delivery report": (["report", "c"], lambda x: x.report("c"), "", {}),
    }


def command(data: Path, *arguments: object) -> str:
    words, environment = [*LECTERN, *map(str, arguments)], os.environ | {"LECTERN_DATA": str(data)}
    return subprocess.check_output([sys.executable, "-c", MEASURE, *words], env=environment, text=True)


def timed(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def peak(pid: int) -> str:
    return f"{int(re.search(r'VmHWM:.(.*) kB', Path(f'/proc/{pid}/status').read_text())[1]) / 1e6:.2f} GB"


@contextlib.contextmanager
def server(data: Path) -> Iterator[tuple[str, str, int]]:
    words = [*LECTERN, "serve", "--port", "0", "--grpc", "127.0.0.1:0", "--data", str(data)]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            url, port = re.search(r"(http\S+) with gRPC on port (\d+)", process.stderr.readline()).groups()
            with Library(url) as library:
                library.search("c", "warm up")
            yield url, port, process.pid
        finally:
            process.terminate()


def copy_lectures(paths: list[Path], target: Path) -> list[Path]:
    target.mkdir()
    dice, copies = random.Random(0), [target / f"{number:04}-{path.name}" for number, path in enumerate(paths)]
    for path, copy in zip(paths, copies, strict=True):
        copy.write_bytes(re.sub(rb" the ", lambda _: dice.choice((b" the ", b" a ")), path.read_bytes()))
    return copies


def time_writing(lectures: list[Path], work: Path, data: Path) -> None:
    *others, last = copy_lectures(lectures, folder := work / "in")
    if others:
        held_back = last.rename(work / last.name)
        print("| index |", command(data, "index", folder, "--course", "c"), "|")
        held_back.rename(last)
    print(f"| {'add a lecture' if others else 'index'} |", command(data, "index", folder, "--course", "c"), "|")
    print("| index, with nothing changed |", command(data, "index", folder, "--course", "c"), "|")
    (work / "themes.json").write_text(json.dumps(THEMES))
    print("| set themes |", command(data, "label", "c", "--themes", work / "themes.json"), "|")
    print("| archive |", command(data, "archive", "c", work / "c.tar"), "|", flush=True)


def time_reading(data: Path) -> None:
    with Library(data) as library:
        terms, lectures = library.terms("c"), library.lectures("c")
        table = features(terms[0].text, [lecture.name for lecture in lectures])
        library.search("c", "warm up")
        rows = {
            name: [command(data, *words), f"{timed(partial(call, library)):.2f} s"]
            for name, (words, call, *_) in table.items()
        }
    with server(data) as (url, _, pid), Library(url) as library, httpx2.Client(base_url=url, trust_env=False) as client:
        for name, (_, call, *_) in table.items():
            rows[name].append(f"{timed(partial(call, library)):.2f} s")
        paths = ["", "/lectures", "/terms", "/map", "/manage", f"/terms/{terms[1].id}", f"/lectures/{lectures[0].id}"]
        slowest = max(sorted(timed(partial(client.get, f"/courses/c{path}")) for _ in range(5))[2] for path in paths)
        rows["the slowest kind of page"] = ["", "", f"{slowest:.2f} s"]
        rows["rename a term"] = ["", "", f"{timed(partial(library.edit_term, 'c', terms[2].id, name='x')):.2f} s"]
        rows["peak memory"] = ["", peak(os.getpid()), peak(pid)]
    with (
        server(data) as (_, port, pid),
        grpc.insecure_channel(f"127.0.0.1:{port}", [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        for name, (*_, rpc, fields) in table.items():
            if rpc:
                request = getattr(messages, f"{rpc}Request")(course="c", **fields)
                rows[name].append(f"{timed(partial(getattr(IndexServiceStub(channel), rpc), request)):.2f} s")
        rows["peak memory"].append(peak(pid))
    for name, cells in rows.items():
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", nargs="*", default=["lecture", "course", "tenfold"])
    parser.add_argument("--recording", type=Path, help="A video with speech, for the features that need one.")
    options = parser.parse_args()
    course = sorted(options.folder.iterdir())
    sizes = {"lecture": [min(course, key=lambda path: path.stat().st_size)], "course": course, "tenfold": course * 10}
    for size in options.sizes:
        print(f"\n| {size} | Command | Python | HTTP | gRPC |\n| --- | --- | --- | --- | --- |")
        with tempfile.TemporaryDirectory() as work:
            time_writing(sizes[size], Path(work), data := Path(work, "data"))
            time_reading(data)
    with tempfile.TemporaryDirectory() as work:
        print("\n| --help |", command(Path(work), "--help"), "|")
        if path := options.recording:
            steps = (
                ["transcribe", path],
                ["index", path, "--course", "c"],
                ["report", "c"],
                ["slides", "c", path.stem, "-o", f"{work}/1.pdf"],
            )
            for words in steps:
                print(f"| {words[0]} |", command(Path(work), *words), "|", flush=True)


if __name__ == "__main__":
    main()
