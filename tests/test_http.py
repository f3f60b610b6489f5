import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import httpx2
import numpy as np
import pytest

from lectern import Library, UnavailableError
from samples import SPEECH, SPEECH_CAPTIONS, copy_example, run, serving, speech_samples, until, write_recording

CAPTIONS = b"1\n00:00:01,000 --> 00:00:03,000\nA table has a primary key.\n"


@pytest.fixture
def url(api, course):
    return f"/courses/{api.post('/courses', json={'name': course}).json()['id']}"


def upload(api, url, name, content=CAPTIONS, **options):
    return api.put(f"{url}/files/{quote(name, safe='')}", content=content, params=options)


def stages(api, url):
    return [lecture["stage"] for lecture in api.get(f"{url}/status").json()["lectures"]]


def settle(api, url):
    until(
        lambda: (
            set(stages(api, url)) <= {"ready", "failed", "cancelled"}
            and not api.get(f"{url}/status").json()["indexing"]
        )
    )


def test_uploads_are_grouped_and_ordered_as_a_folder_is(api, url):
    sound = SPEECH.read_bytes()
    files = {"week10.srt": CAPTIONS, "Week2.en.vtt": SPEECH_CAPTIONS.read_bytes(), "week2.it.srt": CAPTIONS}
    files |= {"week2.opus": sound, "week2.pdf": b"%PDF", "week3/captions.txt": CAPTIONS, "week3/zoom_0.opus": sound}
    assert {upload(api, url, name, content).status_code for name, content in files.items()} == {202}
    assert upload(api, url, "syllabus.md", b"# Primary keys").json()["lecture"] is None
    settle(api, url)
    assert [[file["name"] for file in lecture["files"]] for lecture in api.get(f"{url}/lectures").json()["items"]] == [
        ["Week2.en.vtt", "week2.opus", "week2.pdf"],
        ["captions.txt", "zoom_0.opus"],
        ["week10.srt"],
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.exe", b"x", "not a recording"),
        ("chat.txt", b"hi", "not a recording"),
        ("a.mp4", b"", "empty"),
    ],
)
def test_a_useless_upload_is_refused_and_not_kept(api, url, server_data, name, content, cause):
    fault = upload(api, url, name, content).json()
    assert (fault["code"], fault["name"]) == ("invalid", name)
    assert cause in fault["cause"]
    assert not list(server_data.glob(f"blobs/{url.split('/')[-1]}/uploads/*"))


def test_what_is_too_large_is_refused_and_a_cut_upload_leaves_nothing(api, url, server_data):
    assert upload(api, url, "a.srt", (b"x" * 10**6 for _ in range(101))).status_code == 413
    assert api.post("/courses", json={"name": "x" * 10**6}).json()["code"] == "too_large"
    head = f"PUT /api/v1{url}/files/a.mp4 HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n".encode()
    with socket.create_connection((api.base_url.host, api.base_url.port)) as connection:
        connection.sendall(head % 10**12)
        assert b" 413 " in connection.recv(100)
    uploads = server_data / "blobs" / url.split("/")[-1] / "uploads"
    with socket.create_connection((api.base_url.host, api.base_url.port)) as connection:
        connection.sendall(head % 10**6 + b"x" * 1000)
        until(lambda: list(uploads.iterdir()))
    until(lambda: not list(uploads.iterdir()))
    assert stages(api, url) == []


def test_media_is_served_in_exact_ranges_and_never_with_what_is_excluded(api, url):
    sound = SPEECH.read_bytes()
    upload(api, url, "a.srt")
    lecture = f"{url}/lectures/{upload(api, url, 'a.opus', sound).json()['lecture']}"
    settle(api, url)
    for wanted, part in (("0-0", sound[:1]), ("100-", sound[100:]), ("-5", sound[-5:]), (f"9-{10**9}", sound[9:])):
        answer = api.get(f"{lecture}/media", headers={"Range": f"bytes={wanted}"})
        assert (answer.status_code, answer.content, answer.headers["content-type"]) == (206, part, "audio/ogg")
    assert api.get(f"{lecture}/media", headers={"Range": f"bytes={len(sound)}-"}).status_code == 416
    api.patch(lecture, params={"wait": False}, json={"version": None, "excluded": [{"start": 0, "end": 2}]})
    assert api.get(f"{lecture}/media").content != sound
    settle(api, url)
    assert api.get(f"{lecture}/media").headers["content-type"] == "audio/mp4"


def test_a_lecture_is_cancelled_and_retried_and_an_edit_does_not_wait_for_it(api, url, tmp_path):
    upload(api, url, "a.srt")
    settle(api, url)
    long = write_recording(tmp_path / "b.flac", {0: np.tile(speech_samples(), 5)})
    upload(api, url, "b.flac", long.read_bytes(), model="tiny")
    assert api.post(f"{url}/replacements", json={"heard": "primary", "said": "main"}).json()["count"] == 1
    assert api.get(f"{url}/search", params={"query": '"main key"'}).json()["items"]
    assert stages(api, url) == ["ready", "transcribing"]
    api.post(f"{url}/lectures/b/cancel")
    settle(api, url)
    assert stages(api, url) == ["ready", "cancelled"]
    api.post(f"{url}/retry", json={"lecture": "b"})
    settle(api, url)
    assert api.get(f"{url}/lectures/b").json()["words"] > 700


def test_lists_are_paged(api, url):
    for n in range(5):
        upload(api, url, f"{n}.srt")
    names, offset = [], 0
    while offset is not None:
        page = api.get(f"{url}/lectures", params={"offset": offset, "limit": 2}).json()
        names = [*names, [lecture["name"] for lecture in page["items"]]]
        offset = page["next_offset"]
    assert names == [["0", "1"], ["2", "3"], ["4"]]


def test_every_error_has_one_form(api, url, course):
    answers = {
        404: [api.get("/nowhere"), api.get("/courses/nobody"), api.get(f"{url}/topics")],
        405: [api.put("/courses")],
        409: [api.post("/courses", json={"name": course})],
        422: [api.post("/courses", content="{"), api.get("/courses?limit=0"), upload(api, url, "a.srt", model="/etc")],
    }
    for status, responses in answers.items():
        for response in responses:
            assert (response.status_code, [*response.json()]) == (
                status,
                ["code", "message", "name", "cause", "remedy"],
            )


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "other.example@localhost"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "video"},
    ],
    ids=str,
)
def test_another_sites_page_is_refused(api, server, headers):
    assert api.post("/courses", json={"name": "foreign"}, headers=headers).status_code == 403
    assert api.get(server, headers=headers).status_code == 403


def test_another_site_may_link_here(api, server):
    assert api.get(server, headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status_code == 200


def test_the_server_stays_on_loopback(tmp_path):
    done = run("serve", "--host", "0.0.0.0", "--data", tmp_path, timeout=60)
    assert (done.returncode, "without sign-in" in done.stderr) == (1, True)


def test_work_that_a_stopped_server_left_resumes(tmp_path):
    with serving(tmp_path / "data") as url, httpx2.Client(base_url=f"{url}/api/v1", trust_env=False) as api:
        api.post("/courses", json={"name": "c"})
        upload(api, "/courses/c", "a.opus", SPEECH.read_bytes(), model="tiny")
    with pytest.raises(UnavailableError, match="does not answer"):
        Library(url).courses()
    with serving(tmp_path / "data") as url, Library(url) as library:
        until(lambda: not library.status("c").indexing)
        assert library.search("c", "primary key")


def test_schemathesis_finds_no_server_error(tmp_path):
    with serving(tmp_path / "data") as url, Library(url) as library:
        library.index(copy_example(tmp_path / "course"), "db")
        known = {"course": "db", "lecture": "03-indexes", "topic": "1", "term": "deadlock"}
        # The first run reaches into a real course, so it must not take that away.
        (tmp_path / "real.toml").write_text(
            "[parameters]\n" + "".join(f'"path.{k}" = "{v}"\n' for k, v in known.items())
        )
        (tmp_path / "any.toml").touch()
        destructive = ["--exclude-operation-id-regex", "remove_|edit_course|cancel"]
        for config, options in (("real.toml", destructive), ("any.toml", [])):
            command = [Path(sys.executable).with_name("schemathesis"), "--config-file", config, "run"]
            command += [f"{url}/api/v1/openapi.json", "--seed=1", "--max-examples=8", "--phases=coverage,fuzzing"]
            command += ["--checks=not_a_server_error,response_schema_conformance", "--request-timeout=120", *options]
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout[-6000:]
