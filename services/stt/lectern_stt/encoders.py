"""Whisper's encoder on the fastest runtime that the processor has. CTranslate2 decodes from its output."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lectern_core.imports import import_without
from lectern_core.model_cache import prepared_model
from lectern_core.onnx_runtime import open_session
from lectern_core.settings import Settings

Encoder = Callable[[NDArray[np.float32]], NDArray[np.float32]]
"""From one window's features to its states. It may be called from several threads."""


def cpu_encoder(settings: Settings, source: str, threads: int) -> Encoder:
    folder = prepared_model(settings.models, f"{source}-encoder-v1", "lectern_stt.convert_encoder", source)
    if settings.encoder_runtime == "openvino" or (settings.encoder_runtime == "auto" and _has_bf16()):
        return _openvino_encoder(folder / "float.onnx", threads)
    session = open_session(folder / "int8.onnx", threads)
    return lambda features: np.asarray(session.run(None, {"features": features[None]})[0][0])


def _openvino() -> Any:
    # Importing its conversion tools sends telemetry.
    return import_without("openvino", ["openvino.tools.ovc"])


def _has_bf16() -> bool:
    try:
        return "BF16" in _openvino().Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    except ImportError:
        return False


def _openvino_encoder(path: Path, threads: int) -> Encoder:
    # OpenVINO computes in bf16 by itself wherever the processor has it.
    model = _openvino().Core().compile_model(str(path), "CPU", {"INFERENCE_NUM_THREADS": threads})
    one_at_a_time = threading.Lock()

    def encode(features: NDArray[np.float32]) -> NDArray[np.float32]:
        with one_at_a_time:
            return np.array(model(features[None])[0][0])

    return encode
