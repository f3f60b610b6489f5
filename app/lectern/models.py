"""Fetches and converts models ahead of their first use."""

from collections.abc import Sequence

import numpy as np

from lectern_core.embedder import embedder_for, load_embedder
from lectern_core.settings import Settings
from lectern_nlp.taggers_by_language import load_tagger


def prepare_models(settings: Settings, languages: Sequence[str], whisper_models: Sequence[str], writer: str) -> None:
    if writer:
        from lectern_summarize.local_model import load_model

        load_model(settings.models, writer, settings.device, settings.threads)
    for language in languages:
        load_tagger(settings.models, language)
        load_embedder(settings.models, embedder_for([language]))
    for model in [*whisper_models, "tiny"]:  # The last checks captions.
        from lectern_stt.whisper import load_whisper

        whisper, second = load_whisper(settings, model), [np.zeros(16_000, np.float32)]
        whisper.hear(second, "en")
        whisper.hear_carefully(second, "en")
