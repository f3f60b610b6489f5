"""Chooses a section's statements."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from lectern_core.embedder import Embedder, unit_rows
from lectern_core.normaliser import fold, stems
from lectern_core.v1.summaries_pb2 import Section
from lectern_summarize import published
from lectern_summarize.register import embed_and_judge
from lectern_summarize.statements import Statement
from lectern_summarize.wording import WORDINGS, Wording

_LEAST_MERIT, _LEAST_SCORE_OF_A_DEFINITION = 1.6, 6.0
_WORTH_A_LOOK = -2.0
# The more sentences a section has, the more are considered and the higher a score is asked.
_SENTENCES, _CONSIDERED = (80, 250), (16, 70)
_LEAST_SCORES, _LEAST_FIRST_SCORES = (3.0, 7.0), (1.5, 5.0)
_SENTENCES_OF_A_TOPIC = (20, 80)
_CONSIDERED_FOR_EACH, _CONSIDERED_FOR_AN_ANSWER = 8, 80
_READS_WELL, _MERIT, _DEFINES = 10.0, 0.8, 2.5
_SAYS_THE_SAME = 0.8
_CENTRAL, _NOVEL, _TO_THE_POINT = 3.0, 2.0, 10.0
_NEARLY_AS_GOOD = 2.0
# Past this, a sentence is only more like the question for saying less besides.
_ON_THE_SUBJECT = 0.55


def combined(statements: Sequence[Statement], way: str) -> list[Statement]:
    """The paper's ways of putting speech and slides together. A lecture that has only one of them keeps that."""
    said, shown = ([s for s in statements if s.is_shown == kind] for kind in (False, True))
    if not said or way in ("slides", "both"):
        # A bullet need not be a sentence.
        shown = [replace(s, merit=max(s.merit, _LEAST_MERIT)) for s in shown]
    if not (said and shown):
        return said or shown
    if way == "keywords":
        keywords = {word for statement in shown for word in statement.stems if len(word) > 3}
        return [statement for statement in said if len(keywords.intersection(statement.stems)) > 1] or said
    return {"speech": said, "slides": shown}.get(way, said + shown)


def choose(section: Section, statements: Sequence[Statement], method: str, embedder: Embedder) -> list[Statement]:
    """Best first. There are fewer than were asked for if the others would not stand alone."""
    if not statements:
        return []
    if section.purpose == Section.PURPOSE_DEFINITION:
        return _definition(section.keywords, statements, embedder)
    keywords = [" ".join(stems(keyword, statements[0].language)) for keyword in section.keywords]
    merits = np.array([statement.merit + _keyword_merit(statement, keywords) for statement in statements])
    ranked = np.argsort(-merits, kind="stable").tolist()
    if section.purpose == Section.PURPOSE_ANSWER:
        apart = _apart(statements, ranked)
        told = [n for n in apart if not statements[n].text.endswith("?")][:_CONSIDERED_FOR_AN_ANSWER] or apart
        return _answer(section, [statements[n] for n in told], merits[told], embedder)
    if method != "default":
        whole = sorted((statements[n] for n in _apart(statements, ranked)), key=lambda own: own.tokens.start)
        return published.choose(whole, section, method, embedder)
    most = round(np.interp(len(section.sentences), _SENTENCES, _CONSIDERED)) + _CONSIDERED_FOR_EACH * section.length
    good = [n for n in ranked if merits[n] > _WORTH_A_LOOK][:most]
    return _summary(section, [statements[n] for n in good], merits[good], embedder) if good else []


def _summary(
    section: Section, statements: Sequence[Statement], merits: np.ndarray, embedder: Embedder
) -> list[Statement]:
    vectors, reads_well = embed_and_judge(embedder, [statement.text for statement in statements])
    [subject] = embedder.embed([f"{section.title}: {', '.join(section.keywords[:6])}"])
    central = vectors @ unit_rows(subject + unit_rows(vectors.mean(0)))
    scores = _MERIT * merits + _CENTRAL * (central - 0.5) + _READS_WELL * reads_well
    apart = _apart(statements, np.argsort(-scores, kind="stable").tolist())
    first, *rest = (apart[n] for n in _varied(scores[apart], vectors[apart], section.length))
    sizes = _SENTENCES_OF_A_TOPIC if section.purpose == Section.PURPOSE_TOPIC else _SENTENCES
    least, least_first = (np.interp(len(section.sentences), sizes, s) for s in (_LEAST_SCORES, _LEAST_FIRST_SCORES))
    # One rough sentence says more than none, so less is asked of the first.
    return [statements[n] for n in (first, *rest) if scores[n] >= (least_first if n == first else least)]


def _keyword_merit(statement: Statement, keywords: Sequence[str]) -> float:
    """A statement whose subject is a key term is about it."""
    text = f" {' '.join(statement.stems)} "
    places = [
        (rank, text.count(" ", 0, at)) for rank, word in enumerate(keywords) if (at := text.find(f" {word} ")) >= 0
    ]
    if not places:
        return -1.0 if keywords else 0.0
    return min(1.0, sum(0.6 / (1 + rank / 5) for rank, _ in places)) + 0.5 * any(place < 4 for _, place in places)


def _apart(statements: Sequence[Statement], best_first: Iterable[int]) -> list[int]:
    """The best reading of each piece of speech."""
    taken: set[int] = set()
    kept = []
    for n in best_first:
        if taken.isdisjoint(statements[n].tokens):
            taken.update(statements[n].tokens)
            kept.append(n)
    return kept


def _varied(scores: np.ndarray, vectors: np.ndarray, count: int) -> list[int]:
    chosen: list[int] = []
    repeats = np.zeros(len(scores))
    while len(chosen) < count and (repeats < _SAYS_THE_SAME).any():
        chosen.append(int(np.where(repeats < _SAYS_THE_SAME, scores - _NOVEL * repeats, -np.inf).argmax()))
        repeats = np.maximum(repeats, vectors @ vectors[chosen[-1]])
    return chosen


def _definition(names: Sequence[str], statements: Sequence[Statement], embedder: Embedder) -> list[Statement]:
    wording = WORDINGS.get(statements[0].language, Wording())
    name = "|".join(re.escape(fold(name)) for name in names)
    says_what_it_is = re.compile(
        rf"(?:(?:an?|the|il|lo|la|i|gli|le|un[oa]?) |l'|un')?(?:{name}){wording.is_a}(?! ?(?:{name}))"
    )
    names_it = re.compile(rf"(?:\S+ ){{5}}.*{wording.is_called}(?:{name})s?\W*$")
    found = [s for s in statements if says_what_it_is.match(s.folded) or names_it.match(s.folded)]
    if not found:
        return []
    # "The null space is the whole space" has the form of a definition, and tells of one example.
    forms = [1 if re.match(wording.defines, s.folded) else 0 if names_it.match(s.folded) else -1 for s in found]
    scores = _READS_WELL * embed_and_judge(embedder, [s.text for s in found])[1]
    scores += [_MERIT * s.merit + _DEFINES * form for s, form in zip(found, forms, strict=True)]
    return [found[scores.argmax()]] if scores.max() >= _LEAST_SCORE_OF_A_DEFINITION else []


def _answer(
    section: Section, statements: Sequence[Statement], merits: np.ndarray, embedder: Embedder
) -> list[Statement]:
    """Being to the point counts for more than reading well."""
    vectors, reads_well = embed_and_judge(embedder, [statement.text for statement in statements])
    to_the_point = (vectors @ embedder.embed([section.title])[0]).clip(max=_ON_THE_SUBJECT)
    scores = _TO_THE_POINT * to_the_point + _MERIT * merits + _READS_WELL / 3 * reads_well
    chosen = _varied(scores, vectors, section.length)
    return [statements[n] for n in chosen if scores[n] > scores.max() - _NEARLY_AS_GOOD]
