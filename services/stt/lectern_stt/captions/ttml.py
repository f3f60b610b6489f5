"""TTML, also known as DFXP."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from lectern_core.errors import InputError
from lectern_stt.captions.cues import Cue, Parsed, clock_ms, plain_lines

MAX_NESTING = 100
_UNSPOKEN = {"metadata", "set", "animate", "region", "image"}


@dataclass(frozen=True)
class _Clock:
    frames_per_s: float
    ticks_per_s: float

    def ms(self, time: str) -> int:
        if offset := re.fullmatch(r"(\d{1,18}(?:\.\d+)?)(h|ms|m|s|f|t|)", time.strip()):
            units = {"h": 3600, "m": 60, "ms": 0.001, "f": 1 / self.frames_per_s, "t": 1 / self.ticks_per_s}
            return round(float(offset[1]) * units.get(offset[2], 1) * 1000)
        if time.count(":") == 3:
            clock, _, frames = time.rpartition(":")
            return clock_ms(clock) + self.ms(f"{frames}f")
        return clock_ms(time)


def parse_ttml(text: str, name: str) -> Parsed:
    try:
        root = _tree(text)
        clock = _clock_of(root)
    except (expat.ExpatError, ValueError, ZeroDivisionError) as error:
        raise InputError(name, f"the TTML is cut off or malformed ({error})", "Export the captions again") from None
    level = [root]
    for _ in range(MAX_NESTING):
        level = [child for element in level for child in element]
    if level:
        raise InputError(name, f"elements are nested over {MAX_NESTING} deep", "Export the captions again")

    parsed = Parsed(unit="cue")
    for number, path in enumerate(_paths_to_paragraphs(root, ()), 1):
        try:
            start_ms, end_ms = _interval(path, clock)
        except ValueError:
            parsed.skipped.append(number)
            continue
        parsed.add(number, Cue(start_ms, end_ms, plain_lines(_text_of(path[-1]))))
    return parsed


def _tree(text: str) -> Element:
    """Parse without namespaces, which exporters often forget to declare."""

    def refuse(*_: object) -> None:
        raise ValueError("it declares entities")

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse
    parser.Parse(text[text.index("<") :], True)
    return builder.close()


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _clock_of(root: Element) -> _Clock:
    stated = {_local(name): value for name, value in root.attrib.items()}
    above, below = map(float, re.split(r"[\s:]+", stated.get("frameRateMultiplier", "1 1").strip()))
    frames_per_s = float(stated.get("frameRate", 30)) * above / below
    ticks_per_s = float(stated.get("tickRate", frames_per_s if "frameRate" in stated else 1))
    if not (frames_per_s > 0 and ticks_per_s > 0):
        raise ValueError("a rate is not above zero")
    return _Clock(frames_per_s, ticks_per_s)


def _paths_to_paragraphs(element: Element, above: tuple[Element, ...]) -> Iterator[tuple[Element, ...]]:
    if _local(element.tag) == "p":
        yield (*above, element)
    elif _local(element.tag) != "head":
        for child in element:
            yield from _paths_to_paragraphs(child, (*above, element))


def _interval(path: tuple[Element, ...], clock: _Clock) -> tuple[int, int]:
    """An element's times count from its parent's beginning."""
    start_ms, end_ms = 0, None
    first_span = [child for child in path[-1] if "begin" in child.attrib][:1]
    timed = [*path, *(first_span if "begin" not in path[-1].attrib else [])]
    if not any({"begin", "end", "dur"} & element.attrib.keys() for element in timed):
        raise ValueError("no time")
    for element in timed:
        begin = clock.ms(element.get("begin", "0"))
        end = clock.ms(element.attrib["end"]) if "end" in element.attrib else None
        last_child = next((child.get("end") for child in reversed(element) if child.get("end")), None)
        start_ms, base = start_ms + begin, start_ms
        if end is not None:
            end_ms = base + end
        elif "dur" in element.attrib:
            end_ms = start_ms + clock.ms(element.attrib["dur"])
        # Some tools write the children's times on the media's clock, which shows in a last child
        # that ends exactly when its parent does.
        if element is not timed[-1] and last_child and clock.ms(last_child) == end_ms:
            start_ms = 0
    return start_ms, start_ms if end_ms is None else end_ms


def _text_of(element: Element) -> str:
    parts = [(element.text or "").replace("\n", " ")]
    for child in element:
        if _local(child.tag) == "br":
            parts.append("\n")
        elif _local(child.tag) not in _UNSPOKEN:
            parts.append(_text_of(child))
        parts.append((child.tail or "").replace("\n", " "))
    return "".join(parts)
