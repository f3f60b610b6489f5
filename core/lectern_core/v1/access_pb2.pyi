from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Grants(_message.Message):
    __slots__ = ("to", "withdrawn_on")
    class ToEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Grant
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Grant, _Mapping]] = ...) -> None: ...
    TO_FIELD_NUMBER: _ClassVar[int]
    WITHDRAWN_ON_FIELD_NUMBER: _ClassVar[int]
    to: _containers.MessageMap[str, Grant]
    withdrawn_on: str
    def __init__(self, to: _Optional[_Mapping[str, Grant]] = ..., withdrawn_on: _Optional[str] = ...) -> None: ...

class Grant(_message.Message):
    __slots__ = ("role", "label", "via")
    ROLE_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    VIA_FIELD_NUMBER: _ClassVar[int]
    role: int
    label: str
    via: str
    def __init__(self, role: _Optional[int] = ..., label: _Optional[str] = ..., via: _Optional[str] = ...) -> None: ...
