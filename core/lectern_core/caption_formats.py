"""Tells captions by their content: for the reader, and for sorting a folder's `.txt` and `.json` files."""

import re

_SIGNS = {
    "json": r'\A\s*(?:\{\s*"|\[\s*\{)',
    "ass": r"^[ \t]*(?:\[script info\]|\[events\])",
    "sami": r"<sami[\s>]|<sync\s+start",
    "ttml": r"<(?:\w+:)?tt\s+[^<>]*xmlns|<tt>\s*<(?:head|body)",
    "blocks": r"\A\s*WEBVTT|^[ \t]*\[?[\d:]+:\d+(?:[.,]\d+)?\s*[-–—]{1,3}\s?>|"
    r"^[ \t]*[\d:]+:\d+\.\d+,\s*[\d:]+\.\d+\s*$",
}


def caption_format(text: str) -> str | None:
    """The format whose sign comes first, since a cue may quote another format."""
    head = text[:20_000]
    found = {
        name: sign.start()
        for name, pattern in _SIGNS.items()
        if (sign := re.search(pattern, head, re.IGNORECASE | re.MULTILINE))
    }
    return min(found, key=found.__getitem__, default=None)
