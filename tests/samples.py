"""Inputs that several tests share."""

import functools
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from lectern_core.audio import RATE, Sound
from lectern_core.normaliser import WORD
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_gateway.exports.timed_text import as_srt

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples/databases"
SPEECH = EXAMPLE / "01-tables-and-keys.opus"
SPEECH_CAPTIONS = ROOT / "examples/scripts/01-tables-and-keys.vtt"
LECTERN = [sys.executable, "-m", "lectern"]

ITALIAN = """oggi parliamo delle basi di dati e del modello relazionale
nel modello relazionale ogni tabella ha una chiave primaria
la chiave primaria identifica una riga della tabella
dal punto di vista pratico le basi di dati contengono molte tabelle
una chiave esterna collega una tabella con un'altra tabella
la chiave esterna deve rispettare un vincolo di integrità
le chiavi esterne sono controllate dal sistema a ogni modifica
se manca il vincolo di integrità la chiave esterna non serve a niente
dal punto di vista della sintassi ogni interrogazione ha una target list
nella target list scriviamo gli attributi che vogliamo vedere
la target list viene dopo la parola select""".splitlines()


def copy_example(folder):
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("*.opus", "syllabus.md"))
    shutil.copy(SPEECH_CAPTIONS, folder)
    return folder


def write_captions(path, lines, seconds_each=6):
    path.parent.mkdir(parents=True, exist_ok=True)
    cues = [(n * seconds_each, n * seconds_each + 4, line) for n, line in enumerate(lines)]
    path.write_text(as_srt(cues), encoding="utf-8")
    return path


def transcript_of(text, language="en", pauses=None):
    """A word every 400 ms. `pauses` maps a word's number to the milliseconds of silence before it."""
    words = [f" {word}" for word in text.split()]
    starts = np.cumsum([400 + (pauses or {}).get(n, 0) for n in range(len(words))], dtype=int) - 400
    return Transcript(language=language, words=words, start_ms=starts.tolist(), end_ms=(starts + 400).tolist())


@functools.cache
def speech_samples():
    return np.concatenate(list(Sound(SPEECH, SPEECH.name)))


def write_recording(path, stretches, codec="flac", video_s=0, options=None):
    """`stretches` maps a time in seconds to the 16 kHz samples that start there."""
    with av.open(str(path), "w", options=options or {}) as container:
        video = container.add_stream("mpeg4", rate=1, width=32, height=32) if video_s else None
        audio = container.add_stream(codec, rate=RATE, layout="mono") if stretches else None
        for second in range(video_s):
            picture = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8), format="rgb24")
            picture.pts = second
            container.mux(video.encode(picture))
        for start_s, samples in stretches.items():
            for first in range(0, len(samples), 1600):
                frame = av.AudioFrame.from_ndarray(samples[None, first : first + 1600], format="s16", layout="mono")
                frame.rate = RATE
                frame.time_base = Fraction(1, RATE)
                frame.pts = start_s * RATE + first
                container.mux(audio.encode(frame))
        for stream in filter(None, (video, audio)):
            container.mux(stream.encode(None))
    return path


def run(*arguments, **options):
    return subprocess.run([*LECTERN, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


@contextmanager
def serving(data, *options, **settings):
    environment = os.environ | {f"LECTERN_{name.upper()}": value for name, value in settings.items()}
    log = data.parent / f"{data.name}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*LECTERN, "serve", "--port", "0", "--data", data, *options], stderr=output, env=environment
        )
    try:
        yield until(lambda: re.search(r"lectern is at (\S+)", log.read_text()) or process.poll())[1]
    finally:
        process.terminate()
    assert process.wait() == 0
    assert "Traceback" not in log.read_text(), log.read_text()


def until(condition, timeout_s=300):
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


def stored_bytes(data):
    return b"".join(path.read_bytes() for path in (data / "blobs").rglob("*") if path.is_file())


def finished_jobs(data, task=None):
    """The ids of the finished jobs in a data folder, which may be in use or not yet there."""
    try:
        with closing(sqlite3.connect(f"file:{data}/catalogue.sqlite?mode=ro", uri=True)) as database:
            rows = database.execute("SELECT id, task FROM jobs WHERE state = 'finished'").fetchall()
    except sqlite3.OperationalError:
        return set()
    return {job for job, its_task in rows if task in (None, its_task)}


def is_taken_from(text, source):
    words = iter(WORD.findall(source.lower()))
    return all(word in words for word in WORD.findall(text.lower()))
