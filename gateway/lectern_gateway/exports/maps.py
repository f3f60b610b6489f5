"""A topic map as drawings, a table and a graph."""

import math
from collections import defaultdict
from itertools import combinations, groupby
from typing import Literal

from lectern_gateway.exports.links import Links
from lectern_gateway.exports.svg import FAINT, WIDTH, Canvas, colour, cut, timeline
from lectern_gateway.exports.tables import csv_download
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.index.insight_views import MapPart, TopicMap
from lectern_gateway.index.views import Download

Drawing = Literal["intensity", "chord", "circle", "forceatlas2", "csv", "gexf"]
_SHARED = 0.65
_SHARE_OF_A_LECTURE = 0.12
_FAINTEST = 0.15
_MOST_CHORDS_OF_A_TOPIC = 45


def export_map(found: TopicMap, kind: str, links: Links, course: str) -> Download:
    if kind == "csv":
        rows = [(p.lecture, p.start, p.end, p.title, *p.shares) for p in found.parts]
        header = ("lecture", "start", "end", "slide", *(topic.title for topic in found.topics))
        return csv_download(f"{course} map", [header, *rows])
    if kind in ("intensity", "chord"):
        return (_intensity if kind == "intensity" else _chord)(found, links, course).as_download(f"{course} {kind}")
    from lectern_gateway.exports.network import as_gexf, network

    if kind == "gexf":
        return Download(f"{course}.gexf", "application/gexf+xml", as_gexf(found, links))
    return network(found, kind, links, course).as_download(f"{course} {kind}")


def _intensity(found: TopicMap, links: Links, course: str) -> Canvas:
    rows = [
        (
            topic.title,
            [
                (p.lecture, p.start, p.end, p.shares[n], f"{p.shares[n]:.0%} {p.title}".strip())
                for p in found.parts
                if p.shares[n] >= _FAINTEST
            ],
        )
        for n, topic in enumerate(found.topics)
    ]
    return timeline(course, rows, list(dict.fromkeys(part.lecture for part in found.parts)), links)


def chord_members(found: TopicMap) -> tuple[list[list[MapPart]], dict[int, dict[int, MapPart]]]:
    """The ring's places: a lecture's parts, or else lectures. For each topic, the places that have it, and where."""
    ring = [list(own) for _, own in groupby(found.parts, lambda part: part.lecture)]
    ring = [[part] for part in ring[0]] if len(ring) == 1 else ring
    members: dict[int, dict[int, MapPart]] = defaultdict(dict)
    for topic in range(len(found.topics)):
        for place, parts in enumerate(ring):
            if len(strong := [part for part in parts if part.shares[topic] > _SHARED]) > _SHARE_OF_A_LECTURE * len(
                parts
            ):
                members[topic][place] = strong[0]
    return ring, {topic: own for topic, own in members.items() if len(own) > 1}


def _chord(found: TopicMap, links: Links, course: str) -> Canvas:
    ring, members = chord_members(found)
    canvas, radius, centre = Canvas(course, max(660, 40 + 18 * len(members))), 280, 330

    def at(place: float, reach: float) -> tuple[float, float]:
        angle = 2 * math.pi * place / len(ring)
        return round(centre + reach * math.sin(angle), 1), round(centre - reach * math.cos(angle), 1)

    for row, (topic, own) in enumerate(members.items()):
        title, pairs = found.topics[topic].title, list(combinations(own, 2))
        for a, b in pairs[:: -(-len(pairs) // _MOST_CHORDS_OF_A_TOPIC)]:
            (x1, y1), (x2, y2) = at(a, radius), at(b, radius)
            # Neighbours' chords stay near the ring, so that far ones stand out.
            pull = 0.92 - 0.85 * math.sqrt(math.hypot(x2 - x1, y2 - y1) / (2 * radius))
            bend = (centre + ((x1 + x2) / 2 - centre) * pull, centre + ((y1 + y2) / 2 - centre) * pull)
            path = f"M{x1} {y1}Q{bend[0]:.1f} {bend[1]:.1f} {x2} {y2}"
            link = (links.to(own[b].lecture, own[b].start), title)
            canvas.add("path", "", link, d=path, fill="none", stroke=colour(topic), stroke_width=2, stroke_opacity=0.6)
        link = (links.to(found.topics[topic].lecture, found.topics[topic].start), title)
        canvas.add("text", f"● {cut(title, 38)}", link, x=WIDTH - 290, y=34 + 18 * row, fill=colour(topic))
    has_lectures = any(part.lecture != found.parts[0].lecture for part in found.parts)
    for place, (first, *_) in enumerate(ring):
        says = links.title(first.lecture) if has_lectures else f"{clock(first.start)} {first.title}".strip()
        link = (links.to(first.lecture, first.start), says)
        x, y = at(place, radius)
        text_x, text_y = at(place, radius + 26)
        own_colour = next((colour(topic) for topic, own in members.items() if place in own), FAINT)
        canvas.add("circle", "", link, cx=x, cy=y, r=min(6.0, 700 / len(ring)), fill=own_colour)
        if place % -(-len(ring) // 48) == 0:
            label = str(links.numbers[first.lecture]) if has_lectures else clock(first.start)
            canvas.add(
                "text", label, link, x=text_x, y=text_y + 4, text_anchor="middle", font_size=12 if has_lectures else 10
            )
    return canvas
