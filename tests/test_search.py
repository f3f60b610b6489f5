import json
import subprocess
import sys
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lectern import InputError, NotFoundError
from samples import ITALIAN, write_captions


@pytest.mark.parametrize(
    ("query", "lecture", "shown"),
    [
        ("deadlock", "04-transactions", "deadlock"),
        ("DEADLOCKS", "04-transactions", "deadlock"),
        ("dedlock", "04-transactions", "deadlock"),
        ("referentail integrity", "01-tables-and-keys", "referential"),
        ("b tree", "03-indexes", "tree"),
        ("btree", "03-indexes", "tree"),
        ("2-phase locking", "04-transactions", "two"),
        ('"outer join"', "02-queries-and-joins", "outer"),
        ("what is a write-ahead log?", "04-transactions", "log"),
    ],
)
def test_a_query_finds_and_highlights_its_words(example, query, lecture, shown):
    hit = example.search("db", query)[0]
    assert hit.lecture == lecture
    assert shown in [hit.text[start:end].lower() for start, end in hit.highlights]
    assert hit.chapter


def test_meaning_is_found_without_the_words(example):
    assert example.search("db", "blackout while transferring funds at the banks")[0].lecture == "04-transactions"


@pytest.mark.parametrize("query", ["photosynthesis", "how do I bake bread?", '"join outer"', "", "?!"])
def test_what_was_never_taught_gives_no_hits(example, query):
    assert example.search("db", query) == []


def test_filters_keep_to_a_lecture_or_a_topic(example):
    assert {hit.lecture for hit in example.search("db", "row", lecture="03-indexes")} == {"03-indexes"}
    topic = example.term("db", "deadlock").topic
    assert {hit.lecture for hit in example.search("db", "database", topic=topic.id)} == {"04-transactions"}
    with pytest.raises(NotFoundError, match="Try 03-indexes"):
        example.search("db", "row", lecture="03-index")


def test_technical_names_are_not_confused(library, tmp_path):
    for name, line in {"plain": "We write the kernel in C.", "plus": "We write the kernel in C++."}.items():
        write_captions(tmp_path / f"in/{name}.srt", [line])
    library.index(tmp_path / "in", "c")
    assert [library.search("c", query)[0].lecture for query in ("C++", "C")] == ["plus", "plain"]


def test_english_finds_italian_and_several_courses_are_searched_at_once(library, folder, tmp_path):
    library.index(write_captions(tmp_path / "basi.srt", ITALIAN), "it")
    library.index(folder, "en")
    assert "integrità" in library.search("it", "VINCOLI DI INTEGRITA")[0].text
    assert {hit.course for hit in library.search(["it", "en"], "what is the primary key of a table?")} == {
        "it",
        "en",
    }


@given(
    st.lists(
        st.sampled_from(["row", "key", "the", "lock", '"', "-", "C++", "(", "é", "\x00", "*", "分"]),
        max_size=6,
    )
)
def test_any_query_gives_ordered_hits_that_do_not_overlap(example, parts):
    hits = example.search("db", " ".join(parts), limit=5)
    assert len(hits) <= 5
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert all(a.lecture != b.lecture or a.end <= b.start or b.end <= a.start for a, b in combinations(hits, 2))


def test_an_endless_query_is_refused(example):
    with pytest.raises(InputError, match="1000 characters"):
        example.search("db", "key " * 300)


def test_searching_loads_no_heavy_library(example_data):
    program = "import sys, json, lectern; assert lectern.Library(sys.argv[1]).search('db', 'key')"
    program += "; print(json.dumps([*sys.modules]))"
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", program, example_data]))
    assert not {"torch", "stanza", "alembic", "sklearn", "scipy", "transformers", "grpc"} & set(loaded)
