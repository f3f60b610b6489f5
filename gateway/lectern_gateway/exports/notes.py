"""Notes as Markdown, HTML, PDF and flashcards. All are written from one plain description of the document."""

import base64
import csv
import html
import io
import re
from collections.abc import Callable, Iterator
from importlib.resources import files
from itertools import pairwise
from typing import Any

from lectern_core.normaliser import cut_at
from lectern_core.typesetting import typeset
from lectern_gateway.exports.links import Links
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.index.study_views import Notes, Statement
from lectern_gateway.index.views import Download

_HEADINGS = {"en": ("Summary", "Glossary"), "it": ("In breve", "Glossario")}
_FILES = {
    "md": (".md", "text/markdown"),
    "html": (".html", "text/html"),
    "pdf": (".pdf", "application/pdf"),
    "anki": (".anki.txt", "text/plain"),
}


def export_notes(notes: Notes, kind: str, links: Links, picture: Callable[[str, int], bytes]) -> Download:
    document = _described(notes, links)
    pictures = {
        shown["name"]: picture(section.lecture, slide.number)
        for section, part in zip(notes.sections, document["sections"][bool(notes.summary) :], strict=False)
        for slide, shown in zip(section.slides, part["slides"], strict=True)
        if kind != "anki"
    }
    if kind == "pdf":
        content = typeset((files(__package__) / "notes.typ").read_text(encoding="utf-8"), document, pictures.items())
    elif kind == "anki":
        content = _flashcards(notes, links).encode()
    else:
        from jinja2 import Environment, PackageLoader

        templates = Environment(
            loader=PackageLoader(__package__, "."), autoescape=kind == "html", trim_blocks=True, lstrip_blocks=True
        )
        templates.filters["plain"] = _plain
        embedded = {name: f"data:image/jpeg;base64,{base64.b64encode(own).decode()}" for name, own in pictures.items()}
        content = templates.get_template(f"notes.{kind}").render(document, pictures=embedded).encode()
    return Download(notes.title + _FILES[kind][0], _FILES[kind][1], content)


def _described(notes: Notes, links: Links) -> dict[str, Any]:
    summary, glossary = _HEADINGS.get(notes.language, _HEADINGS["en"])
    has_several = len({section.lecture for section in notes.sections}) > 1

    def point(statement: Statement) -> dict[str, Any]:
        lecture, start = statement.lecture or "", statement.start or 0
        label = (f"{links.numbers[lecture]} · " if has_several else "") + (
            f"p. {statement.page}" if statement.page else clock(start)
        )
        return {"parts": _parts(statement), "label": label, "url": links.to(lecture, start)}

    sections: list[dict[str, Any]] = [
        {"title": summary, "lecture": "", "points": [*map(point, notes.summary)], "slides": []}
    ]
    for before, section in pairwise([None, *notes.sections]):
        assert section
        is_new = has_several and (before is None or before.lecture != section.lecture)
        slides = [
            {
                "name": f"{links.numbers[section.lecture]}-{s.number}.jpg",
                "title": s.title,
                "url": links.to(section.lecture, s.start),
            }
            for s in section.slides
        ]
        sections.append(
            {
                "title": section.title,
                "lecture": is_new * links.title(section.lecture),
                "points": [*map(point, section.points)],
                "slides": slides,
            }
        )
    entries = [point(entry.statement) | {"term": entry.term} for entry in notes.glossary]
    sections.append({"title": glossary, "lecture": "", "points": entries, "slides": []})
    return {
        "title": notes.title,
        "language": notes.language,
        "warnings": notes.warnings,
        "sections": [s for s in sections if s["points"] or s["slides"]],
    }


def _parts(statement: Statement) -> list[str]:
    """Plain text and key terms by turns."""
    return cut_at(statement.text, statement.highlights)


def _plain(text: str) -> str:
    """So that Markdown shows it as it is."""
    return re.sub(r"([\\`*_\[\]<>#|!&~$]|^[-+=]|(?<=^\d)[.)])", r"\\\1", text)


def _flashcards(notes: Notes, links: Links) -> str:
    """Anki reads these headers itself. Fields are HTML, and none starts as a spreadsheet's formula does."""
    output = io.StringIO()
    output.write("#separator:tab\n#html:true\n#columns:Front\tBack\n")
    csv.writer(output, delimiter="\t", lineterminator="\n").writerows(
        (
            f"<p>{front}</p>",
            f'<p>{back}</p><a href="{html.escape(links.to(s.lecture or "", s.start or 0))}">{clock(s.start or 0)}</a>',
        )
        for front, back, s in _cards(notes)
    )
    return output.getvalue()


def _cards(notes: Notes) -> Iterator[tuple[str, str, Statement]]:
    """A term and what it means; or a key point with a term left out."""
    for entry in notes.glossary:
        yield html.escape(entry.term), html.escape(entry.statement.text), entry.statement
    for section in notes.sections:
        for point in (point for point in section.points if point.highlights):
            start, end = max(point.highlights, key=lambda span: span[1] - span[0])
            term = point.text[start:end]
            yield (
                html.escape(re.sub(rf"(?<!\w){re.escape(term)}", "[…]", point.text, flags=re.IGNORECASE)),
                html.escape(term),
                point,
            )
