"""Merges a term's mentions into moments, and finds the one that explains it."""

import math
import re
from collections.abc import Sequence

import numpy as np

from lectern_core.normaliser import fold
from lectern_core.v1.artifacts_pb2 import Term
from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.views import Moment

_GAP_MS = 45_000
_LONGEST_MS = 240_000
_NEARBY_MS = 300_000
_SENTENCES_READ = 6
_NAMES_IT = re.compile(
    r"(?:call(?:ed)?(?: it| this| that| them| these)?|known as|defin\w+(?: of)?|notion of|concept of|idea of|"
    r"introduc\w+|what(?: is|'s| are)|talk about|chiama\w*|dett[oaie]|concetto di|nozione di|cos'e|cosa sono|"
    r"parl\w+ d\w*)\W+(?:(?:an?|the|il|lo|la|i|gli|le|l|un[oa]?)\W+)?"
)
_OF_SOMETHING = re.compile(r"\w* (?:of|di|del\w*) ")
_SAYS_WHAT_IT_IS = re.compile(
    r"\w*\W+(?:is (?:an?|just|basically|defined|when)|are (?:just|basically)|means|e un[oa']?|significa)\b"
)


def moments_of(index: CourseIndex, term: Term, sentences: Sequence[int]) -> list[Moment]:
    """Best first. Each starts at the beginning of a sentence."""
    return [_moment(index, run, rank == 0) for rank, run in enumerate(ranked_runs(index, term, sentences))]


def _moment(index: CourseIndex, run: list[int], explains: bool) -> Moment:
    source, page = index.origin(run[0])
    return Moment(
        lecture=index.lecture_at(run[0]).name,
        start=int(index.start_ms[run[0]]) / 1000,
        end=int(index.end_ms[run[-1]]) / 1000,
        text=index.text(run[0], run[0] + 1),
        explains=explains,
        source=source,
        page=page,
    )


def ranked_runs(index: CourseIndex, term: Term, sentences: Sequence[int]) -> list[list[int]]:
    """The sentences, in runs of neighbours, from the likeliest to explain the term to the least."""
    runs: list[list[int]] = []
    for sentence in sentences:
        if runs and _continues(index, runs[-1], sentence):
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    names = [fold(name) for name in (term.text, *term.variants)]
    said = np.array(term.mention_sentence)
    clock = index.sentence_lecture[said].astype(np.int64) * 2**32 + index.start_ms[said]

    def merit(run: list[int]) -> float:
        earlier = int(np.searchsorted(said, run[0]))
        following = int(np.searchsorted(clock, clock[earlier] + _NEARBY_MS)) - earlier
        defines = any(_defines(fold(index.text(n, n + 1)), names) for n in run[:_SENTENCES_READ])
        titles = index.model.chapters[index.sentence_chapter[run[-1]]].title, index.lecture_at(run[0]).title
        titled, named = (any(name in title for name in names) for title in map(fold, titles))
        # Once a term is explained it is used freely, so dense use counts for less the later it comes.
        return math.log(len(run) * following) / 2 + defines + 0.7 * titled + named - 0.4 * math.log1p(earlier)

    return sorted(runs, key=merit, reverse=True)


def _defines(sentence: str, names: Sequence[str]) -> bool:
    """The names are looked for as text, since compiling a pattern for each term would take most of the time."""
    announced = {found.end() for found in _NAMES_IT.finditer(sentence)}
    for name in names:
        start = -1
        while (start := sentence.find(name, start + 1)) >= 0:
            end = start + len(name)
            if _SAYS_WHAT_IT_IS.match(sentence, end) or (start in announced and not _OF_SOMETHING.match(sentence, end)):
                return True
    return False


def _continues(index: CourseIndex, run: list[int], sentence: int) -> bool:
    return bool(
        index.sentence_lecture[sentence] == index.sentence_lecture[run[0]]
        and index.start_ms[sentence] - index.end_ms[run[-1]] <= _GAP_MS
        and index.start_ms[sentence] - index.start_ms[run[0]] <= _LONGEST_MS
    )
