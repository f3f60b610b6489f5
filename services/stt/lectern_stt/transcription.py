"""From windows of speech to checked words on the player's clock."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from lectern_core.audio import RATE
from lectern_core.normaliser import WORD, fold
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_stt.hearing import Heard, Mender, Recogniser, Word, as_heard
from lectern_stt.windows import Window, player_times_ms, window_sound

_DOUBTFUL_LOG_PROBABILITY = -1.0
_LIKELY_SILENT = 0.6
_LONGEST_LOOP_WORDS = 20
# Silences were cut out of the window, so this long without a word is speech that was passed over.
_SKIPPED_S = 4.0
_LONGEST_WORD_S = 1.0
_SURE_OF_LANGUAGE = 0.9


def vote_on_language(whisper: Recogniser, window: Callable[[int], Window], count: int) -> tuple[str, float]:
    """Ask three windows spread through the recording, and four more if those leave a doubt."""
    totals: dict[str, float] = defaultdict(float)
    asked: set[int] = set()
    for places in ((0.2, 0.5, 0.8), (0.05, 0.35, 0.65, 0.95)):
        if fresh := sorted({int(place * count) for place in places} - asked):
            for guess in whisper.languages([window_sound(window(n)) for n in fresh]):
                for language, probability in guess.items():
                    totals[language] += probability
        asked.update(fresh)
        best = max(totals, key=totals.__getitem__)
        if totals[best] / len(asked) >= _SURE_OF_LANGUAGE:
            break
    return best, totals[best] / len(asked)


def transcribe(whisper: Recogniser, windows: Sequence[Window], language: str, mend: Mender = as_heard) -> Transcript:
    """Decode greedily, and spend more only where that loops, is unsure or leaves speech out."""
    sounds = [window_sound(window) for window in windows]
    heard = whisper.hear(sounds, language, mend)
    for n, result in enumerate(heard):
        if _is_doubtful(result):
            [heard[n]] = whisper.hear_carefully([sounds[n]], language, mend)
    words = [_trusted(result) for result in heard]

    gaps = [
        (n, *gap) for n, sound in enumerate(sounds) if words[n] for gap in skipped_spans(words[n], len(sound) / RATE)
    ]
    for n, start_s, end_s in gaps:
        [found] = whisper.hear([sounds[n][int(start_s * RATE) : int(end_s * RATE)]], language, mend)
        if not _is_doubtful(found) and found.no_speech_probability < _LIKELY_SILENT:
            words[n] = fill_gap(words[n], found.words, start_s, end_s)

    transcript = Transcript(language=language)
    for window, said in zip(windows, words, strict=True):
        for word in said:
            start_ms, end_ms = player_times_ms(window, max(word.start_s, word.end_s - _LONGEST_WORD_S), word.end_s)
            start_ms = max([start_ms, *transcript.start_ms[-1:]])
            transcript.words.append(word.text)
            transcript.start_ms.append(start_ms)
            transcript.end_ms.append(max(start_ms, end_ms))
            transcript.confidence.append(word.confidence)
    return transcript


def _is_doubtful(heard: Heard) -> bool:
    return heard.mean_log_probability < _DOUBTFUL_LOG_PROBABILITY or without_loops(heard.words) != heard.words


def _trusted(heard: Heard) -> list[Word]:
    invented = heard.no_speech_probability > _LIKELY_SILENT and _is_doubtful(heard)
    return [] if invented else without_loops(heard.words)


def _bare(word: Word) -> str:
    return "".join(WORD.findall(fold(word.text)))


def without_loops(words: list[Word]) -> list[Word]:
    """Keep one turn of a phrase that repeats more than a speaker would: 4 times, and 12 words in all."""
    bare = [_bare(word) for word in words]
    kept, n = [], 0
    while n < len(words):
        step = skip = 1
        for size in range(1, _LONGEST_LOOP_WORDS + 1):
            end = n + size
            while end < len(words) and bare[end] == bare[end - size]:
                end += 1
            if end - n >= max(4 * size, 12):
                step, skip = size, end - n
                break
        kept += words[n : n + step]
        n += skip
    return kept


def skipped_spans(words: Sequence[Word], length_s: float) -> list[tuple[float, float]]:
    """Alignment stretches a word over what was left out beside it, so only a word's start is believed."""
    starts = [0.0, *(word.start_s for word in words), length_s]
    return [(a, b) for a, b in pairwise(starts) if b - a > _SKIPPED_S]


def fill_gap(words: list[Word], found: list[Word], start_s: float, end_s: float) -> list[Word]:
    """Put what was heard in the gap in place of the one word that was stretched over it."""
    if len(found) < 3:
        return words
    moved = [replace(word, start_s=word.start_s + start_s, end_s=word.end_s + start_s) for word in found]
    stretched = max((n for n, word in enumerate(words) if word.start_s <= start_s), default=None)
    after = [word for word in words if word.start_s >= end_s]
    before = words[: stretched or 0]
    # The recogniser sometimes hears the neighbouring words again.
    overlap = max(
        n
        for n in range(min(len(before), len(moved)) + 1)
        if [*map(_bare, before[len(before) - n :])] == [*map(_bare, moved[:n])]
    )
    return [*before, *moved[overlap:], *after]
