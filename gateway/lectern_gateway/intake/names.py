"""What a file's name says about the lecture that it belongs to."""

import re
from collections.abc import Iterator
from pathlib import Path

from lectern_core.normaliser import fold

_GAP = r"(?:^|[\s._-]+)"
_LANGUAGE_NAMES = {
    "en": "en|eng|english|inglese",
    "it": "it|ita|italian|italiano",
    "de": "de|deu|ger|german|deutsch",
    "fr": "fr|fra|fre|french",
    "es": "es|spa|spanish",
    "pt": "pt|por|portuguese",
}
_REGION = r"(?:[-_][a-z]{2,4}|\s?\([^()]*\))?"
_ANY_LANGUAGE = "|".join(_LANGUAGE_NAMES.values())
_DOTTED_LANGUAGE = rf"(?<=\w)\.(?:[a-z]{{2}}|{_ANY_LANGUAGE})(?:[-_][a-z]{{2,4}})?$"
_CAPTION_TAIL = re.compile(
    rf"{_DOTTED_LANGUAGE}|{_GAP}[\[(]?(?:(?:{_ANY_LANGUAGE}){_REGION}|transcript(?:ion)?|trascrizione|"
    r"(?:closed.)?captions?|subtitles?|sottotitoli|subs|cc|auto(?:.generated)?|asr)[\])]?$"
    r"|\.(?:words|mp[34]|m4a|wav|mov|mkv|webm|srt|vtt)$",
    re.IGNORECASE,
)
_VIEW_TAIL = re.compile(
    rf"{_GAP}[\[(]?(?:\d{{3,4}}x\d{{3,4}}|\d{{3,4}}p|gallery(?:.view)?|(?:active.)?speaker.view|(?:web)?cam(?:era)?|"
    r"screen(?:.?(?:share|cast|capture))?|schermo|presenter|audio.only)[\])]?$|_default(?:_[0-9a-f-]{36})?$"
    # After a number these name a view; "Digital audio" and "Digital video" are two lectures.
    r"|(?:^|(?<=\d)[\s._-]+)(?:audio|video|slides?|deck|presentation|speaker|primary|secondary|hd|sd)$",
    re.IGNORECASE,
)
_ZOOM_CLOUD = re.compile(r"GMT\d{8}-\d{6}")
_ZOOM_LOCAL = re.compile(r"(?:zoom|audio_only)(?:_(\d+))?|(?:video|audio)\d{6,}|recording", re.IGNORECASE)
TEAMS_TAIL = re.compile(r"-\d{8}_\d{6}(?:UTC)?-[^\d]+$")
_SORTING_FOLDER = re.compile(
    rf"captions?|subtitles?|subs|sottotitoli|transcripts?|videos?|audio|recordings?|slides|srt|vtt|{_ANY_LANGUAGE}",
    re.IGNORECASE,
)
_SECOND_CHOICE = re.compile(r"gallery|_gvo_|screen|schermo|_as_|slides|presentation|secondary", re.IGNORECASE)

Key = tuple[str, ...]
"""A name without case, separators or leading zeros. Empty when only the folder names the lecture."""


def key_of(name: str) -> Key:
    return tuple(part.lstrip("0") or "0" for part in re.findall(r"\d+|[^\d\s._-]+", fold(name)))


def _shortenings(stem: str, tail: re.Pattern[str]) -> Iterator[str]:
    yield stem
    while (shorter := tail.sub("", stem)) != stem:
        yield (stem := shorter)


def recording_key(stem: str) -> Key:
    if zoom := _ZOOM_CLOUD.match(stem):
        return key_of(zoom[0])
    if zoom := _ZOOM_LOCAL.fullmatch(stem):
        # zoom_1 is the meeting's second recording, not another view of the first.
        return ("", zoom[1]) if zoom[1] and int(zoom[1]) else ()
    *_, bare = _shortenings(stem, _VIEW_TAIL)
    return key_of(bare)


def lecture_numbers(stem: str) -> range:
    """3 for "CS101 lec03 notes", and 3 to 5 for "weeks 3-5"."""
    run = r"(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?(?!\d)"
    found = re.search(rf"(?<![a-z])(?:lec\w*?|lez\w*?|weeks?|settiman[ae]|l)[\s._-]*{run}", fold(stem))
    found = found or re.fullmatch(rf"\D*{run}\D*", stem)
    return range(int(found[1]), max(int(found[1]), int(found[2] or 0)) + 1) if found else range(0)


def caption_stems(stem: str) -> list[str]:
    """The names that the captions' recording could have, likeliest first."""
    return list(_shortenings(stem, _CAPTION_TAIL))


def caption_key(stem: str) -> Key:
    bare = caption_stems(stem)[-1]
    return recording_key(bare) if _ZOOM_CLOUD.match(bare) or _ZOOM_LOCAL.fullmatch(bare) else key_of(bare)


def caption_language(path: Path) -> str:
    stems = caption_stems(path.stem)
    for word in [*re.findall(r"[a-z]+", path.stem[len(stems[-1]) :].lower()), path.parent.name.lower()]:
        for code, names in _LANGUAGE_NAMES.items():
            if word in names.split("|"):
                return code
    dotted = re.search(_DOTTED_LANGUAGE, path.stem)
    return dotted[0][1:3] if dotted else ""


def plain_stem(path: Path) -> str:
    """The stem, less what follows a dot: week1 for week1.en.vtt and week1.transcript.vtt."""
    stems = caption_stems(path.stem)
    return [stem for stem in stems if stem and path.stem[len(stem) :][:1] in ("", ".")][-1]


def home_folder(path: Path) -> Path:
    """The file's folder, looking through those that only sort files by kind, such as captions/."""
    folder = path.parent
    while _SORTING_FOLDER.fullmatch(folder.name):
        folder = folder.parent
    return folder


def is_second_choice(path: Path) -> bool:
    return bool(_SECOND_CHOICE.search(path.stem))


def title_of(name: str) -> str:
    if zoom := re.match(r"GMT(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)", name):
        return "{}-{}-{} {}:{} GMT".format(*zoom.groups())
    title = " ".join(name.replace("_", " ").split())
    if " " not in name:
        title = re.sub(r"(?<!\d)-|-(?!\d)", " ", re.sub(r"^\d{1,3}[-. ]+(?=[^\W\d])", "", title))
    return title[:1].upper() + title[1:] or name
