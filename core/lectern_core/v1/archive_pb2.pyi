from lectern_core.v1 import access_pb2 as _access_pb2
from lectern_core.v1 import edits_pb2 as _edits_pb2
from lectern_core.v1 import imports_pb2 as _imports_pb2
from lectern_core.v1 import jobs_pb2 as _jobs_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CourseArchive(_message.Message):
    __slots__ = ("format_version", "id", "name", "recipe", "syllabus", "edits", "grants", "index_key", "index_inputs", "changes", "lectures", "jobs", "blob_keys", "imported_as")
    class Lecture(_message.Message):
        __slots__ = ("id", "name", "title", "inputs", "transcript", "edits", "cancelled", "external_id", "imported", "listed_in")
        ID_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        TITLE_FIELD_NUMBER: _ClassVar[int]
        INPUTS_FIELD_NUMBER: _ClassVar[int]
        TRANSCRIPT_FIELD_NUMBER: _ClassVar[int]
        EDITS_FIELD_NUMBER: _ClassVar[int]
        CANCELLED_FIELD_NUMBER: _ClassVar[int]
        EXTERNAL_ID_FIELD_NUMBER: _ClassVar[int]
        IMPORTED_FIELD_NUMBER: _ClassVar[int]
        LISTED_IN_FIELD_NUMBER: _ClassVar[int]
        id: str
        name: str
        title: str
        inputs: _jobs_pb2.LectureInputs
        transcript: _jobs_pb2.Result
        edits: _edits_pb2.LectureEdits
        cancelled: bool
        external_id: str
        imported: _imports_pb2.Imported
        listed_in: str
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., title: _Optional[str] = ..., inputs: _Optional[_Union[_jobs_pb2.LectureInputs, _Mapping]] = ..., transcript: _Optional[_Union[_jobs_pb2.Result, _Mapping]] = ..., edits: _Optional[_Union[_edits_pb2.LectureEdits, _Mapping]] = ..., cancelled: _Optional[bool] = ..., external_id: _Optional[str] = ..., imported: _Optional[_Union[_imports_pb2.Imported, _Mapping]] = ..., listed_in: _Optional[str] = ...) -> None: ...
    class FinishedJob(_message.Message):
        __slots__ = ("id", "lecture_id", "task", "outcome")
        ID_FIELD_NUMBER: _ClassVar[int]
        LECTURE_ID_FIELD_NUMBER: _ClassVar[int]
        TASK_FIELD_NUMBER: _ClassVar[int]
        OUTCOME_FIELD_NUMBER: _ClassVar[int]
        id: str
        lecture_id: str
        task: str
        outcome: _jobs_pb2.JobEvent
        def __init__(self, id: _Optional[str] = ..., lecture_id: _Optional[str] = ..., task: _Optional[str] = ..., outcome: _Optional[_Union[_jobs_pb2.JobEvent, _Mapping]] = ...) -> None: ...
    FORMAT_VERSION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    RECIPE_FIELD_NUMBER: _ClassVar[int]
    SYLLABUS_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    GRANTS_FIELD_NUMBER: _ClassVar[int]
    INDEX_KEY_FIELD_NUMBER: _ClassVar[int]
    INDEX_INPUTS_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    LECTURES_FIELD_NUMBER: _ClassVar[int]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    BLOB_KEYS_FIELD_NUMBER: _ClassVar[int]
    IMPORTED_AS_FIELD_NUMBER: _ClassVar[int]
    format_version: int
    id: str
    name: str
    recipe: _jobs_pb2.Recipe
    syllabus: _jobs_pb2.Source
    edits: _edits_pb2.CourseEdits
    grants: _access_pb2.Grants
    index_key: str
    index_inputs: str
    changes: int
    lectures: _containers.RepeatedCompositeFieldContainer[CourseArchive.Lecture]
    jobs: _containers.RepeatedCompositeFieldContainer[CourseArchive.FinishedJob]
    blob_keys: _containers.RepeatedScalarFieldContainer[str]
    imported_as: str
    def __init__(self, format_version: _Optional[int] = ..., id: _Optional[str] = ..., name: _Optional[str] = ..., recipe: _Optional[_Union[_jobs_pb2.Recipe, _Mapping]] = ..., syllabus: _Optional[_Union[_jobs_pb2.Source, _Mapping]] = ..., edits: _Optional[_Union[_edits_pb2.CourseEdits, _Mapping]] = ..., grants: _Optional[_Union[_access_pb2.Grants, _Mapping]] = ..., index_key: _Optional[str] = ..., index_inputs: _Optional[str] = ..., changes: _Optional[int] = ..., lectures: _Optional[_Iterable[_Union[CourseArchive.Lecture, _Mapping]]] = ..., jobs: _Optional[_Iterable[_Union[CourseArchive.FinishedJob, _Mapping]]] = ..., blob_keys: _Optional[_Iterable[str]] = ..., imported_as: _Optional[str] = ...) -> None: ...
