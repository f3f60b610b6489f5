"""The whole system as processes of this machine, each restarted if it dies."""

import contextlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from lectern.stores import open_blobs, open_catalogue
from lectern_core.errors import OutageError, UnavailableError
from lectern_core.settings import Settings
from lectern_core.tasks import ROLES

LECTERN = (sys.executable, "-m", "lectern")
_START_S = 120


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class LocalCluster:
    """Entering starts the three servers, on loopback, with a password kept in the folder."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.logs = folder / "cluster", folder / "cluster" / "logs"
        self._commands: dict[str, tuple[Sequence[object], dict[str, Any]]] = {}
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._lock, self._stopped = threading.RLock(), threading.Event()
        self.environment: dict[str, str] = {}
        """The settings that reach the servers."""

    def __enter__(self) -> Self:
        try:
            self._start_servers()
        except BaseException:
            self.__exit__()
            raise
        threading.Thread(target=self._supervise, name="supervisor", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        for name in reversed(list(self._commands)):
            self.stop(name)

    @property
    def names(self) -> list[str]:
        return list(self._commands)

    def start_workers(self) -> None:
        for role in ROLES:
            self.start(role, [*LECTERN, "worker", role])

    def start_gateway(self, name: str, port: int = 0, *options: str, **settings: str) -> str:
        port = port or free_port()
        self.start(name, [*LECTERN, "serve", "--port", port, *options], {"LECTERN_REMOTE_ROLES": "all", **settings})
        self._await_port(name, port)
        return f"http://127.0.0.1:{port}"

    def start(self, name: str, command: Sequence[object], more: Mapping[str, str] = {}, **options: Any) -> None:
        own = {"LECTERN_DATA": str(self._folder / "scratch" / name), "LECTERN_LOG_FORMAT": "json"}
        with self._lock:
            self._commands[name] = (command, {"env": {**os.environ, **self.environment, **own, **more}, **options})
            self._launch(name)

    def stop(self, name: str) -> int:
        with self._lock:
            del self._commands[name]
            process = self._processes.pop(name)
        # PostgreSQL would wait for its clients on SIGTERM.
        process.send_signal(signal.SIGINT if name == "postgres" else signal.SIGTERM)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(30)
        process.kill()
        return process.wait()

    def crash(self, name: str) -> None:
        """End a process with no warning. It is then restarted."""
        with self._lock:
            self._processes[name].send_signal(signal.SIGQUIT if name == "postgres" else signal.SIGKILL)

    def _launch(self, name: str) -> None:
        command, options = self._commands[name]
        with (self.logs / f"{name}.log").open("ab") as log:
            words = [str(word) for word in command]
            self._processes[name] = subprocess.Popen(words, stdout=log, stderr=log, start_new_session=True, **options)

    def _supervise(self) -> None:
        while not self._stopped.wait(0.5):
            with self._lock:
                for name in [name for name in self._commands if self._processes[name].poll() is not None]:
                    self._launch(name)

    def _start_servers(self) -> None:
        programs = {name: shutil.which(name) for name in ("nats-server", "minio", "initdb", "postgres")}
        if lacking := [name for name, path in programs.items() if not path]:
            remedy = "Put it on the PATH; `make test` installs them in .tools"
            raise UnavailableError(lacking[0], "this program is not installed", remedy)
        password = self._prepare_folder()
        nats, s3, database = (free_port() for _ in range(3))
        (config := self._folder / "nats" / "nats.conf").write_text(
            "authorization { user: lectern, password: $PASSWORD }"
        )
        self.start(
            "nats",
            ["nats-server", "-c", config, "-js", "-a", "127.0.0.1", "-p", nats, "-sd", config.parent],
            {"PASSWORD": password},
        )
        minio = {
            "MINIO_ROOT_USER": "lectern",
            "MINIO_ROOT_PASSWORD": password,
            "MINIO_UPDATE": "off",
            "MINIO_BROWSER": "off",
        }
        self.start("minio", ["minio", "server", "--address", f"127.0.0.1:{s3}", self._folder / "minio"], minio)
        self._start_postgres(database)
        for name, port in (("nats", nats), ("minio", s3), ("postgres", database)):
            self._await_port(name, port)
        given: dict[str, Any] = {
            "nats_url": f"nats://lectern:{password}@127.0.0.1:{nats}",
            "database_url": f"postgresql://lectern:{password}@127.0.0.1:{database}/postgres",
            "s3_url": f"http://127.0.0.1:{s3}/lectern",
            "s3_access_key": "lectern",
            "s3_secret_key": password,
        }
        self.environment = {f"LECTERN_{name.upper()}": value for name, value in given.items()}
        self.settings = Settings(data=self._folder / "scratch" / "own", **given)
        deadline = time.monotonic() + _START_S
        while True:
            try:
                open_blobs(self.settings)
                return open_catalogue(self.settings).close()
            except OutageError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.2)

    def _prepare_folder(self) -> str:
        """Gives the password. Others may pass through the folder, as PostgreSQL's user must, and read nothing."""
        self._folder.parent.mkdir(mode=0o711 if os.geteuid() == 0 else 0o700, parents=True, exist_ok=True)
        self._folder.mkdir(mode=0o711, exist_ok=True)
        for name in ("logs", "nats", "minio", "postgres", "scratch"):
            (self._folder / name).mkdir(mode=0o700, exist_ok=True)
        if not (file := self._folder / "postgres" / "password").exists():
            file.write_text(f"p{secrets.token_hex(24)}")
        return file.read_text()

    def _start_postgres(self, port: int) -> None:
        home = self._folder / "postgres"
        options: dict[str, Any] = {"cwd": home}
        if os.geteuid() == 0:  # It refuses to run as root.
            options |= {"user": "nobody", "extra_groups": []}
            shutil.chown(home, "nobody")
        if not (home / "data").exists():
            command = [
                "initdb",
                "-D",
                "data",
                "-U",
                "lectern",
                "-A",
                "scram-sha-256",
                "--pwfile=password",
                "-E",
                "UTF8",
            ]
            done = subprocess.run([*command, "--locale=C"], capture_output=True, text=True, check=False, **options)
            if done.returncode:
                cause = f"PostgreSQL could not be set up ({done.stderr.strip()[-200:]})"
                raise UnavailableError(str(home), cause, "Run this as a user other than root")
        self.start("postgres", ["postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""], **options)

    def _await_port(self, name: str, port: int) -> None:
        deadline = time.monotonic() + _START_S
        while self._processes[name].poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    return
            time.sleep(0.1)
        raise UnavailableError(name, "it did not start", f"See {self.logs / name}.log")
