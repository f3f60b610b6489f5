"""Cuts speech into statements, in every way that might read well."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

import numpy as np

from lectern_core.normaliser import STOPS, fold, stems
from lectern_core.v1.artifacts_pb2 import Analysis, PartOfSpeech
from lectern_summarize.clauses import spans
from lectern_summarize.cleaning import cleaned
from lectern_summarize.merit import is_promising, merit_of
from lectern_summarize.wording import WORDINGS, Token, Wording

_TAGS = {number: name.removeprefix("PART_OF_SPEECH_") for name, number in PartOfSpeech.items()}
_FEWEST_WORDS, _MOST_WORDS = 5, 42


@dataclass(frozen=True)
class Statement:
    text: str
    first_sentence: int
    last_sentence: int
    merit: float
    """Above 0 it reads well alone."""
    language: str
    is_shown: bool = False
    tokens: range = range(0)
    """Its place among its sentences' tokens. Statements that share one overlap."""
    article: str = ""
    url: str = ""

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def stems(self) -> list[str]:
        return stems(self.text, self.language)


class Lecture:
    def __init__(self, analysis: Analysis, first_sentence: int, first_token: int) -> None:
        self.analysis = analysis
        self.first_sentence = first_sentence
        self._first_token = first_token
        self._wording = WORDINGS.get(analysis.language, Wording())
        self._firsts = np.searchsorted(analysis.token_sentence, np.arange(len(analysis.sentences) + 1)).tolist()
        self._is_punctuated = sum(text[-1] in STOPS for text in analysis.sentences) > 0.25 * len(analysis.sentences)
        # A summary, a chapter and a glossary each read the same speech.
        self._read: dict[tuple[int, int, float], list[Statement]] = {}

    def statements(self, sentences: Sequence[int], only_promising: bool = False) -> Iterator[Statement]:
        """Every way of reading these sentences, which are numbered within the lecture and in order."""
        slides = self.analysis.sentence_slide
        for sentence in (n for n in sentences if slides and slides[n]):
            yield from self._of(self._tokens(sentence), self._firsts[sentence], 0.5, is_shown=True)
        said = [n for n in sentences if not (slides and slides[n])]
        for _, run in groupby(enumerate(said), lambda pair: pair[1] - pair[0]):
            numbers = [n for _, n in run]
            tokens = [token for n in numbers for token in self._tokens(n)]
            earlier = self._tokens(numbers[0] - 1) if numbers[0] and not (slides and slides[numbers[0] - 1]) else []
            for first, end, merit in spans(earlier, tokens, self._wording, self._is_punctuated):
                reading = tokens[first:end]
                if len(reading) <= 1.5 * _MOST_WORDS and (not only_promising or is_promising(reading, self._wording)):
                    yield from self._of(reading, self._firsts[numbers[0]] + first, merit)

    def _tokens(self, sentence: int) -> list[Token]:
        first, end = self._firsts[sentence : sentence + 2]
        text = self.analysis.sentences[sentence] + " "
        pieces = (text[a:b] for a, b in pairwise([*self.analysis.token_start[first:end], len(text)]))
        tags = self.analysis.token_tag[first:end]
        return [Token(p, _plain(p), _TAGS[tag], sentence) for p, tag in zip(pieces, tags, strict=True)]

    def _of(self, tokens: Sequence[Token], first: int, merit: float, is_shown: bool = False) -> list[Statement]:
        if (key := (first, len(tokens), merit)) not in self._read:
            self._read[key] = list(self._judged(tokens, first, merit, is_shown))
        return self._read[key]

    def _judged(self, tokens: Sequence[Token], first: int, merit: float, is_shown: bool) -> Iterator[Statement]:
        kept = list(tokens) if is_shown else cleaned(tokens, self._wording)
        words = [token for token in kept if token.tag != "PUNCT"]
        if (2 if is_shown else _FEWEST_WORDS) <= len(words) <= _MOST_WORDS:
            text = " ".join("".join(token.text for token in kept).split()).rstrip(" ,;:-")
            merit += merit_of(kept, text, self._wording) - 0.12 * (len(tokens) - len(kept))
            text = (text[0].upper() + text[1:] if text.split()[0].islower() else text) + "." * (text[-1] not in STOPS)
            sentences = (self.first_sentence + token.sentence for token in (kept[0], kept[-1]))
            place = range(self._first_token + first, self._first_token + first + len(tokens))
            yield Statement(text, next(sentences), next(sentences), merit, self.analysis.language, is_shown, place)


@lru_cache(maxsize=50_000)
def _plain(word: str) -> str:
    """The Italian for "is" differs from "and" only by its accent."""
    word = word.strip().lower().replace("’", "'")
    return word if word == "è" else fold(word)
