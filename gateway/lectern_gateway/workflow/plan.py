"""From what a course has and what its jobs have given, to the jobs that it still needs. No side effects."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property, partial

from lectern_core.blobs import digest
from lectern_core.embedder import embedder_for
from lectern_core.errors import sentence
from lectern_core.v1 import jobs_pb2 as messages
from lectern_core.v1.edits_pb2 import CourseEdits
from lectern_core.v1.jobs_pb2 import Job, Problem, Result
from lectern_core.v1.themes_pb2 import LabelCourse
from lectern_gateway.catalogue.records import CourseState, JobRecord
from lectern_gateway.edits.corrections import corrections_hash
from lectern_gateway.index.assembly import ASSEMBLY_VERSION, LectureParts
from lectern_gateway.workflow import slide_steps
from lectern_gateway.workflow.hearing_steps import Hearing, last_good
from lectern_gateway.workflow.jobs import playback_job
from lectern_gateway.workflow.needs import LecturePlan, Needs
from lectern_gateway.workflow.report_steps import report_on

# More lectures than this, all waiting to be heard, are a back catalogue.
_MOST_URGENT_LECTURES = 5


class Plan(Needs):
    """`wanted` is every job that the index calls for."""

    def __init__(self, state: CourseState, records: Mapping[str, JobRecord]) -> None:
        super().__init__(state.course.id, records)
        self.course, self._hearing = state.course, Hearing(self, state.course)
        self.lectures = [LecturePlan(lecture) for lecture in state.in_order]
        self.model_key = self.labels_key = ""
        self.syllabus_error = self.course_error = self.themes_error = ""
        self.index_decided = False
        """Whether the index's jobs have all ended, well or not."""
        self._deck_uses = Counter(deck.sha256 or deck.origin for x in state.lectures for deck in x.inputs.decks)
        for plan in sorted(self.lectures, key=lambda plan: plan.lecture.inputs.backlog):
            self._hearing.hear(plan)
        self.extras: dict[str, Job] = {}
        """Jobs that search does not wait for, those of `reporting` among them."""
        self.reporting = Needs(self.course.id, records)
        if not self.course.scratch:
            self._index()
            self.reports = [report_on(self.reporting, plan) for plan in self.usable]
            self.extras = {job.id: job for x in state.lectures if not x.cancelled and (job := playback_job(x))}
            self.extras |= self.reporting.wanted

    @property
    def usable(self) -> list[LecturePlan]:
        return [lecture for lecture in self.lectures if lecture.vectors_key]

    @cached_property
    def backlog(self) -> set[str]:
        """The lectures whose jobs let others go first. With all of them comes "", for the course's own jobs."""
        later = {plan.lecture.id for plan in self.lectures if plan.lecture.inputs.backlog}
        unheard = {plan.lecture.id for plan in self.lectures if not plan.heard} - later
        later |= unheard if len(unheard) > _MOST_URGENT_LECTURES else set()
        is_all = later and len(later) == len(self.lectures) and self.course.edited <= self.course.published
        return later | {""} if is_all else later

    @cached_property
    def parts(self) -> list[LectureParts]:
        return [plan.parts() for plan in self.usable]

    @cached_property
    def index_inputs(self) -> str | None:
        """A hash of the index that should be published now, if one should."""
        meant = [p for p in self.lectures if p.transcript and not (p.lecture.edits.draft or p.is_emptied)]
        # A stage that failed for want of a model or of disk must not cost the course its last index.
        if not self.index_decided or (meant and not self.model_key):
            return None
        edits = CourseEdits(topics=self.course.edits.topics, terms=self.course.edits.terms)
        inputs = (
            ASSEMBLY_VERSION,
            self.model_key,
            self.labels_key,
            self.parts,
            edits.SerializeToString(deterministic=True),
        )
        return digest(repr(inputs).encode()) if meant else ""

    def _index(self) -> None:
        unheard = [plan for plan in self.lectures if not plan.heard]
        for plan in self.lectures:
            if plan.lecture.inputs.recordings and not (self.course.recipe.ignore_video or plan.lecture.edits.draft):
                slide_steps.look_at_video(self, plan)
        goes_ahead = not (unheard or any(plan.is_looking for plan in self.lectures)) or self._cannot_wait()
        for plan in unheard if goes_ahead else []:
            plan.transcript = last_good(plan.lecture)
        awaited = self.awaited
        undecided = set()
        for plan in self.lectures:
            if plan.transcript and not plan.lecture.edits.draft and not self._analyse(plan, plan.transcript):
                undecided.add(plan.transcript.language)
        # The embedder depends on every lecture's language, so it waits for those that may yet be analysed.
        if not goes_ahead:
            return
        analysed = [(plan, plan.transcript) for plan in self.lectures if plan.transcript and plan.analysis_key]
        languages = {transcript.language for _, transcript in analysed}
        if embedder_for(languages) == embedder_for(languages | undecided):
            for plan, _ in analysed:
                embed = messages.Embed(analysis_key=plan.analysis_key, embedder=embedder_for(languages))
                plan.vectors_key = self._key_for(plan, self.job(plan.lecture.id, embed=embed))
        syllabus_key = self._syllabus_key()
        if self.awaited == awaited and self.usable:
            self._model(syllabus_key)
        self.index_decided = self.awaited == awaited

    def _cannot_wait(self) -> bool:
        """An edit waits for no transcription, and a new lecture for no back catalogue and no video's slides."""
        own = [plan for plan in self.lectures if not plan.lecture.inputs.backlog]
        has_news = any(plan.transcript and plan.transcript.key != plan.lecture.transcript.key for plan in own)
        return self.course.edited > self.course.published or (has_news and all(plan.heard for plan in own))

    def _analyse(self, plan: LecturePlan, transcript: Result) -> bool:
        """Returns whether that has ended."""
        awaited, key = self.awaited, transcript.key
        if corrections := corrections_hash(self.course.edits, plan.lecture.edits):
            task = messages.Correct(transcript_key=key, corrections_hash=corrections)
            corrected = self.need(self.job(plan.lecture.id, correct=task))
            plan.is_emptied = isinstance(corrected, Result) and not corrected.word_count
            key = corrected.key if isinstance(corrected, Result) and corrected.word_count else ""
        if key:
            analyse = messages.Analyse(transcript_key=key)
            plan.analysis_key = self._key_for(plan, self.job(plan.lecture.id, analyse=analyse))
        if plan.analysis_key:
            is_shared = any(self._deck_uses[deck.sha256 or deck.origin] > 1 for deck in plan.lecture.inputs.decks)
            slide_steps.add_slides(self, plan, is_shared, partial(self._hearing.hints_key, plan.lecture))
        return self.awaited == awaited

    def _syllabus_key(self) -> str:
        syllabus = self.course.syllabus
        if not syllabus.sha256:
            return ""
        outcome = self.need(self.job("", read_syllabus=messages.ReadSyllabus(syllabus=syllabus)))
        if isinstance(outcome, Problem):
            self.syllabus_error = sentence(syllabus.name, outcome.cause, outcome.remedy)
        return outcome.key if isinstance(outcome, Result) else ""

    def _model(self, syllabus_key: str) -> None:
        task = messages.ModelCourse(
            analysis_keys=[plan.analysis_key for plan in self.usable],
            vector_keys=[plan.vectors_key for plan in self.usable],
            syllabus_key=syllabus_key,
            recipe=self.course.recipe,
        )
        outcome = self.need(self.job("", model_course=task))
        if isinstance(outcome, Problem):
            self.course_error = sentence(self.course.name, outcome.cause, outcome.remedy)
        elif outcome is not None:
            self.model_key = outcome.key
        if self.course.edits.themes.themes:
            labelling = LabelCourse(
                analysis_keys=task.analysis_keys, vector_keys=task.vector_keys, themes=self.course.edits.themes
            )
            if isinstance(outcome := self.need(self.job("", label_course=labelling)), Problem):
                self.themes_error = sentence("the themes", outcome.cause, outcome.remedy)
            self.labels_key = outcome.key if isinstance(outcome, Result) else ""

    def _key_for(self, plan: LecturePlan, job: Job) -> str:
        if isinstance(outcome := self.need(job), Problem):
            plan.fail(plan.lecture.sources[0].name, outcome)
        return outcome.key if isinstance(outcome, Result) else ""
