"""What a recogniser gives, and how tokens become words. Times here count from the start of each window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from lectern_core.audio import RATE
from lectern_core.errors import InputError

WINDOW_SAMPLES = 30 * RATE
Sounds = Sequence[NDArray[np.float32]]


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """With its own leading space, if it has one."""
    start_s: float
    end_s: float
    confidence: float
    tokens: tuple[int, ...] = ()


@dataclass(frozen=True)
class Heard:
    words: list[Word]
    mean_log_probability: float
    no_speech_probability: float


Scorer = Callable[[Sequence[int], Sequence[int]], float]
"""The log probability, in one window, of some tokens after others. Each call's prefix is no longer than the last's."""
Mender = Callable[[list[Word], Any, Scorer], list[Word]]
"""Given a window's words, the tokenizer and its scorer, gives better words."""


def as_heard(words: list[Word], *_: object) -> list[Word]:
    return words


class Recogniser(Protocol):
    """No window is told what the one before it said, so a mistake cannot spread."""

    def languages(self, sounds: Sounds) -> list[dict[str, float]]:
        """For each window, the probability of each language."""

    def hear(self, sounds: Sounds, language: str, mend: Mender = as_heard) -> list[Heard]: ...

    def hear_carefully(self, sounds: Sounds, language: str, mend: Mender = as_heard) -> list[Heard]: ...


def features_of(extractor: Any, sound: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(extractor(np.pad(sound, (0, WINDOW_SAMPLES - len(sound))))[:, :-1])


def unknown_language(language: str) -> InputError:
    return InputError(language, f"this Whisper model does not know '{language}'", "Check --language")


def whole_words(fragments: Sequence[Word]) -> list[Word]:
    """Punctuation joins the word before it. Other fragments stay apart, and concatenate to the text."""
    words: list[Word] = []
    for fragment in fragments:
        if words and not any(map(str.isalnum, fragment.text)) and not fragment.text.startswith(" "):
            words[-1] = replace(
                words[-1], text=words[-1].text + fragment.text, tokens=words[-1].tokens + fragment.tokens
            )
        elif fragment.text.strip():
            words.append(fragment)
        elif words:
            words[-1] = replace(words[-1], tokens=words[-1].tokens + fragment.tokens)
    return words
