"""Lemmas for the shipped taggers. They join a term's variants, and are never shown."""

import functools
import re

import simplemma

from lectern_core.normaliser import fold
from lectern_core.once import once

_ENGLISH_PLURAL = re.compile(r".*(?:[^su']s|[^aeiou]i|[ti]a|ena|ae|men|ren)")
_ENGLISH_SINGULAR_IN_S = ("ss", "us", "is", "ics")
_ITALIAN_INFINITIVE = ("are", "ere", "ire", "rre", "rsi")
_ITALIAN_ENDINGS = {"a": "ao", "e": "aoe", "i": "oea", "o": "o"}


@once
def _lemmatiser(language: str) -> simplemma.Lemmatizer:
    lemmatiser = simplemma.Lemmatizer()
    lemmatiser.lemmatize("a", language)
    return lemmatiser


@functools.lru_cache(maxsize=200_000)
def lemma(word: str, is_verb: bool, language: str) -> str:
    word = word.lower().replace("’", "'")
    if len(word) < 3 or not word.isalpha():
        return fold(word)
    listed = _lemmatiser(language).lemmatize(word, language).lower()
    if is_verb:
        return fold(listed)
    return fold(_english_singular(word, listed) if language == "en" else _italian_nominal(word, listed))


def _english_singular(word: str, listed: str) -> str:
    """Only number is removed: "learning" and "running time" are not forms of "learn" and "run"."""
    if not _ENGLISH_PLURAL.fullmatch(word):
        return word
    if listed != word:
        # The dictionary takes "encodings" all the way to "encode".
        return word[:-1] if word.endswith("ings") else listed
    is_new_plural = word.endswith("s") and len(word) > 3 and not word.endswith(_ENGLISH_SINGULAR_IN_S)
    return word[:-1] if is_new_plural and not simplemma.is_known(word, "en") else word


def _italian_nominal(word: str, listed: str) -> str:
    """The dictionary prefers verbs ("dati" to "dare") and lacks rare plurals, so those go by their ending."""
    taken_for_verb = listed.endswith(_ITALIAN_INFINITIVE) and listed[:-1] != word[:-1]
    rare_plural = listed == word and len(word) > 7 and word[-1] in "ie" and not simplemma.is_known(word, "it")
    if not (taken_for_verb or rare_plural):
        return listed
    forms = [word[:-1] + ending for ending in _ITALIAN_ENDINGS.get(word[-1], "")]
    own = [form for form in forms if simplemma.is_known(form, "it") and simplemma.lemmatize(form, "it") == form]
    return own[0] if own else word[:-1] + "o" if forms else word
