"""Stanza's published models, for the languages that lectern ships no tagger for."""

import threading
from collections.abc import Sequence
from pathlib import Path

from lectern_core.errors import UnavailableError
from lectern_core.imports import heavy_imports
from lectern_core.normaliser import fold
from lectern_nlp.tokens import Token

# Stanza adds mwt by itself in the languages that have one. Its parsers would exhaust memory.
_PROCESSORS = "tokenize,pos,lemma"


class PublishedTagger:
    def __init__(self, cache: Path, language: str) -> None:
        with heavy_imports:
            import stanza

        folder = cache / "stanza"
        options = {"processors": _PROCESSORS, "package": "default_fast", "logging_level": "ERROR"}
        try:
            if not (ready := folder / f"{language}.ready").exists():
                stanza.download(language, model_dir=str(folder), **options)
                ready.touch()
            self._pipeline = stanza.Pipeline(
                language, dir=str(folder), download_method=None, tokenize_no_ssplit=True, **options
            )
        except Exception as error:  # Stanza passes on whatever its downloaders raise.
            raise UnavailableError(
                language,
                f"Stanza's models for the language '{language}' could not be had ({type(error).__name__})",
                f"Run `lectern models --language {language}` on a machine that reaches them and copy "
                f"{folder} here or, if the language is wrong, give --language",
            ) from error
        self._one_at_a_time = threading.Lock()

    def tag(self, sentences: Sequence[str]) -> list[list[Token]]:
        with self._one_at_a_time:
            documents = self._pipeline.bulk_process(list(sentences))
        # A token such as German "im" expands to words that are not in the text: only tokens have offsets.
        return [
            [
                Token(token.text, token.start_char, word.upos or "X", fold(word.lemma or token.text))
                for sentence in document.sentences
                for token in sentence.tokens
                for word in token.words[:1]
            ]
            for document in documents
        ]
