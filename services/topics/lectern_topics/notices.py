"""Finds what is read out in lecture after lecture: licences, jingles, sponsors."""

import numpy as np

from lectern_topics.corpus import PUNCT, Array, Corpus

_RUN_WORDS = 10
_FEWEST_LECTURES = 3
_SHARE_OF_LECTURES = 0.25
_SHARE_OF_SENTENCE = 0.5
# Beyond this, the lectures are versions of each other and what they share is their subject.
_MOST_OF_A_LECTURE = 0.4


def notice_sentences(corpus: Corpus) -> Array:
    """Whether each sentence is mostly made of runs of words that many lectures share."""
    is_word = corpus.token_tag != PUNCT
    words = corpus.token_lemma[is_word].astype(np.uint64)
    sentence = corpus.token_sentence[is_word]
    if len(words) < _RUN_WORDS:
        return np.zeros(len(corpus.sentences), bool)
    runs = np.zeros(len(words) - _RUN_WORDS + 1, np.uint64)
    for offset in range(_RUN_WORDS):
        runs = runs * np.uint64(1_000_003) + words[offset : offset + len(runs)]
    _, run = np.unique(runs, return_inverse=True)
    lectures = len(corpus.languages)
    pairs = np.unique(run * lectures + corpus.sentence_lecture[sentence[: len(run)]])
    shared = np.bincount(pairs // lectures)[run] >= max(_FEWEST_LECTURES, _SHARE_OF_LECTURES * lectures)
    covered = np.convolve(shared, np.ones(_RUN_WORDS)) > 0
    is_notice = np.bincount(sentence, covered, len(corpus.sentences)) > _SHARE_OF_SENTENCE * corpus.sentence_words
    share = np.bincount(corpus.sentence_lecture, is_notice) / np.diff(corpus.lecture_first_sentence)
    return np.asarray(is_notice & (share < _MOST_OF_A_LECTURE)[corpus.sentence_lecture])
