import json
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lectern import Library
from lectern_gateway.index.links import inherit_topic_ids
from lectern_topics.boundaries import choose_cuts
from lectern_topics.glove import glove
from lectern_topics.vocabulary import keyed_vectors, widen, word2vec
from samples import ITALIAN, write_captions

SUBJECTS = [
    ["volcano", "magma chamber", "lava", "eruption", "basalt"],
    ["neuron", "action potential", "synapse", "axon", "dendrite"],
    ["inflation", "central bank", "interest rate", "recession", "currency"],
    ["sonnet", "rhyme scheme", "stanza", "metaphor", "couplet"],
    ["gradient descent", "loss function", "optimizer", "gradient descent", "regularization"],
    ["wave function", "wavefunction", "photon", "electron", "Schrödinger equation"],
]
NOTICE = "This recording is offered under an open licence by the Example Media Foundation for every learner."
HOUSEKEEPING = "Hello, welcome, the exam is on Monday and the homework is due on Friday, thanks."
FRAMES = [
    "The {} affects the {}.",
    "Here the {} changes a little bit, like the {}.",
    "We compare the {} with the {}.",
    "A {} needs the {}.",
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Six lectures of twenty minutes, each on two subjects, with a notice and housekeeping at the start."""
    root, dice = tmp_path_factory.mktemp("long"), random.Random(0)
    for number in range(6):
        lines = [NOTICE, *(" ".join(dice.sample(HOUSEKEEPING.split(), 12)) + "." for _ in range(12))]
        for subject in (SUBJECTS[number], SUBJECTS[(number + 3) % 6]):
            lines += [dice.choice(FRAMES).format(*dice.sample(subject, 2)) for _ in range(100)]
        if number == 2:
            lines += [
                "We call this the gross domestic product, or GDP.",
                *["The GDP falls in a recession."] * 5,
            ]
        write_captions(root / f"in/{number}.srt", lines)
    with Library(root / "data") as library:
        assert not library.index(root / "in", "c").errors
        yield library, root / "in"


def subject_of(text):
    return next((n for n, subject in enumerate(SUBJECTS) if text in subject), None)


def test_each_subject_is_one_topic_with_a_title_from_its_terms(course):
    topics = course[0].topics("c")
    assert sorted(subject_of(topic.terms[0].text) for topic in topics) == list(range(6))
    for topic in topics:
        assert len({subject_of(term.text) for term in topic.terms[:4]} - {None}) == 1
        assert any(term.text.lower() in topic.title.lower() for term in topic.terms)


def test_teaching_belongs_to_a_topic_and_housekeeping_to_none(course):
    spans = [span for topic in course[0].topics("c") for span in topic.taught if span.lecture == "0"]
    assert min(span.start for span in spans) > 40
    assert sum(span.end - span.start for span in spans) > 0.95 * 200 * 6


def test_habits_notices_and_fragments_are_not_terms(course):
    texts = {term.text.lower() for term in course[0].terms("c")}
    assert {"magma chamber", "gradient descent", "schrödinger equation"} <= texts
    assert not texts & {
        "little bit",
        "bit",
        "open licence",
        "example media foundation",
        "learner",
        "gradient",
        "exam",
    }


def test_spellings_and_acronyms_of_a_term_are_joined(course):
    library = course[0]
    assert library.term("c", "wavefunction").term == library.term("c", "Wave Functions").term
    term = library.term("c", "gross domestic product").term
    assert (term.text, term.variants, term.count) == ("GDP", ["gross domestic product"], 7)


def test_chapters_cover_each_lecture_and_start_where_the_subject_changes(course):
    for lecture in json.loads(course[0].export("c"))["lectures"]:
        chapters = lecture["chapters"]
        assert (chapters[0]["start"], chapters[-1]["end"]) == (0, lecture["duration"])
        assert all(before["end"] == after["start"] for before, after in pairwise(chapters))
        assert len({chapter["title"] for chapter in chapters}) == len(chapters)
        assert any(abs(chapter["start"] - 113 * 6) <= 30 for chapter in chapters)


def test_the_papers_recipe_keeps_only_the_widened_syllabus(course, tmp_path):
    (tmp_path / "s.md").write_text("The volcano and its lava.\nThe neuron and the synapse.")
    with Library(tmp_path / "data") as library:
        report = library.index(course[1], "c", preset="paper", syllabus=tmp_path / "s.md", neighbours=5, similarity=0.3)
        assert report.errors == []
        terms = library.terms("c")
        assert [term.count for term in terms] == sorted((term.count for term in terms), reverse=True)
        assert {"volcano", "basalt", "axon"} <= {term.text for term in terms}
        assert {subject_of(topic.terms[0].text) for topic in library.topics("c")} - {None} == {0, 1}
        # Most of the course is outside this syllabus, and so has no topic.
        assert len({clip.lecture for clip in library.digest("c", 10).clips}) == 6


def test_a_syllabus_raises_the_terms_that_it_names(example, library, folder):
    (folder / "Syllabus.md").write_text("# Databases\n- The hash function\n- Grading policy")
    library.index(folder, "db")
    plain, guided = ([term.text for term in source.terms("db")] for source in (example, library))
    assert guided.index("hash function") < plain.index("hash function")


@pytest.mark.parametrize("train", [word2vec, lambda lines: keyed_vectors(*glove(lines))], ids=["word2vec", "glove"])
def test_a_vocabulary_widens_to_at_most_k_similar_words(train):
    dice = random.Random(0)
    subjects = [[f"{letter}{n}" for n in range(6)] for letter in "abcdef"]
    vectors = train([dice.choices(subject, k=10) for subject in subjects * 40])
    widened = widen({"a0", "unheard"}, vectors, 3, 0.3)
    assert len(widened) == 5
    assert widened <= {"unheard", *subjects[0]}
    assert widen({"a0"}, vectors, 3, 1.0) == {"a0"}


def test_italian_terms_are_shown_as_said(library, tmp_path):
    library.index(write_captions(tmp_path / "a.srt", ITALIAN), "c")
    counts = {term.text: term.count for term in library.terms("c")}
    assert {
        "chiave esterna": 4,
        "basi di dati": 2,
        "target list": 3,
        "vincolo di integrità": 2,
    }.items() <= counts.items()
    assert "punto di vista" not in counts


def test_a_term_leads_to_its_explanation_its_topic_and_its_siblings(example):
    entry = example.term("db", "foreign keys")
    assert entry.moments[0].lecture == "01-tables-and-keys"
    assert [moment.explains for moment in entry.moments] == [True, False]
    assert entry.moments[0].text == "It does that with a foreign key."
    assert "primary key" in [term.text for term in entry.siblings]
    assert example.topic("db", entry.topic.id).moments[entry.term.id]


@given(st.lists(st.tuples(st.floats(0.1, 60), st.floats(-3, 3)), min_size=1, max_size=200))
def test_cuts_start_at_the_beginning_and_leave_no_sliver(sentences):
    starts = np.cumsum([length for length, _ in sentences])
    cuts = choose_cuts(starts, starts[-1] + 1, np.array([evidence for _, evidence in sentences]))
    assert cuts[0] == 0
    assert all(starts[after] - starts[before] >= 15 for before, after in pairwise(cuts))


@given(st.lists(st.integers(0, 3), min_size=1, max_size=30), st.data())
def test_every_earlier_topic_id_still_leads_to_a_topic(before, data):
    after = data.draw(st.lists(st.integers(0, 5), min_size=len(before), max_size=len(before)))

    def minutes(labels):
        return [Counter(("l", n) for n, label in enumerate(labels) if label == topic) for topic in set(labels)]

    earlier = {f"old{n}": taught for n, taught in enumerate(minutes(before))}
    ids, redirects = inherit_topic_ids(["Same title"] * len(set(after)), minutes(after), earlier, {})
    assert len(set(ids)) == len(ids)
    assert all(redirects.get(old, old) in ids for old in earlier)


def test_two_spellings_of_a_name_are_one_term_and_two_compounds_are_not(library, tmp_path):
    names = ["Zaccarino", "Zaccirino", "butanol", "butanal"]
    library.index(write_captions(tmp_path / "1.srt", [f"We then study the {name} again." for name in names] * 4), "c")

    assert sorted(sorted([t.text, *t.variants]) for t in library.terms("c")) == [
        sorted(names[:2]),
        ["butanal"],
        ["butanol"],
    ]


def test_a_roll_call_and_a_reading_in_dialect_rank_below_the_lecture_s_subject(library, tmp_path):
    dice = random.Random(0)

    def taught(subject):
        return [dice.choice(FRAMES).format(*dice.sample(subject, 2)) for _ in range(120)]

    def dialect():
        return "".join(dice.choice("bdgkmnz") + dice.choice("aiu") for _ in range(4))

    roll_call = ["I am in my third year at the polytechnic, as are they."] * 120
    reading = [f"The tinker {dialect()} by the ploughman, {dialect()} and {dialect()}." for _ in range(120)]
    for number, lines in enumerate(
        [roll_call + taught(SUBJECTS[0]), reading + taught(SUBJECTS[3]), taught(SUBJECTS[1])]
    ):
        write_captions(tmp_path / f"in/{number}.srt", lines)
    library.index(tmp_path / "in", "c", language="en")
    ranks = {term.text: n for n, term in enumerate(library.terms("c"))}

    assert min(ranks[word] for word in ("polytechnic", "tinker", "ploughman")) > max(ranks["basalt"], ranks["stanza"])


def test_notes_leave_out_the_notice_and_the_housekeeping(course):
    notes = course[0].notes("c", "0", length="long")
    said = " ".join(point.text for point in [*notes.summary, *(p for s in notes.sections for p in s.points)])

    assert "magma chamber" in said
    assert not {"licence", "exam", "homework"} & set(said.split())
