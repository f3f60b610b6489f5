"""Slides' pictures, in memory and in blobs."""

from collections.abc import Iterable, Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from lectern_core.blobs import Blobs
from lectern_core.v1.slides_pb2 import Picture, Slide

Array = NDArray[Any]
WIDEST = 1280


def fitted(image: Array, width: int) -> Array:
    """No wider than that."""
    if image.shape[1] <= width:
        return image
    return resized(image, (width, max(1, round(image.shape[0] * width / image.shape[1]))))


def resized(image: Array, size: tuple[int, int]) -> Array:
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA))


def grey(image: Array) -> Array:
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))


def grown(mask: Array, by: int) -> Array:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((2 * by + 1, 2 * by + 1), np.uint8)) > 0)


def encoded(image: Array, suffix: str) -> bytes:
    return bytes(cv2.imencode(suffix, image, [cv2.IMWRITE_JPEG_QUALITY, 85] if suffix == ".jpg" else [])[1])


def decoded(content: bytes, *, in_colour: bool) -> Array:
    mode = cv2.IMREAD_COLOR if in_colour else cv2.IMREAD_GRAYSCALE
    return np.asarray(cv2.imdecode(np.frombuffer(content, np.uint8), mode))


def load(blobs: Blobs, slide: Slide) -> Array:
    picture = slide.picture
    return decoded(b"".join(blobs.read(picture.key, picture.start, picture.end)), in_colour=True)


def store(blobs: Blobs, prefix: str, pictured: Iterable[tuple[Slide, Array]]) -> list[Slide]:
    """Write the pictures to one blob as they come, and tell each slide where its own lies."""
    slides: list[Slide] = []

    def contents() -> Iterator[bytes]:
        end = 0
        for slide, whole in pictured:
            height, width = (image := fitted(whole, WIDEST)).shape[:2]
            content = encoded(image, ".jpg")
            slide.picture.CopyFrom(Picture(start=end, end=(end := end + len(content)), width=width, height=height))
            slides.append(slide)
            yield content

    key = blobs.put_stream(prefix, contents())
    for slide in slides:
        slide.picture.key = key
    return slides
