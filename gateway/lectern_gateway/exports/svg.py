"""What the drawings share. They are built as XML, so no one's text can become markup."""

from collections.abc import Sequence
from textwrap import shorten
from xml.etree.ElementTree import Element, SubElement, tostring

from lectern_core.normaliser import CONTROL
from lectern_gateway.exports.links import Links
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.index.views import Download

WIDTH = 960
INK, FAINT, RULE = "#1d2427", "#566065", "#dfdfd8"
_COLOURS = (
    *("#0f6b68", "#c2571a", "#3b5fb5", "#a3327c", "#5a7d16", "#7a4fc0", "#b3261e", "#0a7ea4"),
    *("#8a6100", "#1b3a6b", "#8d4b3b", "#1f8a4c", "#d0346c", "#4a5568", "#54278f", "#6b6b00"),
)
_LABELS_WIDTH, _ROW = 270, 20

Mark = tuple[str, float, float, float, str]
"""Its lecture, start and end; its strength, up to 1; and what it says when pointed at."""


def colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def cut(text: str, length: int) -> str:
    return shorten(text, length, placeholder="…") if " " in text[:length] else text[:length]


class Canvas:
    def __init__(self, title: str, height: float) -> None:
        size = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {WIDTH} {height:.0f}",
            "aria-label": CONTROL.sub("", title),
        }
        self._root = Element(
            "svg", size | {"role": "group", "font-family": "system-ui, sans-serif", "font-size": "12", "fill": INK}
        )
        self.add("rect", width=WIDTH, height=height, fill="white")

    def add(self, tag: str, text: str = "", link: tuple[str, str] | None = None, **attributes: object) -> None:
        """`link` is where a click leads, and what pointing shows."""
        parent = self._root
        if link:
            parent = SubElement(parent, "a", href=link[0])
            SubElement(parent, "title").text = CONTROL.sub("", link[1])
        written = {
            k.replace("_", "-"): f"{v:.2f}".rstrip("0").rstrip(".") if isinstance(v, float) else str(v)
            for k, v in attributes.items()
        }
        SubElement(parent, tag, written).text = CONTROL.sub("", text)

    def as_download(self, name: str) -> Download:
        return Download(f"{name}.svg", "image/svg+xml", tostring(self._root, encoding="unicode").encode())


class TimeAxis:
    """Lectures side by side, each as wide as it is long."""

    def __init__(self, lectures: Sequence[str], links: Links, left: float) -> None:
        self._links = links
        self._lengths = {name: max(1.0, links.lectures[name].duration_ms / 1000) for name in lectures}
        self.scale = (WIDTH - 14 - left) / max(1.0, sum(self._lengths.values()))
        self._lefts = {}
        for name, length in self._lengths.items():
            self._lefts[name], left = left, left + length * self.scale

    def x(self, lecture: str, seconds: float) -> float:
        return self._lefts[lecture] + seconds * self.scale

    def draw(self, canvas: Canvas, top: float, bottom: float) -> None:
        """Lectures' numbers; or, along one lecture, times."""
        ticks = [(name, 0.0, str(self._links.numbers[name])) for name in self._lengths]
        if len(ticks) == 1:
            [(name, length)] = self._lengths.items()
            step = next((step for step in (10, 30, 60, 120, 300, 600, 1800) if length / step < 13), 7200)
            ticks = [(name, at, clock(at)) for at in range(0, int(length * 0.96), step)]
        last_x = -99.0
        for name, at, label in ticks:
            if (x := self.x(name, at)) - last_x >= 15:
                canvas.add("line", x1=x, x2=x, y1=top - 14, y2=bottom, stroke=RULE)
                canvas.add(
                    "text",
                    label,
                    (self._links.to(name, at), self._links.title(name)),
                    x=x + 2,
                    y=top - 5,
                    fill=FAINT,
                    font_size=10,
                )
                last_x = x


def timeline(title: str, rows: Sequence[tuple[str, Sequence[Mark]]], lectures: Sequence[str], links: Links) -> Canvas:
    """A row for each name, which leads to its strongest mark."""
    canvas = Canvas(title, height := 34 + _ROW * len(rows))
    axis = TimeAxis(lectures, links, _LABELS_WIDTH)
    axis.draw(canvas, 24, height - 8)
    for n, (name, marks) in enumerate(rows):
        base = 24 + _ROW * (n + 1)
        best = max(marks, key=lambda mark: mark[3] * (mark[2] - mark[1]), default=None)
        canvas.add("line", x1=_LABELS_WIDTH, x2=WIDTH - 14, y1=base, y2=base, stroke=RULE)
        label = (links.to(*best[:2]), name) if best else None
        canvas.add(
            "text",
            cut(name, 38),
            label,
            x=_LABELS_WIDTH - 8,
            y=base - 5,
            text_anchor="end",
            fill=colour(n) if best else FAINT,
        )
        for lecture, start, end, strength, says in marks:
            tall = strength * (_ROW - 3)
            link = (links.to(lecture, start), f"{links.title(lecture)}, {clock(start)}: {says}")
            canvas.add(
                "rect",
                "",
                link,
                x=axis.x(lecture, start),
                y=base - tall,
                width=max(1.2, (end - start) * axis.scale),
                height=tall,
                fill=colour(n),
            )
    return canvas
