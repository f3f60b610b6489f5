"""What the model converters share. Only they import this, and torch with it."""

from pathlib import Path

import onnx
import torch
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic


def download(source: str) -> str:
    """A folder holding a Hugging Face model, given its name or a folder."""
    if Path(source).is_dir():
        return source
    return str(
        snapshot_download(source, allow_patterns=["*.json", "*.txt", "*.jinja", "README.md", "model*.safetensors"])
    )


def export(
    network: torch.nn.Module, inputs: dict[str, torch.Tensor], free_axes: dict[str, list[int]], path: Path
) -> None:
    torch.onnx.export(
        network.eval(),
        tuple(inputs.values()),
        str(path),
        input_names=list(inputs),
        output_names=["output"],
        dynamic_axes={name: {n: f"{name}_{n}" for n in axes} for name, axes in free_axes.items()},
        opset_version=17,
        dynamo=False,
    )


def quantise(folder: Path) -> None:
    """Replace the folder's model.onnx, and any weights beside it, with one that multiplies in 8 bits."""
    model = onnx.load(folder / "model.onnx")
    for path in folder.iterdir():
        if path.suffix not in (".json", ".npy"):
            path.unlink()
    quantize_dynamic(
        model,
        folder / "model.onnx",
        op_types_to_quantize=["MatMul"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        # Full 8-bit weights overflow the 16-bit sums of processors without VNNI.
        reduce_range=True,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
