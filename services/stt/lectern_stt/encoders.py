"""Whisper's encoder on the fastest runtime that the processor has."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lectern_core.embedder import unit_rows
from lectern_core.imports import import_without
from lectern_core.model_cache import prepared_model
from lectern_core.onnx_runtime import open_session
from lectern_core.settings import Settings

Floats = NDArray[np.float32]
Part = Callable[[Floats], Floats]
# Without it, a long vowel or pause would shrink to one state while nothing else gave any up.
_COST_OF_A_FRAME = 0.05


class Encoded(NamedTuple):
    states: Floats
    frames: NDArray[np.int64]
    """How many of the window's 20 ms frames each state stands for."""


def cpu_encoder(settings: Settings, source: str, streams: int) -> Callable[[Floats], Encoded]:
    """From one window's features. It may be called from several threads."""
    runtime = settings.encoder_runtime
    if runtime == "auto":
        runtime = "openvino" if _has_bf16() else "onnxruntime"
    folder = prepared_model(settings.models, f"{source}-{runtime}-v2", "lectern_stt.convert_encoder", source, runtime)
    open_part = _openvino_part if runtime == "openvino" else _onnxruntime_part
    sizes = sorted((int(part.name) for part in folder.iterdir()), reverse=True)
    parts = [open_part(folder / str(size) / "model.onnx", settings.threads, streams) for size in sizes]

    def encode(features: Floats) -> Encoded:
        states, frames = parts[0](features), np.ones(sizes[0], np.int64)
        for size, part in zip(sizes[1:], parts[1:], strict=True):
            states, frames = merged(Encoded(states, frames), size)
            states = part(states)
        return Encoded(states, frames)

    return encode


def merged(encoded: Encoded, size: int) -> Encoded:
    """Neighbouring frames often say the same, so the most alike are averaged in pairs. At most a third can go."""
    states, frames = encoded
    unit = unit_rows(states - states.mean(0))
    likeness = np.einsum("td,td->t", unit[:-1], unit[1:]) - _COST_OF_A_FRAME * (frames[:-1] + frames[1:])
    is_paired = np.zeros(len(states), bool)
    firsts: list[int] = []
    for first in np.argsort(-likeness, kind="stable"):
        if len(firsts) < len(states) - size and not (is_paired[first] or is_paired[first + 1]):
            is_paired[first : first + 2] = True
            firsts.append(first)
    left, right = np.array(firsts), np.array(firsts) + 1
    states, frames = states.copy(), frames.copy()
    frames[left] += frames[right]
    states[left] += (states[right] - states[left]) * (frames[right] / frames[left])[:, None].astype(np.float32)
    return Encoded(np.delete(states, right, 0), np.delete(frames, right))


def _onnxruntime_part(path: Path, threads: int, streams: int) -> Part:
    # Each calling thread works alongside the session's own.
    session = open_session(path, threads - streams + 1)
    return lambda states: np.asarray(session.run(None, {"states": states[None]})[0][0])


def _openvino() -> Any:
    # Importing its conversion tools sends telemetry.
    return import_without("openvino", ["openvino.tools.ovc"])


def _has_bf16() -> bool:
    try:
        return "BF16" in _openvino().Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    except ImportError:
        return False


def _openvino_part(path: Path, threads: int, streams: int) -> Part:
    # OpenVINO computes in bf16 by itself wherever the processor has it.
    options = {"INFERENCE_NUM_THREADS": threads, "NUM_STREAMS": str(streams), "ENABLE_CPU_PINNING": False}
    model = _openvino().Core().compile_model(str(path), "CPU", options)

    def encode(states: Floats) -> Floats:
        request = model.create_infer_request()
        request.start_async(states[None])
        request.wait()
        return np.array(request.get_output_tensor().data[0])

    return encode
