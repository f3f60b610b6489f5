import json
import shutil
import subprocess
import time

import numpy as np
import pytest

from lectern import InputError, Library, NotFoundError
from lectern.places import Folder
from lectern_core.settings import load_settings
from lectern_core.tasks import task_name
from lectern_gateway.operations.access import Caller
from lectern_gateway.operations.managing import Managing
from lectern_gateway.operations.reading import Reading
from samples import ITALIAN, LECTERN, finished_jobs, run, speech_samples, stored_bytes, write_captions, write_recording

NAMES = ["01-tables-and-keys", "02-queries-and-joins", "03-indexes", "04-transactions"]


@pytest.fixture
def tasks_run(monkeypatch):
    import lectern_nlp.handler
    import lectern_stt.handler
    import lectern_topics.handler

    seen = []
    for module in (lectern_stt.handler, lectern_nlp.handler, lectern_topics.handler):

        def noting(settings, blobs, job, handle=module.handle):
            seen.append(task_name(job))
            return handle(settings, blobs, job)

        monkeypatch.setattr(module, "handle", noting)
    return seen


def names(library):
    return [lecture["name"] for lecture in json.loads(library.export("db"))["lectures"]]


def test_indexing_again_does_only_what_changed(library, folder, tasks_run, tmp_path):
    library.index(folder, "db")
    ids = [lecture.id for lecture in library.lectures("db")]
    tasks_run.clear()
    library.index(folder, "db")
    moved = folder.rename(tmp_path / "moved")
    (moved / "03-indexes.srt").rename(moved / "03-speed.srt")
    library.index(moved, "db")
    assert tasks_run == []
    assert names(library)[2] == "03-speed"

    changed = moved / "04-transactions.vtt"
    changed.write_text(changed.read_text().replace("victim", "scapegoat"))
    library.index(moved, "db")
    assert tasks_run == ["read_captions", "analyse", "embed", "model_course"]
    assert [lecture.id for lecture in library.lectures("db")] == ids
    assert b"victim" not in stored_bytes(tmp_path / "data")


def test_links_to_topics_and_terms_survive_a_new_lecture(library, folder):
    library.index([folder / "01-tables-and-keys.vtt", folder / "03-indexes.srt", folder / "04-transactions.vtt"], "db")
    before = library.term("db", "deadlock")
    topics = library.topics("db")
    library.index(folder / "02-queries-and-joins.vtt", "db")
    assert names(library) == NAMES
    assert library.term("db", before.term.id).term.text == "deadlock"
    assert "deadlock" in [term.text for term in library.topic("db", before.topic.id).topic.terms]
    assert all(library.topic("db", topic.id).topic.terms for topic in topics)


def test_a_namesake_from_elsewhere_is_another_lecture_but_one_in_a_copy_is_a_new_version(library, folder, tmp_path):
    library.index(folder, "db")
    copy = shutil.copytree(folder, tmp_path / "copy")
    write_captions(copy / "03-indexes.srt", ["A bitmap index is compact."])
    library.index(copy, "db")
    assert names(library) == NAMES
    report = library.index(write_captions(tmp_path / "guest/03-indexes.srt", ["A guest talks about tries."]), "db")
    assert set(names(library)) == {*NAMES, "guest/03-indexes"}
    assert "another lecture is called 03-indexes" in report.warnings[0]


def test_a_table_is_remembered(library, folder, tmp_path):
    (table := tmp_path / "t.csv").write_text("file,lecture\n04-transactions.vtt,First\n03-indexes.srt,skip\n")
    library.index(folder, "db")
    library.index(folder, "db", lectures=table)
    library.index(folder, "db")
    assert names(library) == ["First", *NAMES[:2]]


def test_bad_files_are_named_and_the_rest_is_indexed(folder, tmp_path):
    (folder / "05-empty.mp4").touch()
    (folder / "06-empty.srt").touch()
    (folder / "07-text.mp3").write_text("not a recording")
    write_recording(folder / "08-silent.flac", {0: np.zeros(80_000, np.int16)})
    cut = write_recording(folder / "09-cut.m4a", {0: speech_samples()}, "aac")
    cut.write_bytes(cut.read_bytes()[:20_000])
    (tmp_path / "essay.docx").write_text("x")
    done = run(
        "index",
        folder,
        tmp_path / "essay.docx",
        "--course",
        "db",
        "--model",
        "tiny",
        "--data",
        tmp_path / "data",
    )
    assert done.returncode == 1
    assert done.stdout.startswith("db: 4 lectures")
    for message in (
        "05-empty.mp4: the file is empty",
        "06-empty.srt: the file is empty",
        "07-text.mp3: the file is cut off, or is not audio or video",
        "08-silent.flac: no speech",
        "09-cut.m4a: the file is cut off",
        "essay.docx: this is not a recording",
    ):
        assert f"error: {message}" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_lecture_keeps_its_transcript_when_its_file_goes_bad(library, folder):
    library.index(folder, "db")
    (folder / "03-indexes.srt").write_bytes(b"")
    report = library.index(folder, "db")
    assert "earlier transcript stays" in report.errors[0]
    assert library.search("db", "B-tree")[0].lecture == "03-indexes"


def test_a_stage_that_breaks_leaves_the_last_index_whole(library, folder, monkeypatch):
    library.index(folder, "db")
    before = library.export("db")
    write_captions(folder / "05-italiano.srt", ITALIAN)
    with monkeypatch.context() as broken:
        broken.setattr(
            "lectern_nlp.handler.load_embedder",
            lambda *_: (_ for _ in ()).throw(InputError("m", "gone", "Fetch")),
        )
        assert library.index(folder, "db").errors
    assert library.export("db") == before
    assert not library.index(folder, "db").errors
    assert names(library) == [*NAMES, "05-italiano"]


@pytest.mark.parametrize("jobs_before_kill", [0, 1, 6, 12, 13])
def test_a_killed_run_resumes_to_the_same_index(folder, tmp_path, example, tasks_run, jobs_before_kill):
    data = tmp_path / "data"
    with subprocess.Popen(
        [*LECTERN, "index", folder, "--course", "db", "--data", data], stdout=subprocess.DEVNULL
    ) as process:
        while process.poll() is None and not (
            (data / "catalogue.sqlite").exists() and len(finished_jobs(data)) >= jobs_before_kill
        ):
            time.sleep(0.002)
        process.kill()
    with Library(data) as library:
        kept = len(finished_jobs(data))
        assert not library.index(folder, "db").errors
        assert library.export("db") == example.export("db")
    assert len(tasks_run) == 13 - kept <= 13 - jobs_before_kill


def test_commands_can_share_a_data_folder(folder, tmp_path, example):
    commands = [
        [*LECTERN, "index", folder, "--course", course, "--data", tmp_path / "data"] for course in ("db", "db", "b")
    ]
    assert [process.wait() for process in [subprocess.Popen(command) for command in commands]] == [0, 0, 0]
    with Library(tmp_path / "data") as library:
        assert library.export("db") == example.export("db")


def test_removing_deletes_what_was_stored_and_never_the_users_files(library, folder, tmp_path):
    library.index(folder, "db")
    assert library.search("db", "deadlock")
    library.remove_lectures("db", "04-transactions")
    assert names(library) == NAMES[:3]
    assert not library.search("db", '"deadlock"')
    assert b"deadlock" not in stored_bytes(tmp_path / "data")
    library.remove_course("db")
    assert (library.courses(), stored_bytes(tmp_path / "data")) == ([], b"")
    assert len(list(folder.iterdir())) == 4


def test_another_caller_cannot_tell_that_a_course_exists(example_data):
    gateway = Folder(load_settings(example_data)).gateway
    reading = Reading(gateway, Caller("person:x"))
    assert reading.courses() == []
    assert Reading(gateway, Caller("local")).topics("db")
    for attempt in (
        lambda: reading.topics("db"),
        lambda: reading.search("db", "key"),
        lambda: Managing(gateway, Caller("person:x")).remove_course("db"),
    ):
        with pytest.raises(NotFoundError, match="no such course"):
            attempt()


@pytest.mark.parametrize(
    "lines",
    [["Hi."], ["Okay."] * 200, ["Entropy."], ["The entropy rises."] * 300, ["1 2 3", "?"]],
    ids=range(5),
)
@pytest.mark.parametrize("preset", ["default", "paper"])
def test_the_smallest_and_dullest_lectures_are_still_indexed(library, tmp_path, lines, preset):
    (tmp_path / "s.txt").write_text("Entropy")
    report = library.index(
        write_captions(tmp_path / "a.srt", lines),
        "c",
        preset=preset,
        syllabus=tmp_path / "s.txt",
        language="en",
    )
    assert report.errors == []
    assert library.chapters("c", "a")[0].start == 0
    assert library.search("c", lines[0])[0].lecture == "a"
