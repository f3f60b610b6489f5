from dataclasses import dataclass

from lectern_gateway.workflow.plan import Plan


@dataclass(frozen=True)
class Progress:
    """How far one step of indexing has come, in units of that step."""

    step: str
    done: float
    total: float


def progress_of(plan: Plan, *, transcripts_only: bool) -> list[Progress]:
    steps = []
    if captioned := [lecture for lecture in plan.lectures if not lecture.needs_speech]:
        steps.append(Progress("Reading captions", sum(lecture.heard for lecture in captioned), len(captioned)))
    if spoken := [lecture for lecture in plan.lectures if lecture.needs_speech]:
        done = sum(1 if x.heard else x.pieces_done / max(1, x.pieces) for x in spoken)
        steps.append(Progress("Transcribing", done, len(spoken)))
    if not transcripts_only:
        done = sum(1 if x.vectors_key or x.error else 0.3 if x.analysis_key else 0 for x in plan.lectures)
        steps.append(Progress("Finding terms", done, len(plan.lectures)))
        steps.append(Progress("Finding topics", plan.settled, 1))
    return steps
