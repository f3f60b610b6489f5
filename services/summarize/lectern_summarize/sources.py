"""What an outside source of articles offers."""

from dataclasses import dataclass
from typing import Protocol

FOUND_BY_A_KEYWORD = 5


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
