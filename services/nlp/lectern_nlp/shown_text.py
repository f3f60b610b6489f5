"""Puts what slides show among what is said, so that terms, topics and search take in both."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lectern_core.normaliser import fold
from lectern_core.slide_text import PAGE_MS, statements_of
from lectern_core.v1.artifacts_pb2 import Analysis, Transcript
from lectern_core.v1.slides_pb2 import Slides
from lectern_nlp.analysis import analyse
from lectern_nlp.sentences import passage_starts
from lectern_nlp.tokens import Tagger


def with_slides(speech: Analysis, slides: Slides, tagger: Tagger) -> Analysis:
    """A slide's text comes where it is first shown, less what the slide before had, as in a reveal."""
    first_shown = {s.slide: s.start_ms for s in reversed(slides.showings) if s.end_ms > s.start_ms}
    first_shown = {s.slide: s.start_ms for s in slides.showings} | first_shown
    words, earlier = Transcript(language=speech.language), set[str]()
    for number, slide in enumerate(slides.slides):
        statements = statements_of(slide)
        for statement in (text for text in statements if fold(text) not in earlier):
            words.turns.append(len(words.words))
            words.words.extend(f" {word}" for word in statement.split())
        # Until the two are merged, a word's time is its slide's number.
        words.start_ms.extend([number] * (len(words.words) - len(words.start_ms)))
        earlier = set(map(fold, statements))
    if not words.words:
        return speech
    words.end_ms.extend(words.start_ms)
    shown = analyse(words, tagger)
    shown.sentence_slide.extend(number + 1 for number in shown.sentence_start_ms)
    for times in (shown.sentence_start_ms, shown.sentence_end_ms, shown.mention_start_ms):
        times[:] = [first_shown[number] for number in times]
    return _with_titles_and_passages(_merged(shown, speech), slides)


def as_pages(deck: Analysis, slides: Slides) -> Analysis:
    """For a lecture that is a deck alone, all of whose sentences are shown."""
    numbers = {showing.start_ms // PAGE_MS: showing.slide + 1 for showing in slides.showings}
    deck.sentence_slide.extend(numbers.get(start_ms // PAGE_MS, 0) for start_ms in deck.sentence_start_ms)
    return _with_titles_and_passages(deck, slides)


def _with_titles_and_passages(analysis: Analysis, slides: Slides) -> Analysis:
    """Each slide starts a passage."""
    analysis.slide_titles.extend(slide.title for slide in slides.slides)
    owners = list(analysis.sentence_slide)
    lengths = [len(sentence.split()) for sentence in analysis.sentences]
    edges = sorted({0, len(owners), *(n for n in range(1, len(owners)) if owners[n] not in (0, owners[n - 1]))})
    analysis.passage_first_sentence[:] = [a + n for a, b in pairwise(edges) for n in passage_starts(lengths[a:b])]
    return analysis


def _merged(shown: Analysis, speech: Analysis) -> Analysis:
    def column(name: str, offset: int = 0) -> NDArray[Any]:
        return np.concatenate([np.array(getattr(shown, name), int), np.array(getattr(speech, name), int) + offset])

    sentences = np.argsort(column("sentence_start_ms"), kind="stable")
    token_sentence = np.argsort(sentences)[column("token_sentence", len(shown.sentences))]
    tokens = np.argsort(token_sentence, kind="stable")
    first, last = (
        np.argsort(tokens)[column(f"mention_{end}_token", len(shown.token_lemma))] for end in ("first", "last")
    )
    mentions = np.argsort(first, kind="stable")
    texts = [*shown.sentences, *speech.sentences]
    lemmas, lemma_numbers = np.unique(np.array([*shown.lemmas, *speech.lemmas], object), return_inverse=True)
    forms: dict[tuple[str, str], int] = {}
    form_numbers = [
        forms.setdefault(pair, len(forms)) for a in (shown, speech) for pair in zip(a.forms, a.form_keys, strict=True)
    ]
    return Analysis(
        language=speech.language,
        duration_ms=speech.duration_ms,
        sentences=[texts[n] for n in sentences],
        sentence_start_ms=column("sentence_start_ms")[sentences].tolist(),
        sentence_end_ms=np.maximum.accumulate(column("sentence_end_ms")[sentences]).tolist(),
        sentence_slide=np.pad(shown.sentence_slide, (0, len(speech.sentences)))[sentences].tolist(),
        lemmas=lemmas.tolist(),
        token_lemma=lemma_numbers[column("token_lemma", len(shown.lemmas))][tokens].tolist(),
        token_tag=column("token_tag")[tokens].tolist(),
        token_start=column("token_start")[tokens].tolist(),
        token_sentence=token_sentence[tokens].tolist(),
        forms=[form for form, _ in forms],
        form_keys=[key for _, key in forms],
        mention_form=np.array(form_numbers, int)[column("mention_form", len(shown.forms))][mentions].tolist(),
        mention_first_token=first[mentions].tolist(),
        mention_last_token=last[mentions].tolist(),
        mention_start_ms=column("mention_start_ms")[mentions].tolist(),
    )
