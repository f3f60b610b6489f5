"""The paper's Algorithm 1: a syllabus's words, widened with their neighbours in the course, filter out noise."""

from collections.abc import Collection
from typing import Any

import numpy as np

from lectern_core.imports import heavy_imports
from lectern_topics.corpus import ADJ, NOUN, PROPN, VERB, Array, Corpus

_FEWEST_MENTIONS = 3
# Epochs are chosen so that training sees about this many words, whatever the course's size.
_WORDS_TRAINED_ON = 400_000


def lemma_lines(corpus: Corpus, tags: Collection[int] = (NOUN, PROPN, ADJ, VERB)) -> list[list[str]]:
    """The content words of each passage."""
    tokens = np.flatnonzero(np.isin(corpus.token_tag, list(tags)))
    passage = corpus.sentence_passage[corpus.token_sentence[tokens]]
    lemmas = np.array(corpus.lemmas, object)[corpus.token_lemma[tokens]]
    return [line.tolist() for line in np.split(lemmas, np.flatnonzero(np.diff(passage)) + 1) if len(line)]


def nouns_and_adjectives(corpus: Corpus) -> set[str]:
    return {key for key in corpus.form_keys if " " not in key and len(key) > 1}


def word2vec(lines: list[list[str]]) -> Any:
    with heavy_imports:
        from gensim.models import Word2Vec

    model = Word2Vec(vector_size=48, window=5, min_count=_FEWEST_MENTIONS, sg=1, seed=0, workers=1)
    model.build_vocab(lines)
    if len(model.wv):
        epochs = int(np.clip(_WORDS_TRAINED_ON // max(1, model.corpus_total_words), 1, 30))
        model.train(lines, total_examples=len(lines), epochs=epochs)
        # Vectors from so little text all point one way; without their mean, cosines tell words apart.
        model.wv.vectors -= model.wv.vectors.mean(0)
    return model.wv


def keyed_vectors(words: list[str], vectors: Array) -> Any:
    with heavy_imports:
        from gensim.models import KeyedVectors

    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors(words, vectors)
    return keyed


def widen(seeds: set[str], vectors: Any, neighbours: int, similarity: float) -> set[str]:
    """The seeds, and for each its `neighbours` nearest words that are more similar than `similarity`."""
    known = [seed for seed in sorted(seeds) if seed in vectors] if neighbours and len(vectors) > 1 else []
    return seeds | {
        word for seed in known for word, cosine in vectors.most_similar(seed, topn=neighbours) if cosine > similarity
    }
