"""Fetches and converts models ahead of their first use."""

from collections.abc import Sequence

from lectern_core.embedder import embedder_for, load_embedder
from lectern_core.settings import Settings
from lectern_nlp.taggers_by_language import load_tagger


def prepare_models(settings: Settings, languages: Sequence[str], whisper_models: Sequence[str]) -> None:
    for language in languages:
        load_tagger(settings.models, language)
        load_embedder(settings.models, embedder_for([language]))
    for model in whisper_models:
        from lectern_stt.whisper import load_whisper

        load_whisper(settings, model)
