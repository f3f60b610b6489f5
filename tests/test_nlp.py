import io

import docx
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from lectern import InputError
from lectern_core.languages import detect_language, language_code
from lectern_nlp.analysis import analyse
from lectern_nlp.sentences import MAX_WORDS, passage_starts, split_sentences
from lectern_nlp.shipped_tagger import TAGGERS
from lectern_nlp.syllabus import read_syllabus
from lectern_nlp.taggers_by_language import load_tagger
from samples import ITALIAN, ROOT, transcript_of


@pytest.fixture
def mentions(settings):
    def found(text, language="en", pauses=None):
        analysis = analyse(transcript_of(text, language, pauses), load_tagger(settings.models, language))
        said = zip(analysis.mention_form, analysis.mention_start_ms, strict=True)
        return {analysis.forms[form]: (analysis.form_keys[form], start_ms) for form, start_ms in said}

    return found


def sentences(text, pauses=None):
    transcript = transcript_of(text, pauses=pauses)
    return ["".join(transcript.words[span.start : span.stop]).strip() for span in split_sentences(transcript)]


def test_abbreviations_and_decimals_do_not_end_a_sentence():
    assert sentences("Dr. Lee took e.g. 3.5 grams. Why? Fine.") == [
        "Dr. Lee took e.g. 3.5 grams.",
        "Why?",
        "Fine.",
    ]


def test_unpunctuated_speech_is_cut_at_its_pauses():
    assert [len(sentence.split()) for sentence in sentences("word " * 45, {11: 900, 30: 700})] == [11, 19, 15]


@given(
    st.lists(st.sampled_from(["word", "end.", "so,", "Dr."]), min_size=1, max_size=300),
    st.dictionaries(st.integers(0, 300), st.integers(0, 9000)),
)
def test_sentences_cover_the_words_and_are_never_huge(said, pauses):
    spans = split_sentences(transcript_of(" ".join(said), pauses=pauses))
    assert [n for span in spans for n in span] == list(range(len(said)))
    assert all(0 < len(span) <= MAX_WORDS for span in spans)
    starts = passage_starts([len(span) for span in spans])
    assert starts[0] == 0
    assert starts == sorted(set(starts))


def test_a_binomial_is_timed_at_its_first_word_and_passes_a_linking_word(mentions):
    found = mentions("oggi studiamo le basi di dati con la chiave esterna", "it")
    assert found["basi di dati"] == ("base dato", 1200)
    assert found["chiave esterna"] == ("chiave esterno", 3200)
    assert "dati con la chiave" not in found


def test_a_term_spans_neither_a_sentence_nor_a_long_pause(mentions):
    assert "hash table" in mentions("We use a hash table today.")
    assert "hash table" not in mentions("We use a hash table today.", pauses={4: 3000})
    assert {"hash", "Tables"} == mentions("We use a hash. Tables are good.").keys() - {"good"}


def test_a_repeated_word_is_no_binomial(mentions):
    assert "query query" not in mentions("This is the query query that we ran.")


@pytest.mark.parametrize(
    "term",
    [
        "stochastic gradient descent",
        "two-phase commit",
        "C++",
        "k-means",
        "Figure 8",
        "Lab 2A",
        "Schrödinger's equation",
    ],
)
def test_long_technical_and_numbered_names_stay_whole(mentions, term):
    assert term in mentions(f"Today we look at {term}, and then we stop.")


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", (ROOT / "examples/scripts/03-indexes.txt").read_text()), ("it", "\n".join(ITALIAN))],
    ids=["en", "it"],
)
def test_the_fast_path_tags_exactly_as_stanza_does(settings, language, text):
    from stanza import Document
    from stanza.models.pos.data import Dataset
    from stanza.models.pos.trainer import Trainer

    ours = load_tagger(settings.models, language).tag(text.splitlines())
    trainer = Trainer(model_file=str(TAGGERS / f"{language}.pt"), device="cpu")
    for tokens in ours:
        document = Document([[{"id": (n,), "text": token.text} for n, token in enumerate(tokens, 1)]])
        [batch] = Dataset(document, trainer.args, None, vocab=trainer.vocab, evaluation=True).to_loader(batch_size=1)
        with torch.no_grad():
            assert [tags[0] for tags in trainer.predict(batch)[0]] == [token.tag for token in tokens]
    assert (TAGGERS / f"{language}.pt").stat().st_size <= 10_000_000


def test_the_language_of_text_is_detected_and_codes_are_forgiving():
    assert detect_language(" ".join(ITALIAN)) == "it"
    assert detect_language("Caption one") == "en"
    assert detect_language("Heute sprechen wir über Datenbanken und darüber, wie man Tabellen verbindet.") == "de"
    assert {language_code(code) for code in ("it", "IT", "it-IT", "ita", "Italian")} == {"it"}
    with pytest.raises(InputError, match="not a language code"):
        language_code("klingon!")


def as_docx():
    document, content = docx.Document(), io.BytesIO()
    document.add_heading("Topics")
    document.add_table(1, 1).cell(0, 0).text = "Foreign keys and joins"
    document.save(content)
    return content.getvalue()


PDF = (
    b"%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
    b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R/Resources<</Font<</F<</Type/Font"
    b"/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n4 0 obj<</Length 72>>stream\n"
    b"BT /F 12 Tf 20 150 Td (Topics) Tj 0 -30 Td (Foreign keys and joins) Tj ET\n"
    b"endstream endobj\ntrailer<</Root 1 0 R>>"
)
SYLLABI = {
    "s.txt": "Topics\r\nForeign keys and joins".encode("utf-16"),
    "s.md": b"# Topics\n\n* **Foreign keys** and [joins](https://example.org/j)",
    "s.html": b"<style>p{}</style><h1>Topics</h1><ul><li>Foreign <b>keys</b>\nand&nbsp;joins</ul><script>x</script>",
    "s.docx": as_docx(),
    "s.pdf": PDF,
}


@pytest.mark.parametrize("name", SYLLABI)
def test_every_kind_of_syllabus_gives_the_same_lines(name):
    syllabus = read_syllabus(SYLLABI[name], name)
    assert ("".join(syllabus.words), list(syllabus.turns)) == (" Topics Foreign keys and joins", [0, 1])


@pytest.mark.parametrize(
    "content", [b"", b"%PDF-1.4 cut", as_docx()[:900], b"{\\rtf1 x}"], ids=["empty", "pdf", "docx", "rtf"]
)
def test_an_unreadable_syllabus_is_refused_with_a_remedy(content):
    with pytest.raises(InputError, match=r"^s\.pdf: .*\. (Save|Download)"):
        read_syllabus(content, "s.pdf")
