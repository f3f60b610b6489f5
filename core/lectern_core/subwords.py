"""An embedder's tokenizer. The multilingual one takes a second to load, so its Latin part is also kept apart."""

import json
import re
import unicodedata
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from lectern_core.once import once

_MAX_TOKENS = 128
# With punctuation, and the mark that stands for a space.
_LATIN = re.compile("[\x00-\u024f\u2000-\u206f\u2581]*")


def write_latin_part(folder: Path) -> None:
    """A piece with any other character can match no Latin text, so such text is cut just as by the whole."""
    whole = json.loads((folder / "tokenizer.json").read_bytes())
    if whole["model"]["type"] == "Unigram":
        pieces = whole["model"]["vocab"]
        ids = [n for n, (piece, _) in enumerate(pieces) if _LATIN.fullmatch(piece)]
        whole["model"]["vocab"] = [pieces[n] for n in ids]
        for token in whole["added_tokens"]:
            token["id"] = ids.index(token["id"])
        (folder / "latin.json").write_text(json.dumps(whole))
        np.save(folder / "latin_ids.npy", ids)


class Subwords:
    def __init__(self, folder: Path) -> None:
        self._whole = once(partial(_load, folder / "tokenizer.json"))
        self._latin_ids = np.load(folder / "latin_ids.npy") if (folder / "latin.json").exists() else None
        self._first = self._whole() if self._latin_ids is None else _load(folder / "latin.json")

    def ids(self, text: str) -> list[int]:
        if self._latin_ids is not None and _LATIN.fullmatch(unicodedata.normalize("NFKC", text)):
            return list(self._latin_ids[self._first.encode(text).ids].tolist())
        return list(self._whole().encode(text).ids)


def _load(path: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    return tokenizer
