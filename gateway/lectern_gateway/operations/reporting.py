"""The delivery report, which only a course's owner and editors see."""

from collections.abc import Iterable
from typing import Annotated, Literal

from google.protobuf.json_format import MessageToDict
from pydantic import SkipValidation

from lectern_core.artifacts import read_or_empty
from lectern_core.errors import InputError, sentence
from lectern_core.limits import MAX_TABLE_BYTES
from lectern_core.normaliser import fold
from lectern_core.v1.delivery_pb2 import Correlate, Delivery
from lectern_core.v1.jobs_pb2 import Problem, Result
from lectern_gateway.exports.delivery import FEATURES, export_report
from lectern_gateway.exports.links import Links
from lectern_gateway.index import insight_views as views
from lectern_gateway.index.views import Download
from lectern_gateway.intake.judgements import read_ratings
from lectern_gateway.intake.reading import read_chunks
from lectern_gateway.operations.access import Role
from lectern_gateway.operations.arguments import Lectures, Name, checked
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.workflow.plan import Plan


class Reporting(Operations):
    @checked
    def report(self, course: str, lectures: Lectures = ()) -> views.DeliveryReport:
        """The 22 features of each lecture, how they run along it, and the stretches that stand out."""
        plan, hierarchy = self._plan(course), self._hierarchy(course)
        if not _is_done(plan):
            self._gateway.driver.make_reports(plan.course.id)
            plan, hierarchy = self._plan(course), self._hierarchy(course)
        outcomes = {planned.lecture.id: outcome for planned, outcome in zip(plan.usable, plan.reports, strict=True)}
        report = views.DeliveryReport([], [], [])
        for lecture in (hierarchy.index.manifest.lectures[n] for n in hierarchy.find_lectures(lectures)):
            outcome, fault = outcomes.get(lecture.id, (None, None))
            report.pending.extend([lecture.name] if outcome is None and not _is_done(plan) else [])
            report.warnings.extend(
                sentence(lecture.name, p.cause, p.remedy) for p in (fault, outcome) if isinstance(p, Problem)
            )
            key = outcome.key if isinstance(outcome, Result) else ""
            report.lectures.append(_view(lecture.name, read_or_empty(self._blobs, key, Delivery)))
        return report

    @checked
    def export_report(
        self,
        course: str,
        format: Literal["chart", "csv"] = "chart",
        lectures: Lectures = (),
        language: Literal["en", "it"] = "en",
    ) -> Download:
        """The report as CSV, or as an SVG chart: along one lecture, or across several."""
        report, (found, hierarchy, _) = self.report(course, lectures), self._index(course)
        return export_report(report, format, Links(self._gateway.url, found.id, hierarchy), found.name, language)

    @checked
    def correlations(
        self, course: str, name: Name, content: Annotated[Iterable[bytes], SkipValidation]
    ) -> views.Correlations:
        """How the features go with the ratings and test scores in this table."""
        report, (found, hierarchy, _) = self.report(course), self._index(course)
        known = {fold(text): n for n, x in enumerate(hierarchy.index.manifest.lectures) for text in (x.title, x.name)}

        def find_lecture(written: str) -> int:
            return known[fold(written)] if fold(written) in known else hierarchy.find_lectures([written])[0]

        rated = read_ratings(read_chunks(content, name, MAX_TABLE_BYTES), name, find_lecture)
        for number, lecture in rated.items():
            lecture.features.update({k: v for k, v in report.lectures[number].features.items() if v is not None})
        answer = self._call(found, correlate=Correlate(lectures=[rated[n] for n in sorted(rated)])).correlations
        if not answer.correlations:
            cause = "fewer than five lectures have both a measured feature and a score that varies"
            raise InputError(name, cause, "Wait for the report, or rate more lectures that have recordings or slides")
        rows = MessageToDict(answer, always_print_fields_with_no_presence=True)["correlations"]
        return views.Correlations([views.Correlation(**row) for row in rows])

    def _plan(self, course: str) -> Plan:
        state = self._state(course, Role.EDITOR)
        return Plan(state, self._catalogue.jobs(state.course.id))


def _is_done(plan: Plan) -> bool:
    return plan.settled and plan.reporting.settled


def _view(lecture: str, delivery: Delivery) -> views.LectureDelivery:
    return views.LectureDelivery(
        lecture,
        {name: delivery.features.get(name) for name in FEATURES},
        [
            views.Stretch(s.start_ms / 1000, s.end_ms / 1000, dict(sorted(s.features.items())))
            for s in delivery.stretches
        ],
        [views.Finding(f.kind, f.start_ms / 1000, f.end_ms / 1000, f.slide or None) for f in delivery.findings],
    )
