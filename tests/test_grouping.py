import pytest
from hypothesis import given
from hypothesis import strategies as st

from lectern import InputError
from lectern_gateway.intake.order import course_order
from samples import run

CAPTIONS = "1\n00:00:01,000 --> 00:00:02,000\nHello.\n"
ZOOM = "GMT20261006-141408_Recording"
TEAMS = "Algebra-20261006_141408-Meeting Recording"


@pytest.fixture
def make(tmp_path):
    def files(*names):
        for name in names:
            (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text("00:01:02\tAda:\thello" if "chat" in name.lower() else CAPTIONS)
        return tmp_path / "in"

    return files


def grouped(survey):
    return {
        group.name: [path.name for path in [*group.captions[:1], *group.recordings, *group.decks]]
        for group in survey.lectures
    }


LAYOUTS = {
    "plain": {
        "week1": ["week1.en.vtt", "week1.mp4", "week1.pdf"],
        "week2": ["week2.srt"],
        "week10": ["week10.MP4"],
    },
    "zoom cloud": {
        ZOOM: [
            f"{ZOOM}.transcript.vtt",
            f"{ZOOM}_1920x1080.mp4",
            f"{ZOOM}.m4a",
            f"{ZOOM}_gallery_1920x1080.mp4",
        ],
        "GMT20261013-090000_Recording_640x360": ["GMT20261013-090000_Recording_640x360.mp4"],
    },
    "zoom local": {
        "2026-09-30 10.00.01 Logic": [
            "2026-09-30 10.00.01 Logic/zoom_0.mp4",
            "2026-09-30 10.00.01 Logic/audio_only.m4a",
        ],
        "2026-09-30 10.00.01 Logic part 2": ["2026-09-30 10.00.01 Logic/zoom_1.mp4"],
        "2026-10-07 10.02.11 Logic": [
            "2026-10-07 10.02.11 Logic/captions.vtt",
            "2026-10-07 10.02.11 Logic/video1234567890.mp4",
        ],
    },
    "teams": {TEAMS: ["Algebra.vtt", f"{TEAMS}.mp4"]},
    "teams with a language": {TEAMS: [f"{TEAMS}-en-US.vtt", f"{TEAMS}.mp4"]},
    "panopto": {"Lecture 3": ["Lecture 3_Captions_English (United States).txt", "Lecture 3_default.mp4"]},
    "camera and screen": {
        "lec01": ["lec01_camera.mp4", "lec01_screen.mp4"],
        "lec02-camera": ["lec02-camera.mp4"],
    },
    "sorted by kind": {"a1": ["captions/a1.srt", "videos/a1.mp4"], "a2": ["captions/a2.srt"]},
    "same name in each folder": {
        "week2/lecture": ["week2/lecture.srt"],
        "week10/lecture": ["week10/lecture.srt"],
    },
    "titles that end like tags": {
        "Digital audio": ["Digital audio.mp4"],
        "Digital video": ["Digital video.mp4"],
        "intro-to-ml": ["intro-to-ml.srt"],
        "what-is-it": ["what-is-it.srt", "what-is-it.mp4"],
    },
    "numbers that differ": {
        "1.1 Sets": ["1.1 Sets.srt"],
        "1.2 Sets": ["1.2 Sets.mp4"],
        "11 Sets": ["11 Sets.srt"],
    },
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_files_are_grouped_and_ordered_as_people_have_them(library, make, layout):
    folder = make(*(name for names in layout.values() for name in names), "chat.txt", "._x.mp4", "notes.docx")
    survey = library.preview(folder, "c")
    assert list(grouped(survey).items()) == [(n, [f.rpartition("/")[2] for f in files]) for n, files in layout.items()]
    assert {path.name for path in survey.skipped} == {"chat.txt", "notes.docx"}


def test_the_stated_language_chooses_among_caption_tracks(library, make):
    folder = make("a.en.vtt", "a.it.vtt")
    assert grouped(library.preview(folder, "c")) == {"a": ["a.en.vtt"]}
    assert grouped(library.preview(folder, "c", language="it")) == {"a": ["a.it.vtt"]}


@pytest.mark.parametrize(
    "names",
    [
        ["Lecture 2", "lecture_9", "Lecture10"],
        ["Sets - Lecture 1", "Graphs - Lecture 2"],
        ["28-09-2026", "05-10-2026", "11-01-2027"],
        ["09-28-2026", "10-05-2026", "01-11-2027"],
        ["10-09-2026", "03-10-2026"],
        ["Sets Sep 28, 2026", "Graphs Oct 5, 2026"],
        ["lezione del 28 settembre 2026", "lezione del 5 ottobre 2026"],
    ],
)
def test_lectures_sort_by_number_or_date(names):
    assert course_order(names[::-1]) == list(range(len(names)))[::-1]


@given(st.lists(st.text("ab 019-._/", max_size=14), unique=True, max_size=8))
def test_the_order_does_not_depend_on_how_files_are_listed(names):
    assert [names[n] for n in course_order(names)] == [names[::-1][n] for n in course_order(names[::-1])]


TABLE = "file,lecture,title\nb.mp4,Più logica,Why\nc.vtt,Più logica,\na.mp4,Sets,\nd.mp4,skip,\n"


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode(),
        TABLE.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        TABLE.replace(",", "\t").encode("utf-16"),
        ("My course,,\n,,\n" + TABLE.replace("file,lecture", " File , LECTURE").replace("a.mp4", "\nA.MP4")).encode(
            "utf-8-sig"
        ),
        TABLE.replace("c.vtt,Più logica", "c.vtt,").encode(),
    ],
)
def test_a_table_overrides_the_grouping_however_it_was_saved(library, make, tmp_path, content):
    (tmp_path / "t.csv").write_bytes(content)
    survey = library.preview(make("a.mp4", "b.mp4", "c.vtt", "d.mp4", "0.srt"), "c", lectures=tmp_path / "t.csv")
    assert list(grouped(survey).items()) == [
        ("Più logica", ["c.vtt", "b.mp4"]),
        ("Sets", ["a.mp4"]),
        ("0", ["0.srt"]),
    ]
    assert survey.lectures[0].title == "Why"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n", "no row has the headings"),
        ("file,lecture\nz.mp4,Z\n", "line 2: there is no file z.mp4"),
        ("file,lecture\na.mp4,A\na.mp4,B\n", "line 3: a.mp4 is already"),
    ],
)
def test_a_faulty_table_names_the_line(library, make, tmp_path, content, message):
    (tmp_path / "t.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        library.preview(make("a.mp4"), "c", lectures=tmp_path / "t.csv")


def test_the_printed_table_reads_back_and_holds_no_formula(library, make, tmp_path):
    folder = make("=1+1.mp4", "=1+1.srt", "sub/b, c.mp4", "chat.txt")
    printed = run("index", folder, "--course", "c", "--dry-run", "--csv", "--data", tmp_path / "data").stdout
    assert "\n'=1+1.srt,'=1+1," in printed
    (tmp_path / "t.csv").write_text(printed)
    assert grouped(library.preview(folder, "c", lectures=tmp_path / "t.csv")) == grouped(library.preview(folder, "c"))
    assert library.courses() == []
