"""Finds where a lecture changes subject."""

import math
import re
from itertools import pairwise

import numpy as np

from lectern_core.embedder import unit_rows
from lectern_core.normaliser import WORD, fold
from lectern_topics.corpus import ADJ, NOUN, PROPN, VERB, Array, Corpus, count_matrix
from lectern_topics.word_lists import CHANGES_OF_SUBJECT, CLOSINGS, OPENINGS

_SCALES_WORDS = (120, 300, 700)
_WEIGHTS = {
    "words": 1.5,
    "meaning": 0.5,
    "pause": 0.25,
    "announcement": 2.5,
    "opening": 1.0,
    "closing": 1.0,
    "slide": 1.5,
}
_CHAPTERS_PER_ROOT_MINUTE = 1.45
_SHORTEST_CHAPTER_S = 30
_SHORTEST_SHARE_OF_MEAN = 0.3


def chapter_starts(corpus: Corpus, vectors: Array) -> Array:
    """The first sentence of every chapter. Each lecture's first sentence is one."""
    content = np.isin(corpus.token_tag, (NOUN, PROPN, ADJ, VERB))
    shape = (len(corpus.sentences), len(corpus.lemmas))
    words = count_matrix(corpus.token_sentence[content], corpus.token_lemma[content], shape)
    passages_with = np.diff(
        count_matrix(
            corpus.token_lemma[content],
            corpus.sentence_passage[corpus.token_sentence[content]],
            (shape[1], len(vectors)),
        ).indptr
    )
    rarity = np.log((1 + len(vectors)) / (1 + passages_with)).astype(np.float32)
    starts = []
    for lecture, (first, end) in enumerate(pairwise(corpus.lecture_first_sentence)):
        signs = _signs_of_change(corpus, lecture, words[first:end], rarity, vectors)
        evidence = np.sum([_WEIGHTS[name] * sign for name, sign in signs.items()], 0)
        cuts = choose_cuts(corpus.sentence_start_ms[first:end] / 1000, corpus.sentence_end_ms[end - 1] / 1000, evidence)
        starts += [first + cut for cut in cuts]
    return np.array(starts)


def _signs_of_change(corpus: Corpus, lecture: int, words: Array, rarity: Array, vectors: Array) -> dict[str, Array]:
    """For each sentence of the lecture, the signs that a new subject begins with it."""
    first, end = corpus.lecture_first_sentence[lecture : lecture + 2]
    lengths = corpus.sentence_words[first:end]
    place = np.concatenate([[0], np.cumsum(lengths)])
    recurring = np.flatnonzero(words.sum(0) > 1)
    lexical = words[:, recurring].toarray() * rarity[recurring]  # type: ignore[attr-defined]
    meaning = vectors[corpus.sentence_passage[first:end]]
    meaning = (meaning - meaning.mean(0)) * lengths[:, None].astype(np.float32)
    pauses_s = np.maximum(0, corpus.sentence_start_ms[first + 1 : end] - corpus.sentence_end_ms[first : end - 1]) / 1000
    sentences = [sentence.lower().replace("’", "'") for sentence in corpus.sentences[first:end]]

    def says(patterns: dict[str, str], at_start: bool = False) -> Array:
        pattern = re.compile(patterns.get(corpus.languages[lecture], "(?!)"))
        return np.array([bool((pattern.match if at_start else pattern.search)(s)) for s in sentences], float)

    return {
        "words": _change(lexical, place, damped=True),
        "meaning": _change(meaning, place, damped=False),
        "pause": _standard(np.log1p(np.concatenate([[0], pauses_s]))).clip(max=4),
        "announcement": says(CHANGES_OF_SUBJECT),
        "opening": says(OPENINGS, at_start=True),
        "closing": np.convolve(says(CLOSINGS), [0, 1, 1, 1])[: end - first].clip(max=1),
        "slide": _new_slides(corpus, first, end),
    }


def _new_slides(corpus: Corpus, first: int, end: int) -> Array:
    """A slide whose title is new says more than one that goes on."""
    signs, before = np.zeros(end - first), set[str]()
    for sentence in range(first, end):
        if (title := corpus.slide_titles.get(sentence)) is not None:
            words = set(WORD.findall(fold(title)))
            signs[sentence - first] = 1 + len(words - before) / max(1, len(words))
            before = words or before
    return signs


def _change(rows: Array, place: Array, *, damped: bool) -> Array:
    """How unlike each other the words before and after each sentence's start are, at several scales."""
    running = np.concatenate([np.zeros((1, rows.shape[1]), np.float32), np.cumsum(rows, 0, np.float32)])
    change = np.zeros(len(rows))
    for scale in _SCALES_WORDS:
        reach = min(scale, max(30, place[-1] // 8))
        before = running[:-1] - running[np.searchsorted(place, place[:-1] - reach)]
        after = running[np.searchsorted(place, place[:-1] + reach).clip(max=len(rows))] - running[:-1]
        if damped:
            before, after = np.sqrt(before.clip(0)), np.sqrt(after.clip(0))
        likeness = np.einsum("ij,ij->i", unit_rows(before), unit_rows(after))
        # Near either end one side is short, and so unlike the other whatever is said.
        full = np.minimum(place[:-1], place[-1] - place[:-1]) >= reach / 2
        if full.any():
            change[full] -= _standard(likeness[full])
    return change / len(_SCALES_WORDS)


def _standard(values: Array) -> Array:
    return np.asarray((values - values.mean()) / (values.std() + 1e-6))


def choose_cuts(start_s: Array, end_s: float, evidence: Array) -> list[int]:
    """The best-supported starts that leave no chapter short. Longer lectures get longer chapters."""
    length_s = end_s - start_s[0]
    wanted = max(1, round(_CHAPTERS_PER_ROOT_MINUTE * math.sqrt(max(0, length_s) / 60)))
    shortest_s = max(_SHORTEST_CHAPTER_S, _SHORTEST_SHARE_OF_MEAN * length_s / wanted)
    free = (start_s >= start_s[0] + shortest_s / 2) & (start_s >= _SHORTEST_CHAPTER_S) & (start_s <= end_s - shortest_s)
    cuts = [0]
    while len(cuts) < wanted and free.any():
        cut = int(np.argmax(np.where(free, evidence, -np.inf)))
        if evidence[cut] <= 0:
            break
        cuts.append(cut)
        free &= np.abs(start_s - start_s[cut]) >= shortest_s
    return sorted(cuts)
