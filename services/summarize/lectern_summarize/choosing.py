"""Chooses a section's statements."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lectern_core.embedder import Embedder, unit_rows
from lectern_core.normaliser import fold, stems
from lectern_core.v1.summaries_pb2 import Section
from lectern_summarize import published
from lectern_summarize.register import generality
from lectern_summarize.statements import Statement
from lectern_summarize.wording import WORDINGS, Wording

_LEAST_MERIT, _LEAST_MERIT_OF_A_DEFINITION = 1.6, 0.8
_WORTH_A_LOOK, _LEAST_FIRST_SCORE, _LEAST_SCORE = -1.5, 0.2, 1.0
_CONSIDERED, _CONSIDERED_FOR_EACH = 12, 4
_CONSIDERED_FOR_AN_ANSWER = 80
_GENERAL = 8.0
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
        return _definition(section.keywords, statements)
    keywords = [" ".join(stems(keyword, statements[0].language)) for keyword in section.keywords]
    merits = [statement.merit + _keyword_merit(statement, keywords) for statement in statements]
    ranked = sorted(zip(merits, statements, strict=True), key=lambda pair: -pair[0])
    if section.purpose == Section.PURPOSE_ANSWER:
        return _answer(section, _apart(ranked), embedder)
    if method != "default":
        whole = sorted((statement for _, statement in _apart(ranked)), key=lambda statement: statement.tokens.start)
        return published.choose(whole, section, method, embedder)
    good = _apart([pair for pair in ranked if pair[0] > _WORTH_A_LOOK])[
        : _CONSIDERED + _CONSIDERED_FOR_EACH * section.length
    ]
    if not good:
        return []
    *vectors, subject = embedder.embed(
        [*(s.text for _, s in good), f"{section.title}: {', '.join(section.keywords[:6])}"]
    )
    rows = np.array(vectors)
    central = rows @ unit_rows(subject + unit_rows(rows.mean(0)))
    scores = np.array([merit for merit, _ in good]) + _CENTRAL * (central - 0.5) + _GENERAL * generality(embedder, rows)
    first, *rest = _varied(scores, rows, section.length)
    # If nothing reads well, the best that there is still says more than nothing.
    return [good[n][1] for n in (first, *rest) if scores[n] >= (_LEAST_FIRST_SCORE if n == first else _LEAST_SCORE)]


def _keyword_merit(statement: Statement, keywords: Sequence[str]) -> float:
    """A statement whose subject is a key term is about it."""
    text = f" {' '.join(statement.stems)} "
    places = [
        (rank, text.count(" ", 0, at)) for rank, word in enumerate(keywords) if (at := text.find(f" {word} ")) >= 0
    ]
    if not places:
        return -1.0 if keywords else 0.0
    return min(1.0, sum(0.6 / (1 + rank / 5) for rank, _ in places)) + 0.5 * any(place < 4 for _, place in places)


def _apart(ranked: Sequence[tuple[float, Statement]]) -> list[tuple[float, Statement]]:
    """The best reading of each piece of speech."""
    taken: set[int] = set()
    kept = []
    for merit, statement in ranked:
        if taken.isdisjoint(statement.tokens):
            taken.update(statement.tokens)
            kept.append((merit, statement))
    return kept


def _varied(scores: np.ndarray, vectors: np.ndarray, count: int) -> list[int]:
    chosen: list[int] = []
    repeats = np.zeros(len(scores))
    while len(chosen) < count and (repeats < _SAYS_THE_SAME).any():
        chosen.append(int(np.where(repeats < _SAYS_THE_SAME, scores - _NOVEL * repeats, -np.inf).argmax()))
        repeats = np.maximum(repeats, vectors @ vectors[chosen[-1]])
    return chosen


def _definition(names: Sequence[str], statements: Sequence[Statement]) -> list[Statement]:
    wording, name = WORDINGS.get(statements[0].language, Wording()), "|".join(re.escape(fold(name)) for name in names)
    says_what_it_is = re.compile(rf"^(?:(?:an?|the|il|lo|la|i|gli|le|un[oa]?) |l'|un')?(?:{name}){wording.is_a}")
    names_it = re.compile(rf"(?:\S+ ){{5}}.*{wording.is_called}(?:{name})s?\W*$")
    found = [
        (statement.merit + bool(opens), statement)
        for statement in statements
        if (opens := says_what_it_is.match(fold(statement.text))) or names_it.match(fold(statement.text))
    ]
    return (
        [max(found, key=lambda pair: pair[0])[1]]
        if any(s.merit >= _LEAST_MERIT_OF_A_DEFINITION for _, s in found)
        else []
    )


def _answer(section: Section, ranked: Sequence[tuple[float, Statement]], embedder: Embedder) -> list[Statement]:
    """Being to the point counts for more than reading well."""
    ranked = [pair for pair in ranked if not pair[1].text.endswith("?")][:_CONSIDERED_FOR_AN_ANSWER] or ranked
    *vectors, question = embedder.embed([*(statement.text for _, statement in ranked), section.title])
    scores = _TO_THE_POINT * (np.array(vectors) @ question).clip(max=_ON_THE_SUBJECT) + 0.7 * np.array(
        [merit for merit, _ in ranked]
    )
    scores += _GENERAL / 2 * generality(embedder, np.array(vectors))
    chosen = _varied(scores, np.array(vectors), section.length)
    return [ranked[n][1] for n in chosen if scores[n] > scores.max() - _NEARLY_AS_GOOD]
