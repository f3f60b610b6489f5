"""Articles from a folder of the lecturer's own texts."""

from collections import Counter
from pathlib import Path

from lectern_core.documents import document_text
from lectern_core.errors import InputError, UnavailableError
from lectern_core.limits import MAX_DOCUMENT_BYTES
from lectern_core.normaliser import stems
from lectern_summarize.sources import FOUND_BY_A_KEYWORD, Article

_MOST_TEXTS = 2000
_SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm", ".pdf", ".docx")


class Texts:
    def __init__(self, folder: Path, language: str) -> None:
        paths = sorted(
            p for p in folder.rglob("*") if p.suffix.lower() in _SUFFIXES and p.is_file() and p.name[0] != "."
        )
        if not 0 < len(paths) <= _MOST_TEXTS:
            raise UnavailableError(
                "texts", f"the folder of texts has {len(paths)} documents", f"Give one with 1 to {_MOST_TEXTS:,}"
            )
        self._language = language
        self._texts = dict[str, str]()
        self.faults = list[InputError]()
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
