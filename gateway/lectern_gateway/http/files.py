"""Answers that are files."""

from pathlib import Path
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import FileResponse

from lectern_core.blobs import Blobs
from lectern_core.errors import NotFoundError
from lectern_gateway.operations.watching import Media

_FILES = {
    "json": (".json", "application/json"),
    "csv": (".csv", "text/csv"),
    "html": (".html", "text/html"),
    "chapters-vtt": (".chapters.vtt", "text/vtt"),
    "chapters-youtube": (".chapters.txt", "text/plain"),
    "vtt": (".vtt", "text/vtt"),
    "srt": (".srt", "application/x-subrip; charset=utf-8"),
    "txt": (".txt", "text/plain"),
}


def download(text: str, kind: str, stem: str) -> Response:
    suffix, media_type = _FILES[kind]
    disposition = "inline" if kind == "html" else "attachment"
    headers = {
        "Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(stem + suffix, safe='')}",
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    }
    # Without the mark, Excel reads a CSV in the machine's own code page.
    return Response("\ufeff" * (kind == "csv") + text, media_type=media_type, headers=headers)


def media_response(blobs: Blobs, media: Media, request: Request) -> Response:
    path = Path(media.source.path) if media.source.path else blobs.local_path(media.source.blob_key)
    if not path.is_file():
        raise NotFoundError(media.source.name, "the recording is no longer where it was", "Index it from its new place")
    return FileResponse(path, media_type=media.media_type)
