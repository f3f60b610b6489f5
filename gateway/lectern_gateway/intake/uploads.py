"""Files that arrive one at a time, over the network, join lectures as those in a folder would."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from lectern_core.blobs import Blobs
from lectern_core.errors import InputError
from lectern_core.limits import MAX_CAPTION_BYTES, MAX_DECK_BYTES, MAX_LECTURES, MAX_RECORDING_BYTES
from lectern_core.v1.jobs_pb2 import Source
from lectern_gateway.catalogue.records import CourseState, Lecture, new_id
from lectern_gateway.intake.enrolment import free_name, put_in_order
from lectern_gateway.intake.grouping import Group, group_files, put_best_first
from lectern_gateway.intake.kinds import Kind, kind_of, may_be_used
from lectern_gateway.intake.names import caption_language, key_of, title_of
from lectern_gateway.intake.reading import UPLOADED, is_uploaded, too_large

_OF_NO_USE = ("this is not a recording, timed captions, a deck or a syllabus", "Leave it out")


def size_limit(name: str) -> int:
    kind = kind_of(UPLOADED / Path(name).name)
    is_recording = kind in (Kind.VIDEO, Kind.AUDIO) or name.lower().endswith(".ts")
    return MAX_RECORDING_BYTES if is_recording else MAX_DECK_BYTES if kind == Kind.DECK else MAX_CAPTION_BYTES


def receive(blobs: Blobs, prefix: str, name: str, chunks: Iterable[bytes], is_syllabus: bool) -> tuple[Source, Kind]:
    """Store a file as it arrives. Its name may have folders, which help to group it."""
    parts = [part for part in PurePosixPath(name.replace("\\", "/")).parts if part.strip("/.")]
    origin = UPLOADED.joinpath(*parts)
    if not (parts and (is_syllabus or may_be_used(origin))):
        raise InputError(name, *_OF_NO_USE)
    sha256, limit = hashlib.sha256(), size_limit(origin.name)

    def counted() -> Iterator[bytes]:
        size = 0
        for chunk in chunks:
            if (size := size + len(chunk)) > limit:
                raise too_large(name, limit)
            sha256.update(chunk)
            yield chunk
        if not size:
            raise InputError(name, "the file is empty", "Download or export it again")

    key = blobs.put_stream(prefix, counted())
    kind = Kind.SYLLABUS if is_syllabus else kind_of(origin)
    if kind == Kind.OTHER or (kind == Kind.SYLLABUS and origin.suffix.lower() == ".txt" and not is_syllabus):
        kind = kind_of(origin, blobs.local_path(key))
    if kind == Kind.OTHER:
        blobs.delete(key)
        raise InputError(name, *_OF_NO_USE)
    return Source(name=origin.name, origin=str(origin), sha256=sha256.hexdigest(), blob_key=key), kind


def place(state: CourseState, source: Source, kind: Kind, lecture_name: str | None) -> tuple[Lecture, list[str]]:
    """Add the file to the named lecture, or the one that its name suggests, or a new one. Also give warnings."""
    lecture = _named(state, lecture_name) if lecture_name else _suggested(state, source, kind)
    if lecture not in state.lectures:
        if len(state.lectures) >= MAX_LECTURES:
            raise InputError(source.name, f"the course has {MAX_LECTURES:,} lectures", "Start another course")
        state.lectures.append(lecture)
    inputs, warnings = lecture.inputs, []
    if kind == Kind.CAPTIONS:
        earlier = Path(inputs.captions.origin)
        group = Group(captions=[Path(source.origin), earlier])
        if inputs.HasField("captions") and caption_language(earlier) != caption_language(Path(source.origin)):
            put_best_first([group], inputs.language)
        if inputs.HasField("captions") and inputs.captions.name != source.name:
            warnings.append(f"{group.captions[1].name}: {group.captions[0].name} is read instead.")
        if group.captions[0] == Path(source.origin):
            inputs.captions.CopyFrom(source)
    else:
        own = inputs.decks if kind == Kind.DECK else inputs.recordings
        sources = {Path(s.origin): Source.FromString(s.SerializeToString()) for s in own if s.name != source.name}
        sources[Path(source.origin)] = source
        put_best_first([group := Group(recordings=list(sources))], "")
        del own[:]
        own.extend(sources[path] for path in group.recordings)
    lecture.cancelled = False
    inputs.transcript_is_final = inputs.transcript_is_final and kind == Kind.DECK and not lecture.is_paged
    put_in_order(state.lectures, state.course.arrangement)
    return lecture, warnings


def _named(state: CourseState, name: str) -> Lecture:
    new = Lecture(new_id(), state.course.id, name, title_of(name))
    return next((lecture for lecture in state.lectures if name in (lecture.id, lecture.name)), new)


def _suggested(state: CourseState, source: Source, kind: Kind) -> Lecture:
    kinds, owners = {}, {}
    for lecture in state.lectures:
        for earlier in filter(is_uploaded, lecture.sources):
            path = Path(earlier.origin)
            kinds[path] = (
                Kind.CAPTIONS if earlier == lecture.inputs.captions else Kind.DECK if lecture.is_paged else Kind.VIDEO
            )
            owners[path] = lecture
    new = Path(source.origin)
    group = next((group for group in group_files(kinds | {new: kind}) if new in group.files), Group(new.stem))
    if known := [owners[path] for path in (new, *group.files) if path in owners]:
        return known[0]
    # A lecture that was indexed from a folder is known by its name alone.
    from_folders = [x for x in state.lectures if not any(map(is_uploaded, x.sources))]
    if namesakes := [x for x in from_folders if key_of(x.name) == key_of(group.name)]:
        return namesakes[0]
    name = free_name(group, {lecture.name for lecture in state.lectures}) if group.files else group.name
    return Lecture(new_id(), state.course.id, name, title_of(name))
