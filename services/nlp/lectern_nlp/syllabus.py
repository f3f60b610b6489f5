"""A syllabus as words to analyse."""

import re

from lectern_core.documents import document_text
from lectern_core.errors import InputError
from lectern_core.languages import detect_language
from lectern_core.limits import MAX_SYLLABUS_CHARACTERS
from lectern_core.v1.artifacts_pb2 import Transcript

_REMEDY = "Save the syllabus as text, Markdown, HTML, PDF or DOCX"
_NOT_WORDS = re.compile(r"\]\([^()\s]*\)|https?://\S+|\S+@\S+|[*`\[\]•]|(?<!\w)[#_]+|_+(?!\w)")


def read_syllabus(content: bytes, name: str) -> Transcript:
    """The document's words, untimed, with each line and table cell starting a sentence."""
    text = document_text(content, name)
    if len(text) > MAX_SYLLABUS_CHARACTERS:
        raise InputError(name, f"it has over {MAX_SYLLABUS_CHARACTERS:,} characters", "Supply only the syllabus")
    syllabus = Transcript()
    for line in re.split(r"[\n|\t]", text):
        if words := _NOT_WORDS.sub(" ", line).split():
            syllabus.turns.append(len(syllabus.words))
            syllabus.words.extend(f" {word}" for word in words)
    if not syllabus.words:
        raise InputError(name, "it holds no text (a scanned page has none)", _REMEDY)
    syllabus.start_ms[:] = syllabus.end_ms[:] = [0] * len(syllabus.words)
    syllabus.language = detect_language("".join(syllabus.words))
    return syllabus
