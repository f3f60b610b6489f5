"""Outside sources of articles: a MediaWiki, or a folder of the lecturer's own texts."""

import functools
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote, urljoin

from lectern_core.documents import document_text
from lectern_core.errors import InputError, UnavailableError
from lectern_core.limits import MAX_DOCUMENT_BYTES
from lectern_core.normaliser import stems
from lectern_core.outside import OutsideService
from lectern_core.settings import Settings

FOUND_BY_A_KEYWORD = 5
_MOST_PAGES_OF_RESULTS, _MOST_TEXTS = 5, 2000
_SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm", ".pdf", ".docx")


@dataclass(frozen=True)
class Article:
    credit: str
    url: str
    text: str


class Source(Protocol):
    def search(self, keyword: str) -> list[str]:
        """Titles, best first."""

    def article(self, title: str) -> Article | None: ...

    def close(self) -> None: ...


def open_source(kind: str, language: str, settings: Settings) -> Source:
    if kind == "wiki" and settings.wiki_url:
        return Wiki(settings.wiki_url.replace("{language}", language), settings)
    if kind == "texts" and settings.texts:
        return Texts(settings.texts, language)
    raise UnavailableError(
        kind, "this source is not turned on", f"Set LECTERN_{'WIKI_URL' if kind == 'wiki' else 'TEXTS'}"
    )


class Wiki:
    """One request at a time, each naming lectern and giving way when the wiki's replicas lag."""

    def __init__(self, url: str, settings: Settings) -> None:
        self._url, self._service = url, OutsideService(url, settings, contact=settings.wiki_contact)
        self.close = self._service.close

    def _ask(self, **query: object) -> Any:
        answer = self._service.ask("GET", params={"format": "json", "formatversion": 2, "maxlag": 5, **query})
        if not isinstance(answer, dict):
            raise self._service.fault("is not a MediaWiki API", "Give the address of its api.php")
        if (code := answer.get("error", {}).get("code")) not in (None, "missingtitle"):
            raise self._service.fault(f"refused ({str(code)[:40]})", "Try again later, or check that it is open to all")
        return answer

    @functools.cached_property
    def _site(self) -> dict[str, Any]:
        return dict(self._ask(action="query", meta="siteinfo", siprop="general|rightsinfo").get("query", {}))

    def search(self, keyword: str) -> list[str]:
        titles: list[str] = []
        going_on: dict[str, object] = {}
        for _ in range(_MOST_PAGES_OF_RESULTS):
            # Quoted, so that nothing in a term is read as the search's own syntax.
            wanted = {
                "srsearch": '"{}"'.format(keyword.replace('"', " ").replace("\\", " ")),
                "srlimit": FOUND_BY_A_KEYWORD,
            }
            answer = self._ask(
                action="query", list="search", srnamespace=0, srprop="", srwhat="text", **wanted, **going_on
            )
            titles += [found["title"] for found in answer.get("query", {}).get("search", [])]
            if len(titles) >= FOUND_BY_A_KEYWORD or not (going_on := answer.get("continue", {})):
                break
        return titles[:FOUND_BY_A_KEYWORD]

    def article(self, title: str) -> Article | None:
        """Its opening section. A page that only lists meanings is no article."""
        from lxml import etree, html

        page = self._ask(action="parse", page=title, redirects=1, section=0, prop="text|properties").get("parse")
        if not page or "disambiguation" in page.get("properties", {}) or not page["text"].strip():
            return None
        etree.strip_elements(
            root := html.fromstring(page["text"]), "sup", "style", "table", "annotation", with_tail=False
        )
        general, licence = self._site.get("general", {}), self._site.get("rightsinfo", {}).get("text")
        path = general.get("articlepath", "/wiki/$1").replace("$1", quote(page["title"].replace(" ", "_")))
        credit = ", ".join(filter(None, [page["title"], general.get("sitename"), licence]))
        # On the wiki's own host, whatever it answered.
        url = urljoin(self._url, "/" + path.lstrip("/\\"))
        return Article(credit, url, " ".join(paragraph.text_content() for paragraph in root.iter("p")))


class Texts:
    def __init__(self, folder: Path, language: str) -> None:
        paths = sorted(
            p for p in folder.rglob("*") if p.suffix.lower() in _SUFFIXES and p.is_file() and p.name[0] != "."
        )
        if not 0 < len(paths) <= _MOST_TEXTS:
            raise UnavailableError(
                "texts", f"the folder of texts has {len(paths)} documents", f"Give one with 1 to {_MOST_TEXTS:,}"
            )
        self._language, self._texts, self.faults = language, dict[str, str](), list[InputError]()
        for path in paths:
            name = path.relative_to(folder).as_posix()
            try:
                if path.stat().st_size > MAX_DOCUMENT_BYTES:
                    raise InputError(name, f"it is over {MAX_DOCUMENT_BYTES // 10**6} MB", "Split it")
                self._texts[name] = document_text(path.read_bytes(), name)
            except InputError as error:
                self.faults.append(error)
        self._stemmed = {name: f" {' '.join(stems(text, language))} " for name, text in self._texts.items()}

    def search(self, keyword: str) -> list[str]:
        wanted = f" {' '.join(stems(keyword, self._language))} "
        counts = Counter({name: text.count(wanted) for name, text in self._stemmed.items()})
        return [name for name, count in counts.most_common(FOUND_BY_A_KEYWORD) if count]

    def article(self, title: str) -> Article | None:
        return Article(title, "", self._texts[title])

    def close(self) -> None:
        self._texts.clear()
