import contextlib
import functools
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

from lectern_core.artifacts import read_artifact
from lectern_core.blobs import Blobs
from lectern_core.embedder import Embedder, embedder_for, load_embedder
from lectern_core.errors import InputError, LecternError, UnavailableError
from lectern_core.settings import Settings
from lectern_core.v1.artifacts_pb2 import Analysis
from lectern_core.v1.jobs_pb2 import Job, Result
from lectern_core.v1.summaries_pb2 import Section, Summaries, Summarise
from lectern_summarize import writing
from lectern_summarize.choosing import choose, combined
from lectern_summarize.statements import Lecture, Statement

_INSTEAD = "The lectures' own sentences are given"
_PLENTY = 80
_DRAFTS_THAT_TELL = 4
"""Any model loses a draft now and then; one that loses so many, and keeps none, does not suit."""


def handle(settings: Settings, blobs: Blobs, job: Job) -> Result:
    task, result = job.summarise, Result(summaries=Summaries())
    lectures = _lectures(blobs, task.analysis_keys)
    embedder = load_embedder(settings.models, embedder_for(lecture.analysis.language for lecture in lectures))
    # The published methods hold the interpreter, and silence warnings in a way that is not safe across threads.
    with ThreadPoolExecutor(settings.threads if task.method == "default" else 1) as pool:
        choosing = [
            pool.submit(choose, s, combined(_statements(lectures, s, task.method), task.combine), task.method, embedder)
            for s in task.sections
        ]
    chosen = [future.result() for future in choosing]
    written: list[list[Statement]] = [[] for _ in chosen]
    if task.outside:
        with _reported(result):
            _consult(task, chosen, lectures[0].analysis.language if lectures else "en", embedder, settings, result)
    if task.writer != "extractive":
        with _reported(result):
            worded = [
                [] if s.purpose == Section.PURPOSE_DEFINITION else own
                for s, own in zip(task.sections, chosen, strict=True)
            ]
            drafts = writing.drafts(worded, task.writer, settings)
            written = [list(writing.supported(draft, own)) for draft, own in zip(drafts, worded, strict=True)]
            if sum(map(bool, drafts)) >= _DRAFTS_THAT_TELL and not any(written):
                raise UnavailableError(
                    "writer", "the lectures support nothing that the model wrote", "Try another model"
                )
    for own, reworded in zip(chosen, written, strict=True):
        summary = result.summaries.summaries.add()
        for statement in reworded or own:
            fields = {
                name: getattr(statement, name) for name in ("text", "first_sentence", "last_sentence", "article", "url")
            }
            summary.statements.add(**fields, generated=bool(reworded))
    return result


@contextlib.contextmanager
def _reported(result: Result) -> Iterator[None]:
    try:
        yield
    except (InputError, UnavailableError) as error:
        result.warnings.add(cause=error.cause, remedy=f"{_INSTEAD} instead. {error.remedy}")


def _lectures(blobs: Blobs, keys: Sequence[str]) -> list[Lecture]:
    lectures, sentences, tokens = [], 0, 0
    for analysis in (read_artifact(blobs, key, Analysis) for key in keys):
        lectures.append(Lecture(analysis, sentences, tokens))
        sentences += len(analysis.sentences)
        tokens += len(analysis.token_tag)
    return lectures


def _statements(lectures: Sequence[Lecture], section: Section, method: str) -> list[Statement]:
    has_plenty = method == "default" and section.purpose == Section.PURPOSE_TOPIC and len(section.sentences) > _PLENTY
    firsts = [lecture.first_sentence for lecture in lectures]
    return [
        statement
        for number, own in groupby(sorted(set(section.sentences)), lambda sentence: bisect_right(firsts, sentence) - 1)
        for statement in lectures[number].statements([sentence - firsts[number] for sentence in own], has_plenty)
    ]


def _consult(
    task: Summarise,
    chosen: list[list[Statement]],
    language: str,
    embedder: Embedder,
    settings: Settings,
    result: Result,
) -> None:
    """Replaces each section's statements with an article's, where one fits."""
    from lectern_summarize.consulting import from_articles, open_source

    with contextlib.closing(open_source(task.outside, language, settings)) as source:
        faults: list[LecternError] = getattr(source, "faults", [])
        for fault in faults:
            result.warnings.add(cause=f"{fault.name} was passed over, since {fault.cause}", remedy=fault.remedy)
        search, fetch = functools.cache(source.search), functools.cache(source.article)
        for n, section in enumerate(task.sections):
            found = from_articles(section.keywords, chosen[n], language, search, fetch, embedder)
            chosen[n] = choose(section, found, "default", embedder) or chosen[n]
