"""Ids that keep working when a course is indexed again."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence

from lectern_core.v1.artifacts_pb2 import CourseModel

Minutes = Counter[tuple[str, int]]
"""How much of a topic falls in each (lecture id, minute)."""

_LEAST_OVERLAP = 0.2


def term_id(key: str) -> str:
    # Spaces do not count, so "wave function" and "wavefunction" have one id.
    return _short_hash("w", key.replace(" ", ""))


def is_term_id(entry_id: str) -> bool:
    return entry_id.startswith("w")


def _short_hash(kind: str, text: str) -> str:
    return kind + hashlib.sha256(text.encode()).hexdigest()[:10]


def inherit_topic_ids(
    titles: Sequence[str],
    taught: Sequence[Minutes],
    earlier: Mapping[str, Minutes],
    retired: Mapping[str, str],
) -> tuple[list[str], dict[str, str]]:
    """Give each topic the id of the earlier one taught in the same places. Also redirect the ids left over."""
    here: dict[tuple[str, int], list[int]] = {}
    for topic, minutes in enumerate(taught):
        for minute in minutes:
            here.setdefault(minute, []).append(topic)
    shared: Counter[tuple[str, int]] = Counter()
    for old, minutes in earlier.items():
        for minute, amount in minutes.items():
            for topic in here.get(minute, ()):
                shared[old, topic] += min(amount, taught[topic][minute])

    ids: dict[int, str] = {}
    for (old, topic), amount in shared.most_common():
        if topic not in ids and old not in ids.values() and amount >= _LEAST_OVERLAP * earlier[old].total():
            ids[topic] = old
    for topic, title in enumerate(titles):
        while topic not in ids:
            title = fresh = _short_hash("t", title)
            if fresh not in earlier and fresh not in retired and fresh not in ids.values():
                ids[topic] = fresh
    redirects = {old: ids[topic] for (old, topic), _ in reversed(shared.most_common()) if old not in ids.values()}
    return [ids[topic] for topic in range(len(titles))], redirects


def all_redirects(model: CourseModel, new: Mapping[str, str], earlier: Mapping[str, str]) -> dict[str, str]:
    """Every retired id, pointing straight at a live one."""
    live = {topic.id for topic in model.topics} | {term_id(term.key) for term in model.terms}
    new = {term_id(key): term_id(term.key) for term in model.terms for key in term.joined_keys} | dict(new)
    redirects = {old: new.get(target, target) for old, target in earlier.items()} | new
    return {old: target for old, target in redirects.items() if old not in live and target in live}
