"""Takes the habits of speech out of a statement."""

import re
from collections.abc import Sequence

from lectern_core.normaliser import STOPS
from lectern_summarize.wording import Token, Wording


def cleaned(tokens: Sequence[Token], wording: Wording) -> list[Token]:
    """Without fillers, stammers, a lead-in, or a tag such as ", right?". No word is added or changed."""
    text = "".join(token.text for token in tokens)
    gone = {
        n
        for found in re.finditer(rf"(?<![\w~])(?:{wording.fillers})(?![\w~'’]),?", text, re.IGNORECASE)
        for n in range(*found.span())
    }
    kept: list[Token] = []
    offset = 0
    for token in tokens:
        if offset in gone:
            if token.word == "," and kept and kept[-1].word == ",":
                kept.pop()
            if kept and not kept[-1].text.endswith(" "):
                kept[-1] = kept[-1]._replace(text=kept[-1].text + " " * token.text.endswith(" "))
        elif kept or not wording.leads_in(token):
            kept.append(token)
            _drop_stammer(kept)
        offset += len(token.text)
    if [token.word for token in kept[-3:-1]] in ([",", "right"], [",", "ok"], [",", "okay"]):
        del kept[-3:]
    if [token.word for token in kept[-2:-1]] == [","] and kept[-1].word in STOPS:
        kept[-2:] = kept[-1:]
    return kept


def _drop_stammer(kept: list[Token]) -> None:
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
