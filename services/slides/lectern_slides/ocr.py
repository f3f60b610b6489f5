"""Reads the text in a picture of a slide."""

import threading
from typing import Any

import cv2
import numpy as np

from lectern_core.imports import heavy_imports
from lectern_core.once import once
from lectern_core.v1.slides_pb2 import Box, Slide, SlideLine
from lectern_slides.lines import tidy
from lectern_slides.pictures import Array, fitted, grey, resized

# Lines are found in a small copy, which is several times faster, and read at full size.
_FOUND_AT, _READ_AT_LEAST = 640, 800
_LEAST_CONFIDENCE = 0.75
_MOST_LINES = 60
_TYPE_OF_BOX = 0.8
_BOLDER = 1.3
_SMALLEST_FIGURE = 0.02
_ONE_AT_A_TIME = threading.Lock()


@once
def load_ocr(threads: int) -> Any:
    """Its models come in its package, and read Latin, Greek, Chinese and Japanese scripts."""
    with heavy_imports:
        from rapidocr import RapidOCR

        return RapidOCR(
            params={
                "Global.log_level": "error",
                "Global.use_cls": False,
                "EngineConfig.onnxruntime.intra_op_num_threads": threads,
                "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
                "Det.limit_side_len": 32,
                "Rec.rec_batch_num": 1,
                "Rec.rec_img_shape": [3, 48, 48],
            }
        )


def read_into(slide: Slide, picture: Array, threads: int) -> None:
    """Fill in its lines and figures."""
    if picture.shape[1] < _READ_AT_LEAST:
        picture = cv2.resize(
            picture, None, fx=(by := _READ_AT_LEAST / picture.shape[1]), fy=by, interpolation=cv2.INTER_CUBIC
        )
    height, width = picture.shape[:2]
    engine = load_ocr(threads)
    small = fitted(picture, _FOUND_AT)
    read = []
    with _ONE_AT_A_TIME:
        found = engine(small, use_det=True, use_rec=False).boxes
        corners = [] if found is None else list(found * (width / small.shape[1]))
        boxes = [cv2.boundingRect(box.clip(0, (width - 1, height - 1)).astype(np.int32)) for box in corners]
        least_height = sorted((h for *_, h in boxes), reverse=True)[_MOST_LINES] if len(boxes) > _MOST_LINES else 0
        for x, y, w, h in boxes:
            if h > least_height and w > h:
                line = engine(crop := picture[y : y + h, x : x + w], use_det=False, use_rec=True)
                if line.txts and line.scores[0] >= _LEAST_CONFIDENCE and (text := tidy(line.txts[0])):
                    box = Box(left=x / width, top=y / height, width=w / width, height=h / height)
                    read.append((SlideLine(text=text, box=box, size=_TYPE_OF_BOX * box.height), _weight(grey(crop))))
    usual = np.median([weight for _, weight in read]) if read else 0
    for line, weight in read:
        line.emphasised.extend(line.text.split() if weight > _BOLDER * usual else [])
        slide.lines.append(line)
    slide.figures.extend(_figures(grey(small), slide))


def _weight(line: Array) -> float:
    """The width of its strokes, as a share of its height."""
    _, ink = cv2.threshold(line, 0, 1, cv2.THRESH_OTSU)
    ink = ink if ink.mean() < 0.5 else 1 - ink
    return float(ink.sum() / max(1, np.count_nonzero(np.diff(ink, axis=1))) / len(line))


def _figures(shades: Array, slide: Slide) -> list[Box]:
    """Large patches of marks that are not text."""
    marks = resized(cv2.Canny(shades, 40, 100), (100, 100)) > 8
    for box in (line.box for line in slide.lines):
        left, top, right, bottom = (
            round(100 * edge) for edge in (box.left, box.top, box.left + box.width, box.top + box.height)
        )
        marks[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1] = False
    patches = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(marks.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5)))
    )[2][1:]
    return [
        Box(left=x / 100, top=y / 100, width=w / 100, height=h / 100)
        for x, y, w, h, area in patches.tolist()
        if area > _SMALLEST_FIGURE * marks.size and min(w, h) > 10 and area > 0.2 * w * h
    ]
