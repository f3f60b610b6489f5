"""Reads what was typed in the search box, and finds where each part of it is said."""

import re
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np

from lectern_core.errors import InputError
from lectern_core.limits import MAX_QUERY_CHARACTERS
from lectern_core.normaliser import WORD, fold, stem
from lectern_gateway.index.course_index import CourseIndex
from lectern_gateway.index.parts import Array

_QUOTED = re.compile(r'["“”«»]([^"“”«»]+)["“”«»]')
_ASKING = frozenset(
    """a an the of in on at to for from by with about into and or is are was were be been do does did can could should
    would will i you we it its my me your this that these those there what which who why how when where s t
    explain explained mean means meaning please
    il lo la l gli le un uno una di del dello della dell dei degli delle da dal dalla nel nella nell con su per tra e o
    che cos cosa come perche quando dove quale quali qual si sono ha viene spiega spiegato significa""".split()  # noqa: SIM905
)
_EVERYDAY_FREQUENCY = 1e-6


@dataclass(frozen=True)
class Query:
    text: str
    """With its misspellings corrected."""
    words: list[Array]
    """For each word that matters, where it is said. A word that is never said has no places."""
    pairs: list[Array]
    """Where neighbouring words of the query are said together."""
    wording: list[Array]
    """Where any two words, small ones too, are said just as they were typed."""
    phrases: list[Array]
    """Where each quoted phrase is said."""
    stems: frozenset[str]
    """To highlight."""


def read_query(index: CourseIndex, typed: str) -> Query:
    if len(typed) > MAX_QUERY_CHARACTERS:
        raise InputError("the query", f"it has over {MAX_QUERY_CHARACTERS} characters", "Shorten it")
    text = WORD.sub(lambda word: _corrected(index, word[0]), typed)
    said = [fold(word) for word in WORD.findall(text)]
    kept = [word for word in said if word not in _ASKING] or said
    places = {word: _places(index, word) for word in kept}
    spellings = set(kept)
    # "wave function" is also found as "wavefunction" and the reverse, and "RPC" as what it stands for.
    for size in (1, 2, 3, 4):
        for run in zip(*(said[n:] for n in range(size)), strict=False):
            for other in {"".join(run), *index.other_names.get("".join(run), ())} - {" ".join(run)}:
                if len(found := _phrase_places(index, other)):
                    spellings.update(other.split())
                    places |= {word: np.union1d(places[word], found) for word in run if word in places}
    return Query(
        text=text,
        words=list(places.values()),
        pairs=[_followed_by(places[first], places[second], 3) for first, second in pairwise(kept) if first != second],
        wording=[_phrase_places(index, f"{first} {second}") for first, second in pairwise(said)],
        phrases=[_phrase_places(index, phrase) for phrase in _QUOTED.findall(typed) if WORD.search(phrase)],
        stems=frozenset(stem(word, language) for word in spellings for language in index.languages),
    )


def _places(index: CourseIndex, word: str) -> Array:
    return reduce(np.union1d, map(index.places_of, {stem(word, language) for language in index.languages}))


def _followed_by(first: Array, second: Array, within: int) -> Array:
    return np.asarray(first[np.searchsorted(second, first + within, "right") > np.searchsorted(second, first, "right")])


def _phrase_places(index: CourseIndex, phrase: str) -> Array:
    words = [_places(index, word) - n for n, word in enumerate(WORD.findall(phrase))]
    return reduce(lambda found, word: np.intersect1d(found, word, assume_unique=True), words)


def _corrected(index: CourseIndex, word: str) -> str:
    """The course's nearest word, if this one is neither in the course nor in everyday language."""
    folded = fold(word)
    if not word.isalpha() or folded in _ASKING or len(_places(index, word)):
        return word
    from lectern_core.spelling import nearest_spelling

    near = nearest_spelling(folded, index.spellings, lambda spelling: len(_places(index, spelling)))
    return word if not near or folded in index.other_names or _is_everyday(word.lower(), index.languages) else near


def _is_everyday(word: str, languages: list[str]) -> bool:
    import wordfreq

    known = wordfreq.available_languages("small")
    return any(
        wordfreq.get_frequency_dict(language, "small").get(word, 0) >= _EVERYDAY_FREQUENCY
        for language in dict.fromkeys([*languages, "en"])
        if language in known
    )
