"""However a file is damaged, each reader either reads it or refuses it with a remedy."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lectern import InputError, NotFoundError
from lectern_core.spreadsheet import table_text
from lectern_gateway.index.insight_views import Segment
from lectern_gateway.intake.glossary import glossary_terms
from lectern_gateway.intake.judgements import read_ratings, read_truth
from lectern_gateway.intake.table import read_table
from lectern_gateway.sources.manifest import read_manifest
from lectern_nlp.syllabus import read_syllabus

NOISE = [
    b'"',
    b",",
    b";",
    b"\t",
    b"\n",
    b"\r",
    b"\x00",
    b"\xff",
    b"{",
    b"[",
    b"<",
    b"/",
    b":",
    b"=",
    b"-",
    b"9" * 5000,
    "²".encode(),
]
SEGMENTS = [Segment("A key names a row.", [], {}, "one", 0, 20)]


def lecture_number(name):
    if name not in ("1", "2"):
        raise NotFoundError(name, "there is no such lecture", "Name one")
    return int(name)


READERS = {
    "grouping table": (
        "file,lecture,title\na.srt,one,Keys\nsub/b.pdf,,\n",
        lambda path: read_table(path, [path.parent / "a.srt", path.parent / "sub/b.pdf"]),
    ),
    "manifest": (
        "external_id,course,title,date,captions,groups\n7,db,Keys,13/10/2026,a.srt,staff=editor;students\n",
        lambda path: read_manifest(str(path), None),
    ),
    "manifest in JSON Lines": (
        '{"external_id": 7, "course": "db", "title": "Keys", "date": "6 Oct 2026", "media": "https://example.edu/a"}\n',
        lambda path: read_manifest(str(path), None),
    ),
    "glossary": (
        "term,definition\nB-tree,An index\nwrite-ahead log,A file\n",
        lambda path: glossary_terms(table_text(path.read_bytes(), path.name)),
    ),
    "ratings": (
        "lecture,clarity,before,after\n1,4.5,10,14\n2,3,9,11\n",
        lambda path: read_ratings(path.read_bytes(), path.name, lecture_number),
    ),
    "true labels": (
        "segment,lecture,start,themes\n1,,,keys\n,one,0:12.5,keys;joins\n",
        lambda path: read_truth(path.read_bytes(), path.name, ["keys", "joins"], SEGMENTS),
    ),
    "syllabus": (
        "<html><h1>Databases</h1><table><tr><td>Week 1</td><td>Tables &amp; keys</td></tr></table></html>",
        lambda path: read_syllabus(path.read_bytes(), path.name),
    ),
}


@pytest.mark.parametrize("reader", READERS)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_and_nothing_else(tmp_path_factory, reader, data):
    text, read = READERS[reader]
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(content := text.encode())
    assert read(path)

    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        added = b"".join(data.draw(st.lists(st.sampled_from(NOISE), max_size=3)))
        content = content[:start] + added + content[start + data.draw(st.integers(0, 8)) :]
    path.write_bytes(content)
    try:
        read(path)
    except InputError as error:
        assert error.remedy


@pytest.mark.parametrize(("reader", "cell"), [("grouping table", "a.srt"), ("true labels", "1")])
def test_an_endless_cell_is_refused_with_its_line(tmp_path, reader, cell):
    text, read = READERS[reader]
    (path := tmp_path / "table.csv").write_text(text.replace(cell, "9" * 5000, 1))

    with pytest.raises(InputError, match="line 2"):
        read(path)
