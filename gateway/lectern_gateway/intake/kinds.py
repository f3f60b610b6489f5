"""Walks the user's folders and says what each file is."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path

from lectern_core.caption_formats import caption_format
from lectern_core.decoding import decode_text
from lectern_core.documents import open_pdf
from lectern_core.errors import InputError
from lectern_core.limits import MAX_CAPTION_BYTES, MAX_FILES


class Kind(StrEnum):
    VIDEO = "video"
    AUDIO = "audio"
    CAPTIONS = "captions"
    DECK = "deck"
    SYLLABUS = "syllabus"
    OTHER = "other"


_SUFFIXES = {
    Kind.VIDEO: "mp4 m4v mov mkv webm avi wmv asf flv mpg mpeg mts m2ts ogv 3gp mxf",
    Kind.AUDIO: "mp3 m4a m4b aac wav flac ogg oga opus wma aif aiff caf amr mka",
    Kind.CAPTIONS: "vtt webvtt srt sbv ttml dfxp ass ssa smi sami",
    Kind.DECK: "pdf pptx",
}
_KIND_OF_SUFFIX = {f".{suffix}": kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_SNIFFED = (".txt", ".json", ".xml")
_SYLLABUS = re.compile(r"(?:.*syllabus.*|programma(?:.del.corso)?)\.(?:txt|md|markdown|html?|pdf|docx)", re.IGNORECASE)
_TIMED_JSON = re.compile(r'"(?:start|timestamp|offsets)"\s*:')
_SEGMENTED_JSON = re.compile(r'"(?:segments|transcription|chunks)"\s*:|\A\s*\[\s*\{[^{}]*"text"')
# Zoom keeps one track for each participant in "Audio Record".
_SKIPPED_FOLDERS = {"__macosx", "audio record", "node_modules"}


def files_under(paths: Iterable[Path]) -> list[Path]:
    found: dict[Path, None] = {}
    for path in paths:
        if not path.exists():
            raise InputError(str(path), "there is no such file or folder", "Check the path")
        for file in _walk(path) if path.is_dir() else [path]:
            found[file] = None
            if len(found) > MAX_FILES:
                raise InputError(str(path), f"it holds over {MAX_FILES:,} files", "Name the course's own folder")
    return list(found)


def _walk(root: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(str(error.filename), f"the folder cannot be read ({error.strerror})", "Check its permissions")

    visited = set()
    for folder, subfolders, names in os.walk(root, onerror=refuse, followlinks=True):
        if (real := Path(folder).resolve()) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(n for n in subfolders if n[0] != "." and n.lower() not in _SKIPPED_FOLDERS)
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$")))


def may_be_used(name: Path) -> bool:
    """Whether a file of this name could be of any use, so that one that is not need not be fetched."""
    return name.suffix.lower() in (*_KIND_OF_SUFFIX, *_SNIFFED, ".ts") or bool(_SYLLABUS.fullmatch(name.name))


def kind_of(name: Path, content: Path | None = None) -> Kind:
    """`content` is where the file lies, if not under its name."""
    suffix, path = name.suffix.lower(), content or name
    readable = path.is_file() and os.access(path, os.R_OK)
    if suffix in _SNIFFED and readable and _holds_captions(path):
        return Kind.CAPTIONS
    if _SYLLABUS.fullmatch(name.name):
        return Kind.SYLLABUS
    if suffix == ".ts" and readable and _is_transport_stream(path):
        return Kind.VIDEO
    return _KIND_OF_SUFFIX.get(suffix, Kind.OTHER)


def is_shaped_like_slides(path: Path) -> bool:
    """Papers and problem sets are upright. One that cannot be opened is passed over with them."""
    if path.suffix.lower() != ".pdf":
        return True
    with contextlib.suppress(InputError, OSError), open_pdf(path, path.name) as document:
        width, height = document.get_page_size(0)
        return bool(width > height)
    return False


def _is_transport_stream(path: Path) -> bool:
    """TypeScript has the same suffix, but no sync byte every 188."""
    with path.open("rb") as file:
        return file.read(3 * 188)[::188] == b"GGG"


def _holds_captions(path: Path) -> bool:
    if path.stat().st_size > MAX_CAPTION_BYTES:
        return False
    try:
        text = decode_text(path.read_bytes(), path.name)
    except InputError:
        return False
    if (found := caption_format(text)) == "json":
        return bool(_SEGMENTED_JSON.search(text) and _TIMED_JSON.search(text))
    return found is not None
