"""The one place that calls BERTopic."""

import sys
import warnings
from typing import Any

import numpy as np

from lectern_core.imports import heavy_imports, import_without
from lectern_core.once import once
from lectern_topics.corpus import Array

# BERTopic runs without these, but would spend several seconds and a gigabyte importing them.
_UNUSED = (
    "cohere",
    "langchain",
    "litellm",
    "openai",
    "sentence_transformers",
    "spacy",
    "torch",
    "transformers",
    "umap",
)


@once
def load_bertopic() -> Any:
    # It silences whole categories of warnings as it loads.
    with heavy_imports, warnings.catch_warnings():
        before = set(sys.modules)
        bertopic = import_without("bertopic", _UNUSED)
        # A program that imports BERTopic for itself must get all of it, not this light copy.
        for name in set(sys.modules) - before:
            if name.partition(".")[0] == "bertopic":
                del sys.modules[name]
        return bertopic


def fit_topics(documents: list[str], vectors: Array, **stages: Any) -> tuple[Array, Any, list[str]]:
    """Return each document's topic (-1 for none), a c-TF-IDF row for each topic, and the columns' words."""
    # Any other language makes BERTopic delete all but ASCII letters and digits.
    model = load_bertopic().BERTopic(language="multilingual", **stages)
    labels = np.array(model.fit_transform(documents, vectors)[0])
    return (
        labels,
        model.c_tf_idf_[int(labels.min() < 0) :],
        list(model.vectorizer_model.get_feature_names_out()),
    )
