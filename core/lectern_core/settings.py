import os
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from lectern_core.errors import InputError


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    """Each is read from the environment as LECTERN_<NAME>, and described in docs/settings.md."""

    model_config = SettingsConfigDict(env_prefix="LECTERN_", env_ignore_empty=True, frozen=True)

    data: Path = user_data_path("lectern")
    models: Path = user_cache_path("lectern") / "models"
    threads: int = Field(default_factory=_usable_cores, ge=1)
    device: Literal["auto", "cpu", "cuda"] = "auto"
    encoder_runtime: Literal["auto", "onnxruntime", "openvino"] = "auto"
    nats_url: str = ""
    remote_roles: str = ""
    server: str = ""
    token: str = Field(default="", repr=False)

    @property
    def pieces_at_once(self) -> int:
        """Of one course. Enough to keep every worker busy, and no more, since they cannot be called back."""
        return 32 if self.nats_url else 2

    @property
    def blobs(self) -> Path:
        return self.data / "blobs"


def load_settings(data: Path | str | None = None) -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"LECTERN_{fault['loc'][0]}".upper()
        raise InputError(name, fault["msg"].lower(), "Correct or unset it") from None
    if "://" in str(data):
        raise InputError(str(data), "this command works on a folder, not a server", "Give --data a folder")
    return settings.model_copy(update={"data": Path(data or settings.data).expanduser().absolute()})
