"""Whisper's decoder on a processor: ONNX Runtime multiplies, and the kernels attend."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lectern_core.onnx_runtime import open_session
from lectern_stt.encoders import Encoded
from lectern_stt.kernels import Array, attend_to_sound, attend_to_text, pack


class Decoder:
    def __init__(self, folder: Path) -> None:
        shape = json.loads((folder / "shape.json").read_text())
        self.layers = shape["layers"]
        self.mel_bins = shape["mel_bins"]
        self.aligning = len(shape["aligning"])
        self.slots = np.full((self.layers, shape["heads"]), -1)
        self.slots[tuple(np.transpose(shape["aligning"]))] = range(self.aligning)
        self.tokens = np.load(folder / "tokens.npy", mmap_mode="r")
        self.positions = np.load(folder / "positions.npy")
        self._stages = {
            stage.name: open_session(stage / "model.onnx", 1) for stage in folder.iterdir() if stage.is_dir()
        }

    def run(self, stage: str, *inputs: Array) -> Any:
        return self._stages[stage].run(None, {f"in{n}": rows for n, rows in enumerate(inputs)})[0]


class Batch:
    """Windows that are decoded together, with what each has heard and has said so far."""

    def __init__(self, decoder: Decoder, windows: Sequence[Encoded]) -> None:
        self._decoder, self._width = decoder, decoder.tokens.shape[1]
        channels = (decoder.layers, len(windows), 2 * self._width)
        self._packed = np.empty((*channels, len(windows[0].states)), np.int8)
        self._scales = np.empty(channels, np.float32)
        self._means = np.empty(channels, np.float32)
        self.frames = [window.frames for window in windows]
        # A state that stands for several frames draws the attention of them all.
        self._bias = np.log(self.frames, dtype=np.float32)
        for at in np.ndindex(channels[:2]):
            projected = decoder.run(f"memory{at[0]}", windows[at[1]].states)
            pack(projected, self._packed[at], self._scales[at], self._means[at])
        self._said = np.empty((*channels[:2], len(decoder.positions), channels[2]), np.float32)

    def step(self, owners: Array, positions: Array, tokens: Array) -> tuple[Array, Array]:
        """Each row is one token of one window. Gives its final state, and its aligning heads' attention."""
        decoder, width = self._decoder, self._width
        seen = np.empty((len(tokens), decoder.aligning, self._packed.shape[-1]), np.float32)
        rows = decoder.run("start", decoder.tokens[tokens] + decoder.positions[positions])
        for layer in range(decoder.layers):
            attended = attend_to_text(rows[:, width:].copy(), owners, positions, self._said[layer])
            rows = decoder.run(f"ask{layer}", rows[:, :width].copy(), attended)
            sound = self._packed[layer], self._scales[layer], self._means[layer], self._bias
            attended = attend_to_sound(rows[:, width:].copy(), owners, *sound, decoder.slots[layer], seen)
            rows = decoder.run(f"pass{layer}", rows[:, :width].copy(), attended)
        return rows, seen
