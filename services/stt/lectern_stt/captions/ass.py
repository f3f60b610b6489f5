"""Advanced SubStation Alpha, and its older form SSA."""

import re

from lectern_stt.captions.cues import Cue, Parsed, clock_ms, plain_lines

_USUAL_COLUMNS = ["layer", "start", "end", "style", "name", "marginl", "marginr", "marginv", "effect", "text"]
_DRAWING = re.compile(r"\{[^{}]*\\p[1-9][^{}]*\}[^{]*")
_OVERRIDE = re.compile(r"\{[^{}\\]*\\[^{}]*\}")


def parse_ass(text: str) -> Parsed:
    parsed, columns = Parsed(), _USUAL_COLUMNS
    for number, line in enumerate(text.split("\n"), 1):
        kind, _, rest = line.partition(":")
        kind = kind.strip().lower()
        if kind == "format" and "text" in (named := [name.strip().lower() for name in rest.split(",")]):
            columns = named
        elif kind == "dialogue":
            try:
                row = dict(zip(columns, rest.split(",", len(columns) - 1), strict=True))
                start_ms, end_ms = clock_ms(row["start"]), clock_ms(row["end"])
            except (ValueError, KeyError):
                parsed.skipped.append(number)
                continue
            spoken = _OVERRIDE.sub("", _DRAWING.sub("", row["text"]))
            lines = plain_lines(re.sub(r"\\[Nn]", "\n", spoken).replace(r"\h", " "))
            parsed.add(number, Cue(start_ms, end_ms, lines, row.get("name", row.get("actor", "")).strip()))
    return parsed
