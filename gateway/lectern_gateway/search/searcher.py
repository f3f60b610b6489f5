"""Turns scored passages into hits."""

import threading
from functools import cached_property
from pathlib import Path

import numpy as np

from lectern_core.embedder import ENGLISH, load_embedder
from lectern_core.normaliser import WORD, stem
from lectern_gateway.index.course_index import SAID, CourseIndex
from lectern_gateway.index.moments import ranked_runs
from lectern_gateway.index.views import Hit
from lectern_gateway.search.query import Query, read_query
from lectern_gateway.search.ranking import Ranker, Scores

_SNIPPET_WORDS = 45
_LEAD_IN_WORDS = 50
# The multilingual model finds any two texts more alike than the English one does.
_LIKENESS_ALONE = {True: 0.46, False: 0.55}
_LIKENESS_PER_COVERAGE, _LIKENESS_PER_TENFOLD = 0.36, 0.035
_LENIENCE_ONCE_TAUGHT = 0.1
_EVIDENCE_PER_SCORE, _EVIDENCE_FOR_AN_ANSWER = 0.04, {True: 0.865, False: 0.85}
# A question of one or two words is matched by chance far more often than a long one.
_EVIDENCE_PER_LOG_WORD = 0.25
_EXPLAINS_THE_TERM = 2.5
# NumPy gives up the interpreter at each of many small steps, and searching threads would mostly trade it.
_ONE_AT_A_TIME = threading.Lock()


class Searcher:
    def __init__(self, index: CourseIndex, models: Path) -> None:
        self._index, self._models = index, models

    @cached_property
    def _ranker(self) -> Ranker:
        return Ranker(self._index)

    def search(self, course: str, typed: str, limit: int, within: np.ndarray, strict: bool = False) -> list[Hit]:
        """`within` says of each passage whether it may be a hit. An answer is `strict` about having any."""
        with _ONE_AT_A_TIME:
            query = read_query(self._index, typed)
        if not query.words:
            return []
        [meaning] = load_embedder(self._models, self._index.manifest.embedder).embed([query.text])
        with _ONE_AT_A_TIME:
            return self._best(course, query, meaning, limit, within, strict)

    def _best(
        self, course: str, query: Query, meaning: np.ndarray, limit: int, within: np.ndarray, strict: bool
    ) -> list[Hit]:
        index, ranker = self._index, self._ranker
        scores = ranker.score(query, meaning)
        if (number := index.term_named(query.text)) is not None:
            term = index.model.terms[number]
            explained = ranked_runs(index, term, term.mention_sentence)[0][0]
            scores.total[index.sentence_passage[explained]] += _EXPLAINS_THE_TERM
        eligible = self._relevant(query, scores, within if strict else None) & within
        hits: list[Hit] = []
        heard = np.zeros(len(index.start_ms), bool)
        passages, matches = np.flatnonzero(eligible), self._matches(query, scores)
        for passage in passages[np.argsort(-scores.total[passages], kind="stable")]:
            if len(hits) >= limit:
                break
            if heard[index.passage_first_sentence[ranker.reach_end[2][passage]] - 1]:
                continue
            first, best, end = self._sentences(passage, matches)
            if not heard[first:end].any():
                heard[first:end] = True
                hits.append(self._hit(course, first, best, end, query, float(scores.total[passage])))
        return hits

    def _relevant(self, query: Query, scores: Scores, answering: np.ndarray | None) -> np.ndarray:
        """A passage needs all of the words, or enough of their meaning to make up for those it lacks."""
        needed = _LIKENESS_ALONE[self._index.manifest.embedder == ENGLISH] - _LIKENESS_PER_COVERAGE * scores.coverage
        # The best of many unrelated passages is more alike than the best of a few.
        needed += _LIKENESS_PER_TENFOLD * np.log10(len(needed) / 2000)
        margin = np.where(scores.coverage > 0.999, 0, scores.likeness - needed)
        is_taught = (
            margin.max() >= 0 if answering is None else self._answers(scores, scores.likeness - needed, answering)
        )
        relevant = (margin >= -_LENIENCE_ONCE_TAUGHT) & is_taught
        if query.phrases:
            said = [self._ranker.counts(places) > 0 for places in query.phrases]
            near = [here | here[self._ranker.reach_end[2] - 1] for here in said]
            relevant = np.any(said, 0) & np.all(near, 0)
        return np.asarray(relevant)

    def _answers(self, scores: Scores, margin: np.ndarray, within: np.ndarray) -> bool:
        """A hit that is only near the subject is of some use; an answer made from it is not."""
        if not scores.coverage.any():  # It is asked in another language.
            return bool(margin[within].max() >= 0)
        evidence = margin[within].max() + _EVIDENCE_PER_SCORE * scores.total[within].max()
        evidence += _EVIDENCE_PER_LOG_WORD * np.log(len(scores.rarity))
        return bool(evidence >= _EVIDENCE_FOR_AN_ANSWER[self._index.manifest.embedder == ENGLISH])

    def _matches(self, query: Query, scores: Scores) -> np.ndarray:
        """For each sentence, the weight of the query's words and phrases that it holds."""
        matches = np.zeros(len(self._index.start_ms))
        for places, weight in (*zip(query.words, scores.rarity, strict=True), *((p, 9.0) for p in query.phrases)):
            matches[self._index.sentence_first_word.searchsorted(places, "right") - 1] += weight
        return matches

    def _sentences(self, passage: int, matches: np.ndarray) -> tuple[int, int, int]:
        """Where the hit starts, its sentence that best matches, and where it ends."""
        index, words = self._index, self._index.sentence_first_word
        first, end = index.passage_first_sentence[[passage, self._ranker.reach_end[2][passage]]]
        best = first + int(matches[first:end].argmax())
        if not matches[best]:
            return int(first), int(first), int(end)
        if index.sentence_page[best] != SAID:
            return int(best), int(best), int(end)
        # A sentence or two leads in to the match, but not from the chapter before.
        chapter = index.chapter_first_sentence[index.sentence_chapter[best]]
        return int(max(chapter, np.searchsorted(words, words[best] - _LEAD_IN_WORDS))), int(best), int(end)

    def _hit(self, course: str, first: int, best: int, end: int, query: Query, score: float) -> Hit:
        index, lecture = self._index, self._index.lecture_at(first)
        words = index.sentence_first_word
        last = int(np.clip(np.searchsorted(words, words[best] + _SNIPPET_WORDS // 2), best + 1, end))
        other_source = np.flatnonzero(index.sentence_page[best:last] != index.sentence_page[best])
        text = index.text(best, best + other_source[0] if len(other_source) else last)
        source, page = index.origin(best)
        return Hit(
            course=course,
            lecture=lecture.name,
            start=int(index.start_ms[first]) / 1000,
            end=int(index.end_ms[end - 1]) / 1000,
            text=text,
            highlights=[word.span() for word in WORD.finditer(text) if stem(word[0], lecture.language) in query.stems],
            chapter=index.model.chapters[index.sentence_chapter[best]].title,
            score=round(score, 3),
            source=source,
            page=page,
        )
