"""The jobs that give a lecture its delivery report."""

from lectern_core.v1 import jobs_pb2 as messages
from lectern_core.v1.jobs_pb2 import Problem, Result
from lectern_gateway.workflow.needs import LecturePlan, Needs, Outcome


def report_on(needs: Needs, plan: LecturePlan) -> tuple[Outcome, Problem | None]:
    """The report, with an empty key if there is nothing to measure; and why its sound could not be measured."""
    lecture = plan.lecture
    measuring = needs.job(lecture.id, measure_voice=messages.MeasureVoice(recordings=lecture.inputs.recordings))
    is_audible = lecture.has_recording and not (lecture.cancelled or lecture.imported.drop_recording)
    voice = needs.need(measuring) if is_audible or needs.has_ended(measuring.id) else Result()
    if voice is None:
        return None, None
    fault, voice_key = (voice, "") if isinstance(voice, Problem) else (None, voice.key)
    if not (voice_key or plan.slides.key):
        return Result(), fault
    task = messages.ReportDelivery(
        voice_key=voice_key, analysis_key=plan.analysis_key, slides_key=plan.slides.key, excluded=lecture.edits.excluded
    )
    return needs.need(needs.job(lecture.id, report_delivery=task)), fault
