"""Tells a lecture's subject from its asides and its readings, by the passages in which a term is said."""

from collections.abc import Sequence

import numpy as np
import wordfreq

from lectern_topics.candidates import Candidate, is_stray, mention_table
from lectern_topics.corpus import Array, Corpus, count_matrix

_LEAST_WEIGHT = 0.5
_UNKNOWN_SHARE_OF_A_READING, _TIMES_THE_USUAL_SHARE = 0.05, 4
# The jargon that a dictionary lacks is mostly longer.
_LONGEST_PLAIN_WORD = 8


def subject_weights(corpus: Corpus, terms: Sequence[Candidate]) -> Array:
    """Below 1 for a term of one lecture that is said away from the other terms, or only in a text that is read out."""
    sentences, said = mention_table(corpus, terms)
    passages, mentions = corpus.sentence_passage[sentences], np.bincount(said)
    words = np.maximum(1, np.bincount(corpus.sentence_passage, corpus.sentence_words))
    present = np.diff(count_matrix(passages, said, (len(words), len(terms))).indptr)
    lecture = corpus.passage_lecture
    usual = (np.bincount(lecture, present) / np.maximum(1, np.bincount(lecture, words)))[lecture]
    company = np.bincount(said, (present - 1)[passages] / (usual * words)[passages]) / mentions
    read_out = np.bincount(said, _readings(corpus, terms, words)[passages]) / mentions
    strays = [is_stray(corpus, term) for term in terms]
    return np.where(strays, np.maximum(_LEAST_WEIGHT, np.minimum(1, company) * (1 - read_out)), 1.0)


def _readings(corpus: Corpus, terms: Sequence[Candidate], passage_words: Array) -> Array:
    """Whether each passage is full of words that are in no dictionary, as a dialect or an old text is."""
    languages = {"en", *corpus.languages} & wordfreq.available_languages().keys()
    known = [{word for term in terms for word in term.words}, *map(wordfreq.get_frequency_dict, languages)]
    plain = [lemma.isalpha() and len(lemma) <= _LONGEST_PLAIN_WORD for lemma in corpus.lemmas]
    is_unknown = np.array(plain) & [not any(lemma in own for own in known) for lemma in corpus.lemmas]
    token_passage = corpus.sentence_passage[corpus.token_sentence]
    share = np.bincount(token_passage, is_unknown[corpus.token_lemma], len(passage_words)) / passage_words
    return np.asarray(share > max(_UNKNOWN_SHARE_OF_A_READING, _TIMES_THE_USUAL_SHARE * np.median(share)))
