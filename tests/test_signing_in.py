"""A real OpenID provider, and an LMS, in a browser that blocks third-party cookies."""

import json
import re
import time
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from joserfc.jwk import RSAKey
from playwright.sync_api import expect

from calls import serious_faults
from lms import CLAIM
from samples import EXAMPLE, until


@pytest.fixture
def new_page(browser, secured):
    """Each is another person's browser. The provider's own pages name a font on another site."""
    contexts = []

    def open_page():
        contexts.append(context := browser.new_context(base_url=secured.url))
        context.route(re.compile(r"^https:"), lambda route: route.abort())
        context.set_default_timeout(120_000)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


def sign_in(page, name, path):
    page.goto(path)
    page.get_by_role("link", name="university account").click()
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill("any")
    page.get_by_role("button", name="Sign-in").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".bar summary")).to_contain_text(name[:8])
    return page


def test_people_sign_in_with_a_provider_and_get_the_roles_of_their_groups_and_addresses(new_page, secured):
    lecturer = sign_in(new_page(), "staff-ada", "/sign-in?next=//other.example")
    assert lecturer.url == f"{secured.url}/"
    lecturer.get_by_label("New course").fill("signed in")
    lecturer.get_by_role("button", name="Create").click()
    lecturer.get_by_role("link", name="People").click()
    for who, role in (("students", "viewer"), ("helper@example.edu", "editor")):
        lecturer.get_by_label("Email address or group").fill(who)
        lecturer.get_by_label("Role").first.select_option(role)
        lecturer.get_by_role("button", name="Add").click()
        expect(lecturer.locator(".managed").filter(has_text=who)).to_be_visible()
    lecturer.get_by_label("Invitation link for").fill("guests")
    lecturer.get_by_role("button", name="Create").click()
    expect(lecturer.locator("#secret")).to_be_visible()
    invitation, course = lecturer.locator("#secret input").input_value(), lecturer.url.removesuffix("/people")
    assert serious_faults(lecturer) == []

    for name, may_edit in (("helper", True), ("unverified-helper", False)):
        page = sign_in(new_page(), name, f"{course}/lectures")
        assert page.url == f"{course}/lectures"
        expect(page.get_by_role("link", name="Manage")).to_have_count(int(may_edit))
    (guest := new_page()).goto(invitation)
    guest.get_by_role("button", name="Continue").click()
    expect(guest.locator("h1")).to_have_text("signed in")

    page.goto("/account")
    assert serious_faults(page) == []
    [session] = [cookie for cookie in page.context.cookies() if cookie["name"] == "lectern-session"]
    page.locator(".bar summary").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert (
        secured.client().get("/api/v1/tokens", headers={"Cookie": f"lectern-session={session['value']}"}).status_code
        == 401
    )


def test_a_sign_in_begun_in_another_browser_is_refused(secured):
    asked = dict(parse_qsl(urlsplit(secured.client().get("/sign-in/provider").headers["location"]).query))
    assert asked["code_challenge_method"] == "S256"
    assert (
        "another browser"
        in secured.client().get("/sign-in/callback", params={"state": asked["state"], "code": "x"}).text
    )


def lms_frame(page, secured, **launch):
    page.goto(f"{secured.lms.url}/course?{urlencode(launch)}")
    return page.frame_locator("iframe")


def launch(page, secured, **given):
    with page.context.expect_page() as opened:
        lms_frame(page, secured, **given).get_by_role("link", name="new window").click()
    return opened.value


def test_a_course_is_linked_deep_linked_launched_and_copied(new_page, secured):
    teacher = {"user": "ada", "role": "Instructor", "context": "DB 2026"}
    student = {"user": "bo", "role": "Learner"}
    expect(launch(new_page(), secured, **teacher | student).locator("main")).to_contain_text("has not linked")
    window = launch(teachers_page := new_page(), secured, **teacher)
    window.get_by_role("button", name="Start an empty course").click()
    window.get_by_label("Choose files").set_input_files(EXAMPLE / "04-transactions.vtt")
    expect(window.get_by_role("searchbox")).to_be_visible()

    frame = lms_frame(page := new_page(), secured, **teacher, selecting="yes")
    frame.get_by_role("searchbox").fill("deadlock")
    frame.get_by_role("button", name="Search").click()
    frame.get_by_role("button", name="deadlock").first.click()
    [link] = until(lambda: page.wait_for_timeout(50) or secured.lms.links)
    assert link["title"].startswith("Transactions, ")
    assert int(link["custom"]["start"]) > 30

    window = launch(new_page(), secured, **teacher | student, custom=json.dumps(link["custom"]))
    expect(window.locator("h1")).to_have_text("Transactions")
    assert window.url.endswith(f"?t={link['custom']['start']}")
    expect(window.get_by_role("link", name="Edit")).to_have_count(0)
    window = launch(new_page(), secured, **teacher | {"user": "cy"})
    expect(window.get_by_role("link", name="Manage")).to_be_visible()
    expect(window.get_by_role("link", name="People")).to_have_count(0)

    window = launch(teachers_page, secured, **teacher | {"context": "DB 2027"}, custom=json.dumps(link["custom"]))
    expect(window.locator("main")).to_contain_text("Which lectures should this course show?")
    assert serious_faults(window) == []
    window.get_by_role("button", name="DB 2026").click()
    expect(window.locator("h1")).to_have_text("Transactions")


def begin(secured, client, role="Instructor"):
    answer = client.post("/lti/login", data=secured.lms.login_fields("eve", role, "unlinked"))
    asked = dict(parse_qsl(urlsplit(answer.headers["location"]).query))
    return asked, {"Cookie": answer.headers["set-cookie"].split(";")[0]}


@pytest.mark.parametrize(
    "flaw",
    [
        {"exp": int(time.time()) - 120},
        {"iat": int(time.time()) + 10**5},
        {"aud": "another-tool"},
        {"aud": ["tool", "another-tool"]},
        {"iss": "https://other.example"},
        {"nonce": "another"},
        {"sub": None},
        {"key": RSAKey.generate_key(2048)},
        {f"{CLAIM}deployment_id": "2"},
        {f"{CLAIM}version": "1.1"},
        {f"{CLAIM}roles": ["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"]},
    ],
    ids=lambda flaw: next(iter(flaw)).removeprefix(CLAIM),
)
def test_a_flawed_launch_is_refused(secured, flaw):
    asked, cookie = begin(secured, client := secured.client())
    form = {"state": asked["state"], "id_token": secured.lms.id_token(asked, **flaw)}
    assert client.post("/lti/launch", data=form, headers=cookie).status_code == 403


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(secured):
    asked, cookie = begin(secured, client := secured.client())
    form = {"state": asked["state"], "id_token": secured.lms.id_token(asked)}
    assert [client.post("/lti/launch", data=form, headers=cookie).status_code for _ in range(2)] == [200, 403]
    fresh, cookie = begin(secured, client)
    assert client.post("/lti/launch", data=form | {"state": fresh["state"]}, headers=cookie).status_code == 403
    asked, _ = begin(secured, client)
    form = {"state": asked["state"], "id_token": secured.lms.id_token(asked)}
    assert secured.client().post("/lti/launch", data=form).status_code == 403


@pytest.mark.parametrize(("role", "status"), [("Learner", 403), ("Instructor", 404)])
def test_only_a_teacher_links_and_only_a_course_of_their_own(secured, course, role, status):
    theirs = secured.client("other", "group:staff").post("/api/v1/courses", json={"name": course}).json()["id"]
    asked, cookie = begin(secured, client := secured.client(), role)
    page = client.post(
        "/lti/launch", data={"state": asked["state"], "id_token": secured.lms.id_token(asked)}, headers=cookie
    )
    ticket = re.search(r'name="ticket" value="(.*?)"', page.text)[1]
    assert client.post("/lti/continue", data={"ticket": ticket, "link": theirs}).status_code == status
