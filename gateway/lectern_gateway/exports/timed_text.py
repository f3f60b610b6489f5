"""Cues as SRT or WebVTT."""

import html
from collections.abc import Iterable

TimedText = tuple[float, float, str]


def clock(seconds: float) -> str:
    """1:02:03, or 2:03 within the first hour."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def _timestamp(seconds: float, separator: str) -> str:
    whole, ms = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{separator}{ms:03}"


def as_srt(cues: Iterable[TimedText]) -> str:
    return "".join(
        f"{number}\n{_timestamp(start, ',')} --> {_timestamp(end, ',')}\n{text}\n\n"
        for number, (start, end, text) in enumerate(cues, 1)
    )


def as_webvtt(cues: Iterable[TimedText]) -> str:
    return "WEBVTT\n\n" + "".join(
        f"{_timestamp(start, '.')} --> {_timestamp(end, '.')}\n{html.escape(text, quote=False)}\n\n"
        for start, end, text in cues
    )
