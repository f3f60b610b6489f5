"""Models are downloaded and converted on first use, then loaded from a folder with no network."""

import logging
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from lectern_core.errors import UnavailableError

_log = logging.getLogger(__name__)


def folder_name(model: str) -> str:
    return re.sub(r"[^\w.-]+", "-", model).strip("-.")


def prepared_model(cache: Path, name: str, converter: str, source: str, *options: str) -> Path:
    """The model's folder, which `python -m CONVERTER SOURCE FOLDER OPTION...` fills if it is not there yet.

    Converting in a child keeps torch, and the gigabytes that it needs, out of the calling process.
    """
    folder = cache / folder_name(name)
    if folder.is_dir():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            _log.warning("Preparing the model %s; this happens once.", name)
            partial = Path(f"{folder}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            command = [sys.executable, "-P", "-m", converter, source, str(partial), *options]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode:
                _log.info("%s", done.stderr)
                shutil.rmtree(partial)
                reason = (done.stderr.strip().splitlines() or ["the converter was killed"])[-1][:200]
                raise UnavailableError(
                    name,
                    f"the model {source} could not be downloaded and prepared ({reason})",
                    "Check its name and the connection, or run `lectern models` on a connected machine "
                    f"and copy the models to {cache}",
                )
            partial.rename(folder)
    return folder
