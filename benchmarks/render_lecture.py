"""Renders a lecture video from a MaViLS deck and its labelled times, with an inset presenter and compression noise.

python benchmarks/render_lecture.py MAVILS/LECTURE OUT.mp4 [FRAMES_A_SECOND]
"""

import csv
import sys
from pathlib import Path

import av
import cv2
import numpy as np
import pypdfium2

WIDTH, HEIGHT, SECONDS = 1280, 720, 3600
INSET = (slice(HEIGHT - 190, HEIGHT - 10), slice(WIDTH - 250, WIDTH - 10))


def page_each_second(lecture: Path) -> list[int]:
    """A page stays up until another is labelled. A lecture under an hour starts again."""
    with (lecture / "alignment.csv").open() as file:
        rows = [(float(row["start"]), int(row["slide"])) for row in csv.DictReader(file) if int(row["slide"]) > 0]
    starts, pages = zip(*sorted(rows), strict=True)
    return [pages[max(0, int(np.searchsorted(starts, s % (starts[-1] + 10), "right")) - 1)] for s in range(SECONDS)]


def _page_as_frame(page: pypdfium2.PdfPage) -> np.ndarray:
    picture = page.render(min(WIDTH / page.get_width(), HEIGHT / page.get_height())).to_numpy()[:HEIGHT, :WIDTH, :3]
    frame = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    top, left = (HEIGHT - picture.shape[0]) // 2, (WIDTH - picture.shape[1]) // 2
    frame[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
    return cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420)


def _presenter(room: np.ndarray, time_s: float, noise: np.ndarray) -> np.ndarray:
    """A head and shoulders that sway, and a hand that is raised now and then."""
    picture = room.copy()
    x = int(120 + 35 * np.sin(time_s / 3.1) + 8 * np.sin(time_s * 1.7))
    cv2.ellipse(picture, (x, 180), (62, 75), 0, 0, 360, 50, -1)
    cv2.ellipse(picture, (x, 72 + int(5 * np.sin(time_s * 2.3))), (27, 35), 0, 0, 360, 185, -1)
    if time_s % 47 < 4:
        cv2.circle(picture, (int(30 + 180 * (time_s // 47 % 2)), int(60 + 30 * np.sin(time_s * 2))), 16, 200, -1)
    return cv2.add(picture, noise)


def render(lecture: Path, target: Path, rate: int) -> None:
    deck = pypdfium2.PdfDocument(lecture / "slides.pdf")
    random = np.random.default_rng(0)
    room = cv2.resize(random.integers(70, 150, (6, 8), np.uint8), (240, 180), interpolation=cv2.INTER_CUBIC)
    noises, shown = random.integers(0, 8, (11, 180, 240), np.uint8), 0
    with av.open(str(target), "w") as container:
        stream = container.add_stream("h264", rate, {"preset": "veryfast", "crf": "30", "g": str(10 * rate)})
        stream.width, stream.height, stream.thread_type = WIDTH, HEIGHT, "AUTO"
        for second, page in enumerate(page_each_second(lecture)):
            if page != shown:
                shown, frame = page, _page_as_frame(deck[page - 1])
            for n in range(second * rate, (second + 1) * rate):
                frame[INSET] = _presenter(room, n / rate, noises[n % 11])
                container.mux(stream.encode(av.VideoFrame.from_ndarray(frame.copy(), format="yuv420p")))
        container.mux(stream.encode(None))


if __name__ == "__main__":
    render(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 25)
