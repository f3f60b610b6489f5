"""Judges from its words and their parts of speech how well a statement stands alone."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from lectern_core.normaliser import fold
from lectern_summarize.wording import NOUNS, VERBS, Token, Wording

_SYMBOL = re.compile(r"[b-df-hj-np-zA-DF-HJ-Z]|[A-Za-z]+\d\w*|[A-Z][b-df-hj-z]")


def is_promising(tokens: Sequence[Token], wording: Wording) -> bool:
    """A glance that spares most readings from being cleaned and judged, where there are plenty to choose from."""
    words = [token.word for token in tokens]
    opening = next((t.word for t in tokens if not wording.leads_in(t)), "")
    return (
        opening not in wording.points_back and wording.demonstratives.isdisjoint(words) and not {"?", "--"} & {*words}
    )


def merit_of(tokens: Sequence[Token], text: str, wording: Wording) -> float:
    words = [token for token in tokens if token.tag != "PUNCT"]
    spoken, tags = [token.word for token in words], [token.tag for token in words]

    def count(listed: frozenset[str]) -> int:
        return sum(token.word in listed for token in tokens)

    def matching(pattern: str) -> int:
        return sum(map(bool, map(re.compile(pattern).fullmatch, spoken)))

    finite = [
        n
        for n, tag in enumerate(tags)
        if tag in VERBS
        and not re.fullmatch(wording.not_finite, spoken[n])
        and "AUX" not in tags[max(0, n - 2) : n]
        and spoken[n - 1] != "to"
        and not (n and tag == "VERB" and tags[n - 1] in ("DET", "ADP"))
    ]
    folded = fold(text)
    links = wording.subordinating | wording.joining
    has_subject = bool(finite) and any(tag in NOUNS for tag in tags[: finite[0]])
    opens_with_it = (
        has_subject and finite[0] <= 7 and tags[0] in ("DET", "ADJ", *NOUNS) and "PRON" not in tags[: finite[0] - 1]
    )
    symbols = sum(t.tag in ("NUM", "SYM", "X", "INTJ") or bool(_SYMBOL.fullmatch(t.text.strip())) for t in words[1:])
    symbols += len(spoken[0]) == 1 and tags[0] in NOUNS
    opening = tokens[: tokens.index(words[finite[0]])] if finite else ()
    restarts = tags[0] in ("DET", "ADJ", *NOUNS) and any(
        a.word == "," and b.tag == "PRON" and b.word not in links for a, b in pairwise(opening)
    )
    repeats = sum(t.tag in ("ADJ", *NOUNS) and t.word in spoken[n + 1 : n + 4] for n, t in enumerate(words))
    signs = (
        (1.2, opens_with_it),
        (0.5, opens_with_it and spoken[0] in ("a", "an", "every", "un", "una", "uno", "ogni")),
        (-0.6, not has_subject),
        (-2.5, wording.needs_a_subject and tags[0] == "AUX"),
        (-2.5, wording.needs_an_article and tags[0] in ("NOUN", "ADJ", "VERB")),
        (-3.0, has_subject and _disagrees(words[: finite[0] + 1], wording)),
        (-1.5, opens_with_it and sum(token.word == "," for token in opening) == 1),
        (-3.0, restarts),
        (-1.0, repeats * ("," not in text)),
        (-2.5, bool(re.search(wording.left_open, folded))),
        (
            -3.0,
            len(finite) <= count(wording.subordinating) + sum(t.word == "that" and t.tag != "DET" for t in words[1:]),
        ),
        (-2.0, sum(links.isdisjoint(spoken[a:b]) for a, b in pairwise(finite)) * ("," not in text)),
        (-1.5, sum(a.tag in ("ADJ", *NOUNS) and b.tag == "DET" for a, b in pairwise(tokens))),
        (-2.5, spoken[0] in wording.points_back),
        (
            -3.0,
            tags[-1] not in ("ADJ", "VERB", "ADV", "NUM", "PRON", *NOUNS)
            or "CCONJ" in tags[-2:-1] * (len(spoken[-1]) < 4),
        ),
        (-0.8, tags[-1] not in ("ADJ", *NOUNS)),
        (-5.0, text.endswith("?")),
        (-4.0, bool(re.search(r"--|\.\.|…|[\[\]]|[.?!] ", text)) or text.count('"') % 2),
        (0.9, bool(re.search(wording.explains, folded))),
        (1.5, opens_with_it and bool(re.match(wording.defines, folded))),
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
        (-1.0, sum(a == b == "ADP" or (a == "DET" and b in ("DET", "ADP", *VERBS)) for a, b in pairwise(tags))),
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


def _disagrees(opening: Sequence[Token], wording: Wording) -> bool:
    """Whether the first noun phrase and the verb that ends these words differ in number: a sign of a false start."""
    *before, verb = opening
    if before[0].tag not in ("DET", "ADJ", *NOUNS) or any(t.tag in ("CCONJ", "SCONJ", "PRON", *VERBS) for t in before):
        return False
    subject = takewhile(lambda token: token.tag in ("DET", "ADJ", "NUM", *NOUNS), before)
    return bool(re.fullmatch(wording.disagrees, f"{' '.join(token.word for token in subject)}|{verb.word}"))
