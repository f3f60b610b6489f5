"""What `index` would make of some paths. Nothing is stored."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lectern_gateway.intake.grouping import Group, group_files, put_best_first
from lectern_gateway.intake.kinds import Kind, files_under, is_shaped_like_slides, kind_of
from lectern_gateway.intake.names import home_folder, title_of
from lectern_gateway.intake.order import course_order
from lectern_gateway.intake.table import SKIP, read_table

_REASONS = {
    Kind.OTHER: "not a recording or timed captions",
    Kind.DECK: "a document that matches no lecture, and is not shaped like slides",
    Kind.SYLLABUS: "one of several files that look like a syllabus",
}


@dataclass(frozen=True)
class Survey:
    lectures: list[Group]
    syllabus: Path | None
    skipped: dict[Path, str]
    """Each file that is not used, and why."""
    arrangement: list[list[str]]


def survey(paths: Sequence[Path], table: Path | None, remembered: list[list[str]], language: str) -> Survey:
    files = files_under(paths)
    arrangement = read_table(table, files) if table else remembered
    if table:
        files = list(dict.fromkeys([*files, *(Path(row[0]) for row in arrangement)]))
    kinds = {path: kind_of(path) for path in files if path != table}
    skipped = {}
    arranged: dict[str, Group] = defaultdict(Group)
    listed = {Path(file): kinds.pop(Path(file)) for file, *_ in arrangement if Path(file) in kinds}
    for file, lecture, title in arrangement:
        if (kind := listed.get(Path(file))) is None:
            continue
        if lecture == SKIP or kind in (Kind.OTHER, Kind.SYLLABUS):
            skipped[Path(file)] = "skipped by the table" if lecture == SKIP else _REASONS[Kind.OTHER]
        else:
            group = arranged[lecture]
            group.name, group.title = lecture, group.title or title
            group.add(Path(file), kind)

    groups = [*arranged.values(), *group_files(kinds, lambda path: path in paths or is_shaped_like_slides(path))]
    put_best_first(groups, language)
    for group in groups:
        group.title = group.title or title_of(group.name)
        skipped |= {path: f"{best.name} is read instead" for best in group.captions[:1] for path in group.captions[1:]}
    syllabi = [path for path, kind in kinds.items() if kind == Kind.SYLLABUS]
    syllabus = syllabi[0] if len({path.stem for path in syllabi}) == 1 else None
    used = {syllabus, *(path for group in groups for path in group.files)}
    skipped |= {path: _REASONS[kind] for path, kind in kinds.items() if path not in used}
    order = lecture_order([(group.name, group.files[0]) for group in groups], arrangement)
    return Survey([groups[n] for n in order], syllabus, skipped, arrangement)


def lecture_order(lectures: Sequence[tuple[str, Path]], arrangement: list[list[str]]) -> list[int]:
    """Order (name, a file) pairs: as the table has them, and the rest after by date, number or name."""
    listed = {name: n for n, name in enumerate(dict.fromkeys(row[1] for row in arrangement))}
    names = [name for name, _ in lectures]
    places = names
    # Names that each have numbers of their own give the order, wherever the files lie.
    if len({tuple(map(int, re.findall(r"\d+", name))) for name in names} - {()}) < len(names):
        folders = [home_folder(file) for _, file in lectures]
        shared = len(os.path.commonprefix([folder.parts for folder in folders]))  # noqa: RUF071
        places = ["/".join([*f.parts[shared:], name]) for f, name in zip(folders, names, strict=True)]
    return sorted(course_order(places), key=lambda n: listed.get(names[n], len(listed)))
