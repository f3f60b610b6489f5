"""One run of `lectern import`."""

import contextlib
import itertools
from collections.abc import Sequence
from functools import partial
from urllib.parse import urlsplit

from lectern.places import Folder
from lectern_core.errors import InputError
from lectern_core.network import is_loopback
from lectern_core.settings import Settings
from lectern_gateway.index.views import Progress
from lectern_gateway.operations.importing import Importing, ImportOptions, ImportReport
from lectern_gateway.operations.managing import Managing
from lectern_gateway.sources.fetching import Fetcher
from lectern_gateway.sources.manifest import read_manifest
from lectern_gateway.sources.opencast import Opencast
from lectern_gateway.workflow.progress import OnProgress, quietly


def import_manifest(settings: Settings, where: str, options: ImportOptions, on_progress: OnProgress) -> ImportReport:
    report = ImportReport()
    with contextlib.closing(Folder(settings)) as folder, contextlib.closing(Fetcher(settings)) as fetcher:
        listing = read_manifest(where, fetcher)
        done = itertools.count(1)

        def on_entry() -> None:
            on_progress([Progress("Importing", next(done), len(listing.entries))])

        folder.operations(Importing).sync(listing, fetcher, options, report, on_entry)
        _index(folder, settings, report, on_progress)
    return report


def import_opencast(
    settings: Settings,
    url: str,
    series: Sequence[str],
    options: ImportOptions,
    write_back: bool,
    on_progress: OnProgress,
) -> ImportReport:
    """With no series named, all that the user may read."""
    report = ImportReport()
    with contextlib.closing(Folder(settings)) as folder, contextlib.closing(Fetcher(settings)) as fetcher:
        if settings.opencast_user:
            if not (url.lower().startswith("https://") or is_loopback(urlsplit(url).hostname or "")):
                raise InputError(url, "the password would travel in the clear", "Use its https address")
            fetcher.log_in(url, settings.opencast_user, settings.opencast_password)
        opencast, importing = Opencast(url, fetcher), folder.operations(Importing)
        series = series or opencast.all_series()
        for done, one in enumerate(series, 1):
            try:
                still_exists = partial(opencast.has_event, series=one)
                importing.sync(opencast.listing(one), fetcher, options, report, lambda: None, still_exists)
            except InputError as error:
                report.errors.append(f"series {one}: {error}")
            on_progress([Progress("Importing", done, len(series))])
        _index(folder, settings, report, on_progress)
        if write_back:
            importing.write_back(opencast, report)
    return report


def _index(folder: Folder, settings: Settings, report: ImportReport, on_progress: OnProgress) -> None:
    """In a cluster, the gateways do this in their own time."""
    for done, course in enumerate([] if settings.nats_url else report.courses, 1):
        folder.finish(course, quietly)
        status = folder.operations(Managing).status(course)
        report.errors += [*(f"{x.name}: {x.error}" for x in status.lectures if x.error), *status.errors]
        on_progress([Progress("Indexing", done, len(report.courses))])
