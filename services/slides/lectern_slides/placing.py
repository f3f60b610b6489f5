"""Gives a deck's pages their times in a lecture that has no video of them."""

from collections.abc import Sequence
from itertools import groupby

from lectern_core.embedder import Embedder
from lectern_core.languages import detect_language
from lectern_core.slide_text import PAGE_MS, statements_of
from lectern_core.v1.artifacts_pb2 import Analysis, Transcript
from lectern_core.v1.slides_pb2 import Showing, Slide
from lectern_slides.alignment import pages_followed


def by_speech(speech: Analysis, pages: Sequence[Slide], embedder: Embedder, *, shared: bool) -> list[Showing]:
    """Pages that seem to be passed over are shown for no time, so that they are searchable too."""
    texts = [" ".join(line.text for line in page.lines) for page in pages]
    likeness = embedder.embed(speech.sentences) @ embedder.embed(texts).T
    followed = pages_followed(speech, pages, likeness, from_the_start=not shared).tolist()
    passed_over = sorted({*(range(min(followed), max(followed)) if shared else range(len(pages)))} - {*followed})
    showings: list[Showing] = []
    for page, sentences in groupby(range(len(followed)), followed.__getitem__):
        start_ms = speech.sentence_start_ms[next(sentences)] if showings else 0
        if showings:
            showings[-1].end_ms = start_ms
        while passed_over and passed_over[0] < page:
            showings.append(Showing(slide=passed_over.pop(0), start_ms=start_ms, end_ms=start_ms))
        showings.append(Showing(slide=page, start_ms=start_ms, end_ms=max(start_ms, speech.duration_ms)))
    end_ms = showings[-1].end_ms
    return showings + [Showing(slide=page, start_ms=end_ms, end_ms=end_ms) for page in passed_over]


def by_page(pages: Sequence[Slide]) -> list[Showing]:
    return [Showing(slide=n, start_ms=n * PAGE_MS, end_ms=(n + 1) * PAGE_MS) for n in range(len(pages))]


def as_transcript(pages: Sequence[Slide], language: str) -> Transcript:
    """A page's words are spread over its first half minute, and each of its statements starts a sentence."""
    transcript = Transcript(duration_ms=len(pages) * PAGE_MS)
    for number, page in enumerate(pages):
        first = len(transcript.words)
        for statement in statements_of(page):
            transcript.turns.append(len(transcript.words))
            transcript.words.extend(f" {word}" for word in statement.split())
        count = len(transcript.words) - first
        transcript.start_ms.extend(number * PAGE_MS + n * min(100, PAGE_MS // 2 // count) for n in range(count))
    transcript.end_ms.extend(start_ms + 1 for start_ms in transcript.start_ms)
    transcript.language = language or detect_language("".join(transcript.words))
    return transcript
