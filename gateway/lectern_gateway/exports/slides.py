"""Slides as a PDF: each one's picture, over its text."""

from collections.abc import Iterable, Sequence
from importlib.resources import files

from lectern_core.typesetting import typeset
from lectern_core.v1.slides_pb2 import Slide


def searchable_pdf(slides: Sequence[Slide], pictures: Iterable[bytes]) -> bytes:
    pages = [
        {
            "aspect": slide.picture.width / slide.picture.height,
            "lines": [[x.text, x.box.left, x.box.top, x.box.width, max(0.01, x.size)] for x in slide.lines],
        }
        for slide in slides
    ]
    template = (files(__package__) / "slides.typ").read_text(encoding="utf-8")
    return typeset(template, pages, ((f"{n}.jpg", picture) for n, picture in enumerate(pictures)))
