"""Chooses how Whisper runs on this machine."""

import logging
from pathlib import Path

import ctranslate2
import numpy as np

from lectern_core.audio import RATE
from lectern_core.errors import InputError
from lectern_core.imports import heavy_imports
from lectern_core.once import once
from lectern_core.settings import Settings
from lectern_stt.hearing import Recogniser
from lectern_stt.stock_whisper import StockWhisper

DEFAULT_MODELS = {"cpu": "small", "cuda": "large-v3-turbo"}
_log = logging.getLogger(__name__)


@once
def load_whisper(settings: Settings, name: str) -> Recogniser:
    """`name` is a size such as small, a Hugging Face model or folder, or empty for the device's default."""
    if settings.device == "cuda" or (settings.device == "auto" and ctranslate2.get_cuda_device_count()):
        try:
            whisper = StockWhisper(settings, _source(name, "cuda"), "cuda")
            whisper.hear([np.zeros(RATE, np.float32)], "en")  # CUDA's libraries load only now.
            return whisper
        except (RuntimeError, ValueError) as error:
            if settings.device == "cuda":
                raise InputError("cuda", f"the GPU cannot be used ({error})", "Unset LECTERN_DEVICE") from error
            _log.warning("The GPU cannot be used (%s), so the processor transcribes.", error)
    with heavy_imports:
        from lectern_stt.fast_whisper import FastWhisper

    return FastWhisper(settings, _source(name, "cpu"))


def _source(name: str, device: str) -> str:
    name = name or DEFAULT_MODELS[device]
    return name if "/" in name or Path(name).is_absolute() else f"openai/whisper-{name}"
