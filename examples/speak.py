"""Make examples/databases from examples/scripts: the first lecture as speech, the others as captions.

Needs `pip install piper-tts`, which lectern itself does not use.
"""

import re
from pathlib import Path

import av
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from lectern_gateway.exports.timed_text import as_srt, as_webvtt

HERE = Path(__file__).parent
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
RATE = 22_050


def speak(voice: PiperVoice, script: str) -> tuple[np.ndarray, list[tuple[float, float, str]]]:
    sounds, cues, clock = [], [], 0.0
    for paragraph in script.splitlines():
        sentences = re.split(r"(?<=[.?]) ", paragraph)
        for sentence in sentences:
            chunks = voice.synthesize(sentence, SynthesisConfig(length_scale=1.05))
            sound = np.concatenate([chunk.audio_int16_array for chunk in chunks])
            cues.append((clock, clock + len(sound) / RATE, sentence))
            sounds.append(np.pad(sound, (0, RATE if sentence == sentences[-1] else RATE // 3)))
            clock += len(sounds[-1]) / RATE
    return np.concatenate(sounds), cues


def write_opus(path: Path, sound: np.ndarray) -> None:
    frame = av.AudioFrame.from_ndarray(sound[None], format="s16", layout="mono")
    frame.rate = RATE
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libopus", rate=24_000, layout="mono", bit_rate=24_000)
        container.mux([*stream.encode(frame), *stream.encode(None)])


def main() -> None:
    model, _ = (hf_hub_download("rhasspy/piper-voices", name) for name in (VOICE, f"{VOICE}.json"))
    voice = PiperVoice.load(model)
    for number, script in enumerate(sorted((HERE / "scripts").glob("*.txt"))):
        sound, cues = speak(voice, script.read_text())
        target = HERE / "databases" / script.name
        if number == 0:
            write_opus(target.with_suffix(".opus"), sound)
            (HERE / "scripts" / script.name).with_suffix(".vtt").write_text(as_webvtt(cues))
        elif number % 2:
            target.with_suffix(".vtt").write_text(as_webvtt(cues))
        else:
            target.with_suffix(".srt").write_text(as_srt(cues))


if __name__ == "__main__":
    main()
