"""Time each feature through the command line and Python, with peak memory.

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
from pathlib import Path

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
            seconds = []
            for term in terms:
                began = time.perf_counter()
                call(term)
                seconds.append(time.perf_counter() - began)
            print(f"{'Python: ' + label + ', p95':<32} {1000 * sorted(seconds)[int(0.95 * len(seconds))]:7.0f} ms")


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


if __name__ == "__main__":
    main()
