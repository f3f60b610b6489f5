from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SlideKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SLIDE_KIND_UNSPECIFIED: _ClassVar[SlideKind]
    SLIDE_KIND_PAGE: _ClassVar[SlideKind]
    SLIDE_KIND_SCREEN_CAPTURE: _ClassVar[SlideKind]
    SLIDE_KIND_CAMERA: _ClassVar[SlideKind]
    SLIDE_KIND_BOARD: _ClassVar[SlideKind]
SLIDE_KIND_UNSPECIFIED: SlideKind
SLIDE_KIND_PAGE: SlideKind
SLIDE_KIND_SCREEN_CAPTURE: SlideKind
SLIDE_KIND_CAMERA: SlideKind
SLIDE_KIND_BOARD: SlideKind

class Slides(_message.Message):
    __slots__ = ("format_version", "slides", "showings")
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    SLIDES_FIELD_NUMBER: _ClassVar[int]
    SHOWINGS_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    slides: _containers.RepeatedCompositeFieldContainer[Slide]
    showings: _containers.RepeatedCompositeFieldContainer[Showing]
    def __init__(self, format_version: _Optional[int] = ..., slides: _Optional[_Iterable[_Union[Slide, _Mapping]]] = ..., showings: _Optional[_Iterable[_Union[Showing, _Mapping]]] = ...) -> None: ...

class Slide(_message.Message):
    __slots__ = ("title", "lines", "figures", "picture", "kind", "page", "deck")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    FIGURES_FIELD_NUMBER: _ClassVar[int]
    PICTURE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    DECK_FIELD_NUMBER: _ClassVar[int]
    title: str
    lines: _containers.RepeatedCompositeFieldContainer[SlideLine]
    figures: _containers.RepeatedCompositeFieldContainer[Box]
    picture: Picture
    kind: SlideKind
    page: int
    deck: str
    def __init__(self, title: _Optional[str] = ..., lines: _Optional[_Iterable[_Union[SlideLine, _Mapping]]] = ..., figures: _Optional[_Iterable[_Union[Box, _Mapping]]] = ..., picture: _Optional[_Union[Picture, _Mapping]] = ..., kind: _Optional[_Union[SlideKind, str]] = ..., page: _Optional[int] = ..., deck: _Optional[str] = ...) -> None: ...

class SlideLine(_message.Message):
    __slots__ = ("text", "box", "size", "emphasised")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    EMPHASISED_FIELD_NUMBER: _ClassVar[int]
    text: str
    box: Box
    size: float
    emphasised: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, text: _Optional[str] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., size: _Optional[float] = ..., emphasised: _Optional[_Iterable[str]] = ...) -> None: ...

class Box(_message.Message):
    __slots__ = ("left", "top", "width", "height")
    LEFT_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    left: float
    top: float
    width: float
    height: float
    def __init__(self, left: _Optional[float] = ..., top: _Optional[float] = ..., width: _Optional[float] = ..., height: _Optional[float] = ...) -> None: ...

class Picture(_message.Message):
    __slots__ = ("key", "start", "end", "width", "height")
    KEY_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    key: str
    start: int
    end: int
    width: int
    height: int
    def __init__(self, key: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...

class Showing(_message.Message):
    __slots__ = ("slide", "start_ms", "end_ms", "view")
    SLIDE_FIELD_NUMBER: _ClassVar[int]
    START_MS_FIELD_NUMBER: _ClassVar[int]
    END_MS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    slide: int
    start_ms: int
    end_ms: int
    view: bytes
    def __init__(self, slide: _Optional[int] = ..., start_ms: _Optional[int] = ..., end_ms: _Optional[int] = ..., view: _Optional[bytes] = ...) -> None: ...
