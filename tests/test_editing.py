"""Corrections, through the Python API, on a folder and on a server."""

import json

import pytest

from lectern import ConflictError, InputError, Library, NotFoundError
from lectern_core.v1.artifacts_pb2 import CourseModel
from lectern_gateway.operations.archiving import Archiving
from samples import ITALIAN, run, stored_bytes, write_captions


@pytest.fixture(params=["library", "remote"])
def place(request, folder, course):
    library = request.getfixturevalue(request.param)
    assert not library.index(folder, course).errors
    return library


def everything(library, course, lecture):
    exports = [library.export(course, kind) for kind in ("json", "csv", "html", "chapters-youtube")]
    exports += [library.export(course, kind, lecture=lecture) for kind in ("vtt", "srt", "txt")]
    return " ".join([*exports, *(line.text for line in library.transcript(course, lecture))]).lower()


def reindex(library, folder, course):
    write_captions(folder / "05-hashing.srt", ["A hash table maps a key to a bucket.", "A bucket can overflow."] * 9)
    assert library.index(folder, course).lectures == 5


def test_corrected_words_reach_search_and_exports_and_survive_indexing(place, folder, course):
    line = next(line for line in place.transcript(course, "04-transactions") if "victim" in line.text)
    place.correct_line(course, "04-transactions", line, line.text.replace("victim", "scapegoat"))
    with pytest.raises(ConflictError, match="someone else"):
        place.correct_line(course, "04-transactions", line, "Typed by a second editor.")
    replaced = place.replace_words(course, "deadlock", "gridlock")
    assert replaced.count > 1
    place.replace_words(course, "overflow", "spill")
    reindex(place, folder, course)
    [hit] = place.search(course, "scapegoat", 1)
    assert hit.start <= line.start < hit.end
    assert place.term(course, "gridlock").term.count > 1
    assert not any(word in everything(place, course, "04-transactions") for word in ("victim", "deadlock ", "overflow"))
    place.undo_replacement(course, replaced.id)
    assert place.search(course, '"deadlock"')
    assert not place.search(course, '"gridlock"')


def test_an_excluded_range_is_nowhere_until_it_is_taken_back(place, course):
    line = next(line for line in place.transcript(course, "04-transactions") if "victim" in line.text)
    before = place.export(course)
    place.edit_lecture(course, "04-transactions", excluded=[(line.start, line.end)])
    assert "victim" not in everything(place, course, "04-transactions")
    assert not place.search(course, '"victim"')
    place.edit_lecture(course, "04-transactions", excluded=[(0, 9999)])
    assert [lecture.indexed for lecture in place.lectures(course)] == [True, True, True, False]
    place.edit_lecture(course, "04-transactions", excluded=[])
    assert json.loads(place.export(course))["lectures"] == json.loads(before)["lectures"]


def test_terms_are_renamed_merged_and_hidden_and_their_links_follow(place, folder, course):
    primary, foreign = (place.term(course, name).term for name in ("primary key", "foreign key"))
    place.edit_term(course, "deadlock", name="deadly embrace")
    place.edit_term(course, foreign.id, merged_into=primary.id)
    place.edit_term(course, "B-tree", hidden=True)
    reindex(place, folder, course)
    assert place.search(course, "deadly embrace")[0].lecture == "04-transactions"
    assert place.term(course, foreign.id).term.count == primary.count + foreign.count
    listed = {term.text for topic in place.topics(course) for term in topic.terms}
    assert listed & {"deadly embrace", "deadlock", "foreign key", "B-tree"} == {"deadly embrace"}
    place.edit_term(course, "B-tree", hidden=False)
    assert place.term(course, "B-tree").moments
    assert [edit.found_as for edit in place.edits(course).terms] == ["deadlock", "foreign key"]


def test_topics_are_renamed_merged_and_hidden(place, folder, course):
    first, second, third = place.topics(course)[:3]
    place.edit_topic(course, first.id, name="Mine")
    place.edit_topic(course, second.id, merged_into=first.id)
    place.edit_topic(course, third.id, hidden=True)
    reindex(place, folder, course)
    merged = place.topic(course, second.id).topic
    assert (merged.id, merged.title) == (first.id, "Mine")
    assert {span.lecture for span in merged.taught} >= {span.lecture for span in first.taught + second.taught}
    with pytest.raises(NotFoundError):
        place.topic(course, third.id)
    with pytest.raises(InputError, match="itself"):
        place.edit_topic(course, first.id, merged_into=second.id)


def test_an_edited_topic_survives_when_the_course_clusters_differently(library, folder, monkeypatch):
    import lectern_topics.handler as handler

    library.index(folder, "db")
    topics = library.topics("db")
    for topic in topics:
        library.edit_topic("db", topic.id, name=f"My {topic.title}")

    def one_topic(*arguments, find=handler.model_course):
        model = find(*arguments)
        for term in model.terms:
            term.topic = 0
        whole = [{"title": "All", "terms": range(len(model.terms))}]
        zeros = [0] * len(model.passage_topic)
        return CourseModel(terms=model.terms, chapters=model.chapters, topics=whole, passage_topic=zeros)

    monkeypatch.setattr(handler, "model_course", one_topic)
    reindex(library, folder, "db")
    assert [library.topic("db", topic.id).topic.title for topic in topics] == [f"My {t.title}" for t in topics]
    assert all(topic.taught and topic.terms for topic in library.topics("db"))


def test_details_chapters_and_order_survive_indexing(place, folder, course):
    chapters = [(61.5, "Later"), (0, "=First")]
    place.edit_lecture(course, "03-indexes", title="Going fast", date="2026-10-06", chapters=chapters)
    place.reorder(course, ["04-transactions", "03-indexes"])
    reindex(place, folder, course)
    lectures = place.lectures(course)
    assert [lecture.name[:2] for lecture in lectures] == ["04", "03", "01", "02", "05"]
    assert (lectures[1].title, lectures[1].date) == ("Going fast", "2026-10-06")
    assert [(c.start, c.title) for c in place.chapters(course, "03-indexes")] == sorted(chapters)
    assert json.loads(place.export(course))["lectures"][1]["title"] == "Going fast"
    assert {hit.chapter for hit in place.search(course, "index", lecture="03-indexes")} <= {"=First", "Later"}


def test_two_editors_clash_only_on_the_same_thing(place, course):
    [version] = [found.version for found in place.courses() if found.name == course]
    for edit in (
        lambda name: place.edit_lecture(course, "03-indexes", title=name, version=version),
        lambda name: place.edit_lecture(course, "04-transactions", title=name, version=version),
        lambda name: place.edit_term(course, "deadlock", name=name, version=version),
        lambda name: place.reorder(course, ["03-indexes"], version=version),
    ):
        edit("First")
        with pytest.raises(ConflictError):
            edit("Second")


def test_a_draft_is_in_no_part_of_the_index(place, course):
    place.edit_lecture(course, "04-transactions", draft=True)
    assert "deadlock" not in place.export(course)
    assert place.transcript(course, "04-transactions")
    place.edit_lecture(course, "04-transactions", draft=False)
    assert "deadlock" in place.export(course)


@pytest.mark.parametrize(
    "edit",
    [
        {"date": "6 October"},
        {"player_url": "javascript:alert(1)"},
        {"title": "x" * 201},
        {"title": "bell\a"},
        {"excluded": [(5, 5)]},
        {"excluded": [(-1, 5)]},
        {"chapters": [(9999, "Too late")]},
        {"chapters": [(0, " ")]},
    ],
    ids=str,
)
def test_a_bad_edit_is_refused(example, edit):
    with pytest.raises(InputError):
        example.edit_lecture("db", "03-indexes", **edit)


def test_a_server_gives_what_a_folder_gives_and_is_sent_only_what_changed(remote, server_data, folder, example, course):
    remote.index(folder, course)
    assert remote.export(course).replace(course, "db") == example.export("db")
    assert remote.terms(course) == example.terms("db")
    assert remote.topic(course, "1") == example.topic("db", "1")
    assert [hit.start for hit in remote.search(course, "key", 3)] == [h.start for h in example.search("db", "key", 3)]
    uploads = set(server_data.glob("blobs/*/uploads/*"))
    remote.index(folder, course)
    assert set(server_data.glob("blobs/*/uploads/*")) == uploads


def test_deleting_on_a_server_leaves_nothing(remote, server_data, tmp_path, course):
    write_captions(tmp_path / "in/a.srt", ["The quokka sleeps."])
    write_captions(tmp_path / "in/b.srt", ["The wombat digs."])
    remote.index(tmp_path / "in", course)
    remote.remove_lectures(course, "a")
    assert [word in stored_bytes(server_data) for word in (b"quokka", b"wombat")] == [False, True]
    remote.remove_course(course)
    assert b"wombat" not in stored_bytes(server_data)


def test_the_command_line_edits_a_server(server, tmp_path, course):
    def lectern(*arguments):
        done = run(*arguments, "--data", server)
        assert done.returncode == 0, done.stderr
        return done.stdout

    lectern("index", write_captions(tmp_path / "uno.srt", ITALIAN), "--course", course)
    assert "2 times" in lectern("edit", "word", course, "vincolo", "limite")
    lectern("edit", "line", course, "uno", "parola select", "clausola SELECT")
    for gap in ("0:00-0:05", "0:06-0:11"):
        lectern("edit", "lecture", course, "uno", "--exclude", gap, "--chapter", "0:00 Le chiavi")
    text = lectern("export", course, "--format", "txt", "--lecture", "uno")
    assert text.startswith("la chiave primaria identifica")
    assert "limite di integrità" in text
    assert "clausola SELECT" in text
    assert lectern("chapters", course) == "0:00 Le chiavi\n"
    assert "ready" in lectern("status", course)


def test_indexing_again_resumes_a_cancelled_lecture(place, folder, course):
    place.cancel(course, "03-indexes")
    assert "cancelled" in {lecture.stage for lecture in place.status(course).lectures}

    place.index(folder, course)

    assert {lecture.stage for lecture in place.status(course).lectures} == {"ready"}


def test_an_archive_is_whole_though_the_course_is_edited_while_it_is_read(
    remote, server_data, folder, course, tmp_path
):
    remote.index(folder, course)
    with Library(server_data) as beside:
        chunks = beside._place.operations(Archiving).archive(course)
        head = next(chunks)
        remote.replace_words(course, "deadlock", "gridlock")
        (tmp_path / "course.tar").write_bytes(head + b"".join(chunks))

    with Library(tmp_path / "other") as other:
        other.restore(tmp_path / "course.tar")
        assert other.search(course, '"deadlock"')
