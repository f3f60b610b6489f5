"""Has a language model reword chosen statements, and keeps only what those statements support."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from lectern_core.chat import complete, conversation
from lectern_core.errors import UnavailableError
from lectern_core.languages import everyday_words
from lectern_core.normaliser import WORD, fold, stem
from lectern_core.settings import Settings
from lectern_summarize.local_model import load_model
from lectern_summarize.statements import Statement
from lectern_summarize.wording import WORDINGS, Wording

DEFAULT_MODEL = "google-t5/t5-small"
INSTRUCTION = (
    "Summarise the text in a few plain sentences, in its own language. Use only what it says, in its own words."
)
MOST_TOKENS = 96
_WORDS_SUPPORTED, _PAIRS_SUPPORTED = 0.9, 0.85
_FEWEST_WORDS = 6
_NEAR_SENTENCES = 3


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[ei]\.[ge]\.)\s+", " ".join(text.split()))


def drafts(chosen: Sequence[Sequence[Statement]], writer: str, settings: Settings) -> list[str]:
    """One for each list of statements; empty where it is in a language that the model does not write."""
    model = (
        load_model(settings.models, settings.writer_model or DEFAULT_MODEL, settings.device, settings.threads)
        if writer == "model"
        else None
    )
    languages = (model and model.languages) or re.findall(r"\w+", settings.writer_languages) or ["en"]
    texts = {
        n: " ".join(s.text for s in own)
        for n, own in enumerate(chosen)
        if own and all(s.language in languages for s in own)
    }
    if any(chosen) and not texts:
        cause = f"the model writes only {', '.join(languages)}"
        raise UnavailableError(
            "writer", cause, "Choose one for this language; LECTERN_WRITER_LANGUAGES tells of one with no card"
        )
    if model:
        written = model.write([model.prompt(INSTRUCTION, text) for text in texts.values()], MOST_TOKENS)
    else:
        written = complete(settings, [conversation(INSTRUCTION, text) for text in texts.values()], 2 * MOST_TOKENS)
    by_number = dict(zip(texts, written, strict=True))
    return [by_number.get(n, "") for n in range(len(chosen))]


def supported(draft: str, sources: Sequence[Statement]) -> Iterator[Statement]:
    """The draft's whole sentences that say no more than one source does, or two that are said together."""
    near = [
        (a, b)
        for a, b in combinations(sorted(sources, key=lambda source: source.first_sentence), 2)
        if a.url == b.url and b.first_sentence - a.last_sentence <= _NEAR_SENTENCES
    ]
    used: set[str] = set()
    for sentence in sentences_of(re.sub(r" ([.,;])", r"\1", draft.strip().strip('"'))):
        if sentence.endswith(".") and len(sentence.split()) >= _FEWEST_WORDS:
            for group in (*((source,) for source in sources), *near):
                text = " ".join(source.text for source in group)
                if text not in used and _follows_from(sentence, text, group[0].language):
                    used.add(text)
                    yield replace(
                        group[0], text=sentence[0].upper() + sentence[1:], last_sentence=group[-1].last_sentence
                    )
                    break


def _follows_from(sentence: str, source: str, language: str) -> bool:
    """Its words are the source's, mostly in the source's order, and it negates and counts as the source does."""
    negation = WORDINGS.get(language, Wording()).negation
    words, given = (WORD.findall(fold(text).replace("n't", " not")) for text in (sentence, source))
    own, known = ([stem(w, language) for w in text if w not in everyday_words(language)] for text in (words, given))
    in_order = [a in known and b in known[known.index(a) + 1 :] for a, b in pairwise(own)]
    return (
        len(own) > 1
        and sum(word in known for word in own) >= _WORDS_SUPPORTED * len(own)
        and sum(in_order) >= _PAIRS_SUPPORTED * len(in_order)
        and {word for word in words if any(map(str.isdigit, word))} <= set(given)
        and sum(word in negation for word in words) == sum(word in negation for word in given)
    )
