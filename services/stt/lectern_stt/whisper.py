"""Runs Whisper on windows of speech. Times here count from the start of each window."""

import logging
import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens
from numpy.typing import NDArray

from lectern_core.audio import RATE
from lectern_core.errors import InputError
from lectern_core.model_cache import prepared_model
from lectern_core.once import once
from lectern_core.settings import Settings
from lectern_stt.encoders import Encoder, cpu_encoder

DEFAULT_MODELS = {"cpu": "small", "cuda": "large-v3-turbo"}
# Two batches side by side beat one on twice the threads: much of decoding uses a single thread.
_CPU_STREAMS = 2
_WINDOW_SAMPLES = 30 * RATE
_log = logging.getLogger(__name__)

Answer = TypeVar("Answer")
Sounds = Sequence[NDArray[np.float32]]


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """With its own leading space, if it has one."""
    start_s: float
    end_s: float
    confidence: float


@dataclass(frozen=True)
class Heard:
    words: list[Word]
    mean_log_probability: float
    no_speech_probability: float


class Whisper:
    def __init__(self, model: Any, encoder: Encoder | None, streams: int) -> None:
        self._model, self._encoder, self._streams = model, encoder, streams

    def languages(self, sounds: Sounds) -> list[dict[str, float]]:
        """For each window, the probability of each language."""
        if not self._model.model.is_multilingual:
            return [{"en": 1.0} for _ in sounds]
        guesses = self._in_streams(lambda share: self._model.model.detect_language(self.encode(share)), sounds)
        return [{token[2:-2]: probability for token, probability in guess} for guess in guesses]

    def hear(self, sounds: Sounds, language: str, beam_size: int = 1) -> list[Heard]:
        """No window is told what the one before it said, so a mistake cannot spread."""
        if language not in self._model.supported_languages:
            raise InputError(language, f"this Whisper model does not know '{language}'", "Check --language")
        return self._in_streams(lambda share: self._hear(share, language, beam_size), sounds)

    def _in_streams(self, run: Callable[[Sounds], list[Answer]], sounds: Sounds) -> list[Answer]:
        size = math.ceil(len(sounds) / self._streams)
        with ThreadPoolExecutor(self._streams) as pool:
            shares = pool.map(run, [sounds[first : first + size] for first in range(0, len(sounds), size)])
            return [answer for share in shares for answer in share]

    def _hear(self, sounds: Sounds, language: str, beam_size: int) -> list[Heard]:
        model = self._model
        tokenizer = Tokenizer(model.hf_tokenizer, model.model.is_multilingual, "transcribe", language)
        states = self.encode(sounds)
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
        aligned = model.find_alignment(tokenizer, tokens, states, frames)
        return [
            Heard(_whole_words(fragments), result.scores[0], result.no_speech_prob)
            for fragments, result in zip(aligned, results, strict=True)
        ]

    def encode(self, sounds: Sounds) -> Any:
        padded = [np.pad(sound, (0, _WINDOW_SAMPLES - len(sound))) for sound in sounds]
        features = [self._model.feature_extractor(sound)[:, :-1] for sound in padded]
        if self._encoder is None:
            return self._model.encode(np.stack(features))
        return ctranslate2.StorageView.from_array(np.stack([self._encoder(window) for window in features]))


def _whole_words(fragments: list[dict[str, Any]]) -> list[Word]:
    """Punctuation joins the word before it. Other fragments stay apart, and concatenate to the text."""
    words: list[Word] = []
    for fragment in fragments:
        text = fragment["word"]
        if words and not any(map(str.isalnum, text)) and not text.startswith(" "):
            words[-1] = replace(words[-1], text=words[-1].text + text)
        elif text.strip():
            words.append(Word(text, float(fragment["start"]), float(fragment["end"]), float(fragment["probability"])))
    return words


@once
def load_whisper(settings: Settings, name: str) -> Whisper:
    """`name` is a size such as small, a Hugging Face model or folder, or empty for the device's default."""
    if settings.device == "cuda" or (settings.device == "auto" and ctranslate2.get_cuda_device_count()):
        try:
            whisper = Whisper(_decoder(settings, _source(name, "cuda"), "cuda", 1), None, 1)
            whisper.encode([np.zeros(RATE, np.float32)])  # CUDA's libraries load only now.
            return whisper
        except (RuntimeError, ValueError) as error:
            if settings.device == "cuda":
                raise InputError("cuda", f"the GPU cannot be used ({error})", "Unset LECTERN_DEVICE") from error
            _log.warning("The GPU cannot be used (%s), so the processor transcribes.", error)
    source, streams = _source(name, "cpu"), min(_CPU_STREAMS, settings.threads)
    return Whisper(_decoder(settings, source, "cpu", streams), cpu_encoder(settings, source, streams), streams)


def _source(name: str, device: str) -> str:
    name = name or DEFAULT_MODELS[device]
    return name if "/" in name or Path(name).is_absolute() else f"openai/whisper-{name}"


def _decoder(settings: Settings, source: str, device: str, streams: int) -> Any:
    folder = prepared_model(settings.models, f"{source}-v1", "lectern_stt.convert_whisper", source)
    threads = settings.threads // streams
    return WhisperModel(str(folder), device=device, compute_type="auto", cpu_threads=threads, num_workers=streams)
