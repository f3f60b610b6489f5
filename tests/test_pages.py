"""The web pages, in a real browser."""

import csv
import io
import re
from importlib.resources import files

import pytest
from babel.messages import pofile
from babel.messages.extract import extract_from_dir
from playwright.sync_api import expect

from calls import serious_faults
from decks import DECK, write_deck
from lectern import Library
from lectern_gateway.web.layout import hosted_link
from samples import SPEECH, copy_example, speech_samples, write_captions, write_recording

MARKUP = "<img src=x onerror=alert(1)>\"'{{7*7}}"


@pytest.fixture(scope="module")
def shown(server, tmp_path_factory):
    """A course with two recordings, and the addresses of its pages."""
    folder = copy_example(tmp_path_factory.mktemp("shown") / "course")
    for name in ("01-tables-and-keys", "02-queries-and-joins"):
        (folder / f"{name}.opus").write_bytes(SPEECH.read_bytes())
    write_deck(folder / "01-tables-and-keys.pdf", DECK[:3])
    with Library(server) as library:
        library.index(folder, "shown")
        return addresses(library, "shown", "primary key")


def addresses(library, course, term):
    [url] = [f"/courses/{found.id}" for found in library.courses() if found.name == course]
    lecture = f"{url}/lectures/{library.lectures(course)[0].id}"
    found = {name: f"{url}/{name}" for name in ("lectures", "terms", "map", "manage", "outline", "themes", "delivery")}
    return found | {
        "home": "/",
        "course": url,
        "search": f"{url}/search?q=key",
        "everywhere": "/search?q=key",
        "topic": f"{url}/topics/{library.topics(course)[0].id}",
        "term": f"{url}/terms/{library.term(course, term).term.id}",
        "lecture": f"{lecture}?q=key",
        "edit": f"{lecture}/edit",
        "notes": f"{url}/notes?first={lecture.rpartition('/')[2]}",
        "ask": f"{url}/ask?question={term}",
        "drawings": f"{url}/drawings?model=index&drawing=circle",
        "related": f"{lecture}/related",
        "print": f"/api/v1{url}/export?format=html",
        "missing": f"{url}/terms/%3Cimg%20src=x%3E",
    }


def position(page):
    """Stops the player as soon as it can play."""
    page.wait_for_function("() => document.querySelector('#media')?.readyState > 1 && !media.seeking")
    return page.evaluate("media.pause(), media.currentTime")


def just_after(start):
    return pytest.approx(float(start) + 1.4, abs=1.5)


def test_a_recording_is_uploaded_searched_and_played_from_the_hit(page, tmp_path, remote, course):
    recording = write_recording(tmp_path / "week1.avi", {0: speech_samples()}, "mp3", video_s=100)
    page.goto("/")
    page.get_by_label("New course").fill(course)
    page.get_by_role("button", name="Create").click()
    page.get_by_label("Choose files").set_input_files(recording)
    expect(page.locator(".stage")).to_have_text("Transcribing")
    expect(page.locator(".stage")).to_have_text("Ready", timeout=600_000)
    page.get_by_role("searchbox").press_sequentially("referential integ")
    expect(page.locator("[data-announce]")).to_contain_text(re.compile("referential integrity", re.IGNORECASE))
    page.locator("#hits .moment").first.click()
    [hit] = remote.search(course, "referential integrity", 1)
    assert hit.start > 20
    assert position(page) == just_after(hit.start)
    assert page.evaluate("media.videoWidth") > 0
    expect(page.locator("#marks rect").first).to_be_attached()


def test_the_transcript_follows_and_seeks_and_the_place_and_speed_are_remembered(page, shown):
    page.goto(shown["lecture"])
    page.get_by_label("Speed").select_option("2")
    lines = page.locator("#transcript span")
    lines.nth(8).click()
    assert position(page) == just_after(lines.nth(8).get_attribute("data-start"))
    page.keyboard.press("k")
    expect(lines.nth(9)).to_have_attribute("aria-current", "true")
    page.reload()
    assert position(page) >= float(lines.nth(9).get_attribute("data-start")) - 0.1
    assert page.evaluate("media.playbackRate") == 2


def test_the_strip_of_slides_seeks_and_follows_the_player(page, shown):
    page.goto(shown["lecture"])
    (last := page.locator("#slides a").last).click()
    assert position(page) == just_after(last.get_attribute("data-seek"))
    expect(last).to_have_attribute("aria-current", "true")
    assert page.locator("#slide").get_attribute("src").endswith("/slides/3")
    page.wait_for_function("() => slide.naturalWidth > 0")


def test_a_lecture_in_brief_plays_its_clips(page, shown):
    page.goto(shown["lecture"])
    page.get_by_label("minutes").fill("1")
    page.get_by_role("button", name="In brief").click()
    expect(page.locator("#playlist h2")).to_contain_text("in brief")
    assert position(page) == just_after(page.locator("#playlist a").first.get_attribute("data-from"))


def test_themes_are_uploaded_drawn_and_measured(page, shown):
    def send(label, button, text):
        page.get_by_label(label).set_input_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()})
        page.get_by_role("button", name=button).click()

    page.goto(shown["themes"])
    send("OWL, SKOS", "Label the course", 'theme,terms\n<b>Locks</b>,"lock; deadlock; transaction"\nStars,galaxy')
    expect(page.locator(".entry").last).to_contain_text("never taught")
    send("Your own labels", "Compare", "lecture,start,themes\n04-transactions,60,<b>Locks</b>")
    expect(page.locator("#measures tbody tr").nth(1)).to_have_text("<b>Locks</b>11110")
    page.locator("svg a text", has_text="<b>Locks</b>").click()
    expect(page.locator("h1")).to_have_text("Transactions")


def test_play_all_runs_on_into_the_next_lecture(page, shown):
    page.goto(shown["course"] + "/terms/table")
    page.get_by_role("link", name="Play all").click()
    first = page.url.partition("?")[0]
    while page.url.startswith(first):
        position(page)
        here = page.url
        page.evaluate("media.currentTime = document.querySelector('#playlist [aria-current]').dataset.to")
        page.wait_for_url(lambda url, here=here: url != here)
    assert "Queries and joins" in page.title()
    assert position(page) == just_after(page.locator("#playlist [aria-current]").get_attribute("data-from"))


def test_a_lecturer_corrects_a_lecture_and_is_told_of_a_clash(page, remote, folder, course):
    remote.index(folder, course)
    places = addresses(remote, course, "deadlock")
    second = page.context.new_page()
    for editor in (page, second):
        editor.goto(places["edit"])
    for editor, text, notice in ((page, "Welcome, zebras.", "Saved."), (second, "Hello.", "someone else")):
        editor.locator("[contenteditable]").first.fill(text)
        editor.keyboard.press("Enter")
        expect(editor.locator("#notice")).to_contain_text(notice)
    page.get_by_label("Title", exact=True).fill("Week one")
    page.get_by_label("Link to the recording").fill("https://www.youtube.com/watch?v=abc")
    page.get_by_label("Excluded ranges").fill("0:30 - 0:40\n")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("h1")).to_contain_text("Week one")
    assert remote.search(course, "zebras")
    assert [(gap.start, gap.end) for gap in remote.lectures(course)[0].excluded] == [(30, 40)]
    page.goto(places["lecture"] + "&t=61")
    expect(page.locator("#hosted")).to_have_attribute("href", "https://www.youtube.com/watch?v=abc&t=61")

    page.goto(places["term"])
    page.get_by_text("Rename, merge or hide").click()
    page.get_by_role("button", name="Hide").click()
    page.wait_for_url("**/terms")
    assert "deadlock" not in [term.text for term in remote.terms(course)]
    page.goto(places["manage"])
    page.get_by_label("Move up").first.click()
    expect(page.locator(".managed strong").first).to_have_text("1. Queries and joins")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete the course").click()
    page.wait_for_url("/")
    assert course not in [found.name for found in remote.courses()]


@pytest.mark.parametrize(("scheme", "width", "language"), [("light", 1280, "en"), ("dark", 360, "it")])
def test_no_page_has_a_serious_accessibility_fault_or_is_wider_than_the_screen(page, shown, scheme, width, language):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"/?lang={language}")
    expect(page.locator("h1")).to_have_text({"en": "Courses", "it": "Corsi"}[language])
    for name, url in shown.items():
        page.goto(url)
        assert serious_faults(page) == [], name
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name


def test_markup_stays_text_on_every_page_and_export(page, remote, tmp_path, api):
    lines = [f"The primary key {MARKUP} is unique.", "A primary key --> names a row &amp; more."] * 5
    remote.index(write_captions(tmp_path / f"={MARKUP}.srt", lines), MARKUP)
    remote.edit_lecture(
        MARKUP, f"={MARKUP}", title=MARKUP, chapters=[(0, MARKUP)], player_url='https://a.example/"><img>'
    )
    remote.edit_topic(MARKUP, "1", name=MARKUP)
    remote.edit_term(MARKUP, "primary key", name=f"={MARKUP}")
    remote.replace_words(MARKUP, "unique", MARKUP)
    places = addresses(remote, MARKUP, "primary key")
    for name, url in places.items():
        page.goto(url)
        assert page.locator("main img, [onerror]").count() == 0, name
        assert "<img src=x" in page.locator("body").inner_text(), name
    for kind in ("vtt", "chapters-vtt"):
        assert "<" not in remote.export(MARKUP, kind, lecture=f"={MARKUP}")
    assert not any(
        cell.startswith("=") for row in csv.reader(io.StringIO(remote.export(MARKUP, "csv"))) for cell in row
    )
    header = api.get(places["print"].removeprefix("/api/v1")).headers["content-disposition"]
    assert not set(header) & set('<>"')


def test_every_message_is_translated():
    web = files("lectern_gateway.web")
    messages = [found[2] for found in extract_from_dir(web, [("**.html", "jinja2")], {"**.html": {"silent": "false"}})]
    with (web / "it.po").open("rb") as source:
        translated = {m.id[0] if m.pluralizable else m.id for m in pofile.read_po(source) if m.id and m.string}
    assert {message if isinstance(message, str) else message[0] for message in messages} == translated


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://youtu.be/abc?t=5", "https://youtu.be/abc?t={seconds}"),
        ("https://u.cloud.panopto.eu/Viewer.aspx?id=1", "https://u.cloud.panopto.eu/Viewer.aspx?id=1&start={seconds}"),
        ("https://vimeo.com/1#old", "https://vimeo.com/1#t={seconds}"),
        ("https://u.example/play?at={seconds}s", "https://u.example/play?at={seconds}s"),
    ],
)
def test_a_hosted_recording_is_linked_as_its_site_expects(url, link):
    assert hosted_link(url) == link
