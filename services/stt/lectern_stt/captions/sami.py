"""Microsoft's SAMI, which is HTML in spirit and seldom well formed."""

import re
from collections import Counter

from lectern_stt.captions.cues import Parsed, cue_from_markup

_LAST_CUE_MS = 4000
_START = re.compile(r"start\s*=\s*[\"']?(\d{1,10})", re.IGNORECASE)
_PARAGRAPH = re.compile(r"<p(?=[\s>])([^<>]*)>", re.IGNORECASE)
_CLASS = re.compile(r"class\s*=\s*[\"']?(\w+)", re.IGNORECASE)
_STRUCTURE = re.compile(r"</(?:p|sync|body|sami)>|<!--.*?-->", re.IGNORECASE | re.DOTALL)


def parse_sami(text: str) -> Parsed:
    parsed = Parsed(unit="cue")
    _, *parts = re.split(r"<sync\b([^<>]*)>", text, flags=re.IGNORECASE)
    # Each language is a class of paragraph. The commonest is read.
    classes = Counter(_class_of(attributes) for attributes in _PARAGRAPH.findall(text))
    wanted = max(classes, key=classes.__getitem__, default="")
    shown = []
    for number, (attributes, body) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        if not (start := _START.search(attributes)):
            parsed.skipped.append(number)
            continue
        loose, *paragraphs = _PARAGRAPH.split(_STRUCTURE.sub("", body))
        pairs = zip(paragraphs[::2], paragraphs[1::2], strict=True)
        own = [markup for head, markup in pairs if _class_of(head) in (wanted, "")]
        if own or not paragraphs:
            shown.append((int(start[1]), number, " ".join([loose, *own])))
    shown.sort()
    for n, (start_ms, number, markup) in enumerate(shown, 1):
        end_ms = shown[n][0] if n < len(shown) else start_ms + _LAST_CUE_MS
        parsed.add(number, cue_from_markup(start_ms, end_ms, markup))
    return parsed


def _class_of(attributes: str) -> str:
    found = _CLASS.search(attributes)
    return found[1].lower() if found else ""
