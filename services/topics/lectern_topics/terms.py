"""Chooses the course's terms."""

import math

from lectern_core.v1.artifacts_pb2 import Term
from lectern_core.v1.jobs_pb2 import Recipe
from lectern_topics.asides import subject_weights
from lectern_topics.candidates import Candidate, gather, join_acronyms, join_spellings
from lectern_topics.corpus import Array, Corpus
from lectern_topics.termhood import Scored, score_terms
from lectern_topics.vocabulary import lemma_lines, nouns_and_adjectives, widen, word2vec

_NAMED_IN_SYLLABUS, _IN_VOCABULARY, _OUTSIDE_VOCABULARY = 1.4, 1.1, 0.9
_LEAST_SCORE = 0.6
_FEWEST_TERMS = 15


def choose_terms(corpus: Corpus, notices: Array, syllabus: Corpus | None, recipe: Recipe) -> list[Scored]:
    words = int(corpus.sentence_words.sum())
    candidates = join_spellings(corpus, join_acronyms(corpus, gather(corpus, notices, fewest=1)))
    terms = score_terms(corpus, [candidate for candidate in candidates if len(candidate.mentions) > 1])
    if len(terms) < _FEWEST_TERMS:
        terms = score_terms(corpus, candidates)
    if syllabus:
        terms = _weigh_by_syllabus(terms, corpus, syllabus, recipe)
    most = round(2 * math.sqrt(words)) + _FEWEST_TERMS
    kept = [term for n, term in enumerate(terms[:most]) if term.score >= _LEAST_SCORE or n < _FEWEST_TERMS]
    return _asides_last(corpus, kept) if kept else []


def _asides_last(corpus: Corpus, terms: list[Scored]) -> list[Scored]:
    weights = subject_weights(corpus, [term.candidate for term in terms]).tolist()
    weighed = [Scored(term.candidate, term.score * weight) for term, weight in zip(terms, weights, strict=True)]
    return sorted(weighed, key=lambda term: -term.score)


def _weigh_by_syllabus(terms: list[Scored], corpus: Corpus, syllabus: Corpus, recipe: Recipe) -> list[Scored]:
    """A syllabus is too short to name everything, so a term outside its vocabulary must only be stronger."""
    named = {key.replace(" ", "") for key in syllabus.form_keys}
    # Its talk of grades and deadlines would otherwise bring in the lectures' talk of them.
    seeds = nouns_and_adjectives(syllabus) & {word for term in terms for word in term.candidate.words}
    vectors = word2vec(lemma_lines(corpus) + lemma_lines(syllabus))
    vocabulary = widen(seeds, vectors, recipe.neighbours, recipe.similarity)
    for term in terms:
        if term.candidate.key.replace(" ", "") in named:
            term.score *= _NAMED_IN_SYLLABUS
        else:
            term.score *= _IN_VOCABULARY if vocabulary.issuperset(term.candidate.words) else _OUTSIDE_VOCABULARY
    return sorted(terms, key=lambda term: -term.score)


def as_message(corpus: Corpus, candidate: Candidate, topic: int) -> Term:
    return Term(
        key=candidate.key,
        text=candidate.text,
        variants=candidate.variants,
        joined_keys=candidate.joined_keys,
        words=len(candidate.words),
        topic=topic,
        mention_sentence=corpus.mention_sentence[candidate.mentions].tolist(),
        mention_start_ms=corpus.mention_start_ms[candidate.mentions].tolist(),
    )
