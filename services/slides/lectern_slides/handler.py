from collections.abc import Iterable, Sequence
from functools import partial

from lectern_core.artifacts import read_artifact, read_or_empty, write_artifact
from lectern_core.blobs import Blobs, prefix_of
from lectern_core.embedder import embedder_for, load_embedder
from lectern_core.errors import InputError
from lectern_core.settings import Settings
from lectern_core.tasks import source_path, task_name
from lectern_core.v1.artifacts_pb2 import Analysis, Hints
from lectern_core.v1.jobs_pb2 import FindSlides, Job, PlaceSlides, Result, TimeRange
from lectern_core.v1.slides_pb2 import SLIDE_KIND_BOARD, SLIDE_KIND_CAMERA, SLIDE_KIND_UNSPECIFIED, Slide, Slides
from lectern_slides import pictures, placing
from lectern_slides.decks import pictured_pages
from lectern_slides.lines import finish
from lectern_slides.reading import read_slides
from lectern_slides.sampling import Video
from lectern_slides.showings import gathered, outside
from lectern_slides.spelling import correct_spelling
from lectern_slides.tracking import Tracker

_WORTH = {SLIDE_KIND_CAMERA: 0.6, SLIDE_KIND_BOARD: 0.3, SLIDE_KIND_UNSPECIFIED: 0.1}


def handle(settings: Settings, blobs: Blobs, job: Job) -> Result:
    prefix = prefix_of(job.course_id, job.lecture_id)
    match task_name(job):
        case "transcribe_deck":
            words = placing.as_transcript(_pages(blobs, job.transcribe_deck.deck_keys), job.transcribe_deck.language)
            key = write_artifact(blobs, prefix, words)
            return Result(key=key, language=words.language, duration_ms=words.duration_ms, word_count=len(words.words))
        case "read_deck":
            deck = job.read_deck.deck
            pages = pictures.store(blobs, prefix, pictured_pages(source_path(deck, blobs), deck.name, settings.threads))
            finish(pages)
            for page in pages:
                page.deck = deck.name
            slides = Slides(slides=pages)
        case "find_slides":
            slides = _find(blobs, prefix, job.find_slides, settings.threads)
        case "read_slides":
            found = read_artifact(blobs, job.read_slides.found_key, Slides)
            pages = _pages(blobs, job.read_slides.deck_keys)
            slides = read_slides(found, pages, partial(pictures.load, blobs), settings.threads)
        case _:
            slides = _place(blobs, job.place_slides, settings)
    if not slides.slides:
        return Result()
    picture_keys = sorted({slide.picture.key for slide in slides.slides})
    return Result(key=write_artifact(blobs, prefix, slides), piece_keys=picture_keys)


def _pages(blobs: Blobs, deck_keys: Iterable[str]) -> list[Slide]:
    return [page for key in deck_keys for page in read_artifact(blobs, key, Slides).slides]


def _gaps(excluded: Sequence[TimeRange]) -> list[tuple[int, int]]:
    return [(gap.start_ms, gap.end_ms) for gap in excluded]


def _find(blobs: Blobs, prefix: str, task: FindSlides, threads: int) -> Slides:
    best = Slides()
    for recording in task.recordings:
        gaps_s = [(start_ms / 1000, end_ms / 1000) for start_ms, end_ms in _gaps(task.excluded)]
        try:
            video = Video(source_path(recording, blobs), recording.name, threads, gaps_s)
            glimpses, tracker = video.glimpses(), Tracker()
        except InputError:
            continue  # Transcription or the player says what is wrong with it.
        if video.end_s:
            slides = pictures.store(blobs, prefix, tracker.slides(glimpses, video.end_s))
            best = max(best, Slides(slides=slides, showings=tracker.showings), key=_worth)
    return best


def _worth(found: Slides) -> float:
    """A capture of the screen is better than a camera's view of it."""
    weights = [_WORTH.get(slide.kind, 1.0) for slide in found.slides]
    return sum((showing.end_ms - showing.start_ms) * weights[showing.slide] for showing in found.showings)


def _place(blobs: Blobs, task: PlaceSlides, settings: Settings) -> Slides:
    speech = read_artifact(blobs, task.analysis_key, Analysis)
    pages = _pages(blobs, task.deck_keys)
    seen = read_or_empty(blobs, task.read_key, Slides)
    # A video in which none of the deck is seen, such as one of the speaker, says nothing about its pages.
    if seen.slides and (not pages or any(slide.page for slide in seen.slides)):
        hints = read_or_empty(blobs, task.hints_key, Hints)
        known = [*speech.sentences, *hints.terms, *hints.phrases, *(line.text for page in pages for line in page.lines)]
        correct_spelling([slide for slide in seen.slides if not slide.page], known, speech.language)
        return gathered(seen.slides, outside(seen.showings, _gaps(task.excluded)))
    if task.paged or not pages:
        showings = placing.by_page(pages)
    else:
        embedder = load_embedder(settings.models, embedder_for([speech.language]))
        showings = placing.by_speech(speech, pages, embedder, shared=task.shared)
    return gathered(pages, outside(showings, _gaps(task.excluded)))
