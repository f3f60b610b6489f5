"""The jobs that give a lecture its words, from its captions, its recordings or its deck."""

from collections.abc import Sequence

from lectern_core.blobs import digest
from lectern_core.errors import sentence
from lectern_core.v1 import jobs_pb2 as messages
from lectern_core.v1.jobs_pb2 import Job, Problem, Result, Source
from lectern_gateway.catalogue.records import Course, Lecture
from lectern_gateway.edits.corrections import expected_words
from lectern_gateway.workflow import slide_steps
from lectern_gateway.workflow.needs import LecturePlan, Needs, Outcome

# A cut recording keeps its sound in blobs until it is joined.
_RECORDINGS_AT_ONCE = 3
_NO_SPEECH = Problem(cause="no speech was found in it", remedy="Check that it is the right file, with its sound")
_NO_TEXT = Problem(cause="no text was found on its pages", remedy="Check that it is the right file")
_NO_WORDS = Problem(cause="its captions hold no words", remedy="Export the captions again")


class Hearing:
    def __init__(self, needs: Needs, course: Course) -> None:
        self._needs, self._course, self._open_recordings = needs, course, 0

    def hear(self, plan: LecturePlan) -> None:
        lecture, inputs = plan.lecture, plan.lecture.inputs
        plan.needs_speech = bool(inputs.recordings) and (inputs.retranscribe or not inputs.HasField("captions"))
        if lecture.cancelled or inputs.transcript_is_final:
            plan.heard, plan.transcript = True, last_good(lecture)
            return
        if plan.needs_speech:
            source, outcome = self._first_with_speech(plan)
        elif lecture.is_paged:
            source, outcome = inputs.decks[0], slide_steps.transcribe_decks(self._needs, plan)
            if isinstance(outcome, Problem):
                plan.warnings.clear()  # They would only repeat the error.
        else:
            source = inputs.captions
            task = messages.ReadCaptions(captions=source, language=inputs.language)
            outcome = self._needs.need(self._needs.job(lecture.id, read_captions=task))
        plan.heard = outcome is not None
        if isinstance(outcome, Result):
            warnings = [*outcome.warnings, *([] if plan.needs_speech else self._check_captions(plan, outcome))]
            plan.warnings += [sentence(source.name, w.cause, w.remedy) for w in warnings]
            if outcome.word_count or self._course.scratch:
                plan.transcript = outcome
            if outcome.HasField("damage"):
                plan.fail(source.name, outcome.damage)
            elif not outcome.word_count:
                nothing = _NO_SPEECH if plan.needs_speech else _NO_TEXT if lecture.is_paged else _NO_WORDS
                if self._course.scratch:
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
        cutting = self._needs.job(lecture_id, cut_speech=task)
        # Named after the recording, not the pieces, so that the transcript outlives them.
        joining = Job(id=digest(f"join {cutting.id}".encode()), course_id=self._course.id, lecture_id=lecture_id)
        if joining.id in self._needs.records:
            return self._needs.need(joining)
        if self._open_recordings >= _RECORDINGS_AT_ONCE and cutting.id not in self._needs.records:
            return None
        cut, hints_key = self._needs.need(cutting), self.hints_key(plan.lecture)
        if isinstance(cut, Problem):
            return cut
        if cut is None or hints_key is None:
            self._open_recordings += 1
            return None
        tasks = [
            messages.TranscribePiece(piece_key=k, language=cut.language, model=inputs.model, hints_key=hints_key)
            for k in cut.piece_keys
        ]
        pieces = [self._needs.need(self._needs.job(lecture_id, transcribe_piece=task)) for task in tasks]
        keys = [piece.key for piece in pieces if isinstance(piece, Result)]
        plan.pieces, plan.pieces_done = len(pieces), len(keys)
        if None not in pieces and len(keys) < len(pieces):
            return next(piece for piece in pieces if isinstance(piece, Problem))
        self._open_recordings += 1
        if len(keys) < len(pieces):
            return None
        joining.join_pieces.CopyFrom(messages.JoinPieces(cut=cut, transcript_keys=keys))
        return self._needs.need(joining)

    def hints_key(self, lecture: Lecture) -> str | None:
        """None while they are being gathered. A document that cannot be read gives no hints."""
        documents = [source for source in (self._course.syllabus, *lecture.inputs.decks) if source.name]
        read = [
            self._needs.need(self._needs.job("", read_syllabus=messages.ReadSyllabus(syllabus=d))) for d in documents
        ]
        if None in read:
            return None
        words = expected_words(self._course.edits)
        keys = [found.key for found in read if isinstance(found, Result)]
        if not (words or keys):
            return ""
        task = messages.GatherHints(words_hash=digest(repr(words).encode()), analysis_keys=keys)
        gathered = self._needs.need(self._needs.job("", gather_hints=task))
        return gathered.key if isinstance(gathered, Result) else None

    def _check_captions(self, plan: LecturePlan, captions: Result) -> Sequence[Problem]:
        """Nothing waits for it, and a check that fails says nothing."""
        recordings = [source for source in plan.lecture.inputs.recordings if source.path or source.blob_key]
        if not (recordings and captions.word_count):
            return []
        task = messages.CheckCaptions(transcript_key=captions.key, recording=recordings[0])
        checked = self._needs.need(self._needs.job(plan.lecture.id, check_captions=task))
        return checked.warnings if isinstance(checked, Result) else []


def last_good(lecture: Lecture) -> Result | None:
    return lecture.transcript if lecture.transcript.key else None
