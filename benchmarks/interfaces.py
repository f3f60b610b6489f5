"""Time each feature through the command line, Python and HTTP, with peak memory.

Usage: python benchmarks/interfaces.py CAPTIONS_FOLDER... [--copies N] [--query TEXT]

The folders' lectures make one course. --copies repeats them, reworded, to make a longer one.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import httpx2

from lectern import Library


def command(label: str, *arguments: object) -> None:
    began = time.perf_counter()
    words = [sys.executable, "-m", "lectern", *map(str, arguments)]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(words)} failed")
    print(f"{label:<32} {time.perf_counter() - began:7.2f} s {usage.ru_maxrss / 1024:6.0f} MB", flush=True)


def copy_lectures(folders: list[Path], copies: int, target: Path) -> list[Path]:
    target.mkdir()
    dice, lectures = random.Random(0), []
    for number, path in enumerate([path for folder in folders for path in sorted(folder.iterdir())] * copies):
        lectures.append(target / f"{number:04}-{path.name}")
        lectures[-1].write_bytes(re.sub(rb" the ", lambda _: dice.choice((b" the ", b" a ")), path.read_bytes()))
    return lectures


def time_python(data: Path) -> None:
    with Library(data) as library:
        [course] = library.courses()
        print(f"{course.lectures} lectures, {course.duration / 3600:.1f} hours")
        terms = [term.text for term in library.terms("c")[:100]]
        library.search("c", "warm up")
        calls = {
            "search a term": lambda term: library.search("c", term),
            "search a question": lambda term: library.search("c", f"why does the {term} matter in practice?"),
            "term": lambda term: library.term("c", term),
        }
        for label, call in calls.items():
            report(f"Python: {label}", call, terms)


def report(label: str, call: Callable[[str], object], arguments: list[str]) -> None:
    seconds = []
    for argument in arguments:
        began = time.perf_counter()
        call(argument)
        seconds.append(time.perf_counter() - began)
    print(f"{label + ', p95':<32} {1000 * sorted(seconds)[int(0.95 * len(seconds))]:7.0f} ms", flush=True)


def time_http(data: Path) -> None:
    """Each topic, term and lecture is asked for once, so no cache of its own answers."""
    command = [sys.executable, "-m", "lectern", "serve", "--port", "0", "--data", str(data)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        url = re.search(r"http\S+", server.stderr.readline())[0]
        try:
            with Library(url) as library, httpx2.Client(base_url=url, trust_env=False, timeout=600) as client:
                terms, lectures = library.terms("c")[:100], library.lectures("c")
                client.get("/courses/c/search?q=warm+up")
                pages = {name: [f"/courses/c/{name}"] * 21 for name in ("lectures", "terms", "map", "manage")}
                pages |= {
                    "course": ["/courses/c"] * 21,
                    "search": [f"/courses/c/search?q={quote(term.text)}" for term in terms],
                    "topic": [f"/courses/c/topics/{topic.id}" for topic in library.topics("c")],
                    "term": [f"/courses/c/terms/{term.id}" for term in terms],
                    "lecture": [f"/courses/c/lectures/{lecture.id}" for lecture in lectures],
                    "edit": [f"/courses/c/lectures/{lecture.id}/edit" for lecture in lectures],
                }
                for name, paths in pages.items():
                    report(f"Page: {name}", lambda path: client.get(path).raise_for_status(), paths)
                report("HTTP: search", lambda query: library.search("c", query), [term.text for term in terms])
                report("HTTP: printable index", lambda kind: library.export("c", kind), ["html"])
                report("HTTP: rename a term", lambda name: library.edit_term("c", terms[0].id, name=name), ["a", "b"])
                report("HTTP: replace a word", lambda word: library.replace_words("c", word, "x"), [terms[40].text])
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--query", default="how does this work?")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        folder, data = Path(work, "in"), ("--data", Path(work, "data"))
        *_, last = copy_lectures(options.folders, options.copies, folder)
        held_back = last.rename(Path(work, last.name))
        index = ("index", folder, "--course", "c", *data)
        command("index all but one lecture", *index)
        held_back.rename(last)
        command("add the last lecture", *index)
        command("index with nothing changed", *index)
        command("search", "search", "c", options.query, *data)
        for name in ("topics", "terms", "chapters", "export"):
            command(name, name, "c", *data)
        command("--help", "--help")
        time_python(data[1])
        time_http(data[1])


if __name__ == "__main__":
    main()
