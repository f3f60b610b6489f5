"""Reads a deck of either kind."""

from collections.abc import Iterator
from pathlib import Path

from lectern_core.documents import is_pdf, open_office, open_pdf
from lectern_core.errors import InputError
from lectern_core.limits import MAX_DECK_BYTES, MAX_DECK_PAGES
from lectern_core.v1.slides_pb2 import Slide
from lectern_slides.lines import words_of
from lectern_slides.ocr import read_into
from lectern_slides.pdf_deck import pictured_page
from lectern_slides.pictures import Array
from lectern_slides.pptx_deck import read_presentation

_FEWEST_WORDS_A_PAGE = 3


def pictured_pages(path: Path, name: str, threads: int) -> Iterator[tuple[Slide, Array]]:
    if not path.is_file():
        raise InputError(name, "the file is no longer there", "Index it from where it is now")
    if path.stat().st_size > MAX_DECK_BYTES:
        raise InputError(name, f"it is over {MAX_DECK_BYTES // 10**6} MB", "Export it as PDF, with smaller images")
    content, from_pptx = path.read_bytes(), None
    if not is_pdf(content):
        with open_office(content, name) as deck:
            _check_length(len(getattr(deck, "slides", ())), name)
            from_pptx, content = read_presentation(deck)
    with open_pdf(content, name) as document:
        _check_length(pages := len(document), name)
        words = sum(len(page.get_textpage().get_text_range().split()) for page in document)
    for number in range(pages):
        # Opened for each page, so that other threads get their turn with PDFium.
        with open_pdf(content, name) as document:
            slide, picture = pictured_page(document[number])
        slide = from_pptx[number] if from_pptx else slide
        is_scanned = words < _FEWEST_WORDS_A_PAGE * pages or not slide.figures
        if is_scanned and not from_pptx and len(words_of(slide)) < _FEWEST_WORDS_A_PAGE:
            slide.ClearField("lines")
            read_into(slide, picture, threads)
        slide.page = number + 1
        yield slide, picture


def _check_length(pages: int, name: str) -> None:
    if not pages:
        raise InputError(name, "it has no slides", "Check that it is the right file")
    if pages > MAX_DECK_PAGES:
        raise InputError(name, f"it has over {MAX_DECK_PAGES:,} pages", "Split it")
