"""Opens SQLite or PostgreSQL, brings the schema up to date, and gives named locks that die with their process."""

import contextlib
import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, func, inspect, make_url, select, text

from lectern_core.errors import InputError, LecternError, OutageError, UnavailableError, require_choice
from lectern_core.settings import Settings
from lectern_gateway.catalogue.tables import REVISION

_FILE = "catalogue.sqlite"
_BUSY_TIMEOUT_S = 60
# Classes of PostgreSQL's codes: a lost connection, a lack of resources, a shutdown.
_PASSING = ("08", "53", "57")
_UNWRITABLE = ("it cannot be written", "Free some space or make the data folder writable, and try again")
_DAMAGED = ("it is damaged", "Restore it from a backup")
_SQLITE_FAULTS = {
    **dict.fromkeys(["FULL", "IOERR", "READONLY", "CANTOPEN"], _UNWRITABLE),
    **dict.fromkeys(["CORRUPT", "NOTADB"], _DAMAGED),
}
_log = logging.getLogger(__name__)

Confirm = Callable[[], object]
"""Raises if the lock has been lost."""


class Database:
    def __init__(self, settings: Settings) -> None:
        self._locks = settings.data / "locks"
        self._engine = (
            _postgresql(settings, pool_pre_ping=True) if settings.database_url else _sqlite(settings.data / _FILE)
        )
        self._is_sqlite = not settings.database_url
        # Errors reach a server's visitors, so they give neither a path nor a host.
        self._name = _FILE if self._is_sqlite else "the catalogue"
        # A read takes one round trip. The workflow reads so often that it is the one to find a connection dead.
        self._reader = self._engine if self._is_sqlite else _postgresql(settings, isolation_level="AUTOCOMMIT")
        with self.reading() as connection:
            revision = _revision(connection)
        if revision > REVISION:
            self.close()
            raise UnavailableError(self._name, "a newer lectern wrote this catalogue", "Upgrade lectern")
        if revision < REVISION:
            self._migrate()

    def close(self) -> None:
        self._engine.dispose()
        self._reader.dispose()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._answering(self._reader.connect)

    def writing(self) -> AbstractContextManager[Connection]:
        return self._answering(self._engine.begin)

    @contextlib.contextmanager
    def lock(self, name: str, *, wait: bool = True) -> Iterator[Confirm | None]:
        """Gives None if someone else holds it, and `wait` is off."""
        with self._file_lock(name, wait) if self._is_sqlite else self._advisory_lock(name, wait) as confirm:
            yield confirm

    @contextlib.contextmanager
    def _file_lock(self, name: str, wait: bool) -> Iterator[Confirm | None]:
        lock = FileLock(self._locks / name)
        with contextlib.suppress(Timeout):
            lock.acquire(timeout=2 * wait)
        if wait and not lock.is_locked:
            _log.warning("Waiting for another lectern that is working on this course.")
            lock.acquire()
        try:
            yield (lambda: None) if lock.is_locked else None
        finally:
            lock.release()

    @contextlib.contextmanager
    def _advisory_lock(self, name: str, wait: bool) -> Iterator[Confirm | None]:
        number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        with self.writing() as connection:
            take = func.pg_advisory_xact_lock if wait else func.pg_try_advisory_xact_lock
            is_held = connection.scalar(select(take(number))) or wait
            yield (lambda: connection.scalar(select(1))) if is_held else None

    @contextlib.contextmanager
    def _answering(self, connect: Callable[[], AbstractContextManager[Connection]]) -> Iterator[Connection]:
        try:
            with connect() as connection:
                yield connection
        except (exc.DBAPIError, ConnectionError) as error:
            cause = error.orig if isinstance(error, exc.DBAPIError) else error
            if fault := (_sqlite_fault if self._is_sqlite else _postgresql_fault)(self._name, cause):
                raise fault from error
            raise

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        with self.lock("migration"), self._answering(self._engine.connect) as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                # Rebuilding a table must not cascade, and Python's driver opens no transaction for DDL.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
            command.upgrade(config, "head")
            connection.commit()
        self._engine.dispose()


def _sqlite_fault(name: str, cause: object) -> UnavailableError | None:
    _, kind, *_ = getattr(cause, "sqlite_errorname", "_").split("_")
    return UnavailableError(name, *_SQLITE_FAULTS[kind]) if kind in _SQLITE_FAULTS else None


def _postgresql_fault(name: str, cause: object) -> LecternError | None:
    """An error that carries no code did not come from the server."""
    fields = next(iter(getattr(cause, "args", ())), None)
    if not isinstance(fields, dict) or (code := fields.get("C", "")).startswith(_PASSING):
        return OutageError(name, "the database does not answer", "Try again shortly")
    if code.startswith(("28", "3D")):
        return UnavailableError(name, f"the database refused ({code})", "Check LECTERN_DATABASE_URL")
    return None


def _sqlite(path: Path) -> Engine:
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args={"timeout": _BUSY_TIMEOUT_S}, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")

    return engine


def _postgresql(settings: Settings, **options: Any) -> Engine:
    from lectern_core.network import is_loopback, trusting

    if not settings.database_url.startswith(("postgresql://", "postgres://")):
        raise InputError("LECTERN_DATABASE_URL", "it is not PostgreSQL's", "Write postgresql://USER:PASSWORD@HOST/NAME")
    url = make_url(settings.database_url)
    mode = str(url.query.get("sslmode", "disable" if is_loopback(url.host or "localhost") else "verify-full"))
    require_choice(mode, "sslmode", ("verify-full", "disable"))
    return create_engine(
        url.set(drivername="postgresql+pg8000", query={}),
        connect_args={"ssl_context": mode != "disable" and trusting(settings), "timeout": _BUSY_TIMEOUT_S},
        pool_size=8,
        max_overflow=12,
        **options,
    )


def _revision(connection: Connection) -> str:
    if not inspect(connection).has_table("alembic_version"):
        return ""
    return str(connection.scalar(text("SELECT version_num FROM alembic_version")))
