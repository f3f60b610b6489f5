"""Usage: python -m lectern_summarize.convert_writer MODEL FOLDER

Writes a CTranslate2 copy of a transformers model, its tokenizer, and what it needs to be prompted.
"""

import json
import sys
from pathlib import Path
from statistics import fmean

from ctranslate2 import Generator, Translator
from ctranslate2.converters import TransformersConverter
from huggingface_hub import metadata_load
from transformers import AutoConfig, AutoTokenizer

from lectern_core.onnx_export import download

_PROBE = "A cache keeps recently used data close to the processor. When it is full, the oldest entry is dropped."
_MOST_LOSS = 0.5
"""In nats a token."""


def _arithmetic(folder: Path, tokens: list[str], is_translator: bool) -> str:
    """Some models have a few huge activations, and write gibberish when those are rounded to 8 bits."""

    def likelihood(kind: str) -> float:
        model = (Translator if is_translator else Generator)(str(folder), compute_type=kind)
        [scored] = model.score_batch(*[[tokens]] * (1 + is_translator))
        return fmean(scored.log_probs)

    return "int8" if likelihood("float32") - likelihood("int8") < _MOST_LOSS else "float32"


def convert(source: str, folder: Path) -> None:
    original = Path(download(source))
    TransformersConverter(str(original)).convert(str(folder), quantization="int8_float32", force=True)
    tokenizer = AutoTokenizer.from_pretrained(original)
    config = AutoConfig.from_pretrained(original)
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    card = (metadata_load(original / "README.md") if (original / "README.md").is_file() else None) or {}
    languages = card.get("language") or []
    template = "summarize: {text}" if "t5" in config.model_type else "{text}"
    if not config.is_encoder_decoder:
        messages = [{"role": "system", "content": "{instruction}"}, {"role": "user", "content": "{text}"}]
        template = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
    probe = tokenizer.tokenize(
        template.replace("{instruction}", "Summarise.").replace("{text}", _PROBE),
        add_special_tokens=config.is_encoder_decoder,
    )
    facts = {
        "compute_type": _arithmetic(folder, probe, config.is_encoder_decoder),
        "is_chat": not config.is_encoder_decoder,
        "template": template,
        "languages": [languages] if isinstance(languages, str) else languages,
    }
    (folder / "writer.json").write_text(json.dumps(facts), encoding="utf-8")


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
