from collections.abc import Sequence

from lectern_gateway.exports.links import Links
from lectern_gateway.exports.svg import timeline
from lectern_gateway.exports.tables import csv_download
from lectern_gateway.index.insight_views import Coverage
from lectern_gateway.index.views import Download


def export_themes(coverage: Sequence[Coverage], kind: str, links: Links, course: str) -> Download:
    if kind == "timeline":
        rows = [
            (own.theme, [(s.lecture, s.start, s.end, 1.0, ", ".join(s.words)) for s in own.taught]) for own in coverage
        ]
        return timeline(course, rows, list(links.lectures), links).as_download(f"{course} themes")
    table: list[Sequence[object]] = [("theme", "lecture", "start", "end", "words")]
    for own in coverage:
        table += [(own.theme, s.lecture, s.start, s.end, "; ".join(s.words)) for s in own.taught] or [
            (own.theme, "", "", "", "")
        ]
    return csv_download(f"{course} themes", table)
