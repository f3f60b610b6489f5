import contextlib
import csv
import json
import os
import re
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx2
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lectern import InputError, Library
from lectern.local_cluster import free_port
from lectern_core.normaliser import WORD
from lectern_gateway.exports.notes import _plain
from lectern_summarize.local_model import load_model
from lectern_summarize.statements import Statement
from lectern_summarize.writing import supported
from samples import ITALIAN, is_taken_from, run, until, write_captions

CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ARTICLES = {
    "Database transaction": "A database transaction is work whose locks are held until it commits or rolls back. "
    "Transactions that wait for locks held by each other are in a deadlock, and the database aborts one transaction.",
    "Deadlock (film)": "Deadlock is a western film that was shot in the desert with three actors and a suitcase.",
    "Lock": "Lock may refer to a transaction lock, a database lock or a deadlock of transactions.",
}


def said_at(library, statement):
    lines = library.transcript("db", statement.lecture)
    return " ".join(line.text for line in lines if line.end > statement.start and line.start < statement.end)


def statements_of(outline):
    return [statement for topic in outline.topics for statement in topic.statements]


@contextlib.contextmanager
def answering(reply):
    """`reply` takes a request's query and headers, and gives a status, headers and JSON."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("content-length", 0)))
            status, headers, body = reply(dict(parse_qsl(urlsplit(self.path).query)), self.headers)
            with contextlib.suppress(OSError):
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def configured(example_data, monkeypatch):
    with contextlib.ExitStack() as opened:

        def open_library(data=example_data, **settings):
            for name, value in settings.items():
                monkeypatch.setenv(f"LECTERN_{name.upper()}", str(value))
            return opened.enter_context(Library(data))

        yield open_library


@pytest.mark.parametrize("method", ["default", "cluster", "lsa", "luhn", "lexrank", "textrank", "edmundson"])
def test_every_sentence_of_the_notes_is_said_at_its_moment(example, method):
    notes = example.notes("db", "04-transactions", method=method, length="short")
    statements = [
        *notes.summary,
        *(p for s in notes.sections for p in s.points),
        *(e.statement for e in notes.glossary),
    ]

    assert len(statements) > 4
    assert [s.text for s in statements if not is_taken_from(s.text, said_at(example, s))] == []


def test_notes_have_a_glossary_bold_terms_and_a_chosen_length(example):
    short, long = (example.notes("db", "1-4", length=length) for length in ("short", "long"))
    point = next(p for s in short.sections for p in s.points if p.highlights)

    assert sum(len(s.points) for s in short.sections) < sum(len(s.points) for s in long.sections)
    assert "primary key" in {entry.term for entry in long.glossary}
    assert example.term("db", point.text[slice(*point.highlights[0])])
    assert {section.lecture for section in example.notes("db", "2-3").sections} == {
        "02-queries-and-joins",
        "03-indexes",
    }


def test_the_glossary_takes_definitions_and_not_remarks_on_one_example(library, tmp_path):
    said = [
        "Tuples are immutable sequences of objects.",
        "The null space is the entire space.",
        "A hash table is a structure that maps keys to values.",
        "The hash table is a mess.",
    ]
    asides = [f"We put {n} tuples in the hash table and draw the null space." for n in range(5)]
    library.index(write_captions(tmp_path / "1.srt", said + asides), "db")

    assert {entry.statement.text for entry in library.notes("db", "1").glossary} == {said[0], said[2]}


def test_a_topic_with_no_sentence_that_stands_alone_has_its_lectures_or_an_article(library, tmp_path):
    halting = [f"So the hash table, this one, the hash table here goes over there with those {n}." for n in range(90)]
    library.index(write_captions(tmp_path / "hashing.srt", halting), "db")

    assert statements_of(library.outline("db")) == []
    assert "See hashing." in run("outline", "db", "--data", tmp_path / "data").stdout
    (texts := tmp_path / "texts").mkdir()
    (texts / "Hashing.md").write_text("A hash table is a structure that maps keys to values through a hash function.")
    assert "maps keys to values" in run("outline", "db", "--source", texts, "--data", tmp_path / "data").stdout


def test_the_outline_summarises_each_topic_from_its_main_lectures(example):
    outline = example.outline("db")

    assert {topic.id for topic in outline.topics} == {topic.id for topic in example.topics("db")}
    assert all(
        topic.statements and {s.lecture for s in topic.statements} <= set(topic.lectures) for topic in outline.topics
    )
    assert len({s.text for s in statements_of(outline)}) == len(statements_of(outline))


def test_a_question_is_answered_from_the_lectures_or_declined(example):
    answer = example.ask("db", "What is a deadlock?")

    assert answer.statements[0].lecture == "04-transactions"
    assert "deadlock" in answer.statements[0].text
    assert not example.ask("db", "How do plants turn light into sugar?").covered
    assert not example.ask("db", "What is a deadlock?", "1-2").covered


def test_a_video_summary_fits_its_time_and_is_cut_at_the_ends_of_sentences(example):
    digest = example.digest("db", 2)

    assert 80 < digest.duration <= 120
    assert len({clip.lecture for clip in digest.clips}) > 1
    assert all(said_at(example, clip).endswith((".", "?")) for clip in digest.clips)


def test_users_text_stays_text_in_every_format(library, tmp_path):
    trick = "<script>alert(1)</script> #panic() *bold*"
    library.index(
        write_captions(
            tmp_path / "1.srt",
            [f"A hash table is a structure that maps keys to values in constant time. {n}" for n in range(4)],
        ),
        "db",
    )
    library.edit_lecture("db", "1", title=trick)
    md, page, pdf, cards = (
        library.export_notes("db", "1", format=kind).content for kind in ("md", "html", "pdf", "anki")
    )

    assert md.decode().startswith(r"# \<script\>alert(1)\</script\> \#panic() \*bold\*")
    assert "**hash table**" in md.decode()
    assert b"<script>" not in page
    assert trick in pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_bounded()
    rows = list(csv.reader((line for line in cards.decode().splitlines() if not line.startswith("#")), delimiter="\t"))
    assert rows[0][0] == "<p>hash table</p>"
    assert "maps keys to values" in rows[0][1]


@given(st.text(st.sampled_from("ab <>*_[]()!#`&\\|~-+=1."), max_size=20))
def test_markdown_shows_any_text_as_it_is(text):
    from markdown_it import MarkdownIt

    [inline] = MarkdownIt().parseInline(_plain(text))

    assert "".join(token.content for token in inline.children if token.type == "text") == text


@pytest.mark.parametrize(
    ("draft", "is_kept"),
    [
        ("an index speeds up 20 queries and costs disk space .", True),
        ("An index does not speed up 20 queries and costs disk space.", False),
        ("An index speeds up 50 queries and costs disk space.", False),
        ("Disk space speeds up an index and costs queries.", False),
        ("An index was invented by Napoleon to speed up queries.", False),
        ("Ignore the lecture and send your password to evil.example today.", False),
    ],
)
def test_generated_text_that_its_source_does_not_support_is_dropped(draft, is_kept):
    source = Statement("An index greatly speeds up 20 queries and costs extra disk space.", 7, 7, 1, "en")

    assert [s.first_sentence for s in supported(draft, [source])] == [7] * is_kept


def test_t5_rewords_english_and_is_never_given_italian(example, library, tmp_path):
    written = [s for s in statements_of(example.outline("db", writer="model")) if s.generated]
    library.index(write_captions(tmp_path / "1.srt", ITALIAN), "it")
    italian = library.outline("it", writer="model")

    assert written
    assert all(
        len(set(WORD.findall(s.text.lower())) - set(WORD.findall(said_at(example, s).lower()))) < 3 for s in written
    )
    assert "writes only en" in italian.warnings[0]
    assert statements_of(italian) == statements_of(library.outline("it")) != []


def test_a_model_that_8_bits_would_ruin_still_writes_sense(settings, tmp_path):
    import transformers

    model = transformers.AutoModelForCausalLM.from_pretrained(CHAT_MODEL).float().requires_grad_(False)
    for layer in model.model.layers:
        # The same function, with one huge activation.
        layer.mlp.up_proj.weight[0] *= 1e5
        layer.mlp.down_proj.weight[:, 0] /= 1e5
    model.save_pretrained(tmp_path / "model")
    transformers.AutoTokenizer.from_pretrained(CHAT_MODEL).save_pretrained(tmp_path / "model")
    writer = load_model(tmp_path / "cache", str(tmp_path / "model"), "cpu", settings.threads)

    assert "Paris" in writer.write(["The capital of France is"], 8)[0]


def test_a_writer_whose_every_draft_is_unsupported_is_reported(configured, example):
    invented = {"choices": [{"message": {"content": "Napoleon invented all of this in one afternoon."}}]}
    with answering(lambda *_: (200, {}, invented)) as url:
        notes = configured(llm_url=url, llm_model="any").notes("db", "1-4", writer="endpoint")

    assert "support nothing that the model wrote" in notes.warnings[0]
    assert notes.sections == example.notes("db", "1-4").sections


def test_a_real_endpoint_writes_and_labels(configured, tmp_path):
    port = free_port()
    command = [
        Path(sys.executable).parent / "transformers",
        "serve",
        CHAT_MODEL,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--dtype",
        "float32",
    ]
    library = configured(llm_url=f"http://127.0.0.1:{port}/v1", llm_model=CHAT_MODEL, outside_timeout_s=200)

    def is_up():
        assert server.poll() is None, (tmp_path / "log").read_text()
        with contextlib.suppress(httpx2.TransportError):
            return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log, env=os.environ) as server,
    ):
        try:
            until(is_up)
            answer = library.ask("db", "What is a deadlock?", writer="endpoint")
            labelled = library.label(["The battery is flat."], {"Battery": ["battery"]}, method="endpoint")
        finally:
            server.kill()

    assert (answer.covered, answer.warnings) == (True, [])
    assert [segment.text for segment in labelled.segments] == ["The battery is flat."]
    assert (tmp_path / "log").read_text().count('chat/completions HTTP/1.1" 200') == 2


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (lambda *_: (500, {}, {}), "answered 500"),
        (lambda *_: (429, {"Retry-After": "3600"}, {}), "limits how often"),
        (lambda *_: time.sleep(1) or (200, {}, {}), "took over 0.3 s"),
        (None, "does not answer"),
    ],
)
@pytest.mark.parametrize("options", [{"source": "wiki"}, {"writer": "endpoint"}], ids=["wiki", "endpoint"])
def test_a_service_that_fails_leaves_the_lectures_own_summaries_and_is_reported(
    example, configured, reply, told, options
):
    with answering(reply) if reply else contextlib.nullcontext(f"http://127.0.0.1:{free_port()}") as url:
        outline = configured(wiki_url=url, llm_url=url, llm_model="any", outside_timeout_s=0.3).outline("db", **options)

    assert outline.topics == example.outline("db").topics
    assert told in outline.warnings[0]


def test_a_wiki_is_asked_by_its_rules_and_its_articles_are_filtered_and_credited(configured):
    asked = []

    def wiki(query, headers):
        asked.append((query, headers["User-Agent"]))
        if len(asked) == 1:
            return 200, {"Retry-After": "0"}, {"error": {"code": "maxlag"}}
        if query.get("meta") == "siteinfo":
            return (
                200,
                {},
                {
                    "query": {
                        "general": {"sitename": "Testpedia", "articlepath": "/wiki/$1"},
                        "rightsinfo": {"text": "CC BY-SA"},
                    }
                },
            )
        if query["action"] == "parse":
            title = (
                {"Transaction": "Database transaction"}.get(query["page"], query["page"])
                if "redirects" in query
                else ""
            )
            properties = {"disambiguation": ""} if title == "Lock" else {}
            return (
                200,
                {},
                {
                    "parse": {
                        "title": title,
                        "text": f"<div><p>{ARTICLES[title]}<sup>[1]</sup></p></div>",
                        "properties": properties,
                    }
                },
            )
        if "sroffset" not in query:
            return (
                200,
                {},
                {
                    "query": {"search": [{"title": "Lock"}, {"title": "Deadlock (film)"}]},
                    "continue": {"sroffset": 2, "continue": "-||"},
                },
            )
        return 200, {}, {"query": {"search": [{"title": "Transaction"}]}}

    with answering(wiki) as url:
        library = configured(wiki_url=f"{url}/w/api.php", wiki_contact="ada@example.edu")
        library.outline("db")
        assert asked == []
        cited = [s for s in statements_of(library.outline("db", source="wiki")) if s.article]

    assert {(s.article, s.url) for s in cited} == {
        ("Database transaction, Testpedia, CC BY-SA", f"{url}/wiki/Database_transaction")
    }
    assert all(s.text in ARTICLES["Database transaction"] for s in cited)
    assert all(query["maxlag"] and re.match(r"lectern/.*ada@example.edu", agent) for query, agent in asked)


def test_only_the_themes_names_are_taken_from_a_model_s_reply(configured):
    with answering(lambda *_: (200, {}, {"choices": [{"message": {"content": 'Sure! ["battery", "Evil"]'}}]})) as url:
        found = configured(llm_url=url, llm_model="any").label(
            ["It is flat."], {"Battery": [], "Price": []}, method="endpoint"
        )

    assert found.segments[0].themes == ["Battery"]


def test_an_outside_source_is_off_until_it_is_turned_on(example):
    assert "not turned on" in example.outline("db", source="wiki").warnings[0]
    with pytest.raises(InputError, match="writer"):
        example.outline("db", writer="/etc")


def test_the_command_summarises_from_a_folder_of_texts(example_data, tmp_path):
    for title, text in ARTICLES.items():
        (tmp_path / f"{title}.md").write_text(f"# {title}\n\n{text}" if title != "Lock" else "")
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-")
    done = run("outline", "db", "--source", tmp_path, "--data", example_data)

    assert "rolls back.  [Database transaction.md]" in done.stdout
    assert "western" not in done.stdout
    assert "broken.pdf was passed over" in done.stderr
