"""LDA over slides, as in the paper on topic maps, and over stretches of speech where a lecture has none."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

import numpy as np
import wordfreq
from scipy.sparse import csr_array

from lectern_core.errors import InputError
from lectern_core.languages import everyday_words
from lectern_core.normaliser import WORD, fold, stem, stems
from lectern_core.slide_text import statements_of
from lectern_core.v1.artifacts_pb2 import Analysis
from lectern_core.v1.slides_pb2 import Slides
from lectern_core.v1.themes_pb2 import TopicModel
from lectern_topics.corpus import NOUN, PROPN, Array, Corpus
from lectern_topics.lda import fit_lda
from lectern_topics.notices import notice_sentences
from lectern_topics.word_lists import NEVER_IN_A_TERM, NOT_A_TERM_ALONE, SYMBOLS

_OUTLINE = re.compile(
    r"\W*(?:(?:lecture|course|today's) )?(?:outline|agenda|contents|overview|today|plan|"
    r"roadmap|indice|sommario|argomenti|scaletta)\W*"
)
_MOST_TOPICS, _WORDS_OF_A_TOPIC = 16, 14
_FEWEST_SLIDES, _PASSAGES_TOGETHER, _FEWEST_PHRASES = 5, 4, 3
_MOST_DOCUMENTS_OF_A_WORD = 0.5
_LEAST_SPECIFICITY = 4
_START_WEIGHT = 0.3


@dataclass
class _Document:
    message: TopicModel.Document
    words: list[tuple[str, float]]
    """As written, with its weight."""
    language: str


def map_topics(analyses: Sequence[Analysis], decks: Sequence[Slides], wanted: int) -> TopicModel:
    is_notice = notice_sentences(corpus := Corpus(analyses))
    documents = [
        document
        for n, (analysis, slides) in enumerate(zip(analyses, decks, strict=True))
        for document in (
            _slides(n, slides, analysis.language) if _has_slides(slides) else _stretches(n, corpus, is_notice)
        )
    ]
    counts, words, columns = _counted(documents)
    if min(counts.shape) < 2:
        raise InputError("map", "there is too little text to find topics in", "Map the whole course")
    items = [] if wanted else _outline(decks)
    topics = len(items) or min(
        wanted or int(np.clip(round(math.sqrt(len(documents)) * 0.8), 2, _MOST_TOPICS)), *counts.shape
    )
    starts = _sections(items, documents, counts, columns) if items else _clusters(counts, topics)
    shares, weights = fit_lda(counts, _START_WEIGHT * starts)
    order = np.arange(topics) if items else np.argsort(np.arange(len(shares)) @ shares**2 / (shares**2).sum(0))
    model = TopicModel()
    for n in order:
        telling = np.argsort(-weights[n] * np.sqrt(weights[n] / weights.sum(0)), kind="stable")[:_WORDS_OF_A_TOPIC]
        titled = Counter[str]()
        for document, share in zip(documents, shares[:, n], strict=True):
            titled[document.message.title] += round(100 * share**2)
        taken = {topic.title for topic in model.topics}
        shown = next((title for title, _ in titled.most_common(3) if title not in taken), "")
        title = items[n] if items else (len(decks) == 1 and shown) or _title([words[word] for word in telling])
        model.topics.add(title=title, words=[words[word] for word in telling], weights=weights[n, telling].tolist())
    for document, own, size in zip(documents, shares[:, order], counts.sum(1), strict=True):
        if size:
            document.message.shares.extend(own.tolist())
            model.documents.append(document.message)
    return model


def _title(words: Sequence[str]) -> str:
    """The best word, and the next that does not repeat it."""
    first = {part[:5] for part in fold(words[0]).split()}
    return ", ".join(
        [words[0], *[word for word in words if first.isdisjoint(part[:5] for part in fold(word).split())][:1]]
    )


def _has_slides(slides: Slides) -> bool:
    return sum(bool(statements_of(slide)) for slide in slides.slides) >= _FEWEST_SLIDES


def _slides(lecture: int, slides: Slides, language: str) -> Iterator[_Document]:
    """A word counts by the size of its type."""
    usual = median(line.size for slide in slides.slides for line in slide.lines) or 1
    longest = {s.slide: s for s in sorted(slides.showings, key=lambda showing: showing.end_ms - showing.start_ms)}
    for number, slide in enumerate(slides.slides):
        kept = " ".join(statements_of(slide))
        words = [
            (w, min(3, line.size / usual)) for line in slide.lines if line.text in kept for w in WORD.findall(line.text)
        ]
        shown = longest[number]
        yield _Document(
            TopicModel.Document(lecture=lecture, start_ms=shown.start_ms, end_ms=shown.end_ms, title=slide.title),
            words,
            language,
        )


def _stretches(lecture: int, corpus: Corpus, is_notice: Array) -> Iterator[_Document]:
    """Only nouns and the phrases that they make, since speech has so many words that belong to no subject."""
    first, end = corpus.lecture_first_sentence[lecture : lecture + 2]
    edges = [*corpus.passage_first_sentence[corpus.passage_lecture == lecture][::_PASSAGES_TOGETHER].tolist(), int(end)]
    said = Counter(
        corpus.form_keys[form]
        for form in corpus.mention_form[corpus.sentence_lecture[corpus.mention_sentence] == lecture].tolist()
    )
    for first, end in pairwise(edges):
        words, covered = [], -1
        own = np.arange(*np.searchsorted(corpus.mention_sentence, (first, end)))
        for n in own[np.lexsort((-corpus.mention_last_token[own], corpus.mention_first_token[own]))].tolist():
            key, last = corpus.form_keys[corpus.mention_form[n]], corpus.mention_last_token[n]
            is_term = said[key] >= _FEWEST_PHRASES if " " in key else corpus.token_tag[last] in (NOUN, PROPN)
            if is_term and last > covered and key.count(" ") < 2 and not is_notice[corpus.mention_sentence[n]]:
                words.append((corpus.forms[corpus.mention_form[n]], 1.0 + (" " in key)))
                covered = last
        times = {"start_ms": corpus.sentence_start_ms[first], "end_ms": corpus.sentence_end_ms[end - 1]}
        yield _Document(TopicModel.Document(lecture=lecture, **times), words, corpus.languages[lecture])


def _counted(documents: Sequence[_Document]) -> tuple[Any, list[str], dict[str, int]]:
    """Weights by document and stem, each stem's usual spelling, and the stems' columns."""
    said = Counter((word, document.language) for document in documents for word, _ in document.words)
    total = said.total()
    stem_of = {pair: " ".join(stems(*pair)) for pair, count in said.items() if _is_telling(*pair, count / total)}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for (word, language), own in stem_of.items():
        spellings[own][word] += said[word, language] * (3 if word.islower() else 1)
    spread = Counter(s for d in documents for s in {stem_of.get((word, d.language)) for word, _ in d.words} if s)
    least, most = (
        (2, min(_MOST_DOCUMENTS_OF_A_WORD * len(documents), 30 + 0.15 * len(documents)))
        if len(documents) > 10
        else (1, len(documents))
    )
    columns = {own: n for n, own in enumerate(sorted(own for own, count in spread.items() if least <= count <= most))}
    cells = [
        (weight, n, columns[own])
        for n, document in enumerate(documents)
        for word, weight in document.words
        if (own := stem_of.get((word, document.language), "")) in columns
    ]
    weights, *places = np.array(cells).reshape(-1, 3).T
    counts = csr_array((weights, tuple(np.array(places, int))), (len(documents), len(columns)))
    return counts, [spellings[own].most_common(1)[0][0] for own in columns], columns


def _is_telling(word: str, language: str, share: float) -> bool:
    lower = fold(word)
    lists = (everyday_words(language), SYMBOLS, NEVER_IN_A_TERM.get(language, ()), NOT_A_TERM_ALONE.get(language, ()))
    if len(parts := WORD.findall(lower)) > 1:
        return not any(len(part) < 3 or part in own for part in parts for own in lists[1:3]) and not all(
            part in lists[3] for part in parts
        )
    if len(word) < 3 or not word.isalpha() or any(lower in own or lower.removesuffix("s") in own for own in lists):
        return False
    return language not in wordfreq.available_languages() or share > _LEAST_SPECIFICITY * wordfreq.word_frequency(
        word, language
    )


def _outline(decks: Sequence[Slides]) -> list[str]:
    """The items of the outline slides, if every lecture has one and they are few enough to draw."""
    items: dict[str, str] = {}
    for slides in decks:
        outline = next((slide for slide in slides.slides if _OUTLINE.fullmatch(fold(slide.title))), None)
        if outline is None or not _has_slides(slides):
            return []
        listed = (re.sub(r"^\d+[.)]?\s*", "", text) for text in statements_of(outline) if text != outline.title)
        items |= {fold(item): item for item in listed if len(item) <= 60}
    return list(items.values()) if 2 <= len(items) <= _MOST_TOPICS else []


def _sections(items: Sequence[str], documents: Sequence[_Document], counts: Any, columns: dict[str, int]) -> Array:
    """An item's topic starts with its own words, and those of the slides that have them."""
    named = np.zeros((len(items), len(columns)))
    for n, item in enumerate(items):
        named[n, [columns[s] for word in WORD.findall(item) if (s := stem(word, documents[0].language)) in columns]] = 1
    affinity = counts.sign() @ (named / np.maximum(1, named.sum(1, keepdims=True))).T
    members = (affinity == affinity.max(1, keepdims=True)) & (affinity > 0.5)
    return np.asarray((counts.T @ (members / np.maximum(1, members.sum(1, keepdims=True)))).T + 10 * named)


def _clusters(counts: Any, topics: int) -> Array:
    """From a random start, LDA needs many more passes to find topics as clear."""
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfTransformer

    rows = TfidfTransformer().fit_transform(counts.sqrt())
    rows.indices = rows.indices.astype(np.int32)
    rows.indptr = rows.indptr.astype(np.int32)
    members = KMeans(topics, n_init=3, random_state=0).fit_predict(rows)
    return np.asarray((counts.T @ np.eye(topics)[members]).T)
