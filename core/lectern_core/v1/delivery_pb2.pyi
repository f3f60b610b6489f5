from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Voice(_message.Message):
    __slots__ = ("format_version", "columns", "sums", "emphasis_ms")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    SUMS_FIELD_NUMBER: _ClassVar[int]
    EMPHASIS_MS_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    columns: _containers.RepeatedScalarFieldContainer[str]
    sums: bytes
    emphasis_ms: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, format_version: _Optional[int] = ..., columns: _Optional[_Iterable[str]] = ..., sums: _Optional[bytes] = ..., emphasis_ms: _Optional[_Iterable[int]] = ...) -> None: ...

class Delivery(_message.Message):
    __slots__ = ("format_version", "features", "stretches", "findings")
    class Stretch(_message.Message):
        __slots__ = ("start_ms", "end_ms", "features")
        class FeaturesEntry(_message.Message):
            __slots__ = ("key", "value")
            KEY_FIELD_NUMBER: _ClassVar[int]
            VALUE_FIELD_NUMBER: _ClassVar[int]
            key: str
            value: float
            def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
        START_MS_FIELD_NUMBER: _ClassVar[int]
        END_MS_FIELD_NUMBER: _ClassVar[int]
        FEATURES_FIELD_NUMBER: _ClassVar[int]
        start_ms: int
        end_ms: int
        features: _containers.ScalarMap[str, float]
        def __init__(self, start_ms: _Optional[int] = ..., end_ms: _Optional[int] = ..., features: _Optional[_Mapping[str, float]] = ...) -> None: ...
    class Finding(_message.Message):
        __slots__ = ("kind", "start_ms", "end_ms", "slide")
        KIND_FIELD_NUMBER: _ClassVar[int]
        START_MS_FIELD_NUMBER: _ClassVar[int]
        END_MS_FIELD_NUMBER: _ClassVar[int]
        SLIDE_FIELD_NUMBER: _ClassVar[int]
        kind: str
        start_ms: int
        end_ms: int
        slide: str
        def __init__(self, kind: _Optional[str] = ..., start_ms: _Optional[int] = ..., end_ms: _Optional[int] = ..., slide: _Optional[str] = ...) -> None: ...
    class FeaturesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    STRETCHES_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    features: _containers.ScalarMap[str, float]
    stretches: _containers.RepeatedCompositeFieldContainer[Delivery.Stretch]
    findings: _containers.RepeatedCompositeFieldContainer[Delivery.Finding]
    def __init__(self, format_version: _Optional[int] = ..., features: _Optional[_Mapping[str, float]] = ..., stretches: _Optional[_Iterable[_Union[Delivery.Stretch, _Mapping]]] = ..., findings: _Optional[_Iterable[_Union[Delivery.Finding, _Mapping]]] = ...) -> None: ...

class Correlate(_message.Message):
    __slots__ = ("lectures",)
    class Lecture(_message.Message):
        __slots__ = ("features", "ratings", "before", "after")
        class FeaturesEntry(_message.Message):
            __slots__ = ("key", "value")
            KEY_FIELD_NUMBER: _ClassVar[int]
            VALUE_FIELD_NUMBER: _ClassVar[int]
            key: str
            value: float
            def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
        class RatingsEntry(_message.Message):
            __slots__ = ("key", "value")
            KEY_FIELD_NUMBER: _ClassVar[int]
            VALUE_FIELD_NUMBER: _ClassVar[int]
            key: str
            value: float
            def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
        FEATURES_FIELD_NUMBER: _ClassVar[int]
        RATINGS_FIELD_NUMBER: _ClassVar[int]
        BEFORE_FIELD_NUMBER: _ClassVar[int]
        AFTER_FIELD_NUMBER: _ClassVar[int]
        features: _containers.ScalarMap[str, float]
        ratings: _containers.ScalarMap[str, float]
        before: _containers.RepeatedScalarFieldContainer[float]
        after: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, features: _Optional[_Mapping[str, float]] = ..., ratings: _Optional[_Mapping[str, float]] = ..., before: _Optional[_Iterable[float]] = ..., after: _Optional[_Iterable[float]] = ...) -> None: ...
    LECTURES_FIELD_NUMBER: _ClassVar[int]
    lectures: _containers.RepeatedCompositeFieldContainer[Correlate.Lecture]
    def __init__(self, lectures: _Optional[_Iterable[_Union[Correlate.Lecture, _Mapping]]] = ...) -> None: ...

class Correlations(_message.Message):
    __slots__ = ("correlations",)
    class Correlation(_message.Message):
        __slots__ = ("aspect", "feature", "method", "lectures", "r", "low", "high", "p", "q")
        ASPECT_FIELD_NUMBER: _ClassVar[int]
        FEATURE_FIELD_NUMBER: _ClassVar[int]
        METHOD_FIELD_NUMBER: _ClassVar[int]
        LECTURES_FIELD_NUMBER: _ClassVar[int]
        R_FIELD_NUMBER: _ClassVar[int]
        LOW_FIELD_NUMBER: _ClassVar[int]
        HIGH_FIELD_NUMBER: _ClassVar[int]
        P_FIELD_NUMBER: _ClassVar[int]
        Q_FIELD_NUMBER: _ClassVar[int]
        aspect: str
        feature: str
        method: str
        lectures: int
        r: float
        low: float
        high: float
        p: float
        q: float
        def __init__(self, aspect: _Optional[str] = ..., feature: _Optional[str] = ..., method: _Optional[str] = ..., lectures: _Optional[int] = ..., r: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ..., p: _Optional[float] = ..., q: _Optional[float] = ...) -> None: ...
    CORRELATIONS_FIELD_NUMBER: _ClassVar[int]
    correlations: _containers.RepeatedCompositeFieldContainer[Correlations.Correlation]
    def __init__(self, correlations: _Optional[_Iterable[_Union[Correlations.Correlation, _Mapping]]] = ...) -> None: ...
