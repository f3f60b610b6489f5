import io

import cv2
import numpy as np
import pptx
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from decks import DECK, in_a_hall, pictures_of, write_deck, write_video
from lectern import Library, NotFoundError
from lectern_core.v1.slides_pb2 import SLIDE_KIND_BOARD, SLIDE_KIND_CAMERA, Showing, Slide, SlideLine
from lectern_gateway.intake.survey import survey
from lectern_slides.decks import pictured_pages
from lectern_slides.lines import finish
from lectern_slides.sampling import Video
from lectern_slides.screens import layout_of
from lectern_slides.showings import outside
from lectern_slides.spelling import correct_spelling
from lectern_slides.tracking import Tracker
from samples import SPEECH_CAPTIONS, write_captions

CORNERS = [[250, 50], [790, 85], [780, 400], [240, 380]]
SPOKEN = [
    "A table holds rows, and all of its rows have the same shape.",
    "Each column of the table has a name and a type.",
    "The primary key identifies exactly one row.",
    "No two rows may share the same primary key.",
    "A foreign key points at a row of another table.",
    "That is referential integrity, which forbids orphans.",
]


def tracked(path):
    video, tracker = Video(path, path.name, 2), Tracker()
    pictured = list(tracker.slides(video.glimpses(), video.end_s))
    return pictured, tracker.showings


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("slides")
    pages = pictures_of([(DECK[0][0], DECK[0][1][:1]), *DECK])
    folder = root / "course"
    write_captions(folder / "1 screen.srt", SPOKEN)
    scenes = [(pages[0], 5), (pages[1], 7), (pages[2], 8), (pages[4], 7), (pages[1], 6)]
    write_video(folder / "1 screen.mp4", scenes, presenter=True)
    write_captions(folder / "2 hall.srt", SPOKEN[:3])
    write_video(folder / "2 hall.mp4", [(in_a_hall(pages[n], CORNERS), 6) for n in (3, 2)])
    write_deck(folder / "2 hall.pdf")
    write_captions(folder / "3 speech.srt", [line for line in SPOKEN for _ in range(3)])
    write_deck(folder / "3 speech.pdf", DECK[:3])
    write_deck(
        folder / "handout.pdf",
        [("Sharding", ["Shards split a table across machines"]), ("Quorums", ["A quorum outvotes a stale replica"])],
    )
    write_captions(folder / "4 broken.srt", SPOKEN)
    (folder / "4 broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    with Library(root / "data") as library:
        yield library, library.index(folder, "db")


def test_a_reveal_is_one_slide_a_return_is_noticed_and_the_presenter_is_ignored(course):
    slides = course[0].slides("db", "1 screen")

    assert [(s.number, s.title) for s in slides] == [
        (1, "Tables and rows"),
        (2, "Primary keys"),
        (3, "Normalizzazione"),
        (1, "Tables and rows"),
    ]
    assert [s.start for s in slides] == pytest.approx([0, 12, 20, 27], abs=0.6)
    assert "Codd proposed relations" in slides[0].text
    assert "Perché la ridondanza è un problema" in slides[2].text
    assert "spring term" not in slides[0].text
    assert slides[0].lines[0].size > slides[0].lines[1].size


def test_a_camera_s_view_is_matched_to_the_deck_s_pages(course):
    assert [(s.page, round(s.start)) for s in course[0].slides("db", "2 hall")] == [(3, 0), (2, 6)]


def test_without_video_the_deck_follows_the_speech(course):
    slides = course[0].slides("db", "3 speech")

    assert [(s.page, s.start) for s in slides] == [(1, 0), (2, 36), (3, 72)]
    assert slides[0].lines[0].emphasised == ["Tables", "and", "rows"]
    assert "spring" not in slides[0].text


def test_search_finds_what_was_shown_and_never_said_and_tells_which(course):
    library, _ = course
    shown = library.search("db", "surrogate", lecture="1 screen")[0]

    assert (shown.source, round(shown.start)) == ("slide", 12)
    assert library.search("db", '"may share the same"', lecture="1 screen")[0].source == "speech"
    assert "Surrogate" not in library.export("db", "txt", lecture="1 screen")


def test_a_deck_alone_is_indexed_by_page(course):
    hit = course[0].search("db", "quorum")[0]

    assert (hit.lecture, hit.page, hit.source) == ("handout", 2, "slide")


def test_a_broken_deck_costs_its_lecture_only_its_slides(course):
    library, report = course

    assert (report.lectures, report.errors) == (5, [])
    assert "4 broken.pdf: the PDF is damaged. Download or export it again." in report.warnings
    assert library.slides("db", "4 broken") == []


def test_a_video_s_slides_export_as_a_pdf_that_can_be_searched(course):
    with pypdfium2.PdfDocument(course[0].export_slides("db", "1 screen").content) as document:
        assert len(document) == 3
        assert "Surrogate keys" in document[1].get_textpage().get_text_bounded()


def test_a_slide_in_an_excluded_range_is_gone_from_the_pictures_and_from_search(course):
    library, _ = course
    library.edit_lecture("db", "1 screen", excluded=[(19.5, 27.5)])

    assert [s.title for s in library.slides("db", "1 screen")] == ["Tables and rows", "Primary keys", "Tables and rows"]
    assert not library.search("db", '"ridondanza"', lecture="1 screen")
    with pytest.raises(NotFoundError):
        library.slide_picture("db", "1 screen", 3)


def test_a_screen_s_corners_are_found():
    layout = layout_of(in_a_hall(pictures_of(DECK[:1])[0], CORNERS))

    assert layout.kind == SLIDE_KIND_CAMERA
    assert layout.screens[0] * (960, 540) == pytest.approx(np.array(CORNERS), abs=6)


def test_a_blackboard_gives_its_fullest_view_before_each_wiping(tmp_path):
    random, scenes = np.random.default_rng(0), []
    for lines in (2, 4, 6, 2, 3):
        board = cv2.resize(
            random.integers(35, 75, (30, 40, 1), np.uint8).repeat(3, 2), (640, 360), interpolation=cv2.INTER_CUBIC
        )
        for n in range(lines):
            cv2.putText(
                board,
                f"f(x) = {n} sin x + cos {n} x - log x",
                (30, 50 + 52 * n),
                cv2.FONT_HERSHEY_SIMPLEX,
                1,
                (215,) * 3,
                2,
            )
        scenes.append((board, 24))
    pictured, showings = tracked(write_video(tmp_path / "board.mp4", scenes, rate=1))

    assert [slide.kind for slide, _ in pictured] == [SLIDE_KIND_BOARD] * 2
    assert [showing.start_ms for showing in showings] == [0, 72_000]
    assert [picture[290:320].max() > 180 for _, picture in pictured] == [True, False]


def test_a_video_that_never_keeps_still_has_no_slides(tmp_path):
    noise = np.random.default_rng(0).integers(0, 255, (40, 18, 32, 3), np.uint8)
    scenes = [(cv2.resize(own, (320, 180), interpolation=cv2.INTER_CUBIC), 0.25) for own in noise]

    assert [s for s, _ in tracked(write_video(tmp_path / "film.mp4", scenes))[0] if s.kind != SLIDE_KIND_BOARD] == []


def test_a_scanned_deck_is_read(tmp_path):
    Image.fromarray(pictures_of(DECK[1:2])[0]).save(tmp_path / "scan.pdf")
    finish(slides := [slide for slide, _ in pictured_pages(tmp_path / "scan.pdf", "scan.pdf", 2)])

    assert slides[0].title == "Primary keys"


def test_powerpoint_gives_text_sizes_emphasis_figures_and_a_picture(tmp_path):
    deck = pptx.Presentation()
    page = deck.slides.add_slide(deck.slide_layouts[1])
    page.shapes.title.text, page.placeholders[1].text = "Joins #1 <b>", "Hash join"
    page.placeholders[1].text_frame.paragraphs[0].runs[0].font.bold = True
    Image.new("RGB", (40, 40), "red").save(image := io.BytesIO(), "PNG")
    page.shapes.add_group_shape().shapes.add_picture(
        image, deck.slide_width // 2, deck.slide_height // 2, deck.slide_width // 4
    )
    deck.save(tmp_path / "deck.pptx")
    [(slide, picture)] = pictured_pages(tmp_path / "deck.pptx", "deck.pptx", 2)
    finish([slide])

    assert (slide.title, list(slide.lines[1].emphasised)) == ("Joins #1 <b>", ["Hash", "join"])
    assert (slide.figures[0].left, slide.figures[0].width) == pytest.approx((0.5, 0.25), abs=0.01)
    assert picture[600, 800] == pytest.approx([0, 0, 255], abs=8)


def test_a_deck_with_a_password_says_so(library, tmp_path):
    (tmp_path / "locked.pptx").write_bytes(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))

    assert library.index([tmp_path / "locked.pptx", SPEECH_CAPTIONS], "db").errors == [
        "locked.pptx: it needs a password. Save a copy without one."
    ]


def test_a_deck_joins_the_lectures_that_its_numbers_name_and_a_paper_joins_none(tmp_path):
    for n in (1, 2, 3):
        write_captions(tmp_path / f"lecture {n}.srt", SPOKEN)
    write_deck(tmp_path / "CS101 weeks 1-2.pdf")
    write_deck(tmp_path / "CS101_lec03_notes.pdf")
    Image.new("RGB", (60, 90)).save(tmp_path / "problem set 3.pdf")
    found = survey([tmp_path], None, [], "")

    assert [[deck.stem for deck in group.decks] for group in found.lectures] == [["CS101 weeks 1-2"]] * 2 + [
        ["CS101_lec03_notes"]
    ]
    assert [path.name for path in found.skipped] == ["problem set 3.pdf"]


def test_lectures_that_share_a_deck_each_get_their_own_pages(library, tmp_path):
    write_captions(tmp_path / "c/1.srt", SPOKEN[:2] * 4)
    write_captions(tmp_path / "c/2.srt", SPOKEN[4:] * 4)
    write_deck(tmp_path / "c/slides.pdf", DECK[:3])
    library.index(tmp_path / "c", "db")

    assert [[s.page for s in library.slides("db", name)] for name in "12"] == [[1], [3]]


def test_misread_words_are_mended_from_the_course_s_own_and_real_ones_are_left():
    slide = Slide(lines=[SlideLine(text="Linearizabi1ity: perche Raft trades rafts, logentry")])
    correct_spelling([slide], ["linearizability perché raft grades log entry"], "it")

    assert slide.lines[0].text == "Linearizability: perché Raft trades rafts, log entry"


@given(st.lists(st.integers(0, 99), min_size=2, max_size=2, unique=True), st.sets(st.integers(0, 99), max_size=6))
def test_a_showing_keeps_exactly_the_time_that_is_not_excluded(ends, edges):
    start, end = sorted(ends)
    gaps = list(zip(sorted(edges)[::2], sorted(edges)[1::2], strict=False))
    left = {
        ms for own in outside([Showing(start_ms=start, end_ms=end)], gaps) for ms in range(own.start_ms, own.end_ms)
    }

    assert left == set(range(start, end)) - {ms for gap in gaps for ms in range(*gap)}
