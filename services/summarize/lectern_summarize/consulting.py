"""The paper's Algorithm 4: a topic's statements, from the articles that its keywords find."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from lectern_core.embedder import Embedder, unit_rows
from lectern_core.errors import UnavailableError
from lectern_core.languages import everyday_words
from lectern_core.normaliser import WORD, fold
from lectern_core.settings import Settings
from lectern_summarize.sources import Article, Source
from lectern_summarize.statements import Statement
from lectern_summarize.texts import Texts
from lectern_summarize.wiki import Wiki
from lectern_summarize.writing import sentences_of

_KEYWORDS, _ARTICLES = 5, 3
_LEAST_LIKENESS = 0.5
_SENTENCES_OF_AN_ARTICLE, _WORDS_COMPARED = 30, 40


def open_source(kind: str, language: str, settings: Settings) -> Source:
    if kind == "wiki" and settings.wiki_url:
        return Wiki(settings.wiki_url.replace("{language}", language), settings)
    if kind == "texts" and settings.texts:
        return Texts(settings.texts, language)
    raise UnavailableError(
        kind, "this source is not turned on", f"Set LECTERN_{'WIKI_URL' if kind == 'wiki' else 'TEXTS'}"
    )


def from_articles(
    keywords: Sequence[str],
    taught: Sequence[Statement],
    language: str,
    search: Callable[[str], list[str]],
    fetch: Callable[[str], Article | None],
    embedder: Embedder,
) -> list[Statement]:
    """None at all if no article is like the keywords and what the lectures say, `taught`."""
    found = Counter(title for keyword in keywords[:_KEYWORDS] for title in search(keyword))
    articles = list(dict.fromkeys(article for title, _ in found.most_common(_ARTICLES) if (article := fetch(title))))
    if not articles:
        return []
    parts = [_sentences(article.text, keywords) for article in articles]
    said = [*keywords, *(statement.text for statement in taught)]
    *vectors, lectures = unit_rows(embedder.embed([_gist(texts, language) for texts in (*parts, said)]))
    alike = [n for n, vector in enumerate(vectors) if vector @ lectures >= _LEAST_LIKENESS]
    kept = [n for n in alike if np.dot(vectors[n], vectors[alike[0]]) >= _LEAST_LIKENESS]
    return [
        Statement(
            text,
            place,
            place,
            2.5 / (1 + place / 2) + (n == alike[0]),
            language,
            article=articles[n].credit,
            url=articles[n].url,
        )
        for n in kept
        for place, text in enumerate(parts[n])
    ]


def _sentences(text: str, keywords: Sequence[str]) -> list[str]:
    """Whole sentences of a readable length; of a long text, those that have a keyword."""
    paragraphs = re.split(r"\n\s*\n", re.sub(r"(?m)^#.*", "", text))
    whole = [s for part in paragraphs for s in sentences_of(part) if 6 <= len(s.split()) <= 60 and s.endswith(".")]
    if len(whole) > _SENTENCES_OF_AN_ARTICLE:
        whole = [sentence for sentence in whole if any(fold(keyword) in fold(sentence) for keyword in keywords)]
    return whole[:_SENTENCES_OF_AN_ARTICLE]


def _gist(texts: Sequence[str], language: str) -> str:
    words = Counter(
        word for text in texts for word in WORD.findall(text.lower()) if word not in everyday_words(language)
    )
    return " ".join(word for word, _ in words.most_common(_WORDS_COMPARED))
