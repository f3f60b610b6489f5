"""Articles from a MediaWiki."""

import functools
from typing import Any
from urllib.parse import quote, urljoin

from lectern_core.outside import OutsideService
from lectern_core.settings import Settings
from lectern_summarize.sources import FOUND_BY_A_KEYWORD, Article

_MOST_PAGES_OF_RESULTS = 5


class Wiki:
    """One request at a time, each naming lectern and giving way when the wiki's replicas lag."""

    def __init__(self, url: str, settings: Settings) -> None:
        self._url = url
        self._service = OutsideService(url, settings, contact=settings.wiki_contact)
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
        general = self._site.get("general", {})
        licence = self._site.get("rightsinfo", {}).get("text")
        path = general.get("articlepath", "/wiki/$1").replace("$1", quote(page["title"].replace(" ", "_")))
        credit = ", ".join(filter(None, [page["title"], general.get("sitename"), licence]))
        # On the wiki's own host, whatever it answered.
        url = urljoin(self._url, "/" + path.lstrip("/\\"))
        return Article(credit, url, " ".join(paragraph.text_content() for paragraph in root.iter("p")))
