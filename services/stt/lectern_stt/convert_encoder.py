"""Usage: python -m lectern_stt.convert_encoder MODEL FOLDER RUNTIME

Writes Whisper's encoder as ONNX parts, named after the states that each takes: in floats for openvino, or
in 8 bits for onnxruntime.
"""

import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import gelu, scaled_dot_product_attention
from transformers import WhisperModel

from lectern_core.onnx_export import download, export, quantise

# By depth. Only `small` has been measured with fewer states, so other sizes keep them all.
_STATES_FROM_LAYER = {12: {4: 1200, 7: 960}}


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


class _Part(torch.nn.Module):
    def __init__(self, encoder: Any, layers: range, attention: Any) -> None:
        super().__init__()
        self.encoder, self.layers, self.attention = encoder, layers, attention

    def forward(self, states: torch.Tensor) -> Any:
        encoder = self.encoder
        if self.layers.start == 0:
            states = gelu(encoder.conv2(gelu(encoder.conv1(states)))).transpose(1, 2) + encoder.embed_positions.weight
        for layer in encoder.layers[self.layers.start : self.layers.stop]:
            own, normal = layer.self_attn, layer.self_attn_layer_norm(states)
            attended = self.attention(own.q_proj(normal), own.k_proj(normal), own.v_proj(normal), own.num_heads)
            states = states + own.out_proj(attended)
            states = states + layer.fc2(gelu(layer.fc1(layer.final_layer_norm(states))))
        return encoder.layer_norm(states) if self.layers.stop == len(encoder.layers) else states


def convert(source: str, folder: Path, runtime: str) -> None:
    encoder = WhisperModel.from_pretrained(download(source), dtype=torch.float32).encoder
    config, depth = encoder.config, len(encoder.layers)
    states = {0: config.max_source_positions} | _STATES_FROM_LAYER.get(depth, {})
    attention = _attention if runtime == "openvino" else _BlockedAttention.apply
    for first, end in pairwise([*states, depth]):
        shape = (1, states[first], config.d_model) if first else (1, config.num_mel_bins, 3000)
        (part := folder / str(states[first])).mkdir()
        with torch.no_grad():
            export(
                _Part(encoder, range(first, end), attention), {"states": torch.zeros(shape)}, {}, part / "model.onnx"
            )
        if runtime == "onnxruntime":
            quantise(part)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]), sys.argv[3])
