"""Usage: python -m lectern_core.convert_embedder MODEL FOLDER"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from lectern_core.onnx_export import download, export, quantise
from lectern_core.subwords import write_latin_part


class _MeanOfTokens(torch.nn.Module):
    """The network after its token table, which stays outside so that it can be memory-mapped.

    It gives the mean over the tokens at the last layer, and two thirds of the way there.
    """

    def __init__(self, bert: Any) -> None:
        super().__init__()
        self.embeddings, self.layers = bert.embeddings, bert.encoder.layer

    def forward(self, token_vectors: torch.Tensor) -> torch.Tensor:
        table = self.embeddings
        positions = table.position_embeddings.weight + table.token_type_embeddings.weight[0]
        states: torch.Tensor = table.LayerNorm(token_vectors + positions[: token_vectors.shape[1]])
        means = []
        for layer in self.layers:
            states = layer(states)
            means.append(states.mean(1))
        return torch.stack([means[-1], means[2 * len(means) // 3 - 1]])


def convert(source: str, folder: Path) -> None:
    model = SentenceTransformer(download(source), device="cpu", model_kwargs={"attn_implementation": "eager"})
    bert = model[0].auto_model
    table = bert.embeddings.word_embeddings.weight.detach()
    np.save(folder / "token_vectors.npy", table.half().numpy())
    model.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    write_latin_part(folder)
    example = {"token_vectors": table[:16].reshape(2, 8, -1)}
    export(_MeanOfTokens(bert), example, {"token_vectors": [0, 1]}, folder / "model.onnx")
    quantise(folder)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
