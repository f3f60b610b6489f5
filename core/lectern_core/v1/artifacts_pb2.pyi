from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PartOfSpeech(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PART_OF_SPEECH_UNSPECIFIED: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_NOUN: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_PROPN: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_ADJ: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_VERB: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_ADV: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_ADP: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_AUX: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_CCONJ: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_DET: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_INTJ: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_NUM: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_PART: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_PRON: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_PUNCT: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_SCONJ: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_SYM: _ClassVar[PartOfSpeech]
    PART_OF_SPEECH_X: _ClassVar[PartOfSpeech]
PART_OF_SPEECH_UNSPECIFIED: PartOfSpeech
PART_OF_SPEECH_NOUN: PartOfSpeech
PART_OF_SPEECH_PROPN: PartOfSpeech
PART_OF_SPEECH_ADJ: PartOfSpeech
PART_OF_SPEECH_VERB: PartOfSpeech
PART_OF_SPEECH_ADV: PartOfSpeech
PART_OF_SPEECH_ADP: PartOfSpeech
PART_OF_SPEECH_AUX: PartOfSpeech
PART_OF_SPEECH_CCONJ: PartOfSpeech
PART_OF_SPEECH_DET: PartOfSpeech
PART_OF_SPEECH_INTJ: PartOfSpeech
PART_OF_SPEECH_NUM: PartOfSpeech
PART_OF_SPEECH_PART: PartOfSpeech
PART_OF_SPEECH_PRON: PartOfSpeech
PART_OF_SPEECH_PUNCT: PartOfSpeech
PART_OF_SPEECH_SCONJ: PartOfSpeech
PART_OF_SPEECH_SYM: PartOfSpeech
PART_OF_SPEECH_X: PartOfSpeech

class Transcript(_message.Message):
    __slots__ = ("format_version", "language", "language_confidence", "duration_ms", "words", "start_ms", "end_ms", "confidence", "turns")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    DURATION_MS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    START_MS_FIELD_NUMBER: _ClassVar[int]
    END_MS_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    language: str
    language_confidence: float
    duration_ms: int
    words: _containers.RepeatedScalarFieldContainer[str]
    start_ms: _containers.RepeatedScalarFieldContainer[int]
    end_ms: _containers.RepeatedScalarFieldContainer[int]
    confidence: _containers.RepeatedScalarFieldContainer[float]
    turns: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, format_version: _Optional[int] = ..., language: _Optional[str] = ..., language_confidence: _Optional[float] = ..., duration_ms: _Optional[int] = ..., words: _Optional[_Iterable[str]] = ..., start_ms: _Optional[_Iterable[int]] = ..., end_ms: _Optional[_Iterable[int]] = ..., confidence: _Optional[_Iterable[float]] = ..., turns: _Optional[_Iterable[int]] = ...) -> None: ...

class SpeechPiece(_message.Message):
    __slots__ = ("format_version", "windows")
    class Window(_message.Message):
        __slots__ = ("samples", "span_start_sample", "span_end_sample")
        SAMPLES_FIELD_NUMBER: _ClassVar[int]
        SPAN_START_SAMPLE_FIELD_NUMBER: _ClassVar[int]
        SPAN_END_SAMPLE_FIELD_NUMBER: _ClassVar[int]
        samples: bytes
        span_start_sample: _containers.RepeatedScalarFieldContainer[int]
        span_end_sample: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, samples: _Optional[bytes] = ..., span_start_sample: _Optional[_Iterable[int]] = ..., span_end_sample: _Optional[_Iterable[int]] = ...) -> None: ...
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    WINDOWS_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    windows: _containers.RepeatedCompositeFieldContainer[SpeechPiece.Window]
    def __init__(self, format_version: _Optional[int] = ..., windows: _Optional[_Iterable[_Union[SpeechPiece.Window, _Mapping]]] = ...) -> None: ...

class Hints(_message.Message):
    __slots__ = ("format_version", "terms", "phrases")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    PHRASES_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    terms: _containers.RepeatedScalarFieldContainer[str]
    phrases: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, format_version: _Optional[int] = ..., terms: _Optional[_Iterable[str]] = ..., phrases: _Optional[_Iterable[str]] = ...) -> None: ...

class Analysis(_message.Message):
    __slots__ = ("format_version", "language", "duration_ms", "sentences", "sentence_start_ms", "sentence_end_ms", "passage_first_sentence", "lemmas", "token_lemma", "token_tag", "token_sentence", "token_start", "forms", "form_keys", "mention_form", "mention_first_token", "mention_last_token", "mention_start_ms", "sentence_slide", "slide_titles")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    DURATION_MS_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_START_MS_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_END_MS_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_FIRST_SENTENCE_FIELD_NUMBER: _ClassVar[int]
    LEMMAS_FIELD_NUMBER: _ClassVar[int]
    TOKEN_LEMMA_FIELD_NUMBER: _ClassVar[int]
    TOKEN_TAG_FIELD_NUMBER: _ClassVar[int]
    TOKEN_SENTENCE_FIELD_NUMBER: _ClassVar[int]
    TOKEN_START_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    FORM_KEYS_FIELD_NUMBER: _ClassVar[int]
    MENTION_FORM_FIELD_NUMBER: _ClassVar[int]
    MENTION_FIRST_TOKEN_FIELD_NUMBER: _ClassVar[int]
    MENTION_LAST_TOKEN_FIELD_NUMBER: _ClassVar[int]
    MENTION_START_MS_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_SLIDE_FIELD_NUMBER: _ClassVar[int]
    SLIDE_TITLES_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    language: str
    duration_ms: int
    sentences: _containers.RepeatedScalarFieldContainer[str]
    sentence_start_ms: _containers.RepeatedScalarFieldContainer[int]
    sentence_end_ms: _containers.RepeatedScalarFieldContainer[int]
    passage_first_sentence: _containers.RepeatedScalarFieldContainer[int]
    lemmas: _containers.RepeatedScalarFieldContainer[str]
    token_lemma: _containers.RepeatedScalarFieldContainer[int]
    token_tag: _containers.RepeatedScalarFieldContainer[PartOfSpeech]
    token_sentence: _containers.RepeatedScalarFieldContainer[int]
    token_start: _containers.RepeatedScalarFieldContainer[int]
    forms: _containers.RepeatedScalarFieldContainer[str]
    form_keys: _containers.RepeatedScalarFieldContainer[str]
    mention_form: _containers.RepeatedScalarFieldContainer[int]
    mention_first_token: _containers.RepeatedScalarFieldContainer[int]
    mention_last_token: _containers.RepeatedScalarFieldContainer[int]
    mention_start_ms: _containers.RepeatedScalarFieldContainer[int]
    sentence_slide: _containers.RepeatedScalarFieldContainer[int]
    slide_titles: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, format_version: _Optional[int] = ..., language: _Optional[str] = ..., duration_ms: _Optional[int] = ..., sentences: _Optional[_Iterable[str]] = ..., sentence_start_ms: _Optional[_Iterable[int]] = ..., sentence_end_ms: _Optional[_Iterable[int]] = ..., passage_first_sentence: _Optional[_Iterable[int]] = ..., lemmas: _Optional[_Iterable[str]] = ..., token_lemma: _Optional[_Iterable[int]] = ..., token_tag: _Optional[_Iterable[_Union[PartOfSpeech, str]]] = ..., token_sentence: _Optional[_Iterable[int]] = ..., token_start: _Optional[_Iterable[int]] = ..., forms: _Optional[_Iterable[str]] = ..., form_keys: _Optional[_Iterable[str]] = ..., mention_form: _Optional[_Iterable[int]] = ..., mention_first_token: _Optional[_Iterable[int]] = ..., mention_last_token: _Optional[_Iterable[int]] = ..., mention_start_ms: _Optional[_Iterable[int]] = ..., sentence_slide: _Optional[_Iterable[int]] = ..., slide_titles: _Optional[_Iterable[str]] = ...) -> None: ...

class PassageVectors(_message.Message):
    __slots__ = ("format_version", "embedder", "dimensions", "values")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    EMBEDDER_FIELD_NUMBER: _ClassVar[int]
    DIMENSIONS_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    embedder: str
    dimensions: int
    values: bytes
    def __init__(self, format_version: _Optional[int] = ..., embedder: _Optional[str] = ..., dimensions: _Optional[int] = ..., values: _Optional[bytes] = ...) -> None: ...

class CourseModel(_message.Message):
    __slots__ = ("format_version", "terms", "topics", "chapters", "passage_topic")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    CHAPTERS_FIELD_NUMBER: _ClassVar[int]
    PASSAGE_TOPIC_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    terms: _containers.RepeatedCompositeFieldContainer[Term]
    topics: _containers.RepeatedCompositeFieldContainer[Topic]
    chapters: _containers.RepeatedCompositeFieldContainer[Chapter]
    passage_topic: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, format_version: _Optional[int] = ..., terms: _Optional[_Iterable[_Union[Term, _Mapping]]] = ..., topics: _Optional[_Iterable[_Union[Topic, _Mapping]]] = ..., chapters: _Optional[_Iterable[_Union[Chapter, _Mapping]]] = ..., passage_topic: _Optional[_Iterable[int]] = ...) -> None: ...

class Term(_message.Message):
    __slots__ = ("key", "text", "variants", "joined_keys", "words", "topic", "mention_sentence", "mention_start_ms")
    KEY_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VARIANTS_FIELD_NUMBER: _ClassVar[int]
    JOINED_KEYS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    MENTION_SENTENCE_FIELD_NUMBER: _ClassVar[int]
    MENTION_START_MS_FIELD_NUMBER: _ClassVar[int]
    key: str
    text: str
    variants: _containers.RepeatedScalarFieldContainer[str]
    joined_keys: _containers.RepeatedScalarFieldContainer[str]
    words: int
    topic: int
    mention_sentence: _containers.RepeatedScalarFieldContainer[int]
    mention_start_ms: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, key: _Optional[str] = ..., text: _Optional[str] = ..., variants: _Optional[_Iterable[str]] = ..., joined_keys: _Optional[_Iterable[str]] = ..., words: _Optional[int] = ..., topic: _Optional[int] = ..., mention_sentence: _Optional[_Iterable[int]] = ..., mention_start_ms: _Optional[_Iterable[int]] = ...) -> None: ...

class Topic(_message.Message):
    __slots__ = ("title", "terms", "theme", "id")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    title: str
    terms: _containers.RepeatedScalarFieldContainer[int]
    theme: str
    id: str
    def __init__(self, title: _Optional[str] = ..., terms: _Optional[_Iterable[int]] = ..., theme: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class Chapter(_message.Message):
    __slots__ = ("first_sentence", "title", "start_ms")
    FIRST_SENTENCE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    START_MS_FIELD_NUMBER: _ClassVar[int]
    first_sentence: int
    title: str
    start_ms: int
    def __init__(self, first_sentence: _Optional[int] = ..., title: _Optional[str] = ..., start_ms: _Optional[int] = ...) -> None: ...

class IndexManifest(_message.Message):
    __slots__ = ("format_version", "embedder", "normaliser_version", "lectures", "model_key", "arrays", "redirects", "found_model_key", "merges", "labels_key")
    class Lecture(_message.Message):
        __slots__ = ("id", "name", "title", "language", "duration_ms", "first_sentence", "word_count", "binomial_count", "distinct_word_count", "analysis_key", "slides_key", "picture_keys")
        ID_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        TITLE_FIELD_NUMBER: _ClassVar[int]
        LANGUAGE_FIELD_NUMBER: _ClassVar[int]
        DURATION_MS_FIELD_NUMBER: _ClassVar[int]
        FIRST_SENTENCE_FIELD_NUMBER: _ClassVar[int]
        WORD_COUNT_FIELD_NUMBER: _ClassVar[int]
        BINOMIAL_COUNT_FIELD_NUMBER: _ClassVar[int]
        DISTINCT_WORD_COUNT_FIELD_NUMBER: _ClassVar[int]
        ANALYSIS_KEY_FIELD_NUMBER: _ClassVar[int]
        SLIDES_KEY_FIELD_NUMBER: _ClassVar[int]
        PICTURE_KEYS_FIELD_NUMBER: _ClassVar[int]
        id: str
        name: str
        title: str
        language: str
        duration_ms: int
        first_sentence: int
        word_count: int
        binomial_count: int
        distinct_word_count: int
        analysis_key: str
        slides_key: str
        picture_keys: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., title: _Optional[str] = ..., language: _Optional[str] = ..., duration_ms: _Optional[int] = ..., first_sentence: _Optional[int] = ..., word_count: _Optional[int] = ..., binomial_count: _Optional[int] = ..., distinct_word_count: _Optional[int] = ..., analysis_key: _Optional[str] = ..., slides_key: _Optional[str] = ..., picture_keys: _Optional[_Iterable[str]] = ...) -> None: ...
    class ArraysEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class RedirectsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class MergesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    EMBEDDER_FIELD_NUMBER: _ClassVar[int]
    NORMALISER_VERSION_FIELD_NUMBER: _ClassVar[int]
    LECTURES_FIELD_NUMBER: _ClassVar[int]
    MODEL_KEY_FIELD_NUMBER: _ClassVar[int]
    ARRAYS_FIELD_NUMBER: _ClassVar[int]
    REDIRECTS_FIELD_NUMBER: _ClassVar[int]
    FOUND_MODEL_KEY_FIELD_NUMBER: _ClassVar[int]
    MERGES_FIELD_NUMBER: _ClassVar[int]
    LABELS_KEY_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    embedder: str
    normaliser_version: int
    lectures: _containers.RepeatedCompositeFieldContainer[IndexManifest.Lecture]
    model_key: str
    arrays: _containers.ScalarMap[str, str]
    redirects: _containers.ScalarMap[str, str]
    found_model_key: str
    merges: _containers.ScalarMap[str, str]
    labels_key: str
    def __init__(self, format_version: _Optional[int] = ..., embedder: _Optional[str] = ..., normaliser_version: _Optional[int] = ..., lectures: _Optional[_Iterable[_Union[IndexManifest.Lecture, _Mapping]]] = ..., model_key: _Optional[str] = ..., arrays: _Optional[_Mapping[str, str]] = ..., redirects: _Optional[_Mapping[str, str]] = ..., found_model_key: _Optional[str] = ..., merges: _Optional[_Mapping[str, str]] = ..., labels_key: _Optional[str] = ...) -> None: ...
