"""Whisper's encoder on the fastest runtime that the processor has. CTranslate2 decodes from its output."""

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


def cpu_encoder(settings: Settings, source: str, streams: int) -> Encoder:
    runtime = settings.encoder_runtime
    if runtime == "auto":
        runtime = "openvino" if _has_bf16() else "onnxruntime"
    folder = prepared_model(settings.models, f"{source}-{runtime}-v1", "lectern_stt.convert_encoder", source, runtime)
    if runtime == "openvino":
        return _openvino_encoder(folder / "model.onnx", settings.threads, streams)
    # Each calling thread works alongside the session's own.
    session = open_session(folder / "model.onnx", settings.threads - streams + 1)
    return lambda features: np.asarray(session.run(None, {"features": features[None]})[0][0])


def _openvino() -> Any:
    # Importing its conversion tools sends telemetry.
    return import_without("openvino", ["openvino.tools.ovc"])


def _has_bf16() -> bool:
    try:
        return "BF16" in _openvino().Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    except ImportError:
        return False


def _openvino_encoder(path: Path, threads: int, streams: int) -> Encoder:
    # OpenVINO computes in bf16 by itself wherever the processor has it.
    options = {"INFERENCE_NUM_THREADS": threads, "NUM_STREAMS": str(streams), "ENABLE_CPU_PINNING": False}
    model = _openvino().Core().compile_model(str(path), "CPU", options)

    def encode(features: NDArray[np.float32]) -> NDArray[np.float32]:
        request = model.create_infer_request()
        request.start_async(features[None])
        request.wait()
        return np.array(request.get_output_tensor().data[0])

    return encode
