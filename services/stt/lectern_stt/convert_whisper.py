"""Usage: python -m lectern_stt.convert_whisper MODEL FOLDER

Writes the CTranslate2 model that faster-whisper loads.
"""

import sys
from pathlib import Path

from ctranslate2.converters import TransformersConverter

from lectern_core.onnx_export import download


def convert(source: str, folder: Path) -> None:
    converter = TransformersConverter(download(source), copy_files=["tokenizer.json", "preprocessor_config.json"])
    converter.convert(str(folder), quantization="int8", force=True)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
