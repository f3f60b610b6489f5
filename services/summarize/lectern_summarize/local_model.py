"""A transformers model on this machine, run in batches from an int8 CTranslate2 copy."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lectern_core.chat import conversation
from lectern_core.imports import import_without
from lectern_core.model_cache import prepared_model
from lectern_core.once import once

_MOST_TOKENS_READ = 480
_BATCH = 16


class LocalModel:
    def __init__(self, folder: Path, device: str, threads: int) -> None:
        from tokenizers import Tokenizer

        ctranslate2 = import_without("ctranslate2", ("torch", "transformers"))
        facts = json.loads((folder / "writer.json").read_bytes())
        self.languages: list[str] = facts["languages"]
        """As its card lists them."""
        self._is_chat, self._template = facts["is_chat"], facts["template"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        kind = ctranslate2.Generator if self._is_chat else ctranslate2.Translator
        self._model: Any = kind(str(folder), device=device, compute_type=facts["compute_type"], intra_threads=threads)

    def prompt(self, instruction: str, text: str) -> str:
        ends = self._tokenizer.encode(text, add_special_tokens=False).offsets
        parts = {
            "instruction": instruction,
            "text": text[: ends[_MOST_TOKENS_READ][0]] if ends[_MOST_TOKENS_READ:] else text,
        }
        if self._is_chat:
            parts = dict(zip(parts, (message["content"] for message in conversation(*parts.values())), strict=True))
        return re.sub(r"\{(instruction|text)\}", lambda slot: parts[slot[1]], self._template)

    def write(self, prompts: Sequence[str], most_tokens: int) -> list[str]:
        tokens = [self._tokenizer.encode(prompt, add_special_tokens=not self._is_chat).tokens for prompt in prompts]
        options = {"max_batch_size": _BATCH, "beam_size": 1, "no_repeat_ngram_size": 4}
        if self._is_chat:
            results = self._model.generate_batch(
                tokens, max_length=most_tokens, include_prompt_in_result=False, **options
            )
            return [self._tokenizer.decode(result.sequences_ids[0]) for result in results]
        results = self._model.translate_batch(tokens, max_decoding_length=most_tokens, **options)
        return [
            self._tokenizer.decode([self._tokenizer.token_to_id(t) for t in result.hypotheses[0]]) for result in results
        ]


@once
def load_model(cache: Path, name: str, device: str, threads: int) -> LocalModel:
    return LocalModel(
        prepared_model(cache, f"{name}-writer-v2", "lectern_summarize.convert_writer", name), device, threads
    )
