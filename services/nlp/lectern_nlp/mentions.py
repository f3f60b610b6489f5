"""Finds the places in a tagged sentence where a term may be said."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lectern_core.normaliser import fold
from lectern_nlp.tokens import Token

MAX_WORDS = 4
MAX_GAP_MS = 2000

_LINKS = {
    "en": {"of", "'s"},
    "it": {"di", "d'", "del", "dello", "della", "dell'", "dei", "degli", "delle", "a", "da", "in", "per"},
}
_NUMBERED = {
    "figure", "table", "lab", "chapter", "section", "theorem", "lemma", "algorithm", "appendix",
    "figura", "tabella", "laboratorio", "capitolo", "teorema", "articolo", "legge", "canto",
}  # fmt: skip
_HABITS = {("little", "bit"), ("a", "bit"), ("a", "second"), ("of", "course"), ("in", "fact"), ("in", "general")}
_FILLER = re.compile(r"u+[hm]+|e+h+m*|m+h+m*|h+m+|[ao]+h+|erm|ok(?:ay)?|yeah|yep|beh|mah|boh|vabb?e|cioe|x{2,}")
_NOUN, _ADJECTIVE, _PARTICIPLE, _LINK, _NUMBER, _OTHER = "NAPL9."


class Mention(NamedTuple):
    key: str
    first: int
    last: int


class _Word(NamedTuple):
    """A token, or several joined by hyphens."""

    kind: str
    key: str
    first: int
    last: int


def find_mentions(tokens: Sequence[Token], start_ms: Sequence[int], language: str) -> Iterator[Mention]:
    """Nouns and adjectives, alone and in runs that are close in time and may pass one linking word.

    The runs of two are the paper's binomials: noun-noun, noun-adjective and adjective-noun.
    """
    words = list(_words(tokens, language))
    for n, head in enumerate(words):
        if head.kind in (_NOUN, _ADJECTIVE):
            yield Mention(head.key, head.first, head.last)
        elif head.kind != _PARTICIPLE:
            continue
        keys, has_noun, linked, before = [head.key], head.kind == _NOUN, False, head
        for word in words[n + 1 : n + MAX_WORDS + 1]:
            if start_ms[word.first] - start_ms[before.last] > MAX_GAP_MS or word.key in keys:
                break
            if word.kind == _NUMBER and keys[-1] in _NUMBERED and before is head:
                yield Mention(f"{head.key} {word.key}", head.first, word.last)
            if word.kind == _LINK and has_noun and not linked:
                linked = True
            elif word.kind in (_NOUN, _ADJECTIVE, _PARTICIPLE) and len(keys) < MAX_WORDS:
                keys.append(word.key)
                has_noun |= word.kind == _NOUN
                ends_well = word.kind == _ADJECTIVE and has_noun and before.kind != _LINK
                if word.kind == _NOUN or ends_well:
                    yield Mention(" ".join(keys), head.first, word.last)
            else:
                break
            before = word


def _words(tokens: Sequence[Token], language: str) -> Iterator[_Word]:
    first, awaits_noun = 0, False
    while first < len(tokens):
        last = first
        while last + 2 < len(tokens) and _is_hyphen(*tokens[last : last + 3]):
            last += 2
        token = tokens[last]
        kind = _kind(token, tokens[first - 1] if first else None, language)
        # Hyphens mislead the tagger, but after "a write-ahead" only a noun can come.
        if awaits_noun and token.tag == "VERB":
            kind = _NOUN
        awaits_noun = last > first > 0 and kind != _NOUN and tokens[first - 1].tag == "DET"
        if last > first:
            parts = [fold(part.text) for part in tokens[first:last:2]]
            # A stammer ("the-the") is no compound.
            kind = _OTHER if token.lemma in parts else _NOUN if kind == _NOUN else _ADJECTIVE
            yield _Word(kind, " ".join([*parts, token.lemma]), first, last)
        else:
            yield _Word(kind, fold(token.text) if kind == _PARTICIPLE else token.lemma, first, last)
        first = last + 1


def _is_hyphen(left: Token, middle: Token, right: Token) -> bool:
    touching = middle.text in "-‐–" and left.end == middle.start and middle.end == right.start
    return touching and left.text[-1].isalnum() and right.text[0].isalnum()


def _kind(token: Token, before: Token | None, language: str) -> str:
    if before and (before.lemma, token.lemma) in _HABITS:
        return _OTHER
    if token.text[0].isdigit() and not token.text[1:].isalpha():
        return _NUMBER
    if token.lemma[:1].isdigit() and before and before.lemma in _NUMBERED:
        return _NUMBER
    if token.tag in ("NOUN", "PROPN", "ADJ", "X"):
        if not any(map(str.isalpha, token.text)) or "'" in token.lemma or _FILLER.fullmatch(token.lemma):
            return _OTHER
        return _ADJECTIVE if token.tag == "ADJ" else _NOUN
    if token.tag in ("ADP", "PART"):
        links = _LINKS.get(language)
        is_link = token.text.lower().replace("’", "'") in links if links else token.tag == "ADP"
        return _LINK if is_link else _OTHER
    # "a distributed system" and "the running time" hold terms; "is running code" does not.
    modifies = before is not None and before.tag in ("DET", "ADJ", "ADP")
    if language == "en" and token.tag == "VERB" and modifies and before is not None:
        return _PARTICIPLE if token.text.endswith(("ed",) if before.tag == "ADP" else ("ed", "ing")) else _OTHER
    return _OTHER
