"""The extractive methods of the paper on lecture notes."""

import importlib
import warnings
from collections.abc import Sequence
from types import SimpleNamespace

from lectern_core.embedder import Embedder
from lectern_core.imports import heavy_imports
from lectern_core.languages import everyday_words
from lectern_core.normaliser import WORD, stem
from lectern_core.v1.summaries_pb2 import Section
from lectern_summarize.statements import Statement

_SUMY = {
    "lsa": "lsa.Lsa",
    "luhn": "luhn.Luhn",
    "lexrank": "lex_rank.LexRank",
    "textrank": "text_rank.TextRank",
    "edmundson": "edmundson.Edmundson",
}
# The graph methods take time in the square of this.
_MOST_SENTENCES = 300


def choose(statements: Sequence[Statement], section: Section, method: str, embedder: Embedder) -> list[Statement]:
    least_merit = sorted((statement.merit for statement in statements), reverse=True)[:_MOST_SENTENCES][-1]
    distinct = list({statement.text: statement for statement in statements if statement.merit >= least_merit}.values())
    if len(distinct) <= section.length:
        return distinct
    if method == "cluster":
        from sklearn.cluster import KMeans

        vectors = embedder.embed([statement.text for statement in distinct])
        nearest = KMeans(section.length, n_init=3, random_state=0).fit_transform(vectors).argmin(0)
        return [distinct[n] for n in dict.fromkeys(nearest.tolist())]
    chosen = by_sumy([statement.text for statement in distinct], distinct[0].language, method, section)
    return [statement for statement in distinct if statement.text in chosen]


def by_sumy(texts: Sequence[str], language: str, method: str, section: Section) -> list[str]:
    module, name = _SUMY[method].split(".")
    with heavy_imports:
        from sumy.models import dom

        kind = getattr(importlib.import_module(f"sumy.summarizers.{module}"), f"{name}Summarizer")
    summariser = kind(lambda word: stem(word, language))
    words = SimpleNamespace(to_words=WORD.findall)
    summariser.stop_words = everyday_words(language)
    if method == "edmundson":
        summariser.bonus_words = WORD.findall(" ".join([section.title, *section.keywords])) or ["_"]
        summariser.stigma_words = ["_"]
        summariser.null_words = everyday_words(language) or ["_"]
    sentences = [dom.Sentence(section.title, words, is_heading=True), *(dom.Sentence(text, words) for text in texts)]
    with warnings.catch_warnings(action="ignore"):  # LSA warns of short texts.
        return [
            str(sentence)
            for sentence in summariser(dom.ObjectDocumentModel([dom.Paragraph(sentences)]), section.length)
        ]
