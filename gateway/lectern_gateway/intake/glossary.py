"""A list of names and terms, as people type or save it."""

import re

from lectern_core.errors import InputError
from lectern_core.limits import MAX_GLOSSARY_TERMS
from lectern_core.normaliser import CONTROL

_BETWEEN_TERMS = re.compile(r"[\n\t;|]|,(?!\d)|:(?=\s)|\s[-–—=]\s")
_DECORATION = re.compile(r"""^(?:[\s"'*•·#-]|\d+[.)]\s)+|[\s"'*.]+$""")
_LONGEST_TERM_WORDS, _LONGEST_TERM_CHARACTERS = 4, 80


def glossary_terms(text: str) -> list[str]:
    """One term to a line or to a cell. Anything longer than a term, such as its definition, is passed over."""
    cells = (" ".join(cell.split()) for cell in _BETWEEN_TERMS.split(CONTROL.sub("\n", text)))
    terms = (_DECORATION.sub("", cell) for cell in cells if len(cell) <= _LONGEST_TERM_CHARACTERS)
    found = list(dict.fromkeys(term for term in terms if 0 < len(term.split()) <= _LONGEST_TERM_WORDS))
    if len(found) > MAX_GLOSSARY_TERMS:
        raise InputError("the glossary", f"it has over {MAX_GLOSSARY_TERMS:,} terms", "Keep this course's own")
    return found
