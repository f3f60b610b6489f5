"""Opens the catalogue and the blobs that the settings name."""

from lectern_core.blobs import Blobs, FolderBlobs
from lectern_core.errors import UnavailableError
from lectern_core.settings import Settings
from lectern_gateway.catalogue.store import Catalogue


def open_catalogue(settings: Settings) -> Catalogue:
    _make_data_folder(settings)
    return Catalogue(settings)


def open_blobs(settings: Settings) -> Blobs:
    _make_data_folder(settings)
    if settings.s3_url:
        from lectern_core.s3_blobs import S3Blobs

        return S3Blobs(settings)
    return FolderBlobs(settings.blobs)


def _make_data_folder(settings: Settings) -> None:
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = f"the data folder cannot be made ({error.strerror})"
        raise UnavailableError(str(settings.data), cause, "Choose another with --data") from None
