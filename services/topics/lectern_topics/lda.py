"""The one place that calls gensim's LDA."""

from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from lectern_core.imports import heavy_imports
from lectern_topics.corpus import Array

# Passes are chosen so that training sees about this many documents, whatever their number.
_DOCUMENTS_TRAINED_ON = 12_000


def fit_lda(counts: Any, prior: Array) -> tuple[Array, Array]:
    """Each document's shares of the topics, and each topic's of the words. `prior` is counts that topics start with."""
    with heavy_imports:
        from gensim.matutils import Sparse2Corpus
        from gensim.models import LdaModel

    documents = list(Sparse2Corpus(counts, documents_columns=False))
    with threadpool_limits(1):
        model = LdaModel(
            num_topics=len(prior),
            id2word={n: str(n) for n in range(counts.shape[1])},
            alpha=0.1,
            eta=prior + 0.05,
            passes=int(np.clip(_DOCUMENTS_TRAINED_ON // len(documents), 1, 30)),
            chunksize=len(documents),
            iterations=30,
            eval_every=None,
            random_state=0,
        )
        model.sync_state()  # Or its first pass would take no account of the prior.
        model.update(documents)
        weights = model.inference(documents)[0]
    return weights / weights.sum(1, keepdims=True), model.get_topics()
