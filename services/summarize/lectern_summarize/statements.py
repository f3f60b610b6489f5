"""Cuts speech into statements, cleans them of its habits, and judges how well each stands alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from lectern_core.normaliser import fold, stems
from lectern_core.v1.artifacts_pb2 import Analysis, PartOfSpeech
from lectern_summarize.wording import WORDINGS, Wording

_TAGS = {number: name.removeprefix("PART_OF_SPEECH_") for name, number in PartOfSpeech.items()}
_NOUNS, _VERBS = ("NOUN", "PROPN"), ("VERB", "AUX")
_FEWEST_WORDS, _MOST_WORDS, _MOST_CLAUSES = 5, 42, 3
_SYMBOL = re.compile(r"[b-df-hj-np-zA-DF-HJ-Z]|[A-Za-z]+\d\w*|[A-Z][b-df-hj-z]")
_STOPS = ".?!。？！"


class _Token(NamedTuple):
    text: str
    """With the space after it."""
    word: str
    tag: str
    sentence: int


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
    def stems(self) -> list[str]:
        return stems(self.text, self.language)


class Lecture:
    def __init__(self, analysis: Analysis, first_sentence: int, first_token: int) -> None:
        self.analysis, self.first_sentence, self._first_token = analysis, first_sentence, first_token
        self._wording = WORDINGS.get(analysis.language, Wording())
        self._firsts = np.searchsorted(analysis.token_sentence, np.arange(len(analysis.sentences) + 1)).tolist()
        self._is_punctuated = sum(text[-1] in _STOPS for text in analysis.sentences) > 0.25 * len(analysis.sentences)
        # A summary, a chapter and a glossary each read the same speech.
        self._read: dict[tuple[int, int, float], list[Statement]] = {}

    def statements(self, sentences: Sequence[int]) -> Iterator[Statement]:
        """Every way of reading these sentences, which are numbered within the lecture and in order."""
        slides = self.analysis.sentence_slide
        for sentence in (n for n in sentences if slides and slides[n]):
            yield from self._of(self._tokens(sentence), self._firsts[sentence], 0.5, is_shown=True)
        said = [n for n in sentences if not (slides and slides[n])]
        for _, run in groupby(enumerate(said), lambda pair: pair[1] - pair[0]):
            numbers = [n for _, n in run]
            tokens = [token for n in numbers for token in self._tokens(n)]
            cuts = list(self._cuts(tokens, numbers[0]))
            for n, (first, opening, _) in enumerate(cuts):
                for end, _, closing in cuts[n + 1 : n + 1 + _MOST_CLAUSES]:
                    if end - first > 1.5 * _MOST_WORDS:
                        break
                    yield from self._of(tokens[first:end], self._firsts[numbers[0]] + first, opening + closing)
                    if tokens[end - 1].word in _STOPS:
                        break

    def _tokens(self, sentence: int) -> list[_Token]:
        first, end = self._firsts[sentence : sentence + 2]
        text = self.analysis.sentences[sentence] + " "
        pieces = (text[a:b] for a, b in pairwise([*self.analysis.token_start[first:end], len(text)]))
        tags = self.analysis.token_tag[first:end]
        return [_Token(p, _plain(p), _TAGS[tag], sentence) for p, tag in zip(pieces, tags, strict=True)]

    def _cuts(self, tokens: Sequence[_Token], first_sentence: int) -> Iterator[tuple[int, float, float]]:
        """Where a statement may start or end, with what it costs to start there and to end there."""
        is_whole = not first_sentence or self.analysis.sentences[first_sentence - 1][-1] in _STOPS
        yield 0, 0 if is_whole else -1, 0
        for n, (before, token) in enumerate(pairwise(tokens), 1):
            is_turn = token.word in self._wording.turns and before.word not in self._wording.turns
            if before.word in _STOPS and before.sentence != token.sentence:
                yield n, 0, 0
            elif self._is_punctuated:
                if is_turn and before.word in (",", ";") and token.word != "and":
                    yield n, -0.3, -0.3
            elif is_turn and token.word != "and":
                yield n, 0, 0
            elif before.tag in ("ADJ", *_NOUNS) and (
                token.tag in ("DET", "INTJ")
                or (token.word in self._wording.lead_ins and not _lists_on(tokens[n : n + 4]))
            ):
                yield n, -0.5, -0.4 if before.sentence == token.sentence else 0
            elif before.sentence != token.sentence:
                yield n, -0.5, -1.5
        yield len(tokens), 0, 0 if tokens and tokens[-1].word in _STOPS else -2

    def _of(self, tokens: Sequence[_Token], first: int, merit: float, is_shown: bool = False) -> list[Statement]:
        if (key := (first, len(tokens), merit)) not in self._read:
            self._read[key] = list(self._judged(tokens, first, merit, is_shown))
        return self._read[key]

    def _judged(self, tokens: Sequence[_Token], first: int, merit: float, is_shown: bool) -> Iterator[Statement]:
        kept = list(tokens) if is_shown else _cleaned(tokens, self._wording)
        words = [token for token in kept if token.tag != "PUNCT"]
        if (2 if is_shown else _FEWEST_WORDS) <= len(words) <= _MOST_WORDS:
            text = " ".join("".join(token.text for token in kept).split()).rstrip(" ,;:-")
            merit += _merit(kept, text, self._wording) - 0.12 * (len(tokens) - len(kept))
            text = (text[0].upper() + text[1:] if text.split()[0].islower() else text) + "." * (text[-1] not in _STOPS)
            sentences = (self.first_sentence + token.sentence for token in (kept[0], kept[-1]))
            place = range(self._first_token + first, self._first_token + first + len(tokens))
            yield Statement(text, next(sentences), next(sentences), merit, self.analysis.language, is_shown, place)


def _lists_on(tokens: Sequence[_Token]) -> bool:
    """Whether they start with an "and" that joins one more thing, and not a new clause."""
    return tokens[0].tag == "CCONJ" and all(token.tag not in (*_VERBS, "PRON", "ADV") for token in tokens)


@lru_cache(maxsize=50_000)
def _plain(word: str) -> str:
    """The Italian for "is" differs from "and" only by its accent."""
    word = word.strip().lower().replace("’", "'")
    return word if word == "è" else fold(word)


def _cleaned(tokens: Sequence[_Token], wording: Wording) -> list[_Token]:
    """Without fillers, stammers, a lead-in, or a tag such as ", right?". No word is added or changed."""
    text = "".join(token.text for token in tokens)
    gone = {
        n
        for found in re.finditer(rf"(?<![\w~])(?:{wording.fillers})(?![\w~'’]),?", text, re.IGNORECASE)
        for n in range(*found.span())
    }
    kept: list[_Token] = []
    offset = 0
    for token in tokens:
        if offset in gone:
            if token.word == "," and kept and kept[-1].word == ",":
                kept.pop()
            if kept and not kept[-1].text.endswith(" "):
                kept[-1] = kept[-1]._replace(text=kept[-1].text + " " * token.text.endswith(" "))
        elif kept or not (
            token.tag in ("PUNCT", "INTJ") or token.word in wording.turns or token.word in wording.lead_ins
        ):
            kept.append(token)
            _drop_stammer(kept)
        offset += len(token.text)
    if [token.word for token in kept[-3:-1]] in ([",", "right"], [",", "ok"], [",", "okay"]):
        del kept[-3:]
    return kept


def _drop_stammer(kept: list[_Token]) -> None:
    if kept[-1].word not in [token.word for token in kept[-5:-1]]:
        return
    for size in (1, 2, 3):
        for gap in (0, 1):
            last, earlier = kept[-size:], kept[-2 * size - gap : -size - gap]
            is_repeat = len(earlier) == size and all(
                a.word == b.word and len(a.word) + (a.tag == "DET") > 1 for a, b in zip(last, earlier, strict=True)
            )
            if (
                is_repeat
                and last[-1].tag not in ("NUM", "PUNCT", "SYM")
                and (not gap or kept[-size - 1].word in (",", "--"))
            ):
                del kept[-2 * size - gap : -size]
                return


def _merit(tokens: Sequence[_Token], text: str, wording: Wording) -> float:
    words = [token for token in tokens if token.tag != "PUNCT"]
    spoken, tags = [token.word for token in words], [token.tag for token in words]

    def count(listed: frozenset[str]) -> int:
        return sum(token.word in listed for token in tokens)

    def matching(pattern: str) -> int:
        return sum(map(bool, map(re.compile(pattern).fullmatch, spoken)))

    finite = [
        n
        for n, tag in enumerate(tags)
        if tag in _VERBS
        and not re.fullmatch(wording.not_finite, spoken[n])
        and "AUX" not in tags[max(0, n - 2) : n]
        and spoken[n - 1] != "to"
    ]
    links = wording.subordinating | wording.joining
    has_subject = bool(finite) and any(tag in _NOUNS for tag in tags[: finite[0]])
    opens_with_it = (
        has_subject and finite[0] <= 7 and tags[0] in ("DET", "ADJ", *_NOUNS) and "PRON" not in tags[: finite[0] - 1]
    )
    symbols = sum(t.tag in ("NUM", "SYM", "X", "INTJ") or bool(_SYMBOL.fullmatch(t.text.strip())) for t in words[1:])
    symbols += len(spoken[0]) == 1 and tags[0] in _NOUNS
    signs = (
        (1.2, opens_with_it),
        (0.5, opens_with_it and spoken[0] in ("a", "an", "every", "un", "una", "uno", "ogni")),
        (-0.6, not has_subject),
        (-2.5, wording.needs_a_subject and tags[0] == "AUX"),
        (-2.5, bool(re.search(wording.left_open, fold(text)))),
        (
            -3.0,
            len(finite) <= count(wording.subordinating) + sum(t.word == "that" and t.tag != "DET" for t in words[1:]),
        ),
        (-2.0, sum(links.isdisjoint(spoken[a:b]) for a, b in pairwise(finite)) * ("," not in text)),
        (-1.5, sum(a.tag in ("ADJ", *_NOUNS) and b.tag == "DET" for a, b in pairwise(tokens))),
        (-2.5, spoken[0] in wording.points_back),
        (
            -3.0,
            tags[-1] not in ("ADJ", "VERB", "ADV", "NUM", "PRON", *_NOUNS)
            or "CCONJ" in tags[-2:-1] * (len(spoken[-1]) < 4),
        ),
        (-0.8, tags[-1] not in ("ADJ", *_NOUNS)),
        (-5.0, text.endswith("?")),
        (-4.0, bool(re.search(r"--|\.\.|…|[\[\]]|[.?!] ", text)) or text.count('"') % 2),
        (0.9, bool(re.search(wording.explains, fold(text)))),
        (
            0.12,
            min(
                12,
                len({w for w, tag in zip(spoken, tags, strict=True) if tag in ("NOUN", "ADJ", "VERB") and len(w) > 4}),
            ),
        ),
        (-0.7, count(wording.points)),
        (-2.0, count(wording.demonstratives)),
        (-0.35, matching(wording.personal)),
        (-0.4, matching(wording.telling)),
        (-0.7, count(wording.vague)),
        (-0.8, count(wording.algebra) + symbols),
        (-1.0, sum(a == b == "ADP" or (a == "DET" and b in ("DET", "ADP", *_VERBS)) for a, b in pairwise(tags))),
        (-1.0, sum(a.tag in ("AUX", "DET", "ADP", "SCONJ", "PART") and b.word == "," for a, b in pairwise(tokens))),
        (
            -0.7,
            sum(
                a.word == "," and b.tag in ("AUX", "DET", "NOUN", "PRON") and b.word != "which"
                for a, b in pairwise(tokens)
            ),
        ),
        (
            -0.5,
            len(pairs := [p for p, tag in zip(pairwise(spoken), tags[1:], strict=True) if tag != "DET"])
            - len(set(pairs)),
        ),
        (-0.25, max(0, 11 - len(words))),
        (-0.5, max(0, 8 - len(words))),
        (-0.08, max(0, len(words) - 26)),
        (-0.35, max(0, len(finite) - 2) + max(0, text.count(",") - 2)),
    )
    return sum(weight * amount for weight, amount in signs)
