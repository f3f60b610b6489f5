"""Whisper as faster-whisper runs it: on a GPU, and for the careful second pass on a processor."""

import functools
import threading
from concurrent.futures import Future
from functools import partial
from typing import Any

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens

from lectern_core.model_cache import prepared_model
from lectern_core.settings import Settings
from lectern_stt.hearing import Heard, Mender, Sounds, Word, as_heard, features_of, unknown_language, whole_words

_CAREFUL_BEAM = 5
_LARGEST_BATCH = 32


class StockWhisper:
    def __init__(self, settings: Settings, source: str, device: str) -> None:
        folder = prepared_model(settings.models, f"{source}-v1", "lectern_stt.convert_whisper", source)
        self._model = WhisperModel(str(folder), device=device, compute_type="auto", cpu_threads=settings.threads)
        self._batch_size = _LARGEST_BATCH
        self._waiting: list[tuple[tuple[str, int], Any, Mender, Future[Heard]]] = []
        self._listing, self._running = threading.Lock(), threading.Lock()

    def languages(self, sounds: Sounds) -> list[dict[str, float]]:
        if not self._model.model.is_multilingual:
            return [{"en": 1.0} for _ in sounds]
        guesses = self._model.model.detect_language(self._encode(sounds))
        return [{token[2:-2]: probability for token, probability in guess} for guess in guesses]

    def hear(self, sounds: Sounds, language: str, mend: Mender = as_heard, beam_size: int = 1) -> list[Heard]:
        """Windows that other jobs bring in the meantime join the same batch."""
        if language not in self._model.supported_languages:
            raise unknown_language(language)
        own = [((language, beam_size), sound, mend, Future[Heard]()) for sound in sounds]
        with self._listing:
            self._waiting += own
        with self._running:
            while not all(future.done() for *_, future in own):
                self._run_a_batch()
        return [future.result() for *_, future in own]

    def hear_carefully(self, sounds: Sounds, language: str, mend: Mender = as_heard) -> list[Heard]:
        return self.hear(sounds, language, mend, _CAREFUL_BEAM)

    def _run_a_batch(self) -> None:
        with self._listing:
            batch = [entry for entry in self._waiting if entry[0] == self._waiting[0][0]][: self._batch_size]
        kinds, sounds, menders, futures = zip(*batch, strict=True)
        try:
            for future, heard in zip(futures, self._hear(sounds, menders, *kinds[0]), strict=True):
                future.set_result(heard)
        except Exception as error:
            if "out of memory" in str(error) and len(batch) > 1:
                self._batch_size = len(batch) // 2
                return
            for future in futures:
                future.set_exception(error)
        with self._listing:
            self._waiting = [entry for entry in self._waiting if not entry[-1].done()]

    def _hear(self, sounds: Sounds, menders: tuple[Mender, ...], language: str, beam_size: int) -> list[Heard]:
        model = self._model
        tokenizer = Tokenizer(model.hf_tokenizer, model.model.is_multilingual, "transcribe", language)
        states = self._encode(sounds)
        results = model.model.generate(
            states,
            [[*tokenizer.sot_sequence, tokenizer.no_timestamps]] * len(sounds),
            beam_size=beam_size,
            suppress_tokens=get_suppressed_tokens(tokenizer, [-1]),
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = [[token for token in result.sequences_ids[0] if token < tokenizer.eot] for result in results]
        frames = [max(16, len(sound) // model.feature_extractor.hop_length) for sound in sounds]
        heard = []
        for n, aligned in enumerate(model.find_alignment(tokenizer, tokens, states, frames)):
            fragments = [
                Word(f["word"], float(f["start"]), float(f["end"]), float(f["probability"]), tuple(f["tokens"]))
                for f in aligned
            ]
            alone = functools.cache(partial(self._encode, sounds[n : n + 1]))
            words = menders[n](whole_words(fragments), tokenizer, partial(self._score, tokenizer, alone, frames[n]))
            heard.append(Heard(words, results[n].scores[0], results[n].no_speech_prob))
        return heard

    def _score(self, tokenizer: Any, states: Any, frames: int, before: Any, tokens: Any) -> float:
        [aligned] = self._model.model.align(states(), tokenizer.sot_sequence, [[*before, *tokens]], frames)
        return float(np.log(np.maximum(aligned.text_token_probs[len(before) :], 1e-20)).sum())

    def _encode(self, sounds: Sounds) -> Any:
        return self._model.encode(np.stack([features_of(self._model.feature_extractor, sound) for sound in sounds]))
