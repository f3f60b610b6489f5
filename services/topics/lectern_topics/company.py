"""How much terms keep each other company."""

from collections.abc import Sequence

import numpy as np

from lectern_topics.candidates import Candidate
from lectern_topics.corpus import Array, Corpus, count_matrix

_PASSAGES_TOGETHER = 2
# Rarer words meet by chance.
_FEWEST_STRETCHES = 5


class Company:
    def __init__(self, corpus: Corpus, terms: Sequence[Candidate]) -> None:
        stretch = corpus.sentence_passage[corpus.token_sentence] // _PASSAGES_TOGETHER
        self._stretches = int(stretch[-1]) + 1
        self._said_in = count_matrix(corpus.token_lemma, stretch, (len(corpus.lemmas), self._stretches)).sign()
        numbers = {lemma: n for n, lemma in enumerate(corpus.lemmas)}
        self._lemmas = [[numbers[word] for word in term.words if word in numbers] for term in terms]

    def among(self, terms: Sequence[int]) -> Array:
        """For each two terms, the mean over their words of the positive normalised pointwise mutual information."""
        lemmas = sorted({lemma for term in terms for lemma in self._lemmas[term]})
        said_in = self._said_in[np.array(lemmas, int)]
        together = (said_in @ said_in.T).toarray() / self._stretches
        alone = together.diagonal()
        with np.errstate(divide="ignore", invalid="ignore"):
            npmi = np.nan_to_num(np.log(together / np.outer(alone, alone)) / -np.log(together), posinf=0).clip(0)
        npmi *= np.minimum.outer(alone, alone) * self._stretches >= _FEWEST_STRETCHES
        np.fill_diagonal(npmi, 0)
        holds = np.array([np.isin(lemmas, self._lemmas[term]) for term in terms], float)
        holds /= np.maximum(1, holds.sum(1, keepdims=True))
        return np.asarray(holds @ npmi @ holds.T)
