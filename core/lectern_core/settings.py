import os
import re
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, FilePath, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from lectern_core.errors import InputError

Secret = Annotated[str, Field(repr=False)]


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
    stt_jobs: int = Field(default=1, ge=1, le=16)
    log_format: Literal["text", "json"] = "text"
    server: str = ""
    token: Secret = ""

    nats_url: Secret = ""
    remote_roles: str = ""
    ack_wait_s: float = Field(default=30, gt=0)
    database_url: Secret = ""
    s3_url: str = ""
    s3_access_key: Secret = ""
    s3_secret_key: Secret = ""
    s3_region: str = "us-east-1"
    service_token: Annotated[Secret, Field(pattern=r"^$|^\S{16,}$")] = ""
    tls_certificate: FilePath | None = None
    tls_key: FilePath | None = None
    tls_ca: FilePath | None = None

    url: str = ""
    administrators: str = ""
    lecturers: str = ""
    oidc_issuer: str = ""
    oidc_client_id: str = ""
    oidc_client_secret: Secret = ""
    oidc_scopes: str = "openid profile email"
    oidc_groups_claim: str = "groups"
    lti_platforms: str = "[]"
    clock_leeway_s: int = Field(default=30, ge=0, le=600)
    requests_per_minute: int = Field(default=3000, ge=1)

    import_hosts: str = ""
    import_requests_per_second: float = Field(default=10, gt=0)
    opencast_user: str = ""
    opencast_password: Secret = ""

    service_addresses: Annotated[str, Field(pattern=r"^(\w+=[^\s,=]+[\s,]*)*$")] = ""
    writer_model: str = ""
    writer_languages: str = ""
    llm_url: str = ""
    llm_model: str = ""
    llm_key: Secret = ""
    wiki_url: str = ""
    wiki_contact: str = ""
    texts: Path | None = None
    outside_timeout_s: float = Field(default=30, gt=0)

    @field_validator("url")
    @classmethod
    def _only_an_origin(cls, url: str) -> str:
        if url and not re.fullmatch(r"https?://[^/?#@\s]+/?", url, re.IGNORECASE):
            raise ValueError("it is not an address such as https://lectern.example.edu, with no path")
        return url.rstrip("/").lower()

    @property
    def pieces_at_once(self) -> int:
        """Of one course. Enough to keep every worker busy, and no more, since they cannot be called back."""
        return 32 if self.nats_url else 2 * self.stt_jobs

    @property
    def blobs(self) -> Path:
        return self.data / "blobs"


def load_settings(data: Path | str | None = None) -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"LECTERN_{fault['loc'][0]}".upper()
        raise InputError(name, fault["msg"].removeprefix("Value error, ").lower(), "Correct or unset it") from None
    if bool(settings.tls_certificate) != bool(settings.tls_key):
        raise InputError("LECTERN_TLS_KEY", "it and LECTERN_TLS_CERTIFICATE go together", "Set both, or neither")
    if "://" in str(data):
        raise InputError(str(data), "this command works on a folder, not a server", "Give --data a folder")
    return settings.model_copy(update={"data": Path(data or settings.data).expanduser().absolute()})
