from lectern_core.v1 import delivery_pb2 as _delivery_pb2
from lectern_core.v1 import summaries_pb2 as _summaries_pb2
from lectern_core.v1 import themes_pb2 as _themes_pb2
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
    __slots__ = ("id", "course_id", "lecture_id", "trace_id", "read_captions", "cut_speech", "transcribe_piece", "join_pieces", "analyse", "embed", "read_syllabus", "model_course", "correct", "make_playable", "gather_hints", "check_captions", "read_deck", "transcribe_deck", "find_slides", "read_slides", "place_slides", "add_slides", "label_course", "measure_voice", "report_delivery", "label_texts", "map_topics", "summarise", "correlate")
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
    READ_DECK_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIBE_DECK_FIELD_NUMBER: _ClassVar[int]
    FIND_SLIDES_FIELD_NUMBER: _ClassVar[int]
    READ_SLIDES_FIELD_NUMBER: _ClassVar[int]
    PLACE_SLIDES_FIELD_NUMBER: _ClassVar[int]
    ADD_SLIDES_FIELD_NUMBER: _ClassVar[int]
    LABEL_COURSE_FIELD_NUMBER: _ClassVar[int]
    MEASURE_VOICE_FIELD_NUMBER: _ClassVar[int]
    REPORT_DELIVERY_FIELD_NUMBER: _ClassVar[int]
    LABEL_TEXTS_FIELD_NUMBER: _ClassVar[int]
    MAP_TOPICS_FIELD_NUMBER: _ClassVar[int]
    SUMMARISE_FIELD_NUMBER: _ClassVar[int]
    CORRELATE_FIELD_NUMBER: _ClassVar[int]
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
    read_deck: ReadDeck
    transcribe_deck: TranscribeDeck
    find_slides: FindSlides
    read_slides: ReadSlides
    place_slides: PlaceSlides
    add_slides: AddSlides
    label_course: _themes_pb2.LabelCourse
    measure_voice: MeasureVoice
    report_delivery: ReportDelivery
    label_texts: _themes_pb2.LabelTexts
    map_topics: _themes_pb2.MapTopics
    summarise: _summaries_pb2.Summarise
    correlate: _delivery_pb2.Correlate
    def __init__(self, id: _Optional[str] = ..., course_id: _Optional[str] = ..., lecture_id: _Optional[str] = ..., trace_id: _Optional[str] = ..., read_captions: _Optional[_Union[ReadCaptions, _Mapping]] = ..., cut_speech: _Optional[_Union[CutSpeech, _Mapping]] = ..., transcribe_piece: _Optional[_Union[TranscribePiece, _Mapping]] = ..., join_pieces: _Optional[_Union[JoinPieces, _Mapping]] = ..., analyse: _Optional[_Union[Analyse, _Mapping]] = ..., embed: _Optional[_Union[Embed, _Mapping]] = ..., read_syllabus: _Optional[_Union[ReadSyllabus, _Mapping]] = ..., model_course: _Optional[_Union[ModelCourse, _Mapping]] = ..., correct: _Optional[_Union[Correct, _Mapping]] = ..., make_playable: _Optional[_Union[MakePlayable, _Mapping]] = ..., gather_hints: _Optional[_Union[GatherHints, _Mapping]] = ..., check_captions: _Optional[_Union[CheckCaptions, _Mapping]] = ..., read_deck: _Optional[_Union[ReadDeck, _Mapping]] = ..., transcribe_deck: _Optional[_Union[TranscribeDeck, _Mapping]] = ..., find_slides: _Optional[_Union[FindSlides, _Mapping]] = ..., read_slides: _Optional[_Union[ReadSlides, _Mapping]] = ..., place_slides: _Optional[_Union[PlaceSlides, _Mapping]] = ..., add_slides: _Optional[_Union[AddSlides, _Mapping]] = ..., label_course: _Optional[_Union[_themes_pb2.LabelCourse, _Mapping]] = ..., measure_voice: _Optional[_Union[MeasureVoice, _Mapping]] = ..., report_delivery: _Optional[_Union[ReportDelivery, _Mapping]] = ..., label_texts: _Optional[_Union[_themes_pb2.LabelTexts, _Mapping]] = ..., map_topics: _Optional[_Union[_themes_pb2.MapTopics, _Mapping]] = ..., summarise: _Optional[_Union[_summaries_pb2.Summarise, _Mapping]] = ..., correlate: _Optional[_Union[_delivery_pb2.Correlate, _Mapping]] = ...) -> None: ...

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

class ReadDeck(_message.Message):
    __slots__ = ("deck",)
    DECK_FIELD_NUMBER: _ClassVar[int]
    deck: Source
    def __init__(self, deck: _Optional[_Union[Source, _Mapping]] = ...) -> None: ...

class TranscribeDeck(_message.Message):
    __slots__ = ("deck_keys", "language")
    DECK_KEYS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    deck_keys: _containers.RepeatedScalarFieldContainer[str]
    language: str
    def __init__(self, deck_keys: _Optional[_Iterable[str]] = ..., language: _Optional[str] = ...) -> None: ...

class FindSlides(_message.Message):
    __slots__ = ("recordings", "excluded")
    RECORDINGS_FIELD_NUMBER: _ClassVar[int]
    EXCLUDED_FIELD_NUMBER: _ClassVar[int]
    recordings: _containers.RepeatedCompositeFieldContainer[Source]
    excluded: _containers.RepeatedCompositeFieldContainer[TimeRange]
    def __init__(self, recordings: _Optional[_Iterable[_Union[Source, _Mapping]]] = ..., excluded: _Optional[_Iterable[_Union[TimeRange, _Mapping]]] = ...) -> None: ...

class ReadSlides(_message.Message):
    __slots__ = ("found_key", "deck_keys")
    FOUND_KEY_FIELD_NUMBER: _ClassVar[int]
    DECK_KEYS_FIELD_NUMBER: _ClassVar[int]
    found_key: str
    deck_keys: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, found_key: _Optional[str] = ..., deck_keys: _Optional[_Iterable[str]] = ...) -> None: ...

class PlaceSlides(_message.Message):
    __slots__ = ("analysis_key", "read_key", "deck_keys", "hints_key", "paged", "shared", "excluded")
    ANALYSIS_KEY_FIELD_NUMBER: _ClassVar[int]
    READ_KEY_FIELD_NUMBER: _ClassVar[int]
    DECK_KEYS_FIELD_NUMBER: _ClassVar[int]
    HINTS_KEY_FIELD_NUMBER: _ClassVar[int]
    PAGED_FIELD_NUMBER: _ClassVar[int]
    SHARED_FIELD_NUMBER: _ClassVar[int]
    EXCLUDED_FIELD_NUMBER: _ClassVar[int]
    analysis_key: str
    read_key: str
    deck_keys: _containers.RepeatedScalarFieldContainer[str]
    hints_key: str
    paged: bool
    shared: bool
    excluded: _containers.RepeatedCompositeFieldContainer[TimeRange]
    def __init__(self, analysis_key: _Optional[str] = ..., read_key: _Optional[str] = ..., deck_keys: _Optional[_Iterable[str]] = ..., hints_key: _Optional[str] = ..., paged: _Optional[bool] = ..., shared: _Optional[bool] = ..., excluded: _Optional[_Iterable[_Union[TimeRange, _Mapping]]] = ...) -> None: ...

class AddSlides(_message.Message):
    __slots__ = ("analysis_key", "slides_key", "paged")
    ANALYSIS_KEY_FIELD_NUMBER: _ClassVar[int]
    SLIDES_KEY_FIELD_NUMBER: _ClassVar[int]
    PAGED_FIELD_NUMBER: _ClassVar[int]
    analysis_key: str
    slides_key: str
    paged: bool
    def __init__(self, analysis_key: _Optional[str] = ..., slides_key: _Optional[str] = ..., paged: _Optional[bool] = ...) -> None: ...

class MeasureVoice(_message.Message):
    __slots__ = ("recordings",)
    RECORDINGS_FIELD_NUMBER: _ClassVar[int]
    recordings: _containers.RepeatedCompositeFieldContainer[Source]
    def __init__(self, recordings: _Optional[_Iterable[_Union[Source, _Mapping]]] = ...) -> None: ...

class ReportDelivery(_message.Message):
    __slots__ = ("voice_key", "analysis_key", "slides_key", "excluded")
    VOICE_KEY_FIELD_NUMBER: _ClassVar[int]
    ANALYSIS_KEY_FIELD_NUMBER: _ClassVar[int]
    SLIDES_KEY_FIELD_NUMBER: _ClassVar[int]
    EXCLUDED_FIELD_NUMBER: _ClassVar[int]
    voice_key: str
    analysis_key: str
    slides_key: str
    excluded: _containers.RepeatedCompositeFieldContainer[TimeRange]
    def __init__(self, voice_key: _Optional[str] = ..., analysis_key: _Optional[str] = ..., slides_key: _Optional[str] = ..., excluded: _Optional[_Iterable[_Union[TimeRange, _Mapping]]] = ...) -> None: ...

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
    __slots__ = ("preset", "neighbours", "similarity", "ignore_video")
    PRESET_FIELD_NUMBER: _ClassVar[int]
    NEIGHBOURS_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    IGNORE_VIDEO_FIELD_NUMBER: _ClassVar[int]
    preset: str
    neighbours: int
    similarity: float
    ignore_video: bool
    def __init__(self, preset: _Optional[str] = ..., neighbours: _Optional[int] = ..., similarity: _Optional[float] = ..., ignore_video: _Optional[bool] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("key", "language", "language_confidence", "duration_ms", "word_count", "piece_keys", "warnings", "damage", "media_type", "recording", "labels", "topic_model", "summaries", "correlations")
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
    LABELS_FIELD_NUMBER: _ClassVar[int]
    TOPIC_MODEL_FIELD_NUMBER: _ClassVar[int]
    SUMMARIES_FIELD_NUMBER: _ClassVar[int]
    CORRELATIONS_FIELD_NUMBER: _ClassVar[int]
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
    labels: _themes_pb2.Labels
    topic_model: _themes_pb2.TopicModel
    summaries: _summaries_pb2.Summaries
    correlations: _delivery_pb2.Correlations
    def __init__(self, key: _Optional[str] = ..., language: _Optional[str] = ..., language_confidence: _Optional[float] = ..., duration_ms: _Optional[int] = ..., word_count: _Optional[int] = ..., piece_keys: _Optional[_Iterable[str]] = ..., warnings: _Optional[_Iterable[_Union[Problem, _Mapping]]] = ..., damage: _Optional[_Union[Problem, _Mapping]] = ..., media_type: _Optional[str] = ..., recording: _Optional[int] = ..., labels: _Optional[_Union[_themes_pb2.Labels, _Mapping]] = ..., topic_model: _Optional[_Union[_themes_pb2.TopicModel, _Mapping]] = ..., summaries: _Optional[_Union[_summaries_pb2.Summaries, _Mapping]] = ..., correlations: _Optional[_Union[_delivery_pb2.Correlations, _Mapping]] = ...) -> None: ...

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
