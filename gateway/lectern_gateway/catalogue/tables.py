"""The schema. Each change to it needs a migration, and a new REVISION."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
)

REVISION = "0001"

metadata = MetaData()

courses = Table(
    "courses",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False, unique=True),
    Column("grants", LargeBinary, nullable=False),
    Column("scratch", Boolean, nullable=False),
    Column("recipe", LargeBinary, nullable=False),
    Column("syllabus", LargeBinary, nullable=False),
    Column("arrangement", JSON, nullable=False),
    Column("index_key", String, nullable=False),
    Column("index_inputs", String, nullable=False),
    Column("edits", LargeBinary, nullable=False),
    Column("imported_as", String, nullable=False, index=True),
    Column("uploaded_at", Double, nullable=False),
    Column("totals", JSON, nullable=False),
    Column("trace_id", String, nullable=False),
    Column("changes", BigInteger, nullable=False),
    Column("edited", BigInteger, nullable=False),
    Column("published", BigInteger, nullable=False),
    Column("concluded", BigInteger, nullable=False),
)

lectures = Table(
    "lectures",
    metadata,
    Column("id", String, primary_key=True),
    Column("course_id", String, ForeignKey("courses.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", String, nullable=False),
    Column("title", String, nullable=False),
    Column("position", Integer, nullable=False),
    Column("inputs", LargeBinary, nullable=False),
    Column("transcript", LargeBinary, nullable=False),
    Column("error", String, nullable=False),
    Column("edits", LargeBinary, nullable=False),
    Column("cancelled", Boolean, nullable=False),
    Column("external_id", String, nullable=False, index=True),
    Column("listed_in", String, nullable=False, index=True),
    Column("imported", LargeBinary, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", String, primary_key=True),
    Column("course_id", String, ForeignKey("courses.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("lecture_id", String, nullable=False),
    Column("task", String, nullable=False),
    Column("state", String, nullable=False, index=True),
    Column("outcome", LargeBinary, nullable=False),
    Column("sent_on", String, nullable=False),
)

file_hashes = Table(
    "file_hashes",
    metadata,
    Column("course_id", String, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("path", String, primary_key=True),
    Column("size", BigInteger, nullable=False),
    Column("modified_ns", BigInteger, nullable=False),
    Column("sha256", String, nullable=False),
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", String, primary_key=True),
    Column("hash", String, nullable=False, unique=True),
    Column("kind", String, nullable=False),
    Column("subject", String, nullable=False, index=True),
    Column("expires", Double, nullable=False, index=True),
    Column("details", JSON, nullable=False),
)

signing_keys = Table(
    "signing_keys", metadata, Column("name", String, primary_key=True), Column("key", JSON, nullable=False)
)

# These two outlive the courses that they speak of.
audit = Table(
    "audit",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("time", Double, nullable=False),
    Column("course_id", String, nullable=False, index=True),
    Column("who", String, nullable=False),
    Column("name", String, nullable=False),
    Column("action", String, nullable=False),
    Column("target", String, nullable=False),
)

outbox = Table(
    "outbox", metadata, Column("number", Integer, primary_key=True), Column("event", LargeBinary, nullable=False)
)
