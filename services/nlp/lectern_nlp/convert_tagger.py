"""Usage: python -m lectern_nlp.convert_tagger STANZA_TAGGER FOLDER

Splits a Stanza tagger into two ONNX networks, so that each distinct word is spelled out only once.
"""

import json
import sys
from pathlib import Path
from typing import Any

import torch
from stanza.models.pos.trainer import Trainer

from lectern_core.onnx_export import export


class _Words(torch.nn.Module):
    def __init__(self, tagger: Any) -> None:
        super().__init__()
        self.tagger = tagger

    def forward(self, words: torch.Tensor, characters: torch.Tensor) -> torch.Tensor:
        speller = self.tagger.charmodel
        first = [s.expand(-1, words.shape[0], -1) for s in (speller.charlstm_h_init, speller.charlstm_c_init)]
        states, _ = speller.charlstm.lstm(speller.char_emb(characters), tuple(first))
        spelling = (states * torch.sigmoid(speller.char_attn(states))).sum(1)
        return torch.cat([self.tagger.word_emb(words), self.tagger.trans_char(spelling)], 1)


class _Sentences(torch.nn.Module):
    def __init__(self, tagger: Any) -> None:
        super().__init__()
        self.tagger = tagger

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        tagger, layer = self.tagger, self.tagger.taggerlstm
        first = [s.expand(-1, vectors.shape[0], -1) for s in (tagger.taggerlstm_h_init, tagger.taggerlstm_c_init)]
        states, _ = layer.lstm[0].lstm(vectors, tuple(first))
        states = states + torch.sigmoid(layer.gate[0](vectors)) * torch.tanh(layer.highway[0](vectors))
        return torch.argmax(tagger.upos_clf(torch.relu(tagger.upos_hid(states))), 2)


def convert(source: str, folder: Path) -> None:
    trainer = Trainer(model_file=source, device="cpu")
    units = {name: trainer.vocab[name].state_dict()["_id2unit"] for name in ("word", "char", "upos")}
    (folder / "vocabulary.json").write_text(json.dumps(units))
    words = {"words": torch.ones(2, dtype=torch.long), "characters": torch.ones(2, 3, dtype=torch.long)}
    export(_Words(trainer.model), words, {"words": [0], "characters": [0, 1]}, folder / "words.onnx")
    vectors = {"vectors": torch.ones(2, 3, len(trainer.model.drop_replacement))}
    export(_Sentences(trainer.model), vectors, {"vectors": [0, 1]}, folder / "sentences.onnx")


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
