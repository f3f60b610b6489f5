"""Every route and RPC that the application has, tried by everyone. One that has no rule here fails."""

import re
import time
from urllib.parse import urlsplit

import pytest
from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts

from calls import channel_to, code_of, services_of
from decks import DECK, write_deck
from lectern import ForbiddenError, InputError, Library, NotFoundError, SignInError
from lectern_core.v1 import index_service_pb2 as messages
from lectern_core.v1.index_service_pb2_grpc import IndexServiceStub
from lectern_gateway.operations.admission import Admission
from lectern_gateway.server import web_application
from samples import SPEECH, copy_example, run, serving, until, write_captions

PEOPLE = ["stranger", "neighbour", "viewer", "editor", "owner", "root"]
"""From least to most trusted in the course. The neighbour owns another one."""
RULES = {
    "stranger": """healthy openapi static home search_everywhere courses search_courses find_lectures sign_in
        go_to_provider back_from_provider operator_link follow_operator_link invitation accept_invitation
        sign_out lti_keys lti_login lti_launch lti_continue""",
    "neighbour": "account tokens create_token revoke_token",
    "staff": "create_course label_texts",
    "viewer": """course lectures lecture topics topic terms term chapters search export transcript playback media
        course_map play_all slides slide_picture export_slides also_taught outline notes export_notes ask digest
        topic_map export_map drawings coverage labels export_themes themes""",
    "editor": """edit_course upload status retry cancel remove_lecture remove_lectures edits edit_lecture edit_topic
        edit_term reorder correct_line replace_words undo_replacement set_glossary manage set_themes remove_themes
        evaluate_themes report export_report correlations delivery""",
    "owner": "remove_course members share unshare invite audit archive people withdraw new_edition",
    "root": "audit_all restore",
}
LEAST = {name: who for who, names in RULES.items() for name in names.split()}
RPC_RULES = {"CreateCourse": "staff", "ListCourses": "neighbour", "Submit": "editor", "WatchProgress": "editor"}
RPC_RULES |= dict.fromkeys(["ListLectures", "ListChapters", "ListTopics", "ListTerms", "GetTerm", "Search"], "viewer")
RPC_RULES |= dict.fromkeys(["ListSlides", "GetOutline", "GetNotes", "ExportNotes", "Ask", "GetDigest"], "viewer")
BODY = {"version": None, "lectures": ["02-queries-and-joins"], "start": 0, "was": "x", "text": "x", "heard": "quay"}
BODY |= {
    "said": "key",
    "principal": "friend@example.edu",
    "label": "x",
    "date": "",
    "texts": ["x"],
    "themes": {"x": []},
}


def may(who, least):
    return who in ("neighbour", "owner", "root") if least == "staff" else PEOPLE.index(who) >= PEOPLE.index(least)


@pytest.fixture(scope="module")
def clients(secured):
    groups = {"neighbour": ["group:staff"], "owner": ["group:staff"], "viewer": ["group:class"]}
    return {who: secured.client(who != "stranger" and who, *groups.get(who, [])) for who in PEOPLE}


def token_of(client, role="owner", **scope):
    return client.post("/api/v1/tokens", json={"label": "test", "role": role, **scope}).json()


@pytest.fixture(scope="module")
def owner(secured, clients):
    with Library(secured.url, token=token_of(clients["owner"])["secret"]) as library:
        yield library


@pytest.fixture(scope="module")
def make_course(owner, clients, tmp_path_factory):
    folder = copy_example(tmp_path_factory.mktemp("access") / "course")
    (folder / "01-tables-and-keys.opus").write_bytes(SPEECH.read_bytes())
    write_deck(folder / "01-tables-and-keys.pdf", DECK[:2])
    clients["neighbour"].post("/api/v1/courses", json={"name": "next door"}).raise_for_status()

    def make(name):
        owner.index(folder, name)
        owner.sharing.share(name, "Class")
        owner.sharing.share(name, "Editor@Example.edu", "editor")
        until(lambda: {lecture.stage for lecture in owner.status(name).lectures} == {"ready"})
        return name

    return make


@pytest.fixture(scope="module")
def private(make_course):
    return make_course("private")


def test_every_route_admits_exactly_whom_its_rule_says(secured, clients, owner, make_course):
    app = web_application(secured.gateway, [], Admission(secured.gateway))
    routes = [(route.name, route.path, sorted(route.methods or ["GET"])) for route in iter_route_contexts(app.routes)]
    assert {name for name, *_ in routes} == set(LEAST)
    schemas = get_openapi(title="", version="", routes=app.routes)["components"]["schemas"]
    course = make_course("tried")
    given = {"course": course, "lecture": "01-tables-and-keys", "topic": "1", "term": "deadlock", "name": "new.srt"}
    given |= {
        "entry": owner.topics(course)[0].id,
        "replacement": 0,
        "principal": "x",
        "token": "x",
        "secret": "x",
        "slide": 1,
    }
    last = ["remove_lectures", "remove_lecture", "remove_course", "sign_out"]
    for name, path, methods in sorted(routes, key=lambda route: last.index(route[0]) if route[0] in last else -1):
        fields = schemas.get(name.title().replace("_", "") + "Request", {}).get("required", [])
        for method in methods:
            for who in PEOPLE[: -1 if name.startswith("remove_") else None]:
                client = secured.client("someone") if name == "sign_out" else clients[who]
                body = {field: (BODY | {"name": f"by {who}"})[field] for field in fields}
                answer = client.request(
                    method, path.format_map(given) + "?query=key&external_id=x&q=key&question=key&wait=false", json=body
                )
                case = f"{who}: {method} {path} gave {answer.status_code} {answer.text[:200]}"
                assert answer.status_code < 500, case
                is_sent_to_sign_in = answer.headers.get("location", "").startswith("/sign-in?")
                if not may(who, LEAST[name]):
                    expected = 401 if who == "stranger" else 404 if who == "neighbour" and "{course}" in path else 403
                    assert answer.status_code == expected or (who == "stranger" and is_sent_to_sign_in), case
                elif LEAST[name] != "stranger":
                    assert answer.status_code not in (401, 403), case
                    assert not is_sent_to_sign_in, case
                    assert answer.is_success or answer.is_redirect or method not in ("GET", "HEAD"), case
                elif who in ("stranger", "neighbour"):
                    assert course not in answer.text, case


def test_every_rpc_admits_exactly_whom_its_rule_says(secured, clients, private):
    methods = messages.DESCRIPTOR.services_by_name["IndexService"].methods
    assert {method.name for method in methods} == set(RPC_RULES)
    with channel_to(secured.grpc_port) as channel:
        assert services_of(channel, []) == []
        for who in PEOPLE:
            token = [] if who == "stranger" else [("authorization", f"Bearer {token_of(clients[who])['secret']}")]
            for method in methods:
                given = {"course": private, "query": "key", "term": "deadlock", "name": f"{who}.txt", "content": b"x"}
                given |= {"syllabus": True, "lecture": "03-indexes", "question": "key"}
                request = getattr(messages, method.input_type.name)(
                    **{name: value for name, value in given.items() if name in method.input_type.fields_by_name}
                )
                call = getattr(IndexServiceStub(channel), method.name)
                refusal = {"stranger": "UNAUTHENTICATED", "neighbour": "NOT_FOUND"}.get(who, "PERMISSION_DENIED")
                code = code_of(call, iter([request]) if method.client_streaming else request, metadata=token)
                assert code == ("OK" if may(who, RPC_RULES[method.name]) else refusal), (who, method.name)


def test_a_private_course_looks_like_none_until_it_is_public(clients, owner, private):
    stranger, neighbour = clients["stranger"], clients["neighbour"]
    assert neighbour.get("/api/v1/courses/private").text == neighbour.get("/api/v1/courses/privatf").text.replace(
        "tf", "te"
    )
    assert neighbour.get("/api/v1/search?query=deadlock").json()["items"] == []
    owner.sharing.share(private, "everyone")
    assert stranger.get("/api/v1/search?query=deadlock").json()["items"]
    assert stranger.post("/api/v1/courses/private/retry", json={}).status_code == 401
    with pytest.raises(InputError):
        owner.sharing.share(private, "everyone", "editor")
    owner.sharing.unshare(private, "everyone")
    assert stranger.get("/api/v1/courses/private").status_code == 401
    with pytest.raises(InputError, match="no longer own"):
        owner.sharing.unshare(private, "person:owner")
    assert [(entry.name, entry.action) for entry in owner.sharing.audit(private, 2)] == [
        ("owner", "unshare"),
        ("owner", "share"),
    ]


def test_a_viewer_sees_nothing_of_a_draft(clients, owner, private):
    [draft] = [lecture.id for lecture in owner.lectures(private) if lecture.name == "04-transactions"]
    owner.edit_lecture(private, draft, draft=True)
    viewer, url = clients["viewer"], "/api/v1/courses/private"
    for path in ("lectures", "topics", "terms", "export", "export?format=csv", "search?query=deadlock"):
        assert not re.search("deadlock|transactions", viewer.get(f"{url}/{path}").text), path
    for path in (f"lectures/{draft}", f"lectures/{draft}/transcript", f"export?format=vtt&lecture={draft}"):
        assert [client.get(f"{url}/{path}").status_code for client in (viewer, clients["editor"])] == [404, 200]
    assert "transactions" not in viewer.get(f"{url}/lectures/04-transaction").json()["remedy"]
    owner.edit_lecture(private, draft, draft=False)


def test_a_withdrawn_course_is_closed_to_viewers_from_its_day(clients, owner, private):
    for date, status in (("2999-01-01", 200), (time.strftime("%Y-%m-%d", time.gmtime()), 404), ("", 200)):
        owner.sharing.withdraw(private, date)
        assert [clients[who].get("/api/v1/courses/private/topics").status_code for who in ("viewer", "editor")] == [
            status,
            200,
        ]


def test_a_token_keeps_to_its_scope_is_stored_hashed_and_can_be_revoked(secured, clients, owner, private, tmp_path):
    owner.index(write_captions(tmp_path / "a.srt", ["Hello."]), "other")
    token = token_of(clients["owner"], "viewer", course=private)
    stored = b"".join(path.read_bytes() for path in secured.gateway.settings.data.glob("catalogue.sqlite*"))
    assert token["id"].encode() in stored
    assert token["secret"].encode() not in stored
    with Library(secured.url, token=token["secret"]) as library:
        assert [course.name for course in library.courses()] == [private]
        for attempt, error in (
            (lambda: library.lectures("other"), NotFoundError),
            (lambda: library.cancel(private, "03-indexes"), ForbiddenError),
            (lambda: library.index(tmp_path / "a.srt", "third"), ForbiddenError),
            (lambda: library.sharing.create_token("wider", "owner"), ForbiddenError),
        ):
            with pytest.raises(error):
                attempt()
        assert clients["neighbour"].delete(f"/api/v1/tokens/{token['id']}").status_code == 404
        clients["owner"].delete(f"/api/v1/tokens/{token['id']}")
        with pytest.raises(SignInError):
            library.courses()


def test_an_invitation_lets_guests_and_members_in_until_it_is_withdrawn(secured, owner, private):
    invitation = owner.sharing.invite(private)
    visitors = [secured.client(), secured.client("visitor")]
    for visitor in visitors:
        assert private in visitor.get(invitation.url).text
        assert not visitor.get("/api/v1/courses/private").is_success
        assert visitor.post(invitation.url).is_redirect
        assert visitor.get("/api/v1/courses/private").json()["role"] == "viewer"
    assert secured.client("visitor").get("/api/v1/courses/private").is_success
    owner.sharing.unshare(private, invitation.principal)
    assert [v.get(url).status_code for v in visitors for url in ("/api/v1/courses/private", invitation.url)] == [
        404
    ] * 4


def test_a_session_changes_nothing_unless_the_request_comes_from_lecterns_pages(secured, private):
    client = secured.client("editor")
    assert client.post("/api/v1/courses/private/retry", json={}).is_success
    client.headers["Origin"] = "https://other.example"
    assert client.post("/api/v1/courses/private/retry", json={}).status_code == 403
    del client.headers["Origin"]
    assert client.post("/api/v1/courses/private/retry", json={}).status_code == 403


def test_a_playlist_disguised_as_a_recording_opens_nothing(owner, tmp_path):
    (tmp_path / "a.mp4").write_text(f"ffconcat version 1.0\nfile '{SPEECH}'\n")
    (tmp_path / "b.mp4").write_text(
        f"#EXTM3U\n#EXT-X-TARGETDURATION:90\n#EXTINF:90,\nfile://{SPEECH}\n#EXT-X-ENDLIST\n"
    )
    assert ["not audio or video" in error for error in owner.index(tmp_path, "playlists").errors] == [True, True]


def test_with_no_provider_the_operator_signs_in_by_a_link_and_rates_are_limited(secured, tmp_path, monkeypatch):
    monkeypatch.setenv("LECTERN_URL", "https://lectern.example.edu")
    with serving(tmp_path / "data", requests_per_minute="5") as url, secured.client() as client:
        client.base_url = url
        client.headers = {"Host": "lectern.example.edu", "Origin": "https://lectern.example.edu"}
        link = urlsplit(run("sign-in-link", "--data", tmp_path / "data").stdout.strip()).path
        cookie = client.post(link).headers["set-cookie"]
        assert re.fullmatch(r"__Host-lectern-session=\S+; HttpOnly; Max-Age=\d+; Path=/; SameSite=lax; Secure", cookie)
        assert client.post(link).status_code == 404
        assert [client.get("/api/v1/courses").status_code for _ in range(10)][-1] == 429
        assert client.post("/api/v1/courses", json={"name": "c"}, headers={"Cookie": cookie.split(";")[0]}).is_success
    monkeypatch.setenv("LECTERN_URL", "http://lectern.example.edu")
    assert "in the clear" in run("serve", "--data", tmp_path, timeout=60).stderr
