from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RunRequest(_message.Message):
    __slots__ = ("job",)
    JOB_FIELD_NUMBER: _ClassVar[int]
    job: Job
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ...) -> None: ...

class RunResponse(_message.Message):
    __slots__ = ("result",)
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: Result
    def __init__(self, result: _Optional[_Union[Result, _Mapping]] = ...) -> None: ...

class Source(_message.Message):
    __slots__ = ("name", "sha256", "path", "blob_key", "origin", "stamp")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SHA256_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    BLOB_KEY_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    STAMP_FIELD_NUMBER: _ClassVar[int]
    name: str
    sha256: str
    path: str
    blob_key: str
    origin: str
    stamp: str
    def __init__(self, name: _Optional[str] = ..., sha256: _Optional[str] = ..., path: _Optional[str] = ..., blob_key: _Optional[str] = ..., origin: _Optional[str] = ..., stamp: _Optional[str] = ...) -> None: ...

class TimeRange(_message.Message):
    __slots__ = ("start_ms", "end_ms")
    START_MS_FIELD_NUMBER: _ClassVar[int]
    END_MS_FIELD_NUMBER: _ClassVar[int]
    start_ms: int
    end_ms: int
    def __init__(self, start_ms: _Optional[int] = ..., end_ms: _Optional[int] = ...) -> None: ...

class LectureInputs(_message.Message):
    __slots__ = ("recordings", "captions", "decks", "language", "model", "retranscribe", "backlog", "trace_id", "transcript_is_final")
    RECORDINGS_FIELD_NUMBER: _ClassVar[int]
    CAPTIONS_FIELD_NUMBER: _ClassVar[int]
    DECKS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    RETRANSCRIBE_FIELD_NUMBER: _ClassVar[int]
    BACKLOG_FIELD_NUMBER: _ClassVar[int]
    TRACE_ID_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_IS_FINAL_FIELD_NUMBER: _ClassVar[int]
    recordings: _containers.RepeatedCompositeFieldContainer[Source]
    captions: Source
    decks: _containers.RepeatedCompositeFieldContainer[Source]
    language: str
    model: str
    retranscribe: bool
    backlog: bool
    trace_id: str
    transcript_is_final: bool
    def __init__(self, recordings: _Optional[_Iterable[_Union[Source, _Mapping]]] = ..., captions: _Optional[_Union[Source, _Mapping]] = ..., decks: _Optional[_Iterable[_Union[Source, _Mapping]]] = ..., language: _Optional[str] = ..., model: _Optional[str] = ..., retranscribe: _Optional[bool] = ..., backlog: _Optional[bool] = ..., trace_id: _Optional[str] = ..., transcript_is_final: _Optional[bool] = ...) -> None: ...

class Job(_message.Message):
    __slots__ = ("id", "course_id", "lecture_id", "trace_id", "read_captions", "cut_speech", "transcribe_piece", "join_pieces", "analyse", "embed", "read_syllabus", "model_course", "correct", "make_playable", "gather_hints", "check_captions")
    ID_FIELD_NUMBER: _ClassVar[int]
    COURSE_ID_FIELD_NUMBER: _ClassVar[int]
    LECTURE_ID_FIELD_NUMBER: _ClassVar[int]
    TRACE_ID_FIELD_NUMBER: _ClassVar[int]
    READ_CAPTIONS_FIELD_NUMBER: _ClassVar[int]
    CUT_SPEECH_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIBE_PIECE_FIELD_NUMBER: _ClassVar[int]
    JOIN_PIECES_FIELD_NUMBER: _ClassVar[int]
    ANALYSE_FIELD_NUMBER: _ClassVar[int]
    EMBED_FIELD_NUMBER: _ClassVar[int]
    READ_SYLLABUS_FIELD_NUMBER: _ClassVar[int]
    MODEL_COURSE_FIELD_NUMBER: _ClassVar[int]
    CORRECT_FIELD_NUMBER: _ClassVar[int]
    MAKE_PLAYABLE_FIELD_NUMBER: _ClassVar[int]
    GATHER_HINTS_FIELD_NUMBER: _ClassVar[int]
    CHECK_CAPTIONS_FIELD_NUMBER: _ClassVar[int]
    id: str
    course_id: str
    lecture_id: str
    trace_id: str
    read_captions: ReadCaptions
    cut_speech: CutSpeech
    transcribe_piece: TranscribePiece
    join_pieces: JoinPieces
    analyse: Analyse
    embed: Embed
    read_syllabus: ReadSyllabus
    model_course: ModelCourse
    correct: Correct
    make_playable: MakePlayable
    gather_hints: GatherHints
    check_captions: CheckCaptions
    def __init__(self, id: _Optional[str] = ..., course_id: _Optional[str] = ..., lecture_id: _Optional[str] = ..., trace_id: _Optional[str] = ..., read_captions: _Optional[_Union[ReadCaptions, _Mapping]] = ..., cut_speech: _Optional[_Union[CutSpeech, _Mapping]] = ..., transcribe_piece: _Optional[_Union[TranscribePiece, _Mapping]] = ..., join_pieces: _Optional[_Union[JoinPieces, _Mapping]] = ..., analyse: _Optional[_Union[Analyse, _Mapping]] = ..., embed: _Optional[_Union[Embed, _Mapping]] = ..., read_syllabus: _Optional[_Union[ReadSyllabus, _Mapping]] = ..., model_course: _Optional[_Union[ModelCourse, _Mapping]] = ..., correct: _Optional[_Union[Correct, _Mapping]] = ..., make_playable: _Optional[_Union[MakePlayable, _Mapping]] = ..., gather_hints: _Optional[_Union[GatherHints, _Mapping]] = ..., check_captions: _Optional[_Union[CheckCaptions, _Mapping]] = ...) -> None: ...

class ReadCaptions(_message.Message):
    __slots__ = ("captions", "language")
    CAPTIONS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    captions: Source
    language: str
    def __init__(self, captions: _Optional[_Union[Source, _Mapping]] = ..., language: _Optional[str] = ...) -> None: ...

class CutSpeech(_message.Message):
    __slots__ = ("recording", "language", "model")
    RECORDING_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    recording: Source
    language: str
    model: str
    def __init__(self, recording: _Optional[_Union[Source, _Mapping]] = ..., language: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

class TranscribePiece(_message.Message):
    __slots__ = ("piece_key", "language", "model", "hints_key")
    PIECE_KEY_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    HINTS_KEY_FIELD_NUMBER: _ClassVar[int]
    piece_key: str
    language: str
    model: str
    hints_key: str
    def __init__(self, piece_key: _Optional[str] = ..., language: _Optional[str] = ..., model: _Optional[str] = ..., hints_key: _Optional[str] = ...) -> None: ...

class GatherHints(_message.Message):
    __slots__ = ("words_hash", "analysis_keys")
    WORDS_HASH_FIELD_NUMBER: _ClassVar[int]
    ANALYSIS_KEYS_FIELD_NUMBER: _ClassVar[int]
    words_hash: str
    analysis_keys: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, words_hash: _Optional[str] = ..., analysis_keys: _Optional[_Iterable[str]] = ...) -> None: ...

class CheckCaptions(_message.Message):
    __slots__ = ("transcript_key", "recording")
    TRANSCRIPT_KEY_FIELD_NUMBER: _ClassVar[int]
    RECORDING_FIELD_NUMBER: _ClassVar[int]
    transcript_key: str
    recording: Source
    def __init__(self, transcript_key: _Optional[str] = ..., recording: _Optional[_Union[Source, _Mapping]] = ...) -> None: ...

class JoinPieces(_message.Message):
    __slots__ = ("cut", "transcript_keys")
    CUT_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_KEYS_FIELD_NUMBER: _ClassVar[int]
    cut: Result
    transcript_keys: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, cut: _Optional[_Union[Result, _Mapping]] = ..., transcript_keys: _Optional[_Iterable[str]] = ...) -> None: ...

class Correct(_message.Message):
    __slots__ = ("transcript_key", "corrections_hash")
    TRANSCRIPT_KEY_FIELD_NUMBER: _ClassVar[int]
    CORRECTIONS_HASH_FIELD_NUMBER: _ClassVar[int]
    transcript_key: str
    corrections_hash: str
    def __init__(self, transcript_key: _Optional[str] = ..., corrections_hash: _Optional[str] = ...) -> None: ...

class MakePlayable(_message.Message):
    __slots__ = ("recordings", "excluded")
    RECORDINGS_FIELD_NUMBER: _ClassVar[int]
    EXCLUDED_FIELD_NUMBER: _ClassVar[int]
    recordings: _containers.RepeatedCompositeFieldContainer[Source]
    excluded: _containers.RepeatedCompositeFieldContainer[TimeRange]
    def __init__(self, recordings: _Optional[_Iterable[_Union[Source, _Mapping]]] = ..., excluded: _Optional[_Iterable[_Union[TimeRange, _Mapping]]] = ...) -> None: ...

class Analyse(_message.Message):
    __slots__ = ("transcript_key",)
    TRANSCRIPT_KEY_FIELD_NUMBER: _ClassVar[int]
    transcript_key: str
    def __init__(self, transcript_key: _Optional[str] = ...) -> None: ...

class Embed(_message.Message):
    __slots__ = ("analysis_key", "embedder")
    ANALYSIS_KEY_FIELD_NUMBER: _ClassVar[int]
    EMBEDDER_FIELD_NUMBER: _ClassVar[int]
    analysis_key: str
    embedder: str
    def __init__(self, analysis_key: _Optional[str] = ..., embedder: _Optional[str] = ...) -> None: ...

class ReadSyllabus(_message.Message):
    __slots__ = ("syllabus",)
    SYLLABUS_FIELD_NUMBER: _ClassVar[int]
    syllabus: Source
    def __init__(self, syllabus: _Optional[_Union[Source, _Mapping]] = ...) -> None: ...

class ModelCourse(_message.Message):
    __slots__ = ("analysis_keys", "vector_keys", "syllabus_key", "recipe")
    ANALYSIS_KEYS_FIELD_NUMBER: _ClassVar[int]
    VECTOR_KEYS_FIELD_NUMBER: _ClassVar[int]
    SYLLABUS_KEY_FIELD_NUMBER: _ClassVar[int]
    RECIPE_FIELD_NUMBER: _ClassVar[int]
    analysis_keys: _containers.RepeatedScalarFieldContainer[str]
    vector_keys: _containers.RepeatedScalarFieldContainer[str]
    syllabus_key: str
    recipe: Recipe
    def __init__(self, analysis_keys: _Optional[_Iterable[str]] = ..., vector_keys: _Optional[_Iterable[str]] = ..., syllabus_key: _Optional[str] = ..., recipe: _Optional[_Union[Recipe, _Mapping]] = ...) -> None: ...

class Recipe(_message.Message):
    __slots__ = ("preset", "neighbours", "similarity")
    PRESET_FIELD_NUMBER: _ClassVar[int]
    NEIGHBOURS_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    preset: str
    neighbours: int
    similarity: float
    def __init__(self, preset: _Optional[str] = ..., neighbours: _Optional[int] = ..., similarity: _Optional[float] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("key", "language", "language_confidence", "duration_ms", "word_count", "piece_keys", "warnings", "damage", "media_type", "recording")
    KEY_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    DURATION_MS_FIELD_NUMBER: _ClassVar[int]
    WORD_COUNT_FIELD_NUMBER: _ClassVar[int]
    PIECE_KEYS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    DAMAGE_FIELD_NUMBER: _ClassVar[int]
    MEDIA_TYPE_FIELD_NUMBER: _ClassVar[int]
    RECORDING_FIELD_NUMBER: _ClassVar[int]
    key: str
    language: str
    language_confidence: float
    duration_ms: int
    word_count: int
    piece_keys: _containers.RepeatedScalarFieldContainer[str]
    warnings: _containers.RepeatedCompositeFieldContainer[Problem]
    damage: Problem
    media_type: str
    recording: int
    def __init__(self, key: _Optional[str] = ..., language: _Optional[str] = ..., language_confidence: _Optional[float] = ..., duration_ms: _Optional[int] = ..., word_count: _Optional[int] = ..., piece_keys: _Optional[_Iterable[str]] = ..., warnings: _Optional[_Iterable[_Union[Problem, _Mapping]]] = ..., damage: _Optional[_Union[Problem, _Mapping]] = ..., media_type: _Optional[str] = ..., recording: _Optional[int] = ...) -> None: ...

class Problem(_message.Message):
    __slots__ = ("cause", "remedy")
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    REMEDY_FIELD_NUMBER: _ClassVar[int]
    cause: str
    remedy: str
    def __init__(self, cause: _Optional[str] = ..., remedy: _Optional[str] = ...) -> None: ...

class JobEvent(_message.Message):
    __slots__ = ("job_id", "course_id", "finished", "failed")
    JOB_ID_FIELD_NUMBER: _ClassVar[int]
    COURSE_ID_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    job_id: str
    course_id: str
    finished: Result
    failed: Problem
    def __init__(self, job_id: _Optional[str] = ..., course_id: _Optional[str] = ..., finished: _Optional[_Union[Result, _Mapping]] = ..., failed: _Optional[_Union[Problem, _Mapping]] = ...) -> None: ...
