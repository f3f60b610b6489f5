"""Usage: python -m lectern_stt.convert_encoder MODEL FOLDER

Writes Whisper's encoder as ONNX twice: in floats for OpenVINO, and in 8 bits for ONNX Runtime.
"""

import sys
from pathlib import Path
from typing import Any

import torch
from transformers import WhisperModel

from lectern_core.onnx_export import download, export, quantise


class _Encoder(torch.nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, features: torch.Tensor) -> Any:
        return self.encoder(features).last_hidden_state


def convert(source: str, folder: Path) -> None:
    model = WhisperModel.from_pretrained(download(source), attn_implementation="eager", dtype=torch.float32)
    features = {"features": torch.zeros(1, model.config.num_mel_bins, 3000)}
    with torch.no_grad():
        export(_Encoder(model.encoder), features, {}, folder / "float.onnx")
    del model
    quantise(folder / "float.onnx", folder / "int8.onnx")


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
