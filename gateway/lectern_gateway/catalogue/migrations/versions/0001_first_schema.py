from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(**types: type[sa.types.TypeEngine[Any]]) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _of_a_course() -> sa.Column[str]:
    return sa.Column("course_id", sa.String, sa.ForeignKey("courses.id", ondelete="CASCADE"), nullable=False)


def upgrade() -> None:
    text, binary, count = sa.String, sa.LargeBinary, sa.BigInteger
    op.create_table(
        "courses",
        *_required(id=text, name=text, grants=binary, scratch=sa.Boolean, recipe=binary, syllabus=binary),
        *_required(arrangement=sa.JSON, index_key=text, index_inputs=text, edits=binary, uploaded_at=sa.Double),
        *_required(imported_as=text),
        *_required(totals=sa.JSON, trace_id=text, changes=count, edited=count, published=count, concluded=count),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name"),
    )
    op.create_table(
        "lectures",
        *_required(id=text, name=text, title=text, position=sa.Integer, inputs=binary),
        *_required(transcript=binary, error=text, edits=binary, cancelled=sa.Boolean),
        *_required(external_id=text, listed_in=text, imported=binary),
        _of_a_course(),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "jobs",
        *_required(id=text, lecture_id=text, task=text, state=text, outcome=binary, sent_on=text),
        _of_a_course(),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "file_hashes",
        *_required(path=text, size=sa.BigInteger, modified_ns=sa.BigInteger, sha256=text),
        _of_a_course(),
        sa.PrimaryKeyConstraint("course_id", "path"),
    )
    op.create_table(
        "credentials",
        *_required(id=text, hash=text, kind=text, subject=text, expires=sa.Double, details=sa.JSON),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("hash"),
    )
    op.create_table("signing_keys", *_required(name=text, key=sa.JSON), sa.PrimaryKeyConstraint("name"))
    op.create_table(
        "audit",
        *_required(number=sa.Integer, time=sa.Double, course_id=text, who=text, name=text, action=text, target=text),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_table("outbox", *_required(number=sa.Integer, event=binary), sa.PrimaryKeyConstraint("number"))
    indexed = {
        "courses": ["imported_as"],
        "lectures": ["course_id", "external_id", "listed_in"],
        "jobs": ["course_id", "state"],
        "credentials": ["subject", "expires"],
        "audit": ["course_id"],
    }
    for table, columns in indexed.items():
        for column in columns:
            op.create_index(f"ix_{table}_{column}", table, [column])
