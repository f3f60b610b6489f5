"""A PowerPoint deck's slides. Their pictures are plain drawings of the text and images, without the design."""

import io
import math
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any

from PIL import Image

from lectern_core.typesetting import typeset
from lectern_core.v1.slides_pb2 import SLIDE_KIND_PAGE, Box, Slide, SlideLine
from lectern_slides.lines import tidy
from lectern_slides.pictures import WIDEST

_EMU_PER_POINT = 12_700
# Sizes that a run inherits are not worked out; these are PowerPoint's defaults.
_TITLE_POINTS, _BODY_POINTS, _OTHER_POINTS = 40, (26, 22, 20, 18), 18
_FURNITURE = ("DATE", "FOOTER", "HEADER", "SLIDE_NUMBER")


def read_presentation(deck: Any) -> tuple[list[Slide], bytes]:
    """The slides, and a PDF that draws them."""
    size = (deck.slide_width or 9_144_000, deck.slide_height or 6_858_000)
    slides, drawn, images = [], [], dict[str, bytes]()
    for page in deck.slides:
        slide, shown = Slide(kind=SLIDE_KIND_PAGE), []
        for shape, box in sorted(
            _placed(page.shapes, (1 / size[0], 1 / size[1], 0, 0)), key=lambda pair: (pair[1].top, pair[1].left)
        ):
            slide.lines.extend(_lines(shape, box, size))
            if hasattr(type(shape), "image") or getattr(shape, "has_chart", False):
                slide.figures.append(box)
                if image := _image(shape):
                    images[name := f"{len(images)}.jpg"] = image
                    shown.append({"name": name, **_sides(box)})
        lines = [{"text": line.text, "size": line.size, **_sides(line.box)} for line in slide.lines]
        slides.append(slide)
        drawn.append({"lines": lines, "images": shown})
    template = (files(__package__) / "pptx_deck.typ").read_text(encoding="utf-8")
    return slides, typeset(template, {"aspect": size[0] / size[1], "slides": drawn}, images.items())


def _sides(box: Box) -> dict[str, float]:
    return {"left": box.left, "top": box.top, "width": box.width, "height": box.height}


def _placed(shapes: Iterable[Any], frame: tuple[float, float, float, float]) -> Iterator[tuple[Any, Box]]:
    """A group has coordinates of its own: `frame` is their two scales and two offsets."""
    across, down, left, top = frame
    for shape in shapes:
        x, y, width, height = (side or 0 for side in (shape.left, shape.top, shape.width, shape.height))
        box = Box(left=left + x * across, top=top + y * down, width=width * across, height=height * down)
        if hasattr(shape, "shapes"):
            origin, extent = shape.element.chOff, shape.element.chExt
            scales = box.width / max(1, extent.cx), box.height / max(1, extent.cy)
            yield from _placed(shape.shapes, (*scales, box.left - origin.x * scales[0], box.top - origin.y * scales[1]))
        elif _role(shape) not in _FURNITURE:
            yield shape, box


def _role(shape: Any) -> str:
    return str(shape.placeholder_format.type.name) if shape.is_placeholder else ""


def _lines(shape: Any, box: Box, size: tuple[int, int]) -> Iterator[SlideLine]:
    rows: list[list[Any]] = [[paragraph] for paragraph in shape.text_frame.paragraphs] if shape.has_text_frame else []
    if getattr(shape, "has_table", False):
        rows = [[p for cell in row.cells for p in cell.text_frame.paragraphs] for row in shape.table.rows]
    role, top = _role(shape), box.top
    for paragraphs in rows:
        if not (text := tidy(" | ".join(p.text for p in paragraphs if p.text.strip()))):
            continue
        runs = [run for paragraph in paragraphs for run in paragraph.runs]
        usual = _BODY_POINTS[min(3, paragraphs[0].level)] if role else _OTHER_POINTS
        usual = _TITLE_POINTS if role in ("TITLE", "CENTER_TITLE") else usual
        emu = max((run.font.size or usual * _EMU_PER_POINT for run in runs), default=usual * _EMU_PER_POINT)
        length = len(text) * emu / 2 / size[0]
        width = min(length, box.width or 1)
        own = Box(left=box.left, top=top, width=width, height=1.2 * emu / size[1] * math.ceil(length / width))
        emphasised = [word for run in runs if run.font.bold or run.font.italic for word in tidy(run.text).split()]
        yield SlideLine(text=text, box=own, size=emu / size[1], emphasised=emphasised)
        top += own.height


def _image(shape: Any) -> bytes | None:
    """None for a chart, a linked file, or a format that Pillow cannot draw."""
    try:
        image = Image.open(io.BytesIO(shape.image.blob))
        image.thumbnail((WIDEST, WIDEST))
        on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    except (AttributeError, OSError, ValueError, KeyError, Image.DecompressionBombError):
        return None
    on_white.convert("RGB").save(content := io.BytesIO(), "JPEG")
    return content.getvalue()
