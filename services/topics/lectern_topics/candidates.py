"""Gathers mentions into candidate terms, joining the ways in which one term is said."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import wordfreq

from lectern_core.normaliser import NUMERALS
from lectern_topics.corpus import Array, Corpus

_SHORTEST_MISSPELT = 7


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
    form_group = np.array([numbers.setdefault(_identity(key), len(numbers)) for key in corpus.form_keys], int)
    rows = np.flatnonzero(~ignored_sentences[corpus.mention_sentence])
    groups = form_group[corpus.mention_form[rows]]
    frequent = np.bincount(groups)[groups] >= fewest
    rows, groups = rows[frequent], groups[frequent]
    order = np.argsort(groups, kind="stable")
    opens_sentence = np.diff(corpus.token_sentence, prepend=-1)[corpus.mention_first_token] > 0
    parts = np.split(rows[order], np.flatnonzero(np.diff(groups[order])) + 1) if len(rows) else []
    return [_candidate(corpus, mentions, opens_sentence) for mentions in parts]


def _identity(key: str) -> str:
    return "".join(NUMERALS.get(word, word) for word in key.split())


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
    best = max(
        (f for f in forms if corpus.forms[f].lower() == spelling),
        key=lambda f: (inside[f] * (3 if corpus.forms[f].islower() and " " in spelling else 1), forms[f]),
    )
    text = corpus.forms[best]
    if not inside[best] and text[1:] == text[1:].lower() and len(text.split()[0]) > 3:
        capitalised_inside = any(corpus.forms[form][0].isupper() for form in inside)
        text = text if capitalised_inside else text.lower()
    others = {corpus.form_keys[form]: corpus.forms[form] for form, _ in reversed(forms.most_common())}
    del others[corpus.form_keys[best]]
    return Candidate(corpus.form_keys[best], text, mentions, list(others.values()), list(others))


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
        here = corpus.mention_first_token[acronym.mentions]
        meetings = {
            n: _meetings(corpus.mention_first_token[expansion.mentions], here, len(acronym.key))
            for n, expansion in enumerate(by_initials[acronym.key])
        }
        best = max(meetings, key=meetings.__getitem__, default=None)
        if best is None or not meetings[best]:
            continue
        expansion = by_initials[acronym.key][best]
        absorbed.add(_join(expansion, acronym))
    return [candidate for candidate in candidates if candidate.key not in absorbed]


def join_spellings(corpus: Corpus, candidates: list[Candidate]) -> list[Candidate]:
    """Join two spellings of a name: they differ in an inner vowel, share a lecture, and one is in no dictionary.

    Endings are left alone, since they are what tells butanol from butanal.
    """
    alike = defaultdict(list)
    for candidate in (own for own in candidates if len(own.key) >= _SHORTEST_MISSPELT and own.key.isalpha()):
        for n in (n for n in range(2, len(candidate.key) - 3) if candidate.key[n] in "aeiouy"):
            alike[candidate.key[:n], candidate.key[n + 1 :]].append(candidate)
    absorbed: set[str] = set()
    for pair in (own for own in alike.values() if len(own) == 2 and absorbed.isdisjoint(c.key for c in own)):
        first, second = (set(corpus.sentence_lecture[corpus.mention_sentence[own.mentions]].tolist()) for own in pair)
        languages = {corpus.languages[lecture] for lecture in first & second} & wordfreq.available_languages().keys()
        if any(not wordfreq.word_frequency(own.text, language) for own in pair for language in languages):
            absorbed.add(_join(*pair))
    return [candidate for candidate in candidates if candidate.key not in absorbed]


def _join(*pair: Candidate) -> str:
    """The rarer goes into the other. Gives its key."""
    kept, other = sorted(pair, key=lambda candidate: -len(candidate.mentions))
    kept.mentions = np.union1d(kept.mentions, other.mentions)
    kept.variants += [other.text, *other.variants]
    kept.joined_keys += [other.key, *other.joined_keys]
    return other.key


def _meetings(expansions: Array, acronyms: Array, letters: int) -> int:
    # Two letters match some phrase by chance, unless they stand right beside it.
    reach = 40 if letters > 2 else 5
    return int(
        (np.searchsorted(acronyms, expansions + reach, "right") > np.searchsorted(acronyms, expansions - reach)).sum()
    )


def is_stray(corpus: Corpus, candidate: Candidate) -> bool:
    """Whether it is said in one lecture only, of a course that has several."""
    first, last = corpus.sentence_lecture[corpus.mention_sentence[candidate.mentions[[0, -1]]]]
    return bool(first == last) and len(corpus.languages) > 2


def mention_table(corpus: Corpus, candidates: Sequence[Candidate]) -> tuple[Array, Array]:
    """For every mention of these terms: its sentence, and which term it is."""
    sentences = [corpus.mention_sentence[candidate.mentions] for candidate in candidates]
    terms = np.repeat(np.arange(len(candidates)), [len(said) for said in sentences])
    return np.concatenate([np.empty(0, np.int32), *sentences]), terms
