"""The paper's 22 features, and the stretches of a lecture that stand out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean, median, variance

import numpy as np

from lectern_core.normaliser import stems
from lectern_core.slide_text import statements_of
from lectern_core.v1.artifacts_pb2 import PART_OF_SPEECH_NOUN, PART_OF_SPEECH_PROPN, Analysis
from lectern_core.v1.delivery_pb2 import Delivery, Voice
from lectern_core.v1.slides_pb2 import Box, Slide, Slides
from lectern_delivery.periods import Array
from lectern_delivery.voice import FRAMES_A_SECOND

_MINUTE_S, _VARIATION_S = 60, 10
_LEAST_SPEECH_S = 15
_SAME_SIZE = 0.9
# Against the lecture's own median, since voices and microphones differ more than minutes do.
_STANDS_OUT = {
    "rushed": ("articulation_rate", 1.15),
    "monotone": ("pitch_variation", 0.7),
    "quiet": ("rms_energy", 0.45),
}
_WORDS_TO_EXPLAIN, _LEAST_COVERAGE = 15, 0.25


def report(voice: Voice, speech: Analysis, slides: Slides, excluded: Sequence[tuple[int, int]]) -> Delivery:
    delivery = Delivery()
    if voice.columns:
        sums = np.frombuffer(voice.sums, "<f4").reshape(-1, len(voice.columns)).astype(float)
        for start_ms, end_ms in excluded:
            sums[start_ms // 1000 : -(-end_ms // 1000)] = 0
        delivery.features.update(sound_features(dict(zip(voice.columns, sums.T, strict=True))))
        for start in range(0, len(sums), _MINUTE_S):
            minute = dict(zip(voice.columns, sums[start : start + _MINUTE_S].T, strict=True))
            if minute["speaking"].sum() >= _LEAST_SPEECH_S * FRAMES_A_SECOND:
                end = min(start + _MINUTE_S, len(sums))
                delivery.stretches.add(start_ms=start * 1000, end_ms=end * 1000, features=sound_features(minute))
        delivery.findings.extend(_outstanding(delivery.stretches))
    _add_slides(delivery, speech, slides, voice.emphasis_ms if "pitch" in delivery.features else None)
    delivery.findings.sort(key=lambda finding: finding.start_ms)
    return delivery


def sound_features(seconds: Mapping[str, Array]) -> dict[str, float]:
    total = defaultdict(float, {name: float(own.sum()) for name, own in seconds.items()})
    if not total["voiced"]:
        return {}

    def mean(name: str, count: str = "") -> float:
        return total[name] / max(1, total[count or f"{name}_count"])

    ratios = {
        "loudness": (total["loudness"], total["speaking"]),
        "modulated_loudness": (total["modulated"], total["speaking"]),
        "rms_energy": (total["rms"], total["speaking"]),
        "pitch": (total["pitch"], total["voiced"]),
        "jitter": (mean("jitter"), total["jitter_count"] and mean("period")),
        "delta_jitter": (mean("delta_jitter"), total["delta_jitter_count"] and mean("period")),
        "shimmer": (mean("shimmer"), total["shimmer_count"] and mean("amplitude")),
        "harmonicity": (total["harmonicity"], total["voiced"]),
        "log_hnr": (total["hnr"], total["hnr_frames"]),
        "pitch_variation": _pitch_variation(seconds),
        "speech_rate": (total["syllables"], total["frames"] / FRAMES_A_SECOND),
        "articulation_rate": (total["syllables"], total["speaking"] / FRAMES_A_SECOND),
        "syllable_duration": (total["speaking"] / FRAMES_A_SECOND, total["syllables"]),
    }
    return {name: amount / per for name, (amount, per) in ratios.items() if per}


def _pitch_variation(seconds: Mapping[str, Array]) -> tuple[float, float]:
    """The sum and the number of Hincks's quotients: pitch's standard deviation over its mean, ten seconds at a time."""
    starts = np.arange(0, len(seconds["voiced"]), _VARIATION_S)
    count, total, squares = (np.add.reduceat(seconds[name], starts) for name in ("voiced", "pitch", "pitch_squared"))
    enough = count >= FRAMES_A_SECOND
    return float(np.sqrt((count[enough] * squares[enough] / total[enough] ** 2 - 1).clip(0)).sum()), int(enough.sum())


def _outstanding(minutes: Sequence[Delivery.Stretch]) -> Iterator[Delivery.Finding]:
    for kind, (feature, factor) in _STANDS_OUT.items():
        known = [minute for minute in minutes if feature in minute.features]
        limit = factor * median([minute.features[feature] for minute in known] or [0])
        odd = [minute for minute in known if (minute.features[feature] > limit) == (factor > 1) and len(known) > 2]
        for _, run in groupby(enumerate(odd), lambda pair: pair[1].start_ms // (_MINUTE_S * 1000) - pair[0]):
            together = [minute for _, minute in run]
            yield Delivery.Finding(kind=kind, start_ms=together[0].start_ms, end_ms=together[-1].end_ms)


def _add_slides(delivery: Delivery, speech: Analysis, slides: Slides, emphases: Sequence[int] | None) -> None:
    language, starts = speech.language, np.array(speech.sentence_start_ms, int)
    said = [stems(sentence, language) for sentence in speech.sentences]
    is_noun = np.isin(speech.token_tag, (PART_OF_SPEECH_NOUN, PART_OF_SPEECH_PROPN))
    nouns = {
        s for n in np.unique(np.array(speech.token_lemma, int)[is_noun]) for s in stems(speech.lemmas[n], language)
    }
    is_said = np.array(speech.sentence_slide or [0] * len(said)) == 0
    peaks = np.array(emphases or [], int)
    is_stressed = np.searchsorted(peaks, speech.sentence_end_ms, "right") > np.searchsorted(peaks, starts)
    values, highlighted = defaultdict(list), []
    for number, slide in enumerate(slides.slides):
        showings = [showing for showing in slides.showings if showing.slide == number]
        if not (showings := [showing for showing in showings if showing.end_ms > showing.start_ms]):
            continue  # With no video, nothing shows that a page which the speech passes over was ever up.
        during = [n for s in showings for n in range(*np.searchsorted(starts, (s.start_ms, s.end_ms))) if is_said[n]]
        own = {"text_ratio": _covered([line.box for line in slide.lines]), "image_ratio": _covered(slide.figures)}
        shown = stems(" ".join(statements_of(slide)), language)
        heard = [word for n in during for word in said[n]]
        if shown and is_said.any():
            own |= {"detail": len(heard) / len(shown), "coverage": len(set(shown) & set(heard)) / len(set(shown))}
            if len(shown) >= _WORDS_TO_EXPLAIN and own["coverage"] < _LEAST_COVERAGE and own["detail"] < 1:
                delivery.findings.add(
                    kind="unexplained", start_ms=showings[0].start_ms, end_ms=showings[0].end_ms, slide=slide.title
                )
        stressed = {word for n in during if is_stressed[n] for word in said[n]}
        highlighted += [word in stressed for word in nouns.intersection(stems(_largest_type(slide), language))]
        delivery.stretches.add(start_ms=showings[0].start_ms, end_ms=showings[0].end_ms, features=own)
        for name, value in own.items():
            values[name].append(value)
    for name, own_values in values.items():
        delivery.features[name] = fmean(own_values)
        if len(own_values) > 1:
            delivery.features[f"{name}_variance"] = variance(own_values)
    if highlighted and emphases is not None:
        delivery.features["highlighting"] = fmean(highlighted)


def _covered(boxes: Sequence[Box]) -> float:
    """What boxes share counts once."""
    grid = np.zeros((200, 200), bool)
    for box in boxes:
        left, top, right, bottom = (
            max(0, round(200 * edge)) for edge in (box.left, box.top, box.left + box.width, box.top + box.height)
        )
        grid[top:bottom, left:right] = True
    return float(grid.mean())


def _largest_type(slide: Slide) -> str:
    """The lines in its two largest sizes."""
    sizes = [line.size for line in slide.lines]
    second = max((size for size in sizes if size < _SAME_SIZE * max(sizes)), default=0)
    return " ".join(line.text for line in slide.lines if line.size >= _SAME_SIZE * second)
