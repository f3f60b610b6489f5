"""Opens the database, and brings its schema up to date."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text

from lectern_core.errors import UnavailableError
from lectern_gateway.catalogue.tables import REVISION

_BUSY_TIMEOUT_S = 60


def open_database(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)), connect_args={"timeout": _BUSY_TIMEOUT_S}, max_overflow=-1
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")

    with engine.connect() as connection:
        revision = _revision(connection)
    if revision > REVISION:
        engine.dispose()
        raise UnavailableError(str(path), "a newer lectern wrote this catalogue", "Upgrade lectern")
    if revision < REVISION:
        _migrate(engine, path)
    return engine


def _revision(connection: Connection) -> str:
    if not inspect(connection).has_table("alembic_version"):
        return ""
    return str(connection.scalar(text("SELECT version_num FROM alembic_version")))


def _migrate(engine: Engine, path: Path) -> None:
    from alembic import command
    from alembic.config import Config
    from filelock import FileLock

    with FileLock(f"{path}.lock"), engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # Rebuilding a table must not cascade, and Python's driver opens no transaction for DDL.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        command.upgrade(config, "head")
        connection.commit()
    engine.dispose()
