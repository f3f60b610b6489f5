"""Finds where in a run of speech a statement may start or end."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from lectern_core.normaliser import STOPS
from lectern_summarize.wording import NOUNS, VERBS, Token, Wording

_MOST_CLAUSES = 3
_TOKENS_LOOKED_BACK, _TOKENS_OF_A_CONDITION = 25, 8


class _Cut(NamedTuple):
    """With the merit of starting and of ending there, or None where that is not allowed."""

    place: int
    opening: float | None
    closing: float | None


def spans(
    earlier: Sequence[Token], tokens: Sequence[Token], wording: Wording, is_punctuated: bool
) -> Iterator[tuple[int, int, float]]:
    """Each run of up to three clauses within a sentence: its first token, its end, and the merit of cutting there.

    `earlier` is what was said just before the tokens.
    """
    is_whole = not earlier or earlier[-1].word in STOPS
    cuts = [
        _Cut(0, 0 if is_whole else _unless_bound(earlier, wording, -1), None),
        *_inner_cuts(tokens, wording, is_punctuated),
        _Cut(len(tokens), None, 0 if tokens and tokens[-1].word in STOPS else -2),
    ]
    ends = [(cut.place, cut.closing) for cut in cuts if cut.closing is not None]
    passed = 0
    for first, opening, closes in cuts:
        passed += closes is not None
        if opening is None:
            continue
        for end, closing in ends[passed : passed + _MOST_CLAUSES]:
            yield first, end, opening + closing
            if tokens[end - 1].word in STOPS:
                break


def _inner_cuts(tokens: Sequence[Token], wording: Wording, is_punctuated: bool) -> Iterator[_Cut]:
    start = 0
    for n, (before, token) in enumerate(pairwise(tokens), 1):
        is_turn = token.word in wording.turns and before.word not in wording.turns and token.word != "and"
        so_far = tokens[max(start, n - _TOKENS_LOOKED_BACK) : n]
        if before.word in STOPS and before.sentence != token.sentence:
            yield _Cut(start := n, 0, 0)
        elif (before.word == "that" or before.word in wording.subordinating) and _vouches(so_far, wording):
            yield _Cut(n, -0.3, None)
        elif is_punctuated:
            if before.word in (",", ";") and is_turn:
                yield _Cut(n, -0.3, -0.3)
            elif before.word in (",", ";", ":", "--") and _starts_a_clause(tokens[n : n + 7]):
                yield _at_a_comma(n, so_far, wording)
        elif is_turn:
            yield _Cut(n, 0, 0)
        elif before.tag in ("ADJ", *NOUNS) and (
            token.tag in ("DET", "INTJ") or (token.word in wording.lead_ins and not _lists_on(tokens[n : n + 4]))
        ):
            yield _Cut(n, _unless_bound(so_far, wording, -0.5), -0.4 if before.sentence == token.sentence else 0)
        elif before.sentence != token.sentence:
            yield _Cut(n, _unless_bound(so_far, wording, -0.5), -1.5)


def _unless_bound(before: Sequence[Token], wording: Wording, merit: float) -> float | None:
    """A pause after "whether" or "of" starts nothing, and neither does the second half of a condition."""
    hangs = before[-1].tag in ("SCONJ", "ADP", "DET", "AUX") and before[-1].word not in wording.turns
    return None if hangs or any(token.word in wording.supposes for token in before[-_TOKENS_OF_A_CONDITION:]) else merit


def _at_a_comma(place: int, before: Sequence[Token], wording: Wording) -> _Cut:
    """A clause after a bare phrase goes on from it, and one after "if" is needed to finish that."""
    piece = list(takewhile(lambda token: token.tag != "PUNCT", reversed(before[:-1])))
    is_a_phrase = any(token.tag in NOUNS for token in piece) and not any(
        token.tag in VERBS and not re.fullmatch(wording.not_finite, token.word) for token in piece
    )
    is_unfinished = any(token.word in wording.supposes for token in piece)
    return _Cut(place, None if is_a_phrase or _restricts(before, wording) else -0.8, None if is_unfinished else -0.8)


def _vouches(tokens: Sequence[Token], wording: Wording) -> bool:
    """Whether they end as "it turns out that" does, and nothing earlier takes that back."""
    words = [token.word for token in tokens]
    found = re.search(wording.asserts, text := " ".join(words))
    if not found or not wording.negation.isdisjoint(words):
        return False
    return not _restricts(tokens[: text.count(" ", 0, found.start())], wording)


def _restricts(tokens: Sequence[Token], wording: Wording) -> bool:
    """Whether what follows them holds only on a condition, or in a setting such as "in a finite space"."""
    opens_a_phrase = (True, *map(wording.leads_in, tokens))
    return any(
        token.word in wording.supposes or (opens and token.tag == "ADP")
        for token, opens in zip(tokens, opens_a_phrase, strict=False)
    )


def _starts_a_clause(tokens: Sequence[Token]) -> bool:
    """Whether a subject and its verb come next, so that the comma before them could have been a full stop."""

    def kind(token: Token) -> str:
        is_participle = token.tag == "VERB" and token.word.endswith(("ed", "ing"))
        return "X" if is_participle or token.word in ("which", "who", "that") else token.tag

    tags = " ".join(map(kind, tokens))
    return bool(re.match(r"(CCONJ )?(ADV )?(PRON |(DET )?(ADJ |NUM )*(NOUN |PROPN )+)(ADV )?(VERB|AUX)", tags))


def _lists_on(tokens: Sequence[Token]) -> bool:
    """Whether they start with an "and" that joins one more thing, and not a new clause."""
    return tokens[0].tag == "CCONJ" and all(token.tag not in (*VERBS, "PRON", "ADV") for token in tokens)
