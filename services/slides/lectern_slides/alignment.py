"""Follows a deck through a lecture from the speech alone, with a hidden Markov model whose states are pages."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from lectern_core.normaliser import stems
from lectern_core.v1.artifacts_pb2 import Analysis
from lectern_core.v1.slides_pb2 import Slide
from lectern_slides.pictures import Array

_TAKEN_FROM_THE_PAGE = 0.06
# Neighbouring words are far from independent, so their evidence is discounted.
_WORDS, _PAIRS, _MEANING = 0.5, 0.25, 0.4
_SKIP, _BACK, _JUMP = 0.25, 1e-3, 1e-4
_STATES_OF_A_PAGE = 2


def pages_followed(speech: Analysis, pages: Sequence[Slide], likeness: Array, *, from_the_start: bool) -> Array:
    """The page of each sentence. `likeness` is the cosine of each sentence to each page."""
    said = [stems(sentence, speech.language) for sentence in speech.sentences]
    shown = [stems(" ".join(line.text for line in page.lines), speech.language) for page in pages]
    lengths = np.array([len(words) for words in said])
    evidence = _WORDS * _word_evidence(said, shown) + _PAIRS * _word_evidence(_pairs(said), _pairs(shown))
    # Of a deck that spans lectures, the pages that are like this lecture as a whole are the likelier ones.
    likeness = likeness - likeness.mean(0) * (1 if from_the_start else 0.5)
    likeness = likeness - likeness.mean(1, keepdims=True)
    evidence += _MEANING * likeness / (likeness.std() + 1e-6) * np.sqrt(np.minimum(lengths, 20) / 20)[:, None]
    return _likeliest(evidence, lengths, from_the_start)


def _pairs(texts: Sequence[Sequence[str]]) -> list[list[str]]:
    return [[f"{first} {second}" for first, second in pairwise(words)] for words in texts]


def _word_evidence(said: Sequence[Sequence[str]], shown: Sequence[Sequence[str]]) -> Array:
    """The log of how much likelier each sentence is if some of its words are taken from each page."""
    numbers: dict[str, int] = {}
    rows = [
        (n, numbers.setdefault(word, len(numbers))) for n, words in enumerate(said) for word in dict.fromkeys(words)
    ]
    counts = csr_array((np.ones(len(rows)), tuple(np.array(rows, int).reshape(-1, 2).T)), (len(said), len(numbers)))
    on_page = np.zeros((len(shown), len(numbers)))
    for page, words in enumerate(shown):
        np.add.at(on_page[page], [numbers[word] for word in words if word in numbers], 1)
    on_page = np.sqrt(on_page)
    on_page *= _TAKEN_FROM_THE_PAGE / (on_page.sum(1, keepdims=True) + 3)
    usual = (counts.sum(0) + 1) / max(1, len(rows))
    gains = np.log1p(on_page / usual)
    # A page with many words would otherwise explain any sentence better than one with few.
    return np.asarray(counts @ gains.T - np.outer(counts.sum(1), np.log1p(on_page.sum(1))))


def _likeliest(evidence: Array, lengths: Array, from_the_start: bool) -> Array:
    """Each page is a chain of a few states, so that a stay is seldom very short or very long."""
    pages, links = evidence.shape[1], _STATES_OF_A_PAGE
    ahead = np.arange(pages) - np.arange(pages)[:, None]
    turns = np.where(ahead > 0, _SKIP ** (ahead.clip(1) - 1.0), _BACK * 0.5 ** np.abs(ahead)) + _JUMP / pages
    turns /= np.maximum(1, turns.sum(1, keepdims=True))
    words_a_page = np.clip(lengths.sum() / pages * (1 if from_the_start else 3), 60, 600)
    moving = 1 - np.exp(-(lengths + 1) * links / words_a_page).clip(0.1)
    weights = np.exp(evidence - evidence.max(1, keepdims=True))[:, :, None] + 1e-30
    forward, state = np.zeros((len(evidence), pages, links)), np.zeros((pages, links))
    state[:, 0] = 0.3 ** np.arange(pages) + (1e-6 if from_the_start else 1)
    for n in range(len(evidence)):
        state = state * weights[n]
        forward[n] = state = state / state.sum()
        moved = state * moving[n]
        state = state - moved + np.column_stack([moved[:, -1] @ turns, moved[:, :-1]])
    chances, rest = np.zeros(evidence.shape), np.ones((pages, links))
    for n in reversed(range(len(evidence))):
        rest = rest * (1 - moving[n]) + moving[n] * np.column_stack([rest[:, 1:], turns @ rest[:, 0]])
        chances[n] = (forward[n] * rest).sum(1)
        rest = rest * weights[n]
        rest /= rest.max()
    return np.asarray(chances.argmax(1))
