import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lectern_core.normaliser import fold
from lectern_core.v1.artifacts_pb2 import Chapter
from lectern_topics.candidates import Candidate, mention_table
from lectern_topics.corpus import Array, Corpus, count_matrix
from lectern_topics.termhood import Scored
from lectern_topics.titles import title_from

_OPENING_SENTENCES, _ANNOUNCED_BONUS = 3, 0.6
_PLAIN_TITLE = re.compile(r"[^\[\]•|=<>{}]{3,70}")


def titled_chapters(corpus: Corpus, starts: Array, terms: Sequence[Scored]) -> list[Chapter]:
    """Name each chapter after the slide that opens it, or the terms that it has more of than the rest of the course."""
    sentences, said = mention_table(corpus, [term.candidate for term in terms])
    counts = count_matrix(corpus.owners(starts)[sentences], said, (len(starts), len(terms)))
    chapter = corpus.owners(starts)[sentences]
    opens = sentences < starts[chapter] + _OPENING_SENTENCES
    announced = count_matrix(chapter[opens], said[opens], counts.shape).sign()
    rarity = np.log((2 + len(starts)) / (1 + (counts > 0).sum(0)))
    merit = rarity * np.array([term.score for term in terms]) ** 0.5
    chapters = []
    for lecture, (first, end) in enumerate(pairwise(np.searchsorted(starts, corpus.lecture_first_sentence))):
        own = counts[first:end].toarray()
        weights = np.log1p(own) ** 1.5 * (own / np.maximum(1, own.sum(0))) ** 0.3 * merit
        weights *= 1 + _ANNOUNCED_BONUS * announced[first:end].toarray()
        taken: set[str] = set()
        for number, row in enumerate(weights):
            ranked = [(terms[n].candidate, float(row[n])) for n in np.argsort(-row, kind="stable")[:10] if row[n]]
            shown = corpus.slide_titles.get(int(starts[first + number]), "")
            if _names_a_subject(shown, ranked) and fold(shown) not in taken:
                taken.add(fold(shown))
                chapters.append(Chapter(first_sentence=starts[first + number], title=shown[0].upper() + shown[1:]))
                continue
            if number and not ranked:
                continue  # A break, or talk about nothing in particular, stays with the chapter before.
            language = corpus.languages[lecture]
            title = title_from(ranked, language, taken, f"{'Parte' if language == 'it' else 'Part'} {number + 1}")
            chapters.append(Chapter(first_sentence=starts[first + number], title=title))
    return chapters


def _names_a_subject(title: str, leading: Sequence[tuple[Candidate, float]]) -> bool:
    """A title such as "Example" does not."""
    words = (word for term, _ in leading for word in term.words if len(word) > 2)
    return bool(_PLAIN_TITLE.fullmatch(title)) and any(word[:6] in fold(title) for word in words)
