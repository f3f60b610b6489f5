"""Checks what lectern needs of this machine and of the servers that its settings name."""

import contextlib
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from lectern.roles import open_bus, service_addresses
from lectern.stores import open_blobs, open_catalogue
from lectern_core.chat import key_header
from lectern_core.embedder import ENGLISH, MULTILINGUAL, load_embedder
from lectern_core.errors import LecternError, UnavailableError
from lectern_core.model_cache import folder_name
from lectern_core.outside import OutsideService
from lectern_core.settings import Settings

_LEAST_FREE_BYTES = 2_000_000_000


@dataclass(frozen=True)
class Finding:
    subject: str
    state: Literal["ok", "note", "fault"]
    message: str


class _NotYetError(LecternError):
    """Nothing is wrong that first use would not mend."""


def examine(settings: Settings) -> Iterator[Finding]:
    checks: dict[str, Callable[[], str]] = {
        "data folder": partial(_folder, settings.data, "--data"),
        "models folder": partial(_folder, settings.models, "LECTERN_MODELS"),
        "catalogue": partial(_catalogue, settings),
        "blobs": partial(_blobs, settings),
        "device": partial(_device, settings),
        "speech model": partial(_prepared, settings, "*whisper-*"),
        "taggers": partial(_prepared, settings, "tagger-*"),
        "English embedder": partial(_embedder, settings, ENGLISH),
        "multilingual embedder": partial(_embedder, settings, MULTILINGUAL),
        "OCR": partial(_ocr, settings),
    }
    checks |= {"NATS": partial(_bus, settings)} if settings.nats_url else {}
    checks |= {f"{role} service": partial(_service, settings, at) for role, at in service_addresses(settings).items()}
    for subject, url, path, headers in (
        ("language model", settings.llm_url.rstrip("/"), "/models", key_header(settings)),
        ("sign-in provider", settings.oidc_issuer.rstrip("/"), "/.well-known/openid-configuration", {}),
        ("wiki", settings.wiki_url.replace("{language}", "en"), "?action=query&meta=siteinfo&format=json", {}),
    ):
        checks |= {subject: partial(_outside, settings, url + path, headers)} if url else {}
    for subject, check in checks.items():
        try:
            yield Finding(subject, "ok", check())
        except LecternError as error:
            yield Finding(subject, "note" if isinstance(error, _NotYetError) else "fault", str(error))
        except Exception as error:
            yield Finding(
                subject, "fault", f"{type(error).__name__}: {error}. Check its files, or install lectern again."
            )


def _folder(path: Path, option: str) -> str:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise UnavailableError(
            str(path), f"it cannot be written to ({error.strerror})", f"Mend that, or set {option}"
        ) from None
    if (free := shutil.disk_usage(path).free) < _LEAST_FREE_BYTES:
        raise _NotYetError(str(path), f"only {free / 1e9:.1f} GB are free", "Free some space")
    return f"{path}, with {free / 1e9:.0f} GB free"


def _catalogue(settings: Settings) -> str:
    with contextlib.closing(open_catalogue(settings)) as catalogue:
        return f"{'PostgreSQL' if settings.database_url else 'SQLite'}; courses: {len(catalogue.courses())}"


def _blobs(settings: Settings) -> str:
    blobs = open_blobs(settings)
    blobs.get(blobs.put("doctor", b"test"))
    blobs.delete("doctor")
    return "S3" if settings.s3_url else str(settings.blobs)


def _device(settings: Settings) -> str:
    import ctranslate2

    gpus = ctranslate2.get_cuda_device_count() if settings.device != "cpu" else 0
    if settings.device == "cuda" and not gpus:
        raise UnavailableError("cuda", "no GPU is seen", "Install NVIDIA's driver, or unset LECTERN_DEVICE")
    return f"cores: {settings.threads}; GPUs: {gpus}"


def _prepared(settings: Settings, pattern: str) -> str:
    if not (found := sorted(p.name for p in settings.models.glob(pattern) if p.is_dir() and p.suffix != ".partial")):
        raise _NotYetError("not prepared", "first use will download it", "To do that now, run `lectern models`")
    return ", ".join(found)


def _embedder(settings: Settings, name: str) -> str:
    folder = _prepared(settings, f"{folder_name(name)}-v*")
    try:
        load_embedder(settings.models, name).embed(["test"])
    except Exception:
        raise UnavailableError(
            folder, "its files are damaged", "Delete that folder, and run `lectern models`"
        ) from None
    return name


def _ocr(settings: Settings) -> str:
    from lectern_slides.ocr import load_ocr

    load_ocr(settings.threads)
    return "RapidOCR"


def _bus(settings: Settings) -> str:
    with contextlib.closing(open_bus(settings)) as bus:
        return f"JetStream, with a stream made {bus.identity}"


def _service(settings: Settings, address: str) -> str:
    from lectern_core.stage_service import check_stage

    check_stage(address, settings)
    return address


def _outside(settings: Settings, url: str, headers: dict[str, str]) -> str:
    with contextlib.closing(OutsideService(url, settings, headers, settings.wiki_contact)) as service:
        service.ask("GET")
    return "it answers"
