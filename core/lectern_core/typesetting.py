"""PDFs, made by Typst. A template gets its content as data, so no one's text is ever read as markup."""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path


def typeset(template: str, content: object, pictures: Iterable[tuple[str, bytes]]) -> bytes:
    """The template reads content.json, and each picture by its name."""
    import typst

    with tempfile.TemporaryDirectory() as folder:
        for name, picture in pictures:
            Path(folder, name).write_bytes(picture)
        Path(folder, "content.json").write_text(json.dumps(content), encoding="utf-8")
        (main := Path(folder, "main.typ")).write_text(template, encoding="utf-8")
        pdf = typst.compile(main, format="pdf")
    assert isinstance(pdf, bytes)
    return pdf
