"""The one place that calls BERTopic."""

import warnings
from typing import Any

import numpy as np

from lectern_core.imports import import_without
from lectern_topics.corpus import Array

# These import torch and transformers, for several seconds, to offer stages that lectern does not use.
_UNUSED_STAGES = [
    "bertopic.backend._multimodal",
    "bertopic.representation._textgeneration",
    "bertopic.representation._visual",
    "bertopic.representation._zeroshot",
]


def load_bertopic() -> Any:
    with warnings.catch_warnings():  # It silences whole categories of warnings as it loads.
        return import_without("bertopic", _UNUSED_STAGES)


def fit_topics(documents: list[str], vectors: Array, **stages: Any) -> tuple[Array, Any, list[str]]:
    """Return each document's topic (-1 for none), a c-TF-IDF row for each topic, and the columns' words."""
    # Any other language makes BERTopic delete all but ASCII letters and digits.
    model = load_bertopic().BERTopic(language="multilingual", **stages)
    labels = np.array(model.fit_transform(documents, vectors)[0])
    return labels, model.c_tf_idf_[int(labels.min() < 0) :], list(model.vectorizer_model.get_feature_names_out())
