import json
from xml.etree import ElementTree

import networkx
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from decks import write_deck
from lectern import InputError, Library
from lectern_gateway.exports.maps import chord_members
from lectern_gateway.index.insight_views import MapPart, MapTopic, TopicMap
from lectern_gateway.index.labelling import evaluate
from lectern_gateway.intake.themes import read_themes
from samples import copy_example, run

EXPECTED = {"Pain": ["ache", "sore throat"], "Daily living": ["caffè"]}
THEMES = {
    "Concurrency": ["lock", "deadlock", "transacton", "isolation"],
    "Speed": ["index", "B-tree", "scan"],
    "Astronomy": ["galaxy", "planet", "telescope"],
}
OWL_XML = """<?xml version="1.0"?><Ontology xmlns="http://www.w3.org/2002/07/owl#">
<SubClassOf><Class IRI="#Ache"/><Class IRI="#Pain"/></SubClassOf><SubClassOf><Class IRI="#SoreThroat"/>
<Class IRI="#Ache"/></SubClassOf>
<SubClassOf><Class IRI="#C1"/><Class IRI="#DailyLiving"/></SubClassOf><SubClassOf><Class IRI="#Pain"/>
<Class abbreviatedIRI="owl:Thing"/></SubClassOf>
<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#C1</IRI><Literal>caffè</Literal>
</AnnotationAssertion></Ontology>"""
TURTLE = """# A comment
@prefix : <http://example.edu/#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Pain rdfs:subClassOf :All . :DailyLiving rdfs:subClassOf :All . :Ache rdfs:subClassOf :Pain .
:Sore_throat rdfs:subClassOf :Ache . :C1 rdfs:subClassOf :DailyLiving ; rdfs:label "caffè"@it ."""
SKOS = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns:s="http://www.w3.org/2004/02/skos/core#" xml:base="http://example.edu/">
<s:Concept rdf:about="1"><s:prefLabel>Pain</s:prefLabel><s:narrower rdf:resource="2"/></s:Concept>
<s:Concept rdf:about="2"><s:prefLabel>ache</s:prefLabel><s:altLabel>sore throat</s:altLabel></s:Concept>
<s:Concept rdf:about="3"><s:prefLabel>Daily living</s:prefLabel></s:Concept>
<s:Concept rdf:about="4"><s:prefLabel>caffè</s:prefLabel><s:broader rdf:resource="3"/></s:Concept></rdf:RDF>"""
FILES = {
    "json": json.dumps(EXPECTED, ensure_ascii=False),
    "a term a row": "Theme,Term\nPain,ache\npain,sore throat\n\nDaily living,caffè\n",
    "terms in a cell": 'My themes\nTHEME;SEED TERMS\nPain;"ache, sore throat"\nDaily living;caffè\n',
    "other columns": "No.,Terms,Theme,Remarks\n1,ache; sore throat,Pain,check this\n2,caffè,Daily living,\n",
    "described": 'Outcome,Description\nPain,"ache, sore throat"\nDaily living,caffè\n',
    "fenced": "```csv\ntheme,terms\nPain,ache,sore throat\nDaily living,caffè\n```\n",
    "json under a title": "// Mine\n" + json.dumps(EXPECTED, ensure_ascii=False, indent=1),
    "no header": "Pain\tache\tsore throat\nDaily living\tcaffè\n",
    "typed": "Pain: ache, sore throat\nDaily living: caffè\n",
    "outline": "Category,Level 1,Level 2\nPain,,\n,ache,\n,,sore throat\n,,\nDaily living,,\n,caffè,\n",
    "owl/xml": OWL_XML,
    "turtle": TURTLE,
    "skos": SKOS,
}


def read(content):
    return {t.name: [s for s in t.seeds if s.lower() != t.name.lower()] for t in read_themes(content, "themes")}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_every_form_of_a_themes_file_gives_the_same_themes(text, encoding):
    assert read(text.replace("\n", "\r\n").encode(encoding)) == EXPECTED


def test_a_workbook_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "themes.xlsx") as book:
        sheet = book.add_worksheet()
        for n, row in enumerate(
            [
                ["Taxonomy"],
                ["Main Category", "Sub Concepts"],
                ["Pain", "ache", "sore throat"],
                ["Daily living", "caffè"],
            ]
        ):
            sheet.write_row(n + 1, 1, row)

    assert read((tmp_path / "themes.xlsx").read_bytes()) == EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Pain,Sleep\nache,nap\nsore,rest\nhurt,\n", "rows or columns"),
        ('{"Pain": ["ache"', "broken at line 1"),
        ('{"Pain": {"ache": 1}}', "lists of terms"),
        ("<Ontology a='1'>\n<", "broken at line 2"),
        ("@prefix : <x> .\n:a :b", "as an ontology"),
        ("\n\n", "no themes"),
        (json.dumps({"a": [str(n) for n in range(6000)]}), "5,000 terms"),
    ],
    ids=range(7),
)
def test_a_themes_file_that_cannot_be_used_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text.encode())


def test_an_ontology_cannot_read_other_files(tmp_path):
    (secret := tmp_path / "secret").write_text("hunter2")
    text = SKOS.replace("caffè", "&x;").replace(
        "<rdf:RDF", f'<!DOCTYPE r [<!ENTITY x SYSTEM "{secret.as_uri()}">]><rdf:RDF'
    )

    with pytest.raises(InputError, match="XML is broken"):
        read(text.encode())


@given(st.sampled_from(list(FILES.values())), st.data())
def test_a_damaged_themes_file_is_read_or_refused_and_nothing_else(text, data):
    start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    try:
        assert read_themes(
            (text[:start] + data.draw(st.text('<>"{}[],;\n\t@:', max_size=3)) + text[end:]).encode(), "x"
        )
    except InputError as error:
        assert error.remedy


@pytest.fixture(scope="module")
def themed(tmp_path_factory):
    root = tmp_path_factory.mktemp("themed")
    with Library(root / "data") as library:
        library.index(copy_example(root / "course"), "db")
        yield library, library.label_course("db", THEMES)


def test_coverage_says_where_each_theme_is_taught_and_which_never_is(themed):
    coverage = {own.theme: own for own in themed[1].coverage}

    assert {span.lecture for span in coverage["Concurrency"].taught} == {"04-transactions"}
    assert "lock" in coverage["Concurrency"].taught[0].words
    assert (coverage["Astronomy"].seconds, coverage["Astronomy"].taught) == (0, [])
    assert themed[1].corrections == {"transacton": "transaction"}
    assert "Astronomy,,,," in themed[0].export_themes("db", format="csv").content.decode()


def test_search_keeps_to_a_theme(themed):
    assert {hit.lecture for hit in themed[0].search("db", "row", theme="concurrency")} == {"04-transactions"}


def test_a_new_edition_keeps_the_themes(themed):
    themed[0].new_edition("db", "next", ["03-indexes"])

    assert [(own.theme, bool(own.taught)) for own in themed[0].coverage("next")] == [
        ("Concurrency", False),
        ("Speed", True),
        ("Astronomy", False),
    ]


def test_a_chapter_links_to_where_it_is_also_taught_in_another_course(themed):
    links = [link for chapter in themed[0].also_taught("db", "03-indexes") for link in chapter.elsewhere]

    assert ("next", "03-indexes") in {(link.course, link.lecture) for link in links}
    assert ("db", "03-indexes") not in {(link.course, link.lecture) for link in links}


def test_the_user_s_own_labels_give_the_paper_s_measures(themed, tmp_path):
    (truth := tmp_path / "mine.csv").write_text(
        "Lezione;Inizio;Temi\n04-transactions;1:00;concurrency, Astronomy\n01-tables-and-keys;0:00;\n"
    )
    found = themed[0].label_course("db", truth=truth).evaluation

    assert (found.segments, found.overall.accuracy, found.overall.precision, found.overall.recall) == (2, 0.5, 1, 0.5)
    assert found.themes["Speed"].f1 is None


@given(st.lists(st.tuples(*[st.sets(st.sampled_from("abc"))] * 2), min_size=1, max_size=9))
def test_the_measures_are_those_of_scikit_learn(pairs):
    from sklearn import metrics

    found, truth = ([[theme in own for theme in "abc"] for own in side] for side in zip(*pairs, strict=True))
    ours = evaluate("abc", *zip(*pairs, strict=True)).overall

    assert ours.accuracy == pytest.approx(metrics.accuracy_score(truth, found))
    assert ours.hamming_loss == pytest.approx(metrics.hamming_loss(truth, found))
    assert (ours.f1 or 0) == pytest.approx(metrics.f1_score(truth, found, average="micro", zero_division=0))


def test_the_command_gives_each_line_any_number_of_themes_or_none(tmp_path):
    lines = [
        "Two locks caused a deadlock.",
        "",
        "The weather was fine.",
        "The index scan held a lock on the B-tree, and the transaction hit a deadlock.",
    ]
    (tmp_path / "text.txt").write_text("\n".join(lines) + "\n")
    (tmp_path / "themes.json").write_text(json.dumps(THEMES))
    printed = run(
        "label", tmp_path / "text.txt", "--themes", tmp_path / "themes.json", "--json", "--data", tmp_path
    ).stdout

    assert [sorted(own["themes"]) for own in json.loads(printed)["segments"]] == [
        ["Concurrency"],
        [],
        [],
        ["Concurrency", "Speed"],
    ]


@pytest.mark.parametrize("method", ["corex", "lda", "bertopic"])
def test_each_of_the_paper_s_methods_tells_two_themes_apart(example, method):
    kinds = {
        "Concurrency": "A lock on {} caused a deadlock in the transaction",
        "Astronomy": "The telescope shows {} near a galaxy and a planet",
    }
    texts = [
        text.format(word)
        for word in ("red", "blue", "green", "salt", "iron", "wood", "milk", "sand")
        for text in kinds.values()
    ]
    found = example.label(
        [*texts, *(f"Some {word} for supper" for word in "abcdefgh")],
        {name: THEMES[name] for name in kinds},
        method=method,
    )

    assert [segment.themes for segment in found.segments[:16]] == [["Concurrency"], ["Astronomy"]] * 8


def test_lda_over_speech_puts_a_lecture_s_words_in_its_own_topic(example):
    found = example.topic_map("db", topics=4)
    last = found.topics[max(range(4), key=found.parts[-1].shares.__getitem__)]

    assert "transaction" in [word.text for word in last.words]
    assert {word.lecture for word in last.words[:3]} == {"04-transactions"}
    assert [sum(part.shares) for part in found.parts] == pytest.approx([1] * len(found.parts), abs=0.01)


def test_an_outline_slide_gives_the_number_and_order_of_the_topics(library, tmp_path):
    locks = ["Shared locks and exclusive locks", "Deadlock detection"]
    trees = ["Leaves hold sorted pages", "Splitting nodes"]
    write_deck(
        tmp_path / "deck.pdf",
        [
            ("Outline", ["Trees", "Locking"]),
            *[(f"Trees {n}", trees) for n in "AB"],
            *[(f"Locking {n}", locks) for n in "AB"],
        ],
    )
    library.index(tmp_path / "deck.pdf", "db")
    found = library.topic_map("db")

    assert [topic.title for topic in found.topics] == ["Trees", "Locking"]
    assert [part.shares[1] > 0.65 for part in found.parts[1:]] == [False, False, True, True]


def test_a_chord_joins_only_slides_that_share_a_topic_above_65_per_cent():
    parts = [MapPart("one", n, n + 1, "", [share, 1 - share]) for n, share in enumerate([0.9, 0.6, 0.7, 0.1])]

    assert {t: list(own) for t, own in chord_members(TopicMap([MapTopic("", [], "one", 0)] * 2, parts))[1].items()} == {
        0: [0, 2]
    }


@pytest.mark.parametrize("model", ["lda", "index"])
@pytest.mark.parametrize("drawing", ["intensity", "chord", "circle", "forceatlas2"])
def test_every_drawing_links_to_moments(example, model, drawing):
    root = ElementTree.fromstring(example.export_map("db", format=drawing, model=model).content)
    links = [link.get("href") for link in root.findall(".//{*}a")]
    linked = {link.split("/")[-1].partition("?t=")[0] for link in links}

    assert len(linked) > 2
    assert linked <= {lecture.id for lecture in example.lectures("db")}


def test_gephi_s_file_has_topics_words_and_places(example, tmp_path):
    (tmp_path / "map.gexf").write_bytes(example.export_map("db", format="gexf", model="index").content)
    graph = networkx.read_gexf(tmp_path / "map.gexf")

    assert networkx.is_bipartite(graph)
    assert graph.nodes["word deadlock"]["viz"]["position"]["x"]


def test_an_endpoint_that_is_not_set_up_is_refused_for_labels_and_passed_over_for_notes(example):
    with pytest.raises(InputError, match="no language model is set up"):
        example.label(["The battery is flat."], {"Battery": ["battery"]}, method="endpoint")
    notes = example.notes("db", "1", writer="endpoint")
    assert notes.sections
    assert "no language model is set up" in notes.warnings[0]


def test_captions_are_labelled_through_a_server_as_they_are_here(remote, library, folder, tmp_path):
    captions = next(folder.glob("04-*"))
    (recording := tmp_path / "talk.mp3").write_bytes(b"ID3")

    assert remote.label(captions, THEMES).segments == library.label(captions, THEMES).segments != []
    with pytest.raises(InputError, match=r"talk\.mp3: .*Add it with index"):
        remote.label(recording, THEMES)
