"""Whisper on a processor: greedy decoding that gives each word's time from the same pass."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens
from scipy.ndimage import median_filter

from lectern_core.audio import RATE
from lectern_core.model_cache import prepared_model
from lectern_core.once import once
from lectern_core.settings import Settings
from lectern_stt.decoder import Batch, Decoder
from lectern_stt.encoders import cpu_encoder
from lectern_stt.hearing import Heard, Mender, Sounds, Word, as_heard, features_of, unknown_language, whole_words
from lectern_stt.kernels import Array, first_frames
from lectern_stt.stock_whisper import StockWhisper

_FRAME_S = 0.02
_MOST_TOKENS = 224
_MOST_STREAMS = 8
_LEAST_MULTILINGUAL_VOCABULARY = 51865
Answer = TypeVar("Answer")


@dataclass
class _Said:
    """One window's tokens. The other two have one more entry, for the token that ends it."""

    tokens: list[int] = field(default_factory=list)
    log_probabilities: list[float] = field(default_factory=list)
    attention: list[Array] = field(default_factory=list)


class FastWhisper:
    def __init__(self, settings: Settings, source: str) -> None:
        # Each stream decodes its own windows on one thread, which beats sharing threads among small steps.
        self._streams = min(_MOST_STREAMS, settings.threads)
        folder = prepared_model(settings.models, f"{source}-decoder-v1", "lectern_stt.convert_decoder", source)
        with ThreadPoolExecutor(1) as loader:
            encoder = loader.submit(cpu_encoder, settings, source, self._streams)
            self._decoder, self._encode = Decoder(folder), encoder.result()
        self._vocabulary = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._is_multilingual = len(self._decoder.tokens) >= _LEAST_MULTILINGUAL_VOCABULARY
        self._extractor = FeatureExtractor(self._decoder.mel_bins)
        special = {token.content[2:-2]: n for n, token in self._vocabulary.get_added_tokens_decoder().items()}
        self._languages = {name: n for name, n in special.items() if len(name) <= 3 and name.isalpha()}
        self.stock = once(partial(StockWhisper, settings, source, "cpu"))

    def languages(self, sounds: Sounds) -> list[dict[str, float]]:
        def guess(share: Sounds) -> list[dict[str, float]]:
            rows, start = np.arange(len(share)), self._tokenizer("en").sot
            states, _ = self._batch(share).step(rows, rows * 0, rows * 0 + start)
            chances = np.exp(_log_softmax(self._decoder.run("logits", states)[:, list(self._languages.values())]))
            return [dict(zip(self._languages, row.tolist(), strict=True)) for row in chances]

        return self._in_streams(guess, sounds) if self._is_multilingual else [{"en": 1.0} for _ in sounds]

    def hear(self, sounds: Sounds, language: str, mend: Mender = as_heard) -> list[Heard]:
        if language not in (self._languages if self._is_multilingual else ["en"]):
            raise unknown_language(language)
        return self._in_streams(partial(self._hear, self._tokenizer(language), mend), sounds)

    def hear_carefully(self, sounds: Sounds, language: str, mend: Mender = as_heard) -> list[Heard]:
        return self.stock().hear_carefully(sounds, language, mend)

    def _tokenizer(self, language: str) -> Any:
        return Tokenizer(self._vocabulary, self._is_multilingual, "transcribe", language)

    def _in_streams(self, run: Callable[[Sounds], list[Answer]], sounds: Sounds) -> list[Answer]:
        size = math.ceil(len(sounds) / self._streams)
        with ThreadPoolExecutor(self._streams) as pool:
            shares = pool.map(run, [sounds[first : first + size] for first in range(0, len(sounds), size)])
            return [answer for share in shares for answer in share]

    def _batch(self, sounds: Sounds) -> Batch:
        return Batch(self._decoder, [self._encode(features_of(self._extractor, sound)) for sound in sounds])

    def _hear(self, tokenizer: Any, mend: Mender, sounds: Sounds) -> list[Heard]:
        batch = self._batch(sounds)
        prompt = [*tokenizer.sot_sequence, tokenizer.no_timestamps]
        live, size = np.arange(len(sounds)), len(prompt)
        states, seen = batch.step(live.repeat(size), np.tile(np.arange(size), len(live)), np.tile(prompt, len(live)))
        silent = np.exp(_log_softmax(self._decoder.run("logits", states[::size].copy()))[:, tokenizer.no_speech])
        states, seen = states[size - 1 :: size].copy(), seen[size - 1 :: size]
        said = [_Said() for _ in sounds]
        suppressed = [token for token in get_suppressed_tokens(tokenizer, [-1]) if token < tokenizer.eot]
        for count in range(_MOST_TOKENS + 1):
            logits = self._decoder.run("logits", states)[:, : tokenizer.eot + 1]
            logits[:, suppressed if count else [*suppressed, *tokenizer.encode(" "), tokenizer.eot]] = -np.inf
            scores = _log_softmax(logits)
            tokens = scores.argmax(1) if count < _MOST_TOKENS else np.full(len(live), tokenizer.eot)
            for row, window in enumerate(live):
                if tokens[row] != tokenizer.eot:
                    said[window].tokens.append(int(tokens[row]))
                said[window].log_probabilities.append(float(scores[row, tokens[row]]))
                said[window].attention.append(seen[row])
            live, tokens = live[tokens != tokenizer.eot], tokens[tokens != tokenizer.eot]
            if not len(live):
                break
            states, seen = batch.step(live, np.full(len(live), size + count), tokens)

        def score(window: int, before: Sequence[int], tokens: Sequence[int]) -> float:
            """The cache still holds all but the last of what comes before."""
            fed = np.array([[*prompt, *before][-1], *tokens[:-1]])
            states, _ = batch.step(np.full(len(fed), window), size - 1 + len(before) + np.arange(len(fed)), fed)
            scores = _log_softmax(self._decoder.run("logits", states)[:, : tokenizer.eot + 1])
            return float(scores[np.arange(len(fed)), tokens].sum())

        return [
            Heard(
                mend(
                    _timed_words(tokenizer, own, batch.frames[n], len(sounds[n]) / RATE), tokenizer, partial(score, n)
                ),
                float(np.mean(own.log_probabilities)),
                float(silent[n]),
            )
            for n, own in enumerate(said)
        ]


def _log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(-1, keepdims=True)))


def _timed_words(tokenizer: Any, said: _Said, frames: Array, length_s: float) -> list[Word]:
    """Some heads attend to the moment that a token is said. The best path through their attention gives its time."""
    heard = int(np.searchsorted(np.cumsum(frames), length_s / _FRAME_S)) + 1
    attention = np.stack(said.attention)[..., :heard]
    attention /= attention.sum(-1, keepdims=True) + 1e-12
    standard = (attention - attention.mean(0)) / (attention.std(0) + 1e-12)
    affinity = median_filter(standard.mean(1), (1, 5)).repeat(frames[:heard], 1)
    starts_s = first_frames(affinity) * _FRAME_S
    texts, tokens = tokenizer.split_to_word_tokens(said.tokens)
    edges, chances = np.cumsum([0, *map(len, tokens)]), np.exp(said.log_probabilities)
    return whole_words(
        [
            Word(text, float(starts_s[first]), float(starts_s[end]), float(chances[first:end].mean()), tuple(own))
            for text, own, first, end in zip(texts, tokens, edges, edges[1:], strict=False)
        ]
    )
