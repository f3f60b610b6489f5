"""What a misspelt or misread word was meant to be."""

from collections.abc import Callable, Collection

from rapidfuzz import distance, process

_SHORTEST, _SHORTEST_WITH_TWO_SLIPS = 4, 8


def nearest_spelling(word: str, known: Collection[str], frequency: Callable[[str], float]) -> str | None:
    """The commonest of the words that are the fewest slips away, if any is near."""
    slips = 0 if len(word) < _SHORTEST else 1 if len(word) < _SHORTEST_WITH_TWO_SLIPS else 2
    near = process.extract(word, list(known), scorer=distance.OSA.distance, score_cutoff=slips, limit=20)
    return min(near, key=lambda match: (match[1], -frequency(match[0])))[0] if near else None
