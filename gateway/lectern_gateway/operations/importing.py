"""Brings courses into step with another platform's listing. It is for the operator; no server offers it."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from lectern_core.blobs import digest
from lectern_core.errors import InputError
from lectern_core.v1.access_pb2 import Grant
from lectern_core.v1.imports_pb2 import FileVersion, Imported
from lectern_core.v1.jobs_pb2 import LectureInputs, Source
from lectern_gateway.catalogue.records import Course, CourseState, Lecture, new_id
from lectern_gateway.intake.enrolment import put_in_order
from lectern_gateway.intake.kinds import Kind, kind_of
from lectern_gateway.intake.reading import UPLOADED
from lectern_gateway.intake.uploads import receive
from lectern_gateway.operations.access import EVERYONE, LOCAL_USER, Role, principal_of
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.operations.managing import Managing
from lectern_gateway.operations.reading import Reading
from lectern_gateway.sources.fetching import Fetcher
from lectern_gateway.sources.listing import FILES, Entry, Listing
from lectern_gateway.sources.opencast import Opencast
from lectern_gateway.workflow.collection import uploads_prefix

_VIA = "import"
_KINDS = {
    "captions": ({Kind.CAPTIONS}, ".vtt"),
    "media": ({Kind.VIDEO, Kind.AUDIO}, ".mp4"),
    "deck": ({Kind.DECK}, ".pdf"),
}
_FEW_DELETIONS = 3


@dataclass(frozen=True)
class ImportOptions:
    keep_media: bool = False
    delete_many: bool = False


@dataclass
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    written_back: int = 0
    courses: list[str] = field(default_factory=list)
    """Their ids."""
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Importing(Operations):
    def sync(
        self,
        listing: Listing,
        fetcher: Fetcher,
        options: ImportOptions,
        report: ImportReport,
        on_entry: Callable[[], None],
        still_exists: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """Each lecture is stored in one transaction, so a run that is killed resumes at the next."""
        self._require_administrator()
        report.errors += listing.errors
        by_course = defaultdict(list)
        for entry in listing.entries:
            by_course[entry.course_key].append(entry)
        for entries in by_course.values():
            try:
                course = self._course_for(entries[0])
            except InputError as error:
                report.errors.append(str(error))
                continue
            report.courses.append(course.id)
            known = {lecture.external_id: lecture for lecture in self._catalogue.lectures(course.id)}
            for entry in entries:
                earlier = known.get(entry.external_id)
                try:
                    self._bring(course, entry, listing.source, earlier, fetcher, options, report)
                except InputError as error:
                    report.errors.append(f"{entry.external_id}: {error}")
                on_entry()
            if len({frozenset(entry.roles.items()) for entry in entries}) > 1:
                report.warnings.append(f"{course.name}: its lectures' groups differ, so only those of all have access.")
        self._delete_unlisted(listing, options, report, still_exists)

    def write_back(self, opencast: Opencast, report: ImportReport) -> None:
        """Whatever has changed since it was last written. A draft, or a lecture not yet indexed, waits."""
        reading = Reading(self._gateway, self._caller)
        for course_id in report.courses:
            indexed = {info.id for info in reading.lectures(course_id) if info.indexed}
            for lecture in [x for x in self._catalogue.lectures(course_id) if x.external_id and x.id in indexed]:
                for kind, export in (("captions", "vtt"), ("chapters", "chapters-vtt")):
                    webvtt = reading.export(course_id, export, lecture.id)
                    if lecture.imported.written.get(kind) == (written := digest(webvtt.encode())):
                        continue
                    try:
                        opencast.write(lecture.external_id, kind, lecture.transcript.language, webvtt)
                    except InputError as error:
                        report.errors.append(str(error))
                        continue
                    report.written_back += 1
                    with self._changing(course_id, Role.OWNER, "write_back", lecture.external_id) as state:
                        self._lecture_in(state, lecture.id).imported.written[kind] = written

    def _course_for(self, entry: Entry) -> Course:
        if course := self._catalogue.course_imported_as(entry.course_key):
            return course
        name = entry.course
        # Whoever made a course of that name must not be handed lectures that are not theirs.
        if (namesake := self._catalogue.course(name)) and (
            namesake.imported_as or set(namesake.grants.to) != {LOCAL_USER.id}
        ):
            name, namesake = f"{name[:190]} ({digest(entry.course_key.encode())[:6]})", None
        course_id = namesake.id if namesake else Managing(self._gateway, self._caller).create_course(name).id
        with self._changing(course_id, Role.OWNER, "import") as state:
            state.course.imported_as = entry.course_key
        return state.course

    def _bring(
        self,
        course: Course,
        entry: Entry,
        source: str,
        earlier: Lecture | None,
        fetcher: Fetcher,
        options: ImportOptions,
        report: ImportReport,
    ) -> None:
        before = earlier.imported if earlier else Imported()
        imported = Imported(date=entry.date, player_url=entry.player_url, written=before.written)
        imported.roles.update({principal_of(name): Role[role.upper()] for name, role in entry.roles.items()})
        imported.drop_recording = bool(entry.player_url) and not options.keep_media
        kinds = [kind for kind in FILES if kind in entry.files]
        if imported.drop_recording and "captions" in kinds and "media" in kinds:
            kinds.remove("media")
        fresh: dict[str, Source] = {}
        try:
            for kind in kinds:
                is_wanted_back = kind == "media" and before.drop_recording and not imported.drop_recording
                version = FileVersion() if is_wanted_back else before.files.get(kind, FileVersion())
                with fetcher.if_changed(entry.files[kind], version) as download:
                    if download:
                        fresh[kind] = self._receive(course, kind, download.name, download.chunks)
                        version = download.version
                imported.files[kind].CopyFrom(version)
        except InputError:
            for received in fresh.values():
                self._blobs.delete(received.blob_key)
            if earlier and earlier.imported.roles != imported.roles:  # Access follows even if a file does not.
                with self._changing(course.id, Role.OWNER, "import", entry.external_id) as state:
                    roles = self._lecture_in(state, earlier.id).imported.roles
                    roles.clear()
                    roles.update(imported.roles)
                    _grant_common_roles(state)
            raise
        if earlier and not fresh and (imported, entry.title, source) == (before, earlier.title, earlier.listed_in):
            report.unchanged += 1
            return
        with self._changing(course.id, Role.OWNER, "import", entry.external_id) as state:
            _store(state, entry, source, imported, fresh)
        report.added += not earlier
        report.updated += bool(earlier)

    def _receive(self, course: Course, kind: str, name: str, chunks: Iterable[bytes]) -> Source:
        """The listing has said what kind of file it is, whatever its name."""
        accepted, usual_suffix = _KINDS[kind]
        name = name if kind_of(UPLOADED / name) in accepted else Path(name).stem + usual_suffix
        return receive(self._blobs, uploads_prefix(course.id), name, chunks, is_syllabus=False)[0]

    def _delete_unlisted(
        self, listing: Listing, options: ImportOptions, report: ImportReport, still_exists: Callable[[str], bool]
    ) -> None:
        listed = {(entry.course_key, entry.external_id) for entry in listing.entries}
        lectures = self._catalogue.imported_from(listing.source)
        courses = {course_id: self._catalogue.course(course_id) for course_id in {x.course_id for x in lectures}}
        stored = [(course, lecture) for lecture in lectures if (course := courses[lecture.course_id])]
        gone = [
            (c, x)
            for c, x in stored
            if (c.imported_as, x.external_id) not in listed and x.external_id not in listing.unusable
        ]
        is_drastic = len(gone) > max(_FEW_DELETIONS, len(stored) / 2) and not options.delete_many
        if gone and (not listed or "" in listing.unusable or is_drastic):
            why = "it is empty" if not listed else "--delete-many is not given" if is_drastic else "a row is unreadable"
            report.warnings.append(f"{listing.source} lacks {len(gone):,} lectures, but none is deleted: {why}.")
            return
        for course, lecture in gone:
            if not still_exists(lecture.external_id):
                with self._editing(course.id, False, "import_deletion", lecture.external_id) as state:
                    state.lectures = [other for other in state.lectures if other.id != lecture.id]
                    _grant_common_roles(state)
                report.deleted += 1
                report.courses += [] if course.id in report.courses else [course.id]


def _store(state: CourseState, entry: Entry, source: str, imported: Imported, fresh: dict[str, Source]) -> None:
    lecture = next((x for x in state.lectures if x.external_id == entry.external_id), None)
    if lecture is None:
        is_taken = any(other.name == entry.external_id for other in state.lectures)
        name = f"{entry.external_id} (imported)" if is_taken else entry.external_id
        state.lectures.append(lecture := Lecture(new_id(), state.course.id, name, "", external_id=entry.external_id))
    inputs = lecture.inputs
    for kind, field_name in (("captions", "captions"), ("media", "recordings"), ("deck", "decks")):
        if kind in fresh or (kind in lecture.imported.files and kind not in imported.files):
            inputs.ClearField(field_name)
            inputs.transcript_is_final &= kind == "deck"
    inputs.MergeFrom(
        LectureInputs(
            captions=fresh.get("captions"),
            recordings=[fresh["media"]] if "media" in fresh else [],
            decks=[fresh["deck"]] if "deck" in fresh else [],
            backlog=True,
        )
    )
    lecture.title, lecture.listed_in, lecture.imported = entry.title, source, imported
    state.course.uploaded_at = time.time()
    put_in_order(state.lectures, state.course.arrangement)
    _grant_common_roles(state)


def _grant_common_roles(state: CourseState) -> None:
    """Roles are the course's, so a group gets the least that it has in any imported lecture."""
    grants = state.course.grants.to
    for principal in [principal for principal, grant in grants.items() if grant.via == _VIA]:
        del grants[principal]
    listed = [lecture.imported.roles for lecture in state.lectures if lecture.external_id]
    for principal in {principal for roles in listed for principal in roles} - set(grants):
        role = min(max(roles.get(principal, 0), min(roles.get(EVERYONE, 0), Role.VIEWER)) for roles in listed)
        if role:
            grants[principal].CopyFrom(Grant(role=Role.VIEWER if principal == EVERYONE else role, via=_VIA))
