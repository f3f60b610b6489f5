"""The formats in which a line of times heads each cue: SRT, WebVTT, SBV and Whisper's console output."""

import re
from itertools import pairwise

from lectern_stt.captions.cues import CLOCK, Parsed, clock_ms, cue_from_markup

TIMING = re.compile(
    rf"\s*(?:({CLOCK})\s*[-–—]{{1,3}}\s?>\s*({CLOCK})(?:\s+.*)?"
    rf"|(\d+:\d+:\d+\.\d+),\s*({CLOCK})\s*"
    rf"|\[({CLOCK})\s*-->\s*({CLOCK})\](?P<text>.*))"
)
_BROKEN_TIMING = re.compile(r"\s*-?(?:\S*\d:\S*\s*-+>.*|\S*\s*-->\s*\S*\d:\d.*|\d+:\d\d:\d\d[.,]\d+[\s\d:.,-]*)")
_UNFINISHED_TIMING = re.compile(r"\d+:[\d:.,\s>-]*")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")


def parse_blocks(text: str) -> Parsed:
    lines = text.rstrip().split("\n")
    is_webvtt = "WEBVTT" in text[:1000].upper()
    heads = [n for n, line in enumerate(lines) if TIMING.fullmatch(line) or _BROKEN_TIMING.fullmatch(line)]
    parsed = Parsed()
    if heads and heads[-1] != len(lines) - 1 and _ends_in_half_a_timing(lines):
        heads.append(len(lines) - 1)
    for head, following in pairwise([*heads, len(lines)]):
        try:
            start_ms, end_ms, inline = _read_timing(lines[head])
        except ValueError:
            parsed.skipped.append(head + 1)
            parsed.cut_off = head == len(lines) - 1
            continue
        body = lines[head + 1 : following]
        number = lines[head - 1].strip() if head else ""
        body = _without_next_identifier(body, number, is_webvtt, is_last=following == len(lines))
        parsed.add(head + 1, cue_from_markup(start_ms, end_ms, inline or _spoken(body, is_webvtt)))
    return parsed


def _ends_in_half_a_timing(lines: list[str]) -> bool:
    return bool(_UNFINISHED_TIMING.fullmatch(lines[-1])) and (not lines[-2] or lines[-2].isdecimal())


def _read_timing(line: str) -> tuple[int, int, str]:
    if not (timing := TIMING.fullmatch(line)):
        raise ValueError(line)
    start, end = [clock for clock in timing.groups()[:6] if clock]
    return clock_ms(start), clock_ms(end), timing["text"] or ""


def _without_next_identifier(body: list[str], own_number: str, is_webvtt: bool, *, is_last: bool) -> list[str]:
    filled = [n for n, line in enumerate(body) if line.strip()]
    if not filled:
        return body
    last = filled[-1]
    candidate = body[last].strip()
    stands_alone = last > 0 and not body[last - 1].strip()
    touches_timing = last == len(body) - 1 and not is_last
    is_next_number = own_number.isdecimal() and len(own_number) < 9 and candidate == str(int(own_number) + 1)
    if (
        (candidate.isdecimal() and stands_alone)
        or (is_next_number and touches_timing)
        or (is_webvtt and touches_timing and stands_alone and not body[last - 1])
    ):
        return body[:last]
    return body


def _spoken(body: list[str], is_webvtt: bool) -> str:
    # Only a truly empty line parts blocks: rolling captions put a line of one space inside a cue.
    first, *others = "\n".join(["", *body]).split("\n\n")
    return "\n".join([first, *(block for block in others if not (is_webvtt and _NOT_A_CUE.match(block.strip())))])
