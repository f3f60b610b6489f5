import pytest
from hypothesis import given
from hypothesis import strategies as st

from lectern_core.embedder import ENGLISH, MULTILINGUAL, load_embedder
from lectern_nlp.analysis import analyse
from lectern_nlp.taggers_by_language import load_tagger
from lectern_summarize.register import embed_and_judge
from lectern_summarize.statements import Lecture
from samples import is_taken_from, transcript_of


def readings(settings, text, language="en"):
    analysis = analyse(transcript_of(text, language), load_tagger(settings.models, language))
    return list(Lecture(analysis, 0, 0).statements(range(len(analysis.sentences))))


def best_reading(settings, text, language="en"):
    return max(readings(settings, text, language), key=lambda statement: statement.merit)


@pytest.mark.parametrize(
    ("said", "language", "written"),
    [
        (
            "So, um, a lock basically protects the the shared data from other threads, right?",
            "en",
            "A lock protects the shared data from other threads.",
        ),
        (
            "A heap is a kind of tree that keeps its smallest key at the root.",
            "en",
            "A heap is a kind of tree that keeps its smallest key at the root.",
        ),
        (
            "allora eh la la chiave primaria è un attributo che identifica ogni riga della tabella quindi vediamo",
            "it",
            "La chiave primaria è un attributo che identifica ogni riga della tabella.",
        ),
        (
            "For example, a foreign key is, of course, a column that refers to another table.",
            "en",
            "A foreign key is a column that refers to another table.",
        ),
        (
            "un indice serve a ad accelerare la il lavoro delle interrogazioni più frequenti",
            "it",
            "Un indice serve ad accelerare il lavoro delle interrogazioni più frequenti.",
        ),
    ],
)
def test_speech_habits_are_cleaned_out(settings, said, language, written):
    assert best_reading(settings, said, language).text == written


@pytest.mark.parametrize(
    ("lead", "stands_alone"),
    [
        ("And last week we showed that", True),
        ("So you need no backup here because", False),
        ("It turns out that", True),
        ("I showed you this one before,", True),
        ("Suppose that", False),
        ("It is not true that", False),
        ("If we know that", False),
        ("If the disk is healthy,", False),
        ("In a journalled system,", False),
        ("The aim is that, given a journal,", False),
        ("In a journalled system, we showed that", False),
    ],
)
def test_a_clause_is_taken_out_only_where_the_lecturer_asserts_it(settings, lead, stands_alone):
    texts = [s.text for s in readings(settings, f"{lead} every committed transaction survives a crash.")]

    assert ("Every committed transaction survives a crash." in texts) == stands_alone


def test_without_punctuation_a_condition_stays_with_its_clause(settings):
    clause = "la transazione attende la fine del blocco"
    plain, supposed = (
        [s.text.lower() for s in readings(settings, f"{lead} esiste un conflitto {clause}", "it")]
        for lead in ("qui", "se")
    )

    assert f"{clause}." in plain
    assert f"{clause}." not in supposed


@pytest.mark.parametrize(
    ("whole", "broken", "language"),
    [
        ("The size of the tables is important.", "The size of the tables are important.", "en"),
        ("The long query is slow on a very large table.", "The query, the long query is slow on a large table.", "en"),
        ("Large tables have to be indexed by a key.", "Large tables, many rows, they have to be indexed.", "en"),
        ("le tabelle grandi occupano molto spazio", "la tabella grande occupano molto spazio", "it"),
    ],
)
def test_a_false_start_costs_merit(settings, whole, broken, language):
    good, bad = (max(readings(settings, text, language), key=lambda s: len(s.text)) for text in (whole, broken))

    assert good.merit > bad.merit + 1


@given(
    st.lists(
        st.sampled_from(
            ["so", "the", "log", "is", "safe", ",", ".", "because", "we", "know", "that", "if", "not", "um", "and"]
        ),
        max_size=30,
    )
)
def test_no_reading_adds_or_reorders_a_word(settings, words):
    text = " ".join(["locks", *words]).replace(" ,", ",").replace(" .", ".")

    assert all(is_taken_from(statement.text, text) for statement in readings(settings, text))


@pytest.mark.parametrize(
    "said",
    [
        "The cost is set by the way the keys are hashed.",
        "Measures are stored in fact tables.",
        "A bank settles its accounts at the end of the day.",
        "A syllabus is a list of course materials.",
    ],
)
def test_words_that_are_an_aside_elsewhere_stay_where_they_mean_something(settings, said):
    assert best_reading(settings, said).text == said


def test_a_statement_that_stands_alone_is_preferred_to_one_that_points_at_the_board(settings):
    text = "So this one here goes over there with that. A transaction groups several writes into one atomic step. "
    text += "Any questions on the homework?"

    assert best_reading(settings, text).text.startswith("A transaction groups")


@pytest.mark.parametrize(
    ("model", "whole", "chatter"),
    [
        (ENGLISH, "A tax on imports raises the price that shoppers pay.", "The tax is going to be that one there."),
        (ENGLISH, "Owls hunt at night because they can hear their prey.", "The owl, and it hunts, the prey is hear."),
        (MULTILINGUAL, "Le api impollinano molte piante coltivate.", "Le api le piante eccetera ecco ci sono."),
    ],
)
def test_a_whole_statement_scores_well_above_chatter_on_its_subject(settings, model, whole, chatter):
    _, scores = embed_and_judge(load_embedder(settings.models, model), [whole, chatter])

    assert scores[0] > scores[1] + 0.3
