"""A syllabus as text, from plain text, Markdown, HTML, PDF or DOCX."""

import io
import re
import zipfile

from lectern_core.decoding import decode_text
from lectern_core.errors import InputError
from lectern_core.languages import detect_language
from lectern_core.limits import MAX_DOCUMENT_BYTES, MAX_SYLLABUS_CHARACTERS
from lectern_core.v1.artifacts_pb2 import Transcript

_REMEDY = "Save the syllabus as text, Markdown, HTML, PDF or DOCX"
_BLOCKS = ("p", "div", "li", "br", "tr", "td", "th", "dt", "dd", "title", "h1", "h2", "h3", "h4", "h5", "h6")
_NOT_WORDS = re.compile(r"\]\([^()\s]*\)|https?://\S+|\S+@\S+|[*`\[\]•]|(?<!\w)[#_]+|_+(?!\w)")


def read_syllabus(content: bytes, name: str) -> Transcript:
    """The document's words, untimed, with each line and table cell starting a sentence."""
    text = _text(content, name)
    if len(text) > MAX_SYLLABUS_CHARACTERS:
        raise InputError(name, f"it has over {MAX_SYLLABUS_CHARACTERS:,} characters", "Supply only the syllabus")
    syllabus = Transcript()
    for line in re.split(r"[\n|\t]", text):
        if words := _NOT_WORDS.sub(" ", line).split():
            syllabus.turns.append(len(syllabus.words))
            syllabus.words.extend(f" {word}" for word in words)
    if not syllabus.words:
        raise InputError(name, "it holds no text (a scanned page has none)", _REMEDY)
    syllabus.start_ms[:] = syllabus.end_ms[:] = [0] * len(syllabus.words)
    syllabus.language = detect_language("".join(syllabus.words))
    return syllabus


def _text(content: bytes, name: str) -> str:
    if b"%PDF-" in content[:1024]:
        return _pdf_text(content, name)
    if content.startswith(b"PK\x03\x04"):
        return _office_text(content, name)
    if content.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise InputError(name, "old Word and RTF documents cannot be read", _REMEDY)
    text = decode_text(content, name)
    is_html = name.lower().endswith((".html", ".htm")) or re.match(r"\s*<(!doctype|html)", text, re.IGNORECASE)
    return _html_text(text) if is_html else text


def _pdf_text(content: bytes, name: str) -> str:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(content) as document:
            pages = [page.get_textpage().get_text_bounded() for page in document]
    except pypdfium2.PdfiumError:
        raise InputError(name, "the PDF is damaged or needs a password", _REMEDY) from None
    # PDFium marks a word that is hyphenated across lines with one of these.
    return re.sub("[\x02\ufffe]", "", "\n".join(pages))


def _office_text(content: bytes, name: str) -> str:
    from lxml.etree import XMLSyntaxError

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > 5 * MAX_DOCUMENT_BYTES:
                raise InputError(name, f"it unpacks to over {5 * MAX_DOCUMENT_BYTES // 10**6} MB", _REMEDY)
            is_deck = "ppt/presentation.xml" in archive.namelist()
        if is_deck:
            import pptx

            parts = [
                p for slide in pptx.Presentation(io.BytesIO(content)).slides for p in slide.element.xpath(".//a:p")
            ]
        else:
            import docx

            parts = docx.Document(io.BytesIO(content)).element.body.xpath(".//w:p")
    except (zipfile.BadZipFile, KeyError, ValueError, XMLSyntaxError):
        raise InputError(name, "the file is damaged, or is not a Word document", _REMEDY) from None
    return "\n".join(paragraph.text for paragraph in parts)


def _html_text(text: str) -> str:
    from lxml import etree, html

    page = etree.fromstring(" ".join(text.split()).encode() or b" ", html.HTMLParser(encoding="utf-8"))
    if page is None:
        return ""
    etree.strip_elements(page, "script", "style", "nav", with_tail=False)
    for block in page.iter(*_BLOCKS):
        block.text, block.tail = f"\n{block.text or ''}", f"\n{block.tail or ''}"
    return str(page.text_content())
