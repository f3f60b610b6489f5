"""The English and Italian Stanza taggers that come with lectern, run on ONNX Runtime."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lectern_core.model_cache import prepared_model
from lectern_core.onnx_runtime import open_session
from lectern_nlp.lemmas import lemma
from lectern_nlp.tokens import PATTERNS, Token

TAGGERS = Path(__file__).parent / "taggers"
_UNKNOWN = 1
_MAX_CHARACTERS = 40
_MAX_BATCH = 256


class ShippedTagger:
    def __init__(self, cache: Path, language: str) -> None:
        source = TAGGERS / f"{language}.pt"
        name = f"tagger-{language}-{hashlib.sha256(source.read_bytes()).hexdigest()[:8]}"
        folder = prepared_model(cache, name, "lectern_nlp.convert_tagger", str(source))
        units = json.loads((folder / "vocabulary.json").read_bytes())
        self._language = language
        self._word_ids = {word: n for n, word in enumerate(units["word"])}
        self._character_ids = {character: n for n, character in enumerate(units["char"])}
        self._tags = np.array(units["upos"], object)
        self._words = open_session(folder / "words.onnx", 1)
        self._sentences = open_session(folder / "sentences.onnx", 1)

    def tag(self, sentences: Sequence[str]) -> list[list[Token]]:
        found = [list(PATTERNS[self._language].finditer(sentence)) for sentence in sentences]
        tags = self.tag_words([[match[0] for match in matches] for matches in found])
        return [
            [
                Token(match[0], match.start(), tag, lemma(match[0], tag == "VERB", self._language))
                for match, tag in zip(matches, sentence_tags, strict=True)
            ]
            for matches, sentence_tags in zip(found, tags, strict=True)
        ]

    def tag_words(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        rows: dict[str, int] = {}
        numbered = [[rows.setdefault(word, len(rows)) for word in sentence] for sentence in sentences]
        vectors = self._word_vectors([word.replace("’", "'")[-_MAX_CHARACTERS:] for word in rows])
        tags: list[list[str]] = [[] for _ in sentences]
        for batch in _of_equal_length(numbered):
            [best] = self._sentences.run(None, {"vectors": vectors[np.array([numbered[n] for n in batch])]})
            for n, sentence_tags in zip(batch, self._tags[best].tolist(), strict=True):
                tags[n] = sentence_tags
        return tags

    def _word_vectors(self, words: list[str]) -> NDArray[np.float32]:
        vectors = np.empty((len(words), self._sentences.get_inputs()[0].shape[2]), np.float32)
        for batch in _of_equal_length(words):
            inputs = {
                "words": np.array([self._word_ids.get(words[n].lower(), _UNKNOWN) for n in batch]),
                "characters": np.array([[self._character_ids.get(c, _UNKNOWN) for c in words[n]] for n in batch]),
            }
            vectors[batch] = self._words.run(None, inputs)[0]
        return vectors


def _of_equal_length(items: Sequence[Sized]) -> Iterator[list[int]]:
    groups = defaultdict(list)
    for n, item in enumerate(items):
        if len(item):
            groups[len(item)].append(n)
    for group in groups.values():
        for first in range(0, len(group), _MAX_BATCH):
            yield group[first : first + _MAX_BATCH]
