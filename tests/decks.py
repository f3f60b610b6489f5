"""Decks, and videos of them."""

import av
import cv2
import numpy as np
import pypdfium2

from lectern_core.typesetting import typeset

DECK = [
    (
        "Tables and rows",
        ["A table holds rows of the same shape", "Each column has a name and a type", "Codd proposed relations"],
    ),
    ("Primary keys", ["A primary key identifies one row", "No two rows share it", "Surrogate keys carry no meaning"]),
    ("Foreign keys", ["A foreign key points at another table", "Referential integrity forbids orphans"]),
    (
        "Normalizzazione",
        ["Perché la ridondanza è un problema", "Il vincolo di integrità è necessario", "Una quantità minima"],
    ),
]
_TEMPLATE = """
#set page(width: 640pt, height: 360pt, margin: 36pt,
 footer: text(9pt)[Databases, spring term #h(1fr) #context counter(page).display()])
#for (title, lines) in json("content.json") {
  page({ text(32pt, weight: "bold", title); for line in lines { par(text(22pt, line)) } })
}
"""


def write_deck(path, pages=DECK):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(typeset(_TEMPLATE, pages, []))
    return path


def pictures_of(pages):
    with pypdfium2.PdfDocument(typeset(_TEMPLATE, pages, [])) as document:
        return [np.array(page.render(1.5).to_numpy()[:, :, :3]) for page in document]


def in_a_hall(picture, corners):
    """As a camera at the back would see it."""
    random = np.random.default_rng(0)
    hall = cv2.resize(random.integers(20, 70, (9, 16, 3), np.uint8), (960, 540), interpolation=cv2.INTER_CUBIC)
    edges = np.float32([[0, 0], [960, 0], [960, 540], [0, 540]])
    lit = (picture * np.linspace(0.7, 0.85, 960)[:, None] + 25).astype(np.uint8)
    matrix = cv2.getPerspectiveTransform(edges, np.float32(corners))
    return cv2.add(
        cv2.warpPerspective(lit, matrix, (960, 540), hall, borderMode=cv2.BORDER_TRANSPARENT),
        random.integers(0, 9, hall.shape, np.uint8),
    )


def write_video(path, scenes, presenter=False, rate=4):
    """`scenes` is (picture, seconds) pairs."""
    frames = [picture for picture, seconds in scenes for _ in range(round(seconds * rate))]
    with av.open(str(path), "w") as container:
        stream = container.add_stream("h264", rate, {"preset": "ultrafast", "crf": "24", "g": str(3 * rate)})
        stream.height, stream.width = frames[0].shape[:2]
        for n, picture in enumerate(picture.copy() for picture in frames):
            if presenter:
                picture[-130:, -170:] = 110
                cv2.circle(
                    picture, (stream.width - 85 + round(40 * np.sin(n / 2)), stream.height - 60), 32, (30, 30, 30), -1
                )
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
        container.mux(stream.encode(None))
    return path
