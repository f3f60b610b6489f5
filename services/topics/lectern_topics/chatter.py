"""Finds the passages that teach nothing: greetings, notices, and talk of exams and microphones."""

import numpy as np

from lectern_topics.corpus import Array, Corpus
from lectern_topics.word_lists import HOUSEKEEPING

_FEW_TERMS_SHARE_OF_MEDIAN = 0.5
_HOUSEKEEPING_WORDS = 1.5


def chatter_passages(corpus: Corpus, notices: Array, term_weight: Array) -> Array:
    """Few terms are not enough, since a derivation or a story has few too: the words must be housekeeping."""
    listed = frozenset().union(*(HOUSEKEEPING.get(language, ()) for language in set(corpus.languages)))
    is_listed = np.array([lemma in listed for lemma in corpus.lemmas])[corpus.token_lemma]
    housekeeping = np.bincount(corpus.sentence_passage[corpus.token_sentence], is_listed, len(term_weight))
    around = np.convolve(housekeeping, [0.5, 1, 0.5])[1:-1]
    few_terms = term_weight < _FEW_TERMS_SHARE_OF_MEDIAN * np.median(term_weight)
    words, notice_words = (np.bincount(corpus.sentence_passage, corpus.sentence_words * on) for on in (1, notices))
    return np.asarray((few_terms & (around >= _HOUSEKEEPING_WORDS)) | (notice_words > words / 2))
