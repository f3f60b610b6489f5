"""Measures the finding and matching of slides.

python benchmarks/slides.py frames FOLDER        screens in labelled frames of lecture halls
python benchmarks/slides.py clips FOLDER         changes of slide, against slide_changes.csv
python benchmarks/slides.py pages MAVILS VIDEOS  the right page, in videos that render_lecture.py made
python benchmarks/slides.py speed VIDEO          beside PySceneDetect, which must be installed, and the same OCR
"""

import csv
import json
import resource
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
from render_lecture import page_each_second

from lectern_core.artifacts import read_or_empty
from lectern_core.blobs import FolderBlobs
from lectern_core.settings import load_settings
from lectern_core.v1.jobs_pb2 import Job
from lectern_core.v1.slides_pb2 import Slide, Slides
from lectern_slides.decks import pictured_pages
from lectern_slides.handler import handle
from lectern_slides.ocr import read_into
from lectern_slides.page_matching import VIEW, PageMatcher
from lectern_slides.pictures import grey
from lectern_slides.screens import layout_of, straightened

SETTINGS = load_settings()


def slides_of(video: Path, *decks: Path) -> Slides:
    with tempfile.TemporaryDirectory() as work:

        def run(**task: dict) -> str:
            return handle(SETTINGS, FolderBlobs(Path(work)), Job(course_id="c", **task)).key

        if not (found := run(find_slides={"recordings": [{"path": str(video)}]})):
            return Slides()
        keys = [run(read_deck={"deck": {"path": str(deck)}}) for deck in decks]
        read = run(read_slides={"found_key": found, "deck_keys": keys})
        return read_or_empty(FolderBlobs(Path(work)), read, Slides)


def overlap(first: np.ndarray, second: np.ndarray) -> float:
    shared = cv2.intersectConvexConvex(first := np.float32(first), second := np.float32(second))[0]
    return shared / (cv2.contourArea(first) + cv2.contourArea(second) - shared)


def frames(folder: Path) -> None:
    found, right, extra = [], {True: [], False: []}, 0
    for labels in sorted(folder.glob("*/labels.jsonl")):
        decks = sorted(labels.parent.glob("*.pdf"))
        pages = {(deck.name, s.page): grey(picture) for deck in decks for s, picture in pictured_pages(deck, "", 2)}
        matcher, names = PageMatcher(pages.values()), list(pages)
        for row in map(json.loads, labels.read_text().splitlines()):
            frame = cv2.imread(str(labels.parent / row["frame"]))
            screens = layout_of(frame).screens
            extra += max(0, len(screens) - len(row["screens"]))
            for screen in row["screens"]:
                corners = np.array(screen["corners"])[[0, 1, 3, 2]] / frame.shape[1::-1]
                best = max(screens, key=lambda own: overlap(own, corners))
                found.append(overlap(best, corners) >= 0.85)
                alike = matcher.likenesses(straightened(grey(frame), best, VIEW).clip(1))
                truth = [(own["pdf"], own["page"]) for own in screen["slides"]]
                right[bool(truth)].append(names[max(alike, key=alike.get)] in truth if alike else not truth)
    for label, own in (("found", found), ("matched to their page", right[True]), ("matched to none", right[False])):
        print(f"{sum(own)} of {len(own)} screens are {label} ({np.mean(own):.0%})")
    print(f"{extra} things that are no lit screen were taken for one")


def clips(folder: Path) -> None:
    with (folder / "slide_changes.csv").open() as file:
        changes = [(row["clip"], float(row["seconds"])) for row in csv.DictReader(file)]
    for clip in sorted(folder.glob("*.m[po][4v]")):
        slides = slides_of(clip)
        edges = sorted({ms / 1000 for own in slides.showings for ms in (own.start_ms, own.end_ms)})[1:-1]
        labelled = [seconds for name, seconds in changes if name == clip.name]
        print(f"{clip.name}: {len(slides.slides)} slides; changes at {edges}, labelled {labelled}")


def pages(mavils: Path, videos: Path) -> None:
    shares = []
    for video in sorted(videos.glob("*.mp4")):
        slides, shown = slides_of(video, mavils / video.stem / "slides.pdf"), np.zeros(3600)
        for own in slides.showings:
            shown[round(own.start_ms / 1000) : round(own.end_ms / 1000)] = slides.slides[own.slide].page
        shares.append(np.mean(shown == page_each_second(mavils / video.stem)))
        print(f"{video.stem}: {shares[-1]:.1%}", flush=True)
    print(f"mean: {np.mean(shares):.1%}")


def speed(video: Path) -> None:
    began, count = time.perf_counter(), len(slides_of(video).slides)
    ours = time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"lectern: {count} slides in {ours:.0f} s and {peak:.2f} GB", flush=True)
    from scenedetect import AdaptiveDetector, detect

    began, capture = time.perf_counter(), cv2.VideoCapture(str(video))
    for _, end in (scenes := detect(str(video), AdaptiveDetector(), start_in_scene=True)):
        capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * end.seconds - 200)
        read_into(Slide(), capture.read()[1], SETTINGS.threads)
    theirs = time.perf_counter() - began
    print(f"PySceneDetect: {len(scenes)} scenes in {theirs:.0f} s, which is {theirs / ours:.1f} times as long")


if __name__ == "__main__":
    {"frames": frames, "clips": clips, "pages": pages, "speed": speed}[sys.argv[1]](*map(Path, sys.argv[2:]))
