"""Answers that are files."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.exceptions import HTTPException

from lectern_core.blobs import Blobs, digest
from lectern_core.errors import NotFoundError
from lectern_core.streams import read_range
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
    "archive": (".tar", "application/x-tar"),
}


def download(content: str | Iterator[bytes], kind: str, stem: str) -> Response:
    suffix, media_type = _FILES[kind]
    # Without the mark, Excel reads a CSV in the machine's own code page.
    whole = content.encode("utf-8-sig" if kind == "csv" else "utf-8") if isinstance(content, str) else content
    return file_response(whole, stem + suffix, media_type)


def file_response(content: bytes | Iterator[bytes], name: str, media_type: str) -> Response:
    disposition = "inline" if media_type in ("text/html", "image/jpeg") else "attachment"
    headers = {
        "Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    }
    if isinstance(content, bytes):
        return Response(content, 200, headers, media_type)
    return StreamingResponse(content, 200, headers, media_type)


def media_response(blobs: Blobs, media: Media, request: Request) -> Response:
    """Starlette's FileResponse has ranges too, but only for a file of this machine."""
    read: Callable[[int, int], Iterator[bytes]]
    if key := media.source.blob_key:
        size, version, read = blobs.size(key), key, partial(blobs.read, key)
    elif (path := Path(media.source.path)).is_file():
        size = path.stat().st_size
        version = str(path.stat().st_mtime_ns)
        read = partial(read_range, path)
    else:
        raise NotFoundError(media.source.name, "the recording is no longer where it was", "Index it from its new place")
    headers = {"Accept-Ranges": "bytes", "ETag": (tag := f'"{digest(version.encode())}"')}
    wanted = _range(request.headers.get("range", ""), size) if request.headers.get("if-range", tag) == tag else None
    start, end = wanted or (0, size)
    if start >= end:
        raise HTTPException(416, headers={"Content-Range": f"bytes */{size}"})
    headers |= {"Content-Range": f"bytes {start}-{end - 1}/{size}"} if wanted else {}
    headers["Content-Length"] = str(end - start)
    chunks = read(start, end) if request.method == "GET" else iter(())
    return StreamingResponse(chunks, 206 if wanted else 200, headers, media.media_type)


def _range(header: str, size: int) -> tuple[int, int] | None:
    """None for anything but one well-formed range, which is answered with the whole."""
    found = re.fullmatch(r"bytes=(?:(\d{1,20})-(\d{0,20})|-(\d{1,20}))", header)
    if not found or (found[2] and int(found[2]) < int(found[1])):
        return None
    if found[3]:
        return max(0, size - int(found[3])), size
    return int(found[1]), min(size, int(found[2] or size) + 1)
