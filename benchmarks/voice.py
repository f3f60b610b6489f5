"""Compares the measures of voice with Praat's, and times an hour of sound.

python benchmarks/voice.py RECORDING...
"""

import resource
import sys
import time
from itertools import chain, repeat
from pathlib import Path

import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy.stats import spearmanr

from lectern_core.audio import RATE, Sound
from lectern_core.v1.artifacts_pb2 import Analysis
from lectern_core.v1.slides_pb2 import Slides
from lectern_delivery.features import report
from lectern_delivery.voice import measure_voice

NAMES = ("pitch", "log_hnr", "jitter", "shimmer")


def by_praat(samples: np.ndarray) -> list[float]:
    sound = parselmouth.Sound(samples / 32768, RATE)
    pulses = call(sound, "To PointProcess (periodic, cc)", 75, 600)
    limits = (0, 0, 0.0001, 0.02, 1.3)
    return [
        call(sound.to_pitch(), "Get mean", 0, 0, "Hertz"),
        call(sound.to_harmonicity(), "Get mean", 0, 0),
        call(pulses, "Get jitter (local)", *limits),
        call([sound, pulses], "Get shimmer (local)", *limits, 1.6),
    ]


def main(paths: list[Path]) -> None:
    recordings = [np.concatenate(list(Sound(path, path.name))) for path in paths]
    features = [report(measure_voice([own]), Analysis(), Slides(), []).features for own in recordings]
    ours = np.array([[own[name] for name in NAMES] for own in features])
    praat = np.array([*map(by_praat, recordings)])
    pitch = 100 * np.abs(ours[:, 0] / praat[:, 0] - 1)
    hnr = np.abs(ours[:, 1] - praat[:, 1])
    print(f"{len(paths)} recordings. Pitch differs by {pitch.mean():.1f} % (worst {pitch.max():.1f} %)")
    print(f"HNR differs by {hnr.mean():.2f} dB (worst {hnr.max():.2f} dB)")
    for n in (2, 3):
        print(f"{NAMES[n]}: Spearman {spearmanr(ours[:, n], praat[:, n]).statistic:.2f}")
    longest = max(paths, key=lambda path: path.stat().st_size)
    began = time.perf_counter()
    times = -(-3600 * RATE // len(recordings[paths.index(longest)]))
    seconds = (
        len((voice := measure_voice(chain(*repeat(Sound(longest, longest.name), times)))).sums) / 4 / len(voice.columns)
    )
    took = time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"An hour takes {took * 3600 / seconds:.1f} s with decoding, and the process at most {peak:.2f} GB")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
