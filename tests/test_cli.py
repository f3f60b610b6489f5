import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lectern_gateway.exports.transcript import export_transcript
from lectern_stt.captions.reader import read_captions
from samples import SPEECH_CAPTIONS, run, transcript_of, write_captions


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["search", "db", "hash", "index"], "03-indexes"),
        (["topics", "db"], "deadlock"),
        (["topics", "db", "1"], "0:"),
        (["terms", "db", "--words", "2", "--by-count"], "primary key"),
        (["terms", "db", "--lecture", "03-indexes"], "B-tree"),
        (["terms", "db", "deadlock"], "04-transactions"),
        (["chapters", "db"], "Hash index"),
        (["list"], "db"),
        (["list", "db"], "02-queries-and-joins"),
        (["transcribe", SPEECH_CAPTIONS], "Good morning"),
    ],
)
def test_each_command_prints_text_or_json(example_data, arguments, shown):
    text, as_json = (run(*arguments, "--data", example_data, *extra) for extra in ([], ["--json"]))
    assert (text.returncode, text.stderr) == (0, "")
    assert shown in text.stdout
    assert any(json.loads(as_json.stdout).values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", "dbb", "key"], "dbb: there is no such course. Try db."),
        (["export", "db", "--format", "xml"], "xml: there is no such format. Choose one of json"),
        (["index", "nowhere", "--course", "c"], "nowhere: there is no such file or folder"),
        (["transcribe", "nowhere.mp3"], "nowhere.mp3: there is no such file"),
        (["remove", "db"], "Name lectures, or give --all"),
    ],
)
def test_a_mistake_gets_one_clear_line_on_standard_error(example_data, arguments, message):
    done = run(*arguments, "--data", example_data)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr


def test_captions_cannot_send_commands_to_the_terminal(library, tmp_path):
    library.index(write_captions(tmp_path / "a.srt", ["The entropy \x1b[2J rises."]), "c")
    assert "*entropy* [2J" in run("search", "c", "entropy", "--data", tmp_path / "data").stdout


def test_the_json_export_has_the_public_shape(example):
    course = json.loads(example.export("db"))
    assert {"name", "title", "duration", "language", "text", "chapters", "slides"} == course["lectures"][0].keys()
    terms = {term["id"]: term for term in course["terms"]}
    assert all(topic["id"] and topic["title"] and terms.keys() >= set(topic["terms"]) for topic in course["topics"])
    [deadlock] = [term for term in terms.values() if term["text"] == "deadlock"]
    assert deadlock["count"] == len(deadlock["mentions"]) == 3
    assert {mention["lecture"] for mention in deadlock["mentions"]} == {"04-transactions"}


def test_chapters_and_the_table_export(example):
    first, second = example.chapters("db", "03-indexes")
    as_list = example.export("db", "chapters-youtube", lecture="03-indexes")
    assert as_list == f"0:00 {first.title}\n0:{int(second.start)} {second.title}\n"
    as_vtt = example.export("db", "chapters-vtt", lecture="03-indexes")
    assert as_vtt.startswith(f"WEBVTT\n\n00:00:00.000 --> 00:00:{second.start:06.3f}\n{first.title}\n")
    rows = list(csv.DictReader(example.export("db", "csv").splitlines()))
    assert [row["lecture"] for row in rows if row["term"] == "deadlock"] == ["04-transactions"]


@given(
    st.lists(st.sampled_from(["a", "longer", "extraordinarily", "stop.", "pause,", "x<y"]), min_size=1, max_size=80),
    st.sampled_from(["srt", "vtt", "json"]),
)
def test_a_transcript_reads_back_from_cues_of_two_short_lines(words, kind):
    transcript = transcript_of(" ".join(words))
    written = export_transcript(transcript, kind)
    assert read_captions(written.encode(), "a").transcript.words == transcript.words
    if kind == "srt":
        cues = [block.splitlines()[2:] for block in written.strip().split("\n\n")]
        assert all(len(lines) <= 2 and max(map(len, lines)) <= 42 for lines in cues)
