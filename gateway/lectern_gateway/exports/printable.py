"""The index as one page to print, in the manner of a book's."""

from jinja2 import Environment, PackageLoader

from lectern_core.normaliser import fold
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.index.hierarchy import Hierarchy
from lectern_gateway.index.moments import ranked_runs

_MOMENTS_OF_A_TERM = 5
_templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)


def printable_index(hierarchy: Hierarchy, course: str) -> str:
    index, entries = hierarchy.index, []
    for term in index.model.terms:
        firsts = [run[0] for run in ranked_runs(index, term, term.mention_sentence)[:_MOMENTS_OF_A_TERM]]
        places = [(int(index.sentence_lecture[n]) + 1, int(index.start_ms[n]) / 1000, n == firsts[0]) for n in firsts]
        entries.append((term.text, sorted(places)))
    entries.sort(key=lambda entry: fold(entry[0]))
    return _templates.get_template("printable.html").render(
        course=course, lectures=index.manifest.lectures, entries=entries, clock=clock
    )
