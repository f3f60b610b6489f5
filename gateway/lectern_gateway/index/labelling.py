"""Labels as callers see them, and how they compare with a user's own."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from lectern_core.v1.themes_pb2 import Labels
from lectern_gateway.index.hierarchy import Hierarchy
from lectern_gateway.index.insight_views import Coverage, Evaluation, Measures, Segment, ThemeSpan
from lectern_gateway.index.parts import Array

_WORDS_OF_A_SPAN = 5


def segments_of(texts: Sequence[str], labels: Labels) -> list[Segment]:
    segments = [Segment(text, [], {}) for text in texts]
    for label in labels.labels:
        segments[label.segment].themes.append(theme := labels.themes[label.theme])
        segments[label.segment].words[theme] = list(label.words)
    return segments


def course_segments(hierarchy: Hierarchy) -> list[Segment]:
    index = hierarchy.index
    firsts = index.passage_first_sentence
    segments = segments_of([index.text(firsts[n], firsts[n + 1]) for n in range(len(firsts) - 1)], index.labels)
    return [replace(segment, **vars(index.passage_span(n))) for n, segment in enumerate(segments)]


def coverage_of(hierarchy: Hierarchy) -> list[Coverage]:
    labels, found = hierarchy.index.labels, []
    for number, theme in enumerate(labels.themes):
        words = {label.segment: label.words for label in labels.labels if label.theme == number}
        taught = [
            ThemeSpan(
                **vars(span),
                words=[w for w, _ in Counter(w for n in own for w in words[n]).most_common(_WORDS_OF_A_SPAN)],
            )
            for span, own in hierarchy.spans(words)
        ]
        seconds = sum(span.end - span.start for span in map(hierarchy.index.passage_span, words))
        found.append(Coverage(theme, round(seconds, 3), taught))
    return found


def evaluate(themes: Sequence[str], found: Sequence[Collection[str]], truth: Sequence[Collection[str]]) -> Evaluation:
    given, right = (np.array([[theme in own for theme in themes] for own in rows]) for rows in (found, truth))
    by_theme = {theme: _measures(given[:, [n]], right[:, [n]]) for n, theme in enumerate(themes)}
    return Evaluation(len(truth), _measures(given, right), by_theme)


def _measures(given: Array, right: Array) -> Measures:
    """Micro-averaged. One that would divide by nothing is null."""
    both, chosen, true = (int(cells.sum()) for cells in (given & right, given, right))
    return Measures(
        accuracy=float((given == right).all(1).mean()),
        precision=both / chosen if chosen else None,
        recall=both / true if true else None,
        f1=2 * both / (chosen + true) if chosen + true else None,
        hamming_loss=float((given != right).mean()),
    )
