"""The index as one page to print, in the manner of a book's."""

from jinja2 import Environment, PackageLoader

from lectern_core.normaliser import fold
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.index.hierarchy import Hierarchy

_MOMENTS_OF_A_TERM = 5
_templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)


def printable_index(hierarchy: Hierarchy, course: str) -> str:
    lectures = hierarchy.index.manifest.lectures
    numbers = {lecture.name: number for number, lecture in enumerate(lectures, 1)}
    entries = [
        (entry.term.text, sorted((numbers[m.lecture], m.start, m.explains) for m in entry.moments[:_MOMENTS_OF_A_TERM]))
        for entry in map(hierarchy.term_entry, range(len(hierarchy.index.model.terms)))
    ]
    entries.sort(key=lambda entry: fold(entry[0]))
    return _templates.get_template("printable.html").render(
        course=course, lectures=lectures, entries=entries, clock=clock
    )
