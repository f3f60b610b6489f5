"""Usage: python -m lectern_stt.convert_encoder MODEL FOLDER RUNTIME

Writes Whisper's encoder as ONNX: in floats for openvino, or in 8 bits for onnxruntime.
"""

import sys
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import gelu, scaled_dot_product_attention
from transformers import WhisperModel

from lectern_core.onnx_export import download, export, quantise


def _attention(query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, heads: int) -> torch.Tensor:
    by_head = [torch.unflatten(part, 2, (heads, -1)).transpose(1, 2) for part in (query, key, value)]
    return scaled_dot_product_attention(by_head[0], by_head[1], by_head[2]).transpose(1, 2).flatten(2)


class _BlockedAttention(torch.autograd.Function):
    """Exported as ONNX Runtime's own operator, which works in blocks that stay in the processor's cache."""

    @staticmethod
    def forward(_: Any, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, heads: int) -> torch.Tensor:
        return _attention(query, key, value, heads)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        return graph.op("com.microsoft::MultiHeadAttention", query, key, value, num_heads_i=heads).setType(query.type())


class _Encoder(torch.nn.Module):
    def __init__(self, encoder: Any, attention: Any) -> None:
        super().__init__()
        self.encoder, self.attention = encoder, attention

    def forward(self, features: torch.Tensor) -> Any:
        encoder = self.encoder
        states = gelu(encoder.conv2(gelu(encoder.conv1(features)))).transpose(1, 2) + encoder.embed_positions.weight
        for layer in encoder.layers:
            own, normal = layer.self_attn, layer.self_attn_layer_norm(states)
            attended = self.attention(own.q_proj(normal), own.k_proj(normal), own.v_proj(normal), own.num_heads)
            states = states + own.out_proj(attended)
            states = states + layer.fc2(gelu(layer.fc1(layer.final_layer_norm(states))))
        return encoder.layer_norm(states)


def convert(source: str, folder: Path, runtime: str) -> None:
    model = WhisperModel.from_pretrained(download(source), dtype=torch.float32)
    features = {"features": torch.zeros(1, model.config.num_mel_bins, 3000)}
    attention = _attention if runtime == "openvino" else _BlockedAttention.apply
    with torch.no_grad():
        export(_Encoder(model.encoder, attention), features, {}, folder / "model.onnx")
    del model
    if runtime == "onnxruntime":
        quantise(folder)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]), sys.argv[3])
