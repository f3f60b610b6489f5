"""Gathers mentions into candidate terms, joining the ways in which one term is said."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lectern_topics.corpus import Array, Corpus

_ACRONYM_WITHIN_SENTENCES = 2


@dataclass
class Candidate:
    key: str
    text: str
    """As it is most often said."""
    mentions: Array
    """Rows of the corpus's mentions, in order."""
    variants: list[str]
    joined_keys: list[str]

    @cached_property
    def words(self) -> list[str]:
        return self.key.split()


def gather(corpus: Corpus, ignored_sentences: Array, fewest: int) -> list[Candidate]:
    # Without spaces, "wave function" and "wavefunction" are one; hyphens are already spaces in a key.
    numbers: dict[str, int] = {}
    form_group = np.array([numbers.setdefault(key.replace(" ", ""), len(numbers)) for key in corpus.form_keys], int)
    rows = np.flatnonzero(~ignored_sentences[corpus.mention_sentence])
    groups = form_group[corpus.mention_form[rows]]
    frequent = np.bincount(groups)[groups] >= fewest
    rows, groups = rows[frequent], groups[frequent]
    order = np.argsort(groups, kind="stable")
    opens_sentence = np.diff(corpus.token_sentence, prepend=-1)[corpus.mention_first_token] > 0
    parts = np.split(rows[order], np.flatnonzero(np.diff(groups[order])) + 1) if len(rows) else []
    return [_candidate(corpus, mentions, opens_sentence) for mentions in parts]


def _candidate(corpus: Corpus, mentions: Array, opens_sentence: Array) -> Candidate:
    forms = Counter(corpus.mention_form[mentions].tolist())
    said: Counter[str] = Counter()
    for form, count in forms.items():
        # An index lists the singular, unless the plural is nearly always used ("basi di dati").
        is_lemma = corpus.forms[form].lower().replace("-", " ").endswith(corpus.form_keys[form].split()[-1])
        is_lemma &= corpus.forms[form].lower().startswith(corpus.form_keys[form].split()[0])
        said[corpus.forms[form].lower()] += count * (3 if is_lemma else 1)
    spelling = said.most_common(1)[0][0]
    # A capital at the start of a sentence says nothing about the term.
    inside = Counter(corpus.mention_form[mentions[~opens_sentence[mentions]]].tolist())
    best = max((f for f in forms if corpus.forms[f].lower() == spelling), key=lambda f: (inside[f], forms[f]))
    text = corpus.forms[best]
    if not inside[best] and text[1:] == text[1:].lower() and len(text.split()[0]) > 3:
        capitalised_inside = any(corpus.forms[form][0].isupper() for form in inside)
        text = text if capitalised_inside else text.lower()
    return Candidate(corpus.form_keys[best], text, mentions, [], [])


def join_acronyms(corpus: Corpus, candidates: list[Candidate]) -> list[Candidate]:
    """Join "RPC" and "remote procedure call", if they are ever said side by side."""
    by_initials = defaultdict(list)
    for candidate in candidates:
        if len(candidate.words) > 1:
            by_initials["".join(word[0] for word in candidate.words)].append(candidate)
    absorbed = set()
    for acronym in candidates:
        if not (len(acronym.words) == 1 and acronym.text.removesuffix("s").isupper()):
            continue
        here = corpus.mention_sentence[acronym.mentions]
        meetings = {
            n: int(_is_near(corpus.mention_sentence[expansion.mentions], here).sum())
            for n, expansion in enumerate(by_initials[acronym.key])
        }
        best = max(meetings, key=meetings.__getitem__, default=None)
        # Two letters match some phrase by chance.
        if best is None or meetings[best] < (1 if len(acronym.key) > 2 else 3):
            continue
        expansion = by_initials[acronym.key][best]
        if len(acronym.key) == 2 and meetings[best] < 0.2 * len(expansion.mentions):
            continue
        kept, other = sorted((expansion, acronym), key=lambda candidate: -len(candidate.mentions))
        kept.mentions = np.union1d(kept.mentions, other.mentions)
        kept.variants.append(other.text)
        kept.joined_keys.append(other.key)
        absorbed.add(other.key)
    return [candidate for candidate in candidates if candidate.key not in absorbed]


def _is_near(sentences: Array, others: Array) -> Array:
    reach = _ACRONYM_WITHIN_SENTENCES
    return np.searchsorted(others, sentences + reach, "right") > np.searchsorted(others, sentences - reach)
