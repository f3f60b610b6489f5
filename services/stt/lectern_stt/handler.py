from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from lectern_core.artifacts import read_artifact, write_artifact
from lectern_core.blobs import Blobs, prefix_of
from lectern_core.languages import detect_language
from lectern_core.settings import Settings
from lectern_core.tasks import source_path, task_name
from lectern_core.v1.artifacts_pb2 import Hints, SpeechPiece, Transcript
from lectern_core.v1.jobs_pb2 import CheckCaptions, CutSpeech, Job, JoinPieces, Problem, ReadCaptions, Result
from lectern_stt.captions.reader import read_captions

if TYPE_CHECKING:
    from lectern_stt.hearing import Mender

_UNSURE_OF_LANGUAGE = 0.5


def handle(settings: Settings, blobs: Blobs, job: Job) -> Result:
    prefix, result = prefix_of(job.course_id, job.lecture_id), Result()
    match task_name(job):
        case "cut_speech":
            return _cut(settings, blobs, prefix, job.cut_speech)
        case "check_captions":
            return _check(settings, blobs, job.check_captions)
        case "read_captions":
            transcript, result = _read(blobs, job.read_captions)
        case "join_pieces":
            transcript, result = _join(blobs, job.join_pieces)
        case _:
            from lectern_stt.hearing import as_heard
            from lectern_stt.transcription import transcribe
            from lectern_stt.whisper import load_whisper

            task = job.transcribe_piece
            windows = read_artifact(blobs, task.piece_key, SpeechPiece).windows
            mend = _mender(blobs, task.hints_key, task.language) if task.hints_key else as_heard
            transcript = transcribe(load_whisper(settings, task.model), windows, task.language, mend)
    result.key = write_artifact(blobs, prefix, transcript)
    result.language = transcript.language
    result.language_confidence = transcript.language_confidence
    result.duration_ms = transcript.duration_ms
    result.word_count = len(transcript.words)
    return result


def _read(blobs: Blobs, task: ReadCaptions) -> tuple[Transcript, Result]:
    captions = read_captions(source_path(task.captions, blobs).read_bytes(), task.captions.name)
    captions.transcript.language = task.language or detect_language("".join(captions.transcript.words))
    return captions.transcript, Result(warnings=captions.warnings, damage=captions.damage)


def _cut(settings: Settings, blobs: Blobs, prefix: str, task: CutSpeech) -> Result:
    from lectern_core.audio import Sound
    from lectern_stt.cutting import WINDOWS_PER_PIECE, cut
    from lectern_stt.transcription import vote_on_language
    from lectern_stt.whisper import load_whisper

    sound = Sound(source_path(task.recording, blobs), task.recording.name)
    result, windows = cut(sound, partial(write_artifact, blobs, prefix))

    def window(number: int) -> SpeechPiece.Window:
        piece, place = divmod(number, WINDOWS_PER_PIECE)
        return read_artifact(blobs, result.piece_keys[piece], SpeechPiece).windows[place]

    if task.language:
        result.language, result.language_confidence = task.language, 1.0
    elif windows:
        whisper = load_whisper(settings, task.model)
        result.language, result.language_confidence = vote_on_language(whisper, window, windows)
        if result.language_confidence < _UNSURE_OF_LANGUAGE:
            cause = f"its language was taken for '{result.language}', with little confidence"
            result.warnings.append(Problem(cause=cause, remedy="Give --language"))
    return result


def _mender(blobs: Blobs, hints_key: str, language: str) -> "Mender":
    from lectern_stt.glossary import Glossary

    hints = read_artifact(blobs, hints_key, Hints)
    return Glossary(hints.terms, hints.phrases, language).mend


def _check(settings: Settings, blobs: Blobs, task: CheckCaptions) -> Result:
    from lectern_core.audio import Sound
    from lectern_stt.matching import mismatch
    from lectern_stt.transcription import transcribe
    from lectern_stt.whisper import load_whisper
    from lectern_stt.windows import speech_windows

    captions = read_artifact(blobs, task.transcript_key, Transcript)
    sound = Sound(source_path(task.recording, blobs), task.recording.name)
    # The first window often holds a jingle or a notice, which captions leave out.
    windows = list(islice(speech_windows(sound), 3))[-2:]
    heard = transcribe(load_whisper(settings, "tiny"), windows, captions.language) if windows else Transcript()
    problem = mismatch(captions, heard, sound.declared_s)
    return Result(warnings=[problem] if problem else [])


def _join(blobs: Blobs, task: JoinPieces) -> tuple[Transcript, Result]:
    cut = task.cut
    whole = Transcript(language=cut.language, language_confidence=cut.language_confidence, duration_ms=cut.duration_ms)
    for key in task.transcript_keys:
        whole.MergeFrom(read_artifact(blobs, key, Transcript))
    return whole, Result(warnings=cut.warnings, damage=cut.damage if cut.HasField("damage") else None)
