"""From what a course has and what its jobs have given, to the jobs that it still needs. No side effects."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from lectern_core.embedder import embedder_for
from lectern_core.errors import sentence
from lectern_core.v1 import jobs_pb2 as messages
from lectern_core.v1.edits_pb2 import CourseEdits
from lectern_core.v1.jobs_pb2 import Job, Problem, Result, Source
from lectern_core.v1.themes_pb2 import LabelCourse
from lectern_gateway.catalogue.records import CourseState, JobRecord, Lecture
from lectern_gateway.edits.corrections import corrections_hash, expected_words
from lectern_gateway.index.assembly import ASSEMBLY_VERSION, LectureParts
from lectern_gateway.workflow import slide_steps
from lectern_gateway.workflow.jobs import digest, playback_job
from lectern_gateway.workflow.needs import LecturePlan, Needs, Outcome
from lectern_gateway.workflow.report_steps import report_on

# A cut recording keeps its sound in blobs until it is joined.
_RECORDINGS_AT_ONCE = 3
# More lectures than this, all waiting to be heard, are a back catalogue.
_MOST_URGENT_LECTURES = 5
_NO_SPEECH = Problem(cause="no speech was found in it", remedy="Check that it is the right file, with its sound")
_NO_TEXT = Problem(cause="no text was found on its pages", remedy="Check that it is the right file")
_NO_WORDS = Problem(cause="its captions hold no words", remedy="Export the captions again")


class Plan(Needs):
    """`wanted` is every job that the index calls for."""

    def __init__(self, state: CourseState, records: Mapping[str, JobRecord]) -> None:
        super().__init__(state.course.id, records)
        self.course, self._open_recordings = state.course, 0
        self.lectures = [LecturePlan(lecture) for lecture in state.in_order]
        self.model_key = self.labels_key = ""
        self.syllabus_error = self.course_error = self.themes_error = ""
        self.index_decided = False
        """Whether the index's jobs have all ended, well or not."""
        self._deck_uses = Counter(deck.sha256 or deck.origin for x in state.lectures for deck in x.inputs.decks)
        for plan in sorted(self.lectures, key=lambda plan: plan.lecture.inputs.backlog):
            self._hear(plan)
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

    def _hear(self, plan: LecturePlan) -> None:
        lecture, inputs = plan.lecture, plan.lecture.inputs
        plan.needs_speech = bool(inputs.recordings) and (inputs.retranscribe or not inputs.HasField("captions"))
        if lecture.cancelled or inputs.transcript_is_final:
            plan.heard, plan.transcript = True, _last_good(lecture)
            return
        if plan.needs_speech:
            source, outcome = self._first_with_speech(plan)
        elif lecture.is_paged:
            source, outcome = inputs.decks[0], slide_steps.transcribe_decks(self, plan)
            plan.warnings *= not isinstance(outcome, Problem)
        else:
            source = inputs.captions
            task = messages.ReadCaptions(captions=source, language=inputs.language)
            outcome = self.need(self.job(lecture.id, read_captions=task))
        plan.heard = outcome is not None
        if isinstance(outcome, Result):
            warnings = [*outcome.warnings, *([] if plan.needs_speech else self._check_captions(plan, outcome))]
            plan.warnings += [sentence(source.name, w.cause, w.remedy) for w in warnings]
            if outcome.word_count or self.course.scratch:
                plan.transcript = outcome
            if outcome.HasField("damage"):
                plan.fail(source.name, outcome.damage)
            elif not outcome.word_count:
                nothing = _NO_SPEECH if plan.needs_speech else _NO_TEXT if lecture.is_paged else _NO_WORDS
                if self.course.scratch:
                    plan.warnings.append(sentence(source.name, nothing.cause, nothing.remedy))
                else:
                    plan.fail(source.name, nothing)
        elif outcome is not None:
            plan.fail(source.name, outcome)
        if plan.error and lecture.transcript.word_count > (plan.transcript.word_count if plan.transcript else 0):
            plan.transcript = lecture.transcript
            plan.error.remedy += ". Its earlier transcript stays in the index"

    def _first_with_speech(self, plan: LecturePlan) -> tuple[Source, Outcome]:
        """One half of a two-stream capture often has no sound, so the recordings are tried in turn."""
        tried = []
        for recording in plan.lecture.inputs.recordings:
            outcome = self._transcribe(plan, recording)
            if outcome is None or (isinstance(outcome, Result) and outcome.word_count):
                return recording, outcome
            tried.append((recording, outcome))
        return tried[0]

    def _transcribe(self, plan: LecturePlan, recording: Source) -> Outcome:
        lecture_id, inputs = plan.lecture.id, plan.lecture.inputs
        task = messages.CutSpeech(recording=recording, language=inputs.language, model=inputs.model)
        cutting = self.job(lecture_id, cut_speech=task)
        # Named after the recording, not the pieces, so that the transcript outlives them.
        joining = Job(id=digest(f"join {cutting.id}".encode()), course_id=self.course.id, lecture_id=lecture_id)
        if joining.id in self.records:
            return self.need(joining)
        if self._open_recordings >= _RECORDINGS_AT_ONCE and cutting.id not in self.records:
            return None
        cut, hints_key = self.need(cutting), self._hints_key(plan.lecture)
        if isinstance(cut, Problem):
            return cut
        if cut is None or hints_key is None:
            self._open_recordings += 1
            return None
        tasks = [
            messages.TranscribePiece(piece_key=k, language=cut.language, model=inputs.model, hints_key=hints_key)
            for k in cut.piece_keys
        ]
        pieces = [self.need(self.job(lecture_id, transcribe_piece=task)) for task in tasks]
        keys = [piece.key for piece in pieces if isinstance(piece, Result)]
        plan.pieces, plan.pieces_done = len(pieces), len(keys)
        if None not in pieces and len(keys) < len(pieces):
            return next(piece for piece in pieces if isinstance(piece, Problem))
        self._open_recordings += 1
        if len(keys) < len(pieces):
            return None
        joining.join_pieces.CopyFrom(messages.JoinPieces(cut=cut, transcript_keys=keys))
        return self.need(joining)

    def _hints_key(self, lecture: Lecture) -> str | None:
        """None while they are being gathered. A document that cannot be read gives no hints."""
        documents = [source for source in (self.course.syllabus, *lecture.inputs.decks) if source.name]
        read = [self.need(self.job("", read_syllabus=messages.ReadSyllabus(syllabus=d))) for d in documents]
        if None in read:
            return None
        words, keys = expected_words(self.course.edits), [found.key for found in read if isinstance(found, Result)]
        if not (words or keys):
            return ""
        task = messages.GatherHints(words_hash=digest(repr(words).encode()), analysis_keys=keys)
        return gathered.key if isinstance(gathered := self.need(self.job("", gather_hints=task)), Result) else None

    def _check_captions(self, plan: LecturePlan, captions: Result) -> Sequence[Problem]:
        """Nothing waits for it, and a check that fails says nothing."""
        recordings = [source for source in plan.lecture.inputs.recordings if source.path or source.blob_key]
        if not (recordings and captions.word_count):
            return []
        task = messages.CheckCaptions(transcript_key=captions.key, recording=recordings[0])
        checked = self.need(self.job(plan.lecture.id, check_captions=task))
        return checked.warnings if isinstance(checked, Result) else []

    def _index(self) -> None:
        unheard = [plan for plan in self.lectures if not plan.heard]
        for plan in self.lectures:
            if plan.lecture.inputs.recordings and not (self.course.recipe.ignore_video or plan.lecture.edits.draft):
                slide_steps.look_at_video(self, plan)
        goes_ahead = not (unheard or any(plan.is_looking for plan in self.lectures)) or self._cannot_wait()
        for plan in unheard if goes_ahead else []:
            plan.transcript = _last_good(plan.lecture)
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
            slide_steps.add_slides(self, plan, is_shared, partial(self._hints_key, plan.lecture))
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


def _last_good(lecture: Lecture) -> Result | None:
    return lecture.transcript if lecture.transcript.key else None
