"""Usage: python -m lectern_stt.convert_decoder MODEL FOLDER

Writes Whisper's decoder as the 8-bit ONNX stages that lie between its attentions. decoder.py runs them.
"""

import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import gelu
from transformers import GenerationConfig, WhisperModel

from lectern_core.onnx_export import download, export, quantise


def _linear(rows: torch.Tensor, *layers: Any) -> torch.Tensor:
    """The runtime quantises all rows to one scale, so each is brought to the same size first."""
    weight = torch.cat([layer.weight for layer in layers])
    biases = [getattr(layer, "bias", None) for layer in layers]
    bias = torch.cat([torch.zeros(len(x.weight)) if b is None else b for x, b in zip(layers, biases, strict=True)])
    size = rows.abs().amax(-1, keepdim=True) + 1e-6
    return (rows / size) @ weight.T.contiguous() * size + bias


class _Stage(torch.nn.Module):
    def __init__(self, decoder: Any, work: Callable[..., torch.Tensor]) -> None:
        super().__init__()
        self.decoder, self.work = decoder, work

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.work(*inputs)


def _stages(decoder: Any, number: int) -> dict[str, Callable[..., torch.Tensor]]:
    """`ask` gives the query for the sound. `pass` finishes the layer, and starts the next one or gives the logits."""
    layer = decoder.layers[number]
    heard = layer.encoder_attn

    def ask(state: torch.Tensor, attended: torch.Tensor) -> torch.Tensor:
        state = state + _linear(attended, layer.self_attn.out_proj)
        return torch.cat([state, _linear(layer.encoder_attn_layer_norm(state), heard.q_proj)], -1)

    def pass_on(state: torch.Tensor, attended: torch.Tensor) -> torch.Tensor:
        state = state + _linear(attended, heard.out_proj)
        state = state + _linear(gelu(_linear(layer.final_layer_norm(state), layer.fc1)), layer.fc2)
        return _start(decoder.layers[number + 1], state) if number + 1 < len(decoder.layers) else state

    return {"memory": lambda states: _linear(states, heard.k_proj, heard.v_proj), "ask": ask, "pass": pass_on}


def _start(layer: Any, state: torch.Tensor) -> torch.Tensor:
    own = layer.self_attn
    return torch.cat([state, _linear(layer.self_attn_layer_norm(state), own.q_proj, own.k_proj, own.v_proj)], -1)


def convert(source: str, folder: Path) -> None:
    downloaded = Path(download(source))
    decoder = WhisperModel.from_pretrained(downloaded, dtype=torch.float32).decoder.requires_grad_(False)
    config, generation = decoder.config, GenerationConfig.from_pretrained(downloaded)
    stages: dict[str, Callable[..., torch.Tensor]] = {
        "start": lambda state: _start(decoder.layers[0], state),
        "logits": lambda state: _linear(decoder.layer_norm(state), decoder.embed_tokens),
    }
    for number in range(len(decoder.layers)):
        stages |= {f"{name}{number}": work for name, work in _stages(decoder, number).items()}
    for name, work in stages.items():
        inputs = {f"in{n}": torch.ones(2, config.d_model) for n in range(work.__code__.co_argcount)}
        (folder / name).mkdir()
        export(_Stage(decoder, work), inputs, {key: [0] for key in inputs}, folder / name / "model.onnx")
        quantise(folder / name)
    np.save(folder / "tokens.npy", decoder.embed_tokens.weight.half().numpy())
    np.save(folder / "positions.npy", decoder.embed_positions.weight.numpy())
    layers, heads = config.decoder_layers, config.decoder_attention_heads
    # Whisper itself falls back on the upper half of the layers.
    aligning = getattr(generation, "alignment_heads", None) or [
        [x, h] for x in range(layers // 2, layers) for h in range(heads)
    ]
    shape = {"layers": layers, "heads": heads, "aligning": aligning, "mel_bins": config.num_mel_bins}
    (folder / "shape.json").write_text(json.dumps(shape))
    shutil.copyfile(downloaded / "tokenizer.json", folder / "tokenizer.json")


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
