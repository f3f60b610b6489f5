from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Imported(_message.Message):
    __slots__ = ("date", "player_url", "roles", "files", "drop_recording", "written")
    class RolesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    class FilesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: FileVersion
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[FileVersion, _Mapping]] = ...) -> None: ...
    class WrittenEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    DATE_FIELD_NUMBER: _ClassVar[int]
    PLAYER_URL_FIELD_NUMBER: _ClassVar[int]
    ROLES_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    DROP_RECORDING_FIELD_NUMBER: _ClassVar[int]
    WRITTEN_FIELD_NUMBER: _ClassVar[int]
    date: str
    player_url: str
    roles: _containers.ScalarMap[str, int]
    files: _containers.MessageMap[str, FileVersion]
    drop_recording: bool
    written: _containers.ScalarMap[str, str]
    def __init__(self, date: _Optional[str] = ..., player_url: _Optional[str] = ..., roles: _Optional[_Mapping[str, int]] = ..., files: _Optional[_Mapping[str, FileVersion]] = ..., drop_recording: _Optional[bool] = ..., written: _Optional[_Mapping[str, str]] = ...) -> None: ...

class FileVersion(_message.Message):
    __slots__ = ("location", "checksum", "etag", "last_modified", "length")
    LOCATION_FIELD_NUMBER: _ClassVar[int]
    CHECKSUM_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    LAST_MODIFIED_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    location: str
    checksum: str
    etag: str
    last_modified: str
    length: str
    def __init__(self, location: _Optional[str] = ..., checksum: _Optional[str] = ..., etag: _Optional[str] = ..., last_modified: _Optional[str] = ..., length: _Optional[str] = ...) -> None: ...
