import json
import os
import subprocess
import time
from contextlib import closing

import pytest

from lectern import InputError, Library
from lectern.importing import import_manifest, import_opencast
from lectern.stores import open_catalogue
from lectern_core.settings import Settings
from lectern_gateway.operations.importing import ImportOptions
from lectern_gateway.sources.manifest import read_manifest
from lectern_gateway.workflow.progress import quietly
from platform_server import Platform
from samples import LECTERN, SPEECH, finished_jobs, stored_bytes, until

LECTURES = int(os.environ.get("IMPORTED", 100))


def captions(word):
    return f"WEBVTT\n\n00:01.000 --> 00:04.000\nThe {word} table has a primary key.\n".encode()


@pytest.fixture
def platform():
    yield (server := Platform())
    server.shutdown()


@pytest.fixture
def own_settings(tmp_path, platform):
    login = {"opencast_user": "lectern", "opencast_password": "secret"}
    return Settings(data=tmp_path / "data", import_hosts=platform.host, import_requests_per_second=1000, **login)


@pytest.fixture
def sync(own_settings, platform):
    def run(*rows, **options):
        platform.files["/m.jsonl"] = (
            "\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows).encode()
            or b"external_id,course,title"
        )
        platform.sent.clear()
        return import_manifest(own_settings, f"{platform.url}/m.jsonl", ImportOptions(**options), quietly)

    return run


@pytest.fixture
def row(platform):
    def make(word, **more):
        platform.files.setdefault(f"/{word}.vtt", captions(word))
        return {"external_id": word, "course": "db", "title": word.title(), "captions": f"{word}.vtt", **more}

    return make


def counts(report):
    return report.added, report.updated, report.unchanged, report.deleted


def roles(library, course):
    return {member.principal: member.role for member in library.sharing.members(course) if member.principal != "local"}


def test_a_second_run_fetches_nothing_unchanged_and_follows_what_is_replaced_or_deleted(sync, row, platform, library):
    rows = [
        row("zebra", date="2026-10-13", media="big.mp4", player_url="https://u.example/z"),
        row("yak", date="2026-10-06"),
        row("emu"),
    ]
    assert counts(sync(*rows)) == (3, 0, 0, 0)
    library.rename_course("db", "mine")
    library.edit_lecture("mine", "yak", title="My title")
    assert (counts(sync(*rows)), platform.sent) == ((0, 0, 3, 0), ["/m.jsonl"])
    platform.files["/yak.vtt"] = captions("quokka")
    assert (counts(sync(*rows[:2])), platform.sent) == ((0, 1, 1, 1), ["/m.jsonl", "/yak.vtt"])
    assert [(x.title, x.player_url) for x in library.lectures("mine")] == [
        ("My title", None),
        ("Zebra", "https://u.example/z"),
    ]
    assert [bool(library.search("mine", f'"{word}"')) for word in ("quokka", "yak", "emu")] == [True, False, False]
    assert [lecture.date for lecture in library.find_lectures("zebra")] == ["2026-10-13"]


def test_an_empty_failed_broken_or_drastic_listing_deletes_nothing(sync, row, platform, library):
    rows = [row(word) for word in "abcdef"]
    sync(*rows)
    platform.faults["/m.jsonl"] = [(500,)]
    with pytest.raises(InputError, match="500"):
        sync(*rows)
    for listed in ([], [*rows[:5], '{"external_id": "f", "cour'], rows[:2]):
        assert "none is deleted" in sync(*listed).warnings[0]
    assert "line 6" in sync(*rows[:5], rows[5] | {"date": "soon"}).errors[0]
    assert len(library.lectures("db")) == 6
    assert sync(*rows[:2], delete_many=True).deleted == 4


def test_only_named_hosts_are_read_and_each_bad_row_is_reported(sync, row, platform, library):
    other = Platform()
    platform.faults["/moved.vtt"] = [(302, {"Location": f"{other.url}/a.vtt"})]
    platform.faults["/busy.vtt"] = [(429, {"Retry-After": "1"})]
    rows = [row("moved"), row("direct", captions=f"{other.url}/a.vtt"), row("local", captions=f"file://{__file__}")]
    began = time.monotonic()
    errors = sync(
        *rows, row("lost", captions="404.vtt"), row("busy"), row("busy"), row("x", player_url="javascript:")
    ).errors
    other.shutdown()
    assert time.monotonic() - began >= 1
    for cause in ("line 3", "line 6", "line 7", "moved: 127", "direct: 127", "answered 404"):
        assert cause in errors.pop(0)
    assert (other.logins, [lecture.name for lecture in library.lectures("db")]) == ([], ["busy"])


def test_groups_become_roles_and_unknown_access_is_private(sync, row, library):
    groups = ["Class", "staff=editor", "CN=db,OU=courses"]
    sync(row("a", groups=groups), row("b", groups=["everyone", "staff=editor"]))
    assert roles(library, "db") == {
        "group:class": "viewer",
        "group:staff": "editor",
        "group:cn=db,ou=courses": "viewer",
    }
    library.sharing.share("db", "ada@example.edu")
    sync(row("a", groups=groups), row("b"))
    assert roles(library, "db") == {"email:ada@example.edu": "viewer"}


def test_someones_own_course_of_the_same_name_gets_no_imported_lectures(sync, row, library, folder):
    library.index(folder, "db")
    library.sharing.share("db", "everyone")
    sync(row("a"))
    assert [(course.name[:4], course.lectures) for course in library.courses()] == [("db", 4), ("db (", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "external_id,course,title,date,media\n1,Chimica,Però,2026-10-13,sub/a.mp4\n",
        "```\nexternal_id\tcourse\ttitle\tdate\tmedia\n1\tChimica\tPerò\xa0\t13 ottobre 2026\tsub/a.mp4\n```",
        "Lezioni\r\n\r\nExternal ID;Course;Title;Date;Media\r\n1;Chimica;Però;13/10/2026 09:00;sub\\a.mp4\r\n;;;;\r\n",
        '{"external_id": 1, "course": "Chimica", "title": "Però", "date": "2026-10-13T09:00Z", "media": "sub/a.mp4"}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_manifest_is_read_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "m.csv").write_bytes(text.encode(encoding))
    [entry] = read_manifest(str(tmp_path / "m.csv"), None).entries
    assert (entry.external_id, entry.title, entry.date) == ("1", "Però", "2026-10-13")
    assert entry.files["media"].place == tmp_path / "sub/a.mp4"


def test_an_ambiguous_date_is_refused(tmp_path):
    (tmp_path / "m.csv").write_text("external_id,course,title,date,media\n1,c,t,06/10/2026,a.mp4\n")
    assert "either of two days" in read_manifest(str(tmp_path / "m.csv"), None).errors[0]


def test_opencast_is_paged_followed_and_written_back_to(own_settings, platform, library, tmp_path):
    def run(*series, write_back=False):
        platform.sent.clear()
        return import_opencast(own_settings, platform.url, series, ImportOptions(), write_back, quietly)

    for word in "abcde":
        platform.publish(
            word, "db", {"captions/delivery": ("c.vtt", captions(word)), "presenter/delivery": ("v.ogg", b"x")}
        )
    platform.publish(
        "spoken", "open", {"presenter/delivery": ("v.ogg", SPEECH.read_bytes())}, [("ROLE_ANONYMOUS", "read")]
    )
    platform.faults["/api/events"] = [(503, {"Retry-After": "0"})]
    report = run()
    assert (counts(report), report.errors, platform.tracks) == ((6, 0, 0, 0), [], [])
    assert [lecture.name for lecture in library.lectures("Series db")] == list("edcba")
    assert roles(library, "Series db") == {"group:role_db": "viewer", "group:role_staff": "editor"}
    assert roles(library, "Series open") == {"everyone": "viewer"}
    assert library.search("Series open", "foreign key")
    assert library.lectures("Series open")[0].player_url == f"{platform.url}/play?id=spoken&time={{seconds}}s"
    assert SPEECH.read_bytes() not in stored_bytes(tmp_path / "data")

    assert (counts(run(write_back=True)), platform.sent, len(platform.tracks)) == ((0, 0, 6, 0), [], 12)
    assert ("a", "captions/lectern+en") in [track[:2] for track in platform.tracks if "primary key" in track[2]]
    assert run(write_back=True).written_back == 0
    assert library.search("Series open", "foreign key")

    for fault in ([(200, {}, b"[]")], [(200, {}, b"<html>Sign in</html>")], [(500,)], [(200, {}, b"{}")]):
        platform.faults["/api/events"] = list(fault)
        assert (report := run("db")).errors or report.warnings
    platform.faults["/api/events"] = [(200, {}, json.dumps(platform.events[1:3]).encode())]
    assert run("db").deleted == 0
    platform.events.pop(0)
    platform.publish("b", "db", {"captions/delivery": ("c.vtt", captions("new"))})
    assert counts(run("db")) == (0, 1, 3, 1)


def test_an_import_through_the_cluster_is_killed_and_resumed(processes, platform, course):
    rows = ["external_id,course,title,captions"]
    for n in range(LECTURES):
        platform.files[f"/{n}.vtt"] = captions(f"number {n}")
        rows.append(f"{n},{course} {n // 25},Lecture {n},{n}.vtt")
    platform.files["/m.csv"] = "\n".join(rows).encode()
    processes.start_workers()
    library = Library(processes.start_gateway("gateway"))
    own = {"LECTERN_IMPORT_HOSTS": platform.host, "LECTERN_IMPORT_REQUESTS_PER_SECOND": "1000"}
    command = [*LECTERN, "import", f"{platform.url}/m.csv"]
    environment = os.environ | processes.environment | own
    environment["LECTERN_DATA"] = str(processes.settings.data)
    with subprocess.Popen(command, env=environment) as killed:
        until(lambda: len(platform.sent) > LECTURES / 3)
        killed.kill()
    subprocess.run(command, env=environment, check=True)
    assert len(platform.sent) <= LECTURES + 3
    ids = [found.id for found in library.courses() if found.name.startswith(course)]
    with closing(open_catalogue(processes.settings)) as catalogue:
        until(lambda: not catalogue.busy_courses().keys() & set(ids), 1800)
    indexed = [lecture["name"] for found in ids for lecture in json.loads(library.export(found))["lectures"]]
    assert sorted(map(int, indexed)) == list(range(LECTURES))


def test_a_new_edition_keeps_corrections_and_chosen_lectures_without_transcribing(library, folder, tmp_path):
    (folder / "01-tables-and-keys.vtt").unlink()
    (folder / "01-tables-and-keys.opus").write_bytes(SPEECH.read_bytes())
    library.index(folder, "2026", model="tiny")
    library.replace_words("2026", "column", "pillar")
    library.edit_lecture("2026", "03-indexes", title="Fast")
    library.sharing.share("2026", "everyone")
    report = library.new_edition("2026", "2027", ["03-indexes", "01-tables-and-keys"])
    library.remove_course("2026")
    assert (report.lectures, report.errors, roles(library, "2027")) == (2, [], {})
    assert not finished_jobs(tmp_path / "data", "join_pieces")
    assert library.search("2027", '"pillar"', lecture="01-tables-and-keys")
    assert library.lectures("2027")[1].title == "Fast"
    library.replace_words("2027", "pillar", "post")
    assert library.search("2027", '"post"')
    library.remove_lectures("2027", "01-tables-and-keys")
    assert b"referential" not in stored_bytes(tmp_path / "data").lower()
