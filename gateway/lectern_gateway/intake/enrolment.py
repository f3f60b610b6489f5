"""Merges surveyed lectures into those that a course already has."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from lectern_core.blobs import Blobs, prefix_of
from lectern_core.errors import InputError
from lectern_core.limits import MAX_CAPTION_BYTES
from lectern_core.v1.jobs_pb2 import LectureInputs, Source
from lectern_gateway.catalogue.records import Course, CourseState, Lecture, new_id
from lectern_gateway.catalogue.store import Catalogue
from lectern_gateway.intake.grouping import Group
from lectern_gateway.intake.names import home_folder
from lectern_gateway.intake.reading import file_hash, in_place, is_uploaded, stored_copy
from lectern_gateway.intake.survey import Survey, lecture_order
from lectern_gateway.intake.table import SKIP


@dataclass(frozen=True)
class SpeechOptions:
    """None keeps what a lecture was indexed with before."""

    language: str | None = None
    model: str | None = None
    retranscribe: bool | None = None

    def apply(self, inputs: LectureInputs, earlier: LectureInputs) -> None:
        for name, value in vars(self).items():
            setattr(inputs, name, getattr(earlier, name) if value is None else value)


@dataclass(frozen=True)
class Enrolment:
    lectures: list[Lecture]
    """All of the course's."""
    dropped: set[str]
    """The ids of those whose files have all gone to other lectures."""
    named: set[str]
    """The ids of those that this call brought."""
    errors: list[InputError]
    warnings: list[str]


def enrol(catalogue: Catalogue, blobs: Blobs, course: Course, found: Survey, options: SpeechOptions) -> Enrolment:
    def sha256(path: Path) -> str:
        try:
            return file_hash(catalogue, course.id, path)
        except InputError:
            return ""  # Reported below, if the file turns out to be needed.

    before = catalogue.lectures(course.id)
    known = _recognise(found.lectures, before, sha256)
    claimed = {str(path) for group in found.lectures for path in group.files}
    claimed |= {file for file, lecture, _ in found.arrangement if lecture == SKIP}
    matched = {lecture.id for lecture in known.values()}
    lectures = [x for x in before if x.id in matched or any(s.origin not in claimed for s in x.sources)]
    taken = {lecture.name for lecture in lectures if lecture.id not in matched}
    result = Enrolment(lectures, {x.id for x in before} - {x.id for x in lectures}, set(), [], [])
    for number, group in enumerate(found.lectures):
        lecture = known.get(number) or Lecture(new_id(), course.id, "", "")
        try:
            inputs = _inputs(blobs, lecture, group, claimed, options)
            hash_what_is_heard(catalogue, course.id, inputs)
        except InputError as error:
            result.errors.append(error)
            taken.add(lecture.name)
            continue
        name = free_name(group, taken)
        if name != group.name and number not in known:
            result.warnings.append(
                f"{group.files[0]}: another lecture is called {group.name}, so this one is {name}. "
                "If it replaces the other, remove that with `lectern remove`."
            )
        taken.add(name)
        lecture.name, lecture.title, lecture.inputs = name, group.title, inputs
        result.named.add(lecture.id)
        if number not in known:
            lectures.append(lecture)
    return result


def admit(state: CourseState, enrolled: Enrolment) -> None:
    """Change only what enrolling decides, since people may have edited or uploaded in the meantime."""
    present = {lecture.id: lecture for lecture in state.lectures if lecture.id not in enrolled.dropped}
    for new in enrolled.lectures:
        if new.id in enrolled.named:
            lecture = present.setdefault(new.id, new)
            lecture.name = new.name
            lecture.title = new.title
            lecture.inputs = new.inputs
            lecture.cancelled = False
    state.lectures = list(present.values())
    put_in_order(state.lectures, state.course.arrangement)


def hash_what_is_heard(catalogue: Catalogue, course_id: str, inputs: LectureInputs) -> None:
    if inputs.retranscribe or not inputs.HasField("captions"):
        for recording in inputs.recordings:
            recording.sha256 = recording.sha256 or file_hash(catalogue, course_id, Path(recording.path))


def put_in_order(lectures: list[Lecture], arrangement: list[list[str]]) -> None:
    order = lecture_order([(x.name, Path(x.sources[0].origin)) for x in lectures], arrangement)
    if all(lecture.imported.date for lecture in lectures):
        order.sort(key=lambda n: lectures[n].imported.date)
    for position, n in enumerate(order):
        lectures[n].position = position
    lectures.sort(key=lambda lecture: lecture.position)


def _recognise(groups: list[Group], lectures: list[Lecture], sha256: Callable[[Path], str]) -> dict[int, Lecture]:
    """Which stored lecture each group is, judging by the surest sign first."""
    known: dict[int, Lecture] = {}

    def match(of_lecture: Callable[[Lecture], Iterable[object]], of_group: Callable[[Group], Iterable[object]]) -> None:
        paired = {lecture.id for lecture in known.values()}
        free = {sign: x for x in lectures if x.id not in paired for sign in of_lecture(x)}
        for number, group in enumerate(groups if free else []):
            for sign in of_group(group) if number not in known else ():
                if (lecture := free.get(sign)) and lecture.id not in paired:
                    known[number] = lecture
                    paired.add(lecture.id)
                    break

    def is_gone(lecture: Lecture) -> bool:
        return not any(Path(source.origin).exists() for source in lecture.sources)

    def content(group: Group) -> Iterable[str]:
        return (sha256(path) for path in group.files[:1])

    def hashes(lecture: Lecture) -> list[str]:
        return [source.sha256 for source in lecture.sources if source.sha256]

    match(lambda x: [Path(source.origin) for source in x.sources], lambda g: g.files)
    match(lambda x: [(x.name, h) for h in hashes(x)], lambda g: ((g.name, h) for h in content(g)))
    match(lambda x: hashes(x) if is_gone(x) else [], content)
    # A namesake is a new version only in the same folder, or in a copy of it; else it is another lecture.
    folders = {(home_folder(Path(x.sources[0].origin)), home_folder(groups[n].files[0])) for n, x in known.items()}

    def namesakes(lecture: Lecture) -> list[tuple[str, Path]]:
        home = home_folder(Path(lecture.sources[0].origin))
        return [(lecture.name, folder) for folder in (home, *(new for old, new in folders if old == home))]

    match(namesakes, lambda g: [(g.name, home_folder(g.files[0]))])
    match(lambda x: [x.name] if is_gone(x) else [], lambda g: [g.name])
    return known


def _inputs(blobs: Blobs, lecture: Lecture, group: Group, claimed: set[str], options: SpeechOptions) -> LectureInputs:
    """The group's files, and those of the lecture's earlier ones that still exist and are not replaced."""
    earlier = lecture.inputs

    def kept(sources: Iterable[Source]) -> list[Source]:
        return [s for s in sources if is_uploaded(s) or (s.origin not in claimed and Path(s.origin).is_file())]

    def afresh(paths: list[Path], sources: Iterable[Source]) -> list[Source]:
        return [*map(in_place, paths)] or [s if is_uploaded(s) else in_place(Path(s.origin)) for s in kept(sources)]

    inputs = LectureInputs(
        recordings=afresh(group.recordings, earlier.recordings),
        decks=afresh(group.decks, earlier.decks),
    )
    options.apply(inputs, earlier)
    if not group.captions and is_uploaded(earlier.captions):
        inputs.captions.CopyFrom(earlier.captions)
    elif captions := group.captions or [Path(source.origin) for source in kept([earlier.captions])]:
        prefix = prefix_of(lecture.course_id, lecture.id)
        inputs.captions.CopyFrom(stored_copy(blobs, prefix, captions[0], MAX_CAPTION_BYTES))
    return inputs


def free_name(group: Group, taken: set[str]) -> str:
    name, copy = group.name, 1
    if name in taken:
        name = qualified = f"{home_folder(group.files[0]).name}/{name}"
        while name in taken:
            name = f"{qualified} ({(copy := copy + 1)})"
    return name
