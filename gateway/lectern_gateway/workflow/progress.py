"""A plan, as people watch it."""

from collections.abc import Callable

from lectern_core.errors import sentence
from lectern_gateway.index.views import LectureStatus, Progress, Stage, Status
from lectern_gateway.workflow.jobs import playback_job
from lectern_gateway.workflow.needs import LecturePlan
from lectern_gateway.workflow.plan import Plan

OnProgress = Callable[[list[Progress]], None]


def quietly(_: object) -> None:
    """The OnProgress of those who do not watch."""


def progress_of(plan: Plan) -> list[Progress]:
    steps = []
    if captioned := [lecture for lecture in plan.lectures if not lecture.needs_speech]:
        steps.append(Progress("Reading captions", sum(lecture.heard for lecture in captioned), len(captioned)))
    if spoken := [lecture for lecture in plan.lectures if lecture.needs_speech]:
        done = sum(1 if x.heard else x.pieces_done / max(1, x.pieces) for x in spoken)
        steps.append(Progress("Transcribing", done, len(spoken)))
    if plan.lectures and not plan.course.scratch:
        if recorded := [
            x for x in plan.lectures if x.lecture.inputs.recordings and not plan.course.recipe.ignore_video
        ]:
            steps.append(Progress("Finding slides", sum(not x.is_looking for x in recorded), len(recorded)))
        done = sum(
            1 if x.vectors_key or x.error or plan.settled else 0.3 if x.analysis_key else 0 for x in plan.lectures
        )
        steps.append(Progress("Finding terms", done, len(plan.lectures)))
        steps.append(Progress("Finding topics", plan.settled, 1))
    return steps


def status_of(plan: Plan) -> Status:
    course = plan.course
    indexing = (
        not plan.settled or course.published < course.edited or plan.index_inputs not in (None, course.index_inputs)
    )
    return Status(
        indexing,
        progress_of(plan),
        [_lecture_status(plan, lecture, indexing) for lecture in plan.lectures],
        [error for error in (plan.syllabus_error, plan.course_error, plan.themes_error) if error],
    )


def _lecture_status(plan: Plan, planned: LecturePlan, indexing: bool) -> LectureStatus:
    lecture, error = planned.lecture, str(planned.error or "")
    playback = playback_job(lecture)
    if playback and plan.has_ended(playback.id) and (fault := plan.records[playback.id].outcome.failed).cause:
        error = error or sentence(lecture.inputs.recordings[0].name, fault.cause, fault.remedy)
    is_published = planned.transcript is not None and planned.transcript.key == lecture.transcript.key
    stages: dict[Stage, bool] = {
        "cancelled": lecture.cancelled,
        "failed": bool(error),
        "transcribing" if planned.needs_speech else "reading": not planned.heard,
        "draft": lecture.edits.draft,
        "analysing": not (planned.analysis_key or planned.is_emptied),
        "indexing": (indexing and not is_published) or planned.is_looking,
        "converting": playback is not None and not plan.has_ended(playback.id),
        "ready": True,
    }
    stage = next(stage for stage, holds in stages.items() if holds)
    progress = planned.pieces_done / max(1, planned.pieces) if stage == "transcribing" else None
    return LectureStatus(lecture.id, lecture.name, stage, progress, error or None, planned.warnings)
