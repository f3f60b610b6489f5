"""Opencast's External API. Listing needs version 1.1, and writing back the route that adds tracks."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from urllib.parse import quote

from lectern_core.errors import InputError
from lectern_core.limits import MAX_MANIFEST_BYTES, MAX_NAME_CHARACTERS
from lectern_core.normaliser import CONTROL
from lectern_gateway.sources.fetching import Fetcher
from lectern_gateway.sources.listing import Entry, Listing, Location

_PAGE = 100
_FLAVORS = {"captions": "captions/lectern", "chapters": "chapters/lectern"}
_ROLES = {"read": "viewer", "write": "editor"}


class Opencast:
    def __init__(self, url: str, fetcher: Fetcher) -> None:
        self._url, self._fetcher = url.rstrip("/"), fetcher

    def all_series(self) -> list[str]:
        return list(self._list("series", sort="created:ASC"))

    def listing(self, series: str) -> Listing:
        options = {"filter": f"is_part_of:{series}", "sort": "start_date:ASC"}
        events = self._list("events", withpublications="true", withacl="true", sign="true", **options)
        listing = Listing(f"{self._url} {series}")
        for identifier, event in events.items():
            try:
                if event["is_part_of"] != series:
                    raise InputError(self._url, "it ignored the filter by series", "Use External API 1.1 or later")
                if entry := _entry(event, listing.source):
                    listing.entries.append(entry)
                elif event.get("processing_state") != "SUCCEEDED":  # It may be published again in a moment.
                    listing.unusable.add(identifier)
            except (KeyError, TypeError, AttributeError, ValueError) as error:
                cause = str(error) if isinstance(error, ValueError) else f"Opencast's answer lacks {error}"
                listing.errors.append(str(InputError(f"event {identifier}", cause, "Check its publication")))
                listing.unusable.add(identifier)
        return listing

    def has_event(self, identifier: str, series: str) -> bool:
        """Pages shift when an event is added or deleted during a listing, so an absence is asked about again."""
        found = self._list("events", filter=f"identifier:{identifier}", withpublications="true")
        return any(e.get("is_part_of") == series and e.get("publications") for e in found.values())

    def write(self, identifier: str, kind: str, language: str, webvtt: str) -> None:
        """Overwriting removes every track of a flavor, so lectern's tracks have flavors of their own."""
        form = {"flavor": f"{_FLAVORS[kind]}+{language}", "overwriteExisting": "true"}
        track = {"track": (f"{kind}.vtt", webvtt.encode(), "text/vtt")}
        with self._fetcher.request(
            "POST", f"{self._url}/api/events/{quote(identifier, safe='')}/track", data=form, files=track
        ):
            pass

    def _list(self, kind: str, **options: str) -> dict[str, Any]:
        """A server may give fewer than were asked for, so only an empty page is the end."""
        found: dict[str, Any] = {}
        offset = 0
        while page := self._page(kind, options | {"limit": str(_PAGE), "offset": str(offset)}):
            if page.keys() <= found.keys() and len(page) > 1:
                raise InputError(self._url, "it gives the same page again", "Use External API 1.1 or later")
            found, offset = found | page, offset + len(page)
        return found

    def _page(self, kind: str, options: dict[str, str]) -> dict[str, Any]:
        url = f"{self._url}/api/{kind}"
        content = self._fetcher.read(url, MAX_MANIFEST_BYTES, params=options, headers={"Accept": "application/json"})
        try:
            if not isinstance(items := json.loads(content), list):
                raise TypeError
            return {item["identifier"]: item for item in items}
        except (ValueError, KeyError, TypeError):
            raise InputError(url, "it did not answer with a list", "Check the address, user and password") from None


def _entry(event: dict[str, Any], source: str) -> Entry | None:
    """None if it is not published."""
    publications = [found for found in event["publications"] if found["channel"] != "internal"]
    if not publications:
        return None
    elements = [element for found in publications for element in _elements(found)]
    # Its own tracks, written back, are not a new source.
    captions = [
        e for e in elements if e["flavor"].startswith("captions/") and not e["flavor"].startswith(_FLAVORS["captions"])
    ]
    language = (event.get("language") or "")[:2]
    captions.sort(
        key=lambda e: f"lang:{language}" not in e.get("tags", []) and not e["flavor"].endswith(f"+{language}")
    )
    sound = [e for e in elements if e.get("has_audio") and e["mediatype"].startswith(("audio/", "video/"))]
    sound.sort(key=lambda e: (not e["flavor"].startswith("presenter"), e.get("size") or 0))
    decks = [element for element in elements if element["mediatype"] == "application/pdf"]
    chosen = {"captions": captions, "media": sound, "deck": decks}
    files = {kind: Location(own[0]["url"], own[0].get("checksum") or "") for kind, own in chosen.items() if own}
    if not files.keys() & {"captions", "media"}:
        raise ValueError("no captions or sound are published to the External API")
    players = [
        found["url"]
        for found in publications
        if found["channel"].startswith("engage") and found["url"].startswith("http")
    ]
    return Entry(
        external_id=event["identifier"],
        course_key=source,
        course=_name(event["series"]),
        title=_name(event["title"]),
        date=datetime.fromisoformat(event["start"]).date().isoformat() if event.get("start") else "",
        player_url=next((f"{url}{'&' if '?' in url else '?'}time={{seconds}}s" for url in players), ""),
        roles=_roles(event.get("acl") or []),
        files=files,
    )


def _elements(publication: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for kind in ("media", "attachments"):
        yield from (element for element in publication.get(kind, []) if element["url"].startswith("http"))


def _name(text: str) -> str:
    return " ".join(CONTROL.sub("", text).split())[:MAX_NAME_CHARACTERS] or "Untitled"


def _roles(acl: list[dict[str, Any]]) -> dict[str, str]:
    """lectern has no rule that denies, so an event that has one is left private."""
    if not all(rule.get("allow", True) for rule in acl):
        return {}
    rules = sorted((rule for rule in acl if rule["action"] in _ROLES), key=lambda rule: rule["action"])
    return {"everyone" if r["role"] == "ROLE_ANONYMOUS" else f"group:{r['role']}": _ROLES[r["action"]] for r in rules}
