"""Opens people's documents."""

import contextlib
import io
import re
import threading
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lectern_core.decoding import decode_text
from lectern_core.errors import InputError
from lectern_core.limits import MAX_DOCUMENT_BYTES

_REMEDY = "Save it as text, Markdown, HTML, PDF or DOCX"
_BLOCKS = ("p", "div", "li", "br", "tr", "td", "th", "dt", "dd", "title", "h1", "h2", "h3", "h4", "h5", "h6")
_NEEDS_A_PASSWORD = ("it needs a password", "Save a copy without one")
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# PDFium crashes if two threads call it, even about different documents.
_PDFIUM = threading.RLock()


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


@contextlib.contextmanager
def open_pdf(content: bytes | Path, name: str) -> Iterator[Any]:
    import pypdfium2

    try:
        with _PDFIUM, pypdfium2.PdfDocument(content) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError(name, *_NEEDS_A_PASSWORD) from None
        raise InputError(name, "the PDF is damaged", "Download or export it again") from None


@contextlib.contextmanager
def open_office(content: bytes, name: str) -> Iterator[Any]:
    """A python-pptx presentation or a python-docx document."""
    from lxml.etree import XMLSyntaxError

    if content.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(name, *_NEEDS_A_PASSWORD)
        raise InputError(name, "old Word and PowerPoint files cannot be read", "Save it as PDF, DOCX or PPTX")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > 5 * MAX_DOCUMENT_BYTES:
                raise InputError(name, f"it unpacks to over {5 * MAX_DOCUMENT_BYTES // 10**6} MB", "Export it as PDF")
            is_deck = "ppt/presentation.xml" in archive.namelist()
        if is_deck:
            import pptx

            yield pptx.Presentation(io.BytesIO(content))
        else:
            import docx

            yield docx.Document(io.BytesIO(content))
    except (zipfile.BadZipFile, KeyError, ValueError, XMLSyntaxError):
        cause = "the file is damaged, or is not from Word or PowerPoint"
        raise InputError(name, cause, "Download or export it again") from None


def document_text(content: bytes, name: str) -> str:
    """From plain text, Markdown, HTML, PDF, DOCX or PPTX."""
    if is_pdf(content):
        with open_pdf(content, name) as document:
            pages = [page.get_textpage().get_text_bounded() for page in document]
        # PDFium marks a word that is hyphenated across lines with one of these.
        return re.sub("[\x02\ufffe]", "", "\n".join(pages))
    if content.startswith((b"PK\x03\x04", COMPOUND_FILE)):
        with open_office(content, name) as document:
            if hasattr(document, "slides"):
                return "\n".join(p.text for slide in document.slides for p in slide.element.xpath(".//a:p"))
            return "\n".join(paragraph.text for paragraph in document.element.body.xpath(".//w:p"))
    if content.startswith(b"{\\rtf"):
        raise InputError(name, "RTF documents cannot be read", _REMEDY)
    text = decode_text(content, name)
    is_html = name.lower().endswith((".html", ".htm")) or re.match(r"\s*<(!doctype|html)", text, re.IGNORECASE)
    return _html_text(text) if is_html else text


def _html_text(text: str) -> str:
    from lxml import etree, html

    page = etree.fromstring(" ".join(text.split()).encode() or b" ", html.HTMLParser(encoding="utf-8"))
    if page is None:
        return ""
    etree.strip_elements(page, "script", "style", "nav", with_tail=False)
    for block in page.iter(*_BLOCKS):
        block.text, block.tail = f"\n{block.text or ''}", f"\n{block.tail or ''}"
    return str(page.text_content())
