"""Decides which files make one lecture."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lectern_gateway.intake import names
from lectern_gateway.intake.kinds import Kind

_CAPTION_PREFERENCE = [".vtt", ".srt"]
Place = tuple[Path, names.Key]


@dataclass
class Group:
    name: str = ""
    title: str = ""
    recordings: list[Path] = field(default_factory=list)
    captions: list[Path] = field(default_factory=list)
    """The first is read."""
    decks: list[Path] = field(default_factory=list)

    @property
    def files(self) -> list[Path]:
        return [*self.captions, *self.recordings, *self.decks]

    def add(self, path: Path, kind: Kind) -> None:
        {Kind.CAPTIONS: self.captions, Kind.DECK: self.decks}.get(kind, self.recordings).append(path)


def group_files(kinds: Mapping[Path, Kind], is_deck: Callable[[Path], bool] = lambda _: True) -> list[Group]:
    """`is_deck` is asked of a document that is not named as a lecture is."""
    groups: dict[Place, Group] = defaultdict(Group)
    for path, kind in kinds.items():
        if kind in (Kind.VIDEO, Kind.AUDIO):
            groups[names.home_folder(path), names.recording_key(path.stem)].add(path, kind)
    recorded = _recordings_by_name(groups)
    for path, kind in kinds.items():
        if kind == Kind.CAPTIONS:
            folder = names.home_folder(path)
            options = [(folder, names.recording_key(stem)) for stem in names.caption_stems(path.stem)]
            own = (folder, names.caption_key(path.stem))
            groups[next((recorded[place] for place in options if place in recorded), own)].add(path, kind)
    _join_unnamed(groups)
    lectures = dict(groups)
    for path in (path for path, kind in kinds.items() if kind == Kind.DECK):
        place = (names.home_folder(path), names.recording_key(path.stem))
        if place in lectures or is_deck(path):
            for group in [lectures[place]] if place in lectures else _covered_by(path, lectures) or [groups[place]]:
                group.add(path, Kind.DECK)
    _name(groups)
    return list(groups.values())


def _covered_by(deck: Path, lectures: Mapping[Place, Group]) -> list[Group]:
    """The lectures of its folder that have its numbers; all of them, if it is called only "slides"."""
    numbers = names.lecture_numbers(deck.stem)
    beside = [g for (folder, _), g in lectures.items() if folder == names.home_folder(deck)]
    if not names.recording_key(deck.stem):
        return beside
    return [group for group in beside if any(n in numbers for n in names.lecture_numbers(group.files[0].stem)[:1])]


def _recordings_by_name(groups: Mapping[Place, Group]) -> dict[Place, Place]:
    """Teams names a transcript after its meeting alone, which serves if one recording has that name."""
    meetings = defaultdict(list)
    for place, group in groups.items():
        meetings[place[0], names.key_of(names.TEAMS_TAIL.sub("", group.recordings[0].stem))].append(place)
    return {alias: places[0] for alias, places in meetings.items() if len(places) == 1} | {p: p for p in groups}


def _join_unnamed(groups: dict[Place, Group]) -> None:
    """A zoom_0.mp4 or a captions.srt belongs to the one other thing in its folder that it completes."""
    in_folder = defaultdict(list)
    for place in groups:
        in_folder[place[0]].append(place)
    for folder, places in in_folder.items():
        if len(places) == 2 and (folder, ()) in places:
            unnamed, named = (groups[place] for place in sorted(places))
            if not (unnamed.recordings and named.recordings) and not (unnamed.captions and named.captions):
                named.recordings += unnamed.recordings
                named.captions += unnamed.captions
                del groups[folder, ()]


def _name(groups: Mapping[Place, Group]) -> None:
    for (folder, key), group in groups.items():
        if not key or not key[0]:
            group.name = (folder.name or "lecture") + (f" part {int(key[1]) + 1}" if key else "")
            continue
        stems = [path.stem for path in group.recordings] + [names.plain_stem(path) for path in group.captions]
        stems = stems or [path.stem for path in group.decks]
        stems = [stem for stem in stems if names.key_of(stem)[:1] == key[:1]] or stems
        shared = os.path.commonprefix(stems).rstrip(" ._-([")  # noqa: RUF071
        group.name = shared if names.key_of(shared)[: len(key)] == key else stems[0]
    # week1/lecture.srt and week2/lecture.srt differ only in their folders.
    depth = 0
    while clashes := {name for name, count in Counter(g.name for g in groups.values()).items() if count > 1}:
        depth += 1
        for number, ((folder, _), group) in enumerate(groups.items()):
            if group.name in clashes:
                deeper = folder.parts[-depth] if depth < len(folder.parts) else str(number)
                group.name = f"{deeper}/{group.name}"


def put_best_first(groups: Sequence[Group], language: str) -> None:
    """Order each lecture's files, so that the captions to read and the recording to hear come first."""
    spoken = Counter(names.caption_language(path) for group in groups for path in group.captions)

    def captions_rank(path: Path) -> tuple[object, ...]:
        tag, suffix = names.caption_language(path), path.suffix.lower()
        by_format = _CAPTION_PREFERENCE.index(suffix) if suffix in _CAPTION_PREFERENCE else 2
        is_empty = path.is_file() and not path.stat().st_size
        wanted = bool(language) and tag == language
        return (
            is_empty,
            not wanted,
            bool(tag),
            -spoken[tag],
            tag != "en",
            ".cc." in path.name,
            by_format,
            path,
        )

    for group in groups:
        group.captions.sort(key=captions_rank)
        group.recordings.sort(key=lambda path: (names.is_second_choice(path), path.suffix.lower() != ".mp4", path))
