import re
from collections.abc import Callable

from lectern_core.errors import InputError
from lectern_core.once import once

# The languages that ship with a tagger get a head start: a few words prove nothing.
_HEAD_START = {"en": 25.0, "it": 20.0}
_SAMPLES, _SAMPLE_CHARACTERS = 8, 400


def language_code(stated: str) -> str:
    """The code `it` for it, IT, it-IT, ita or Italian."""
    if not (stated := stated.strip().lower()):
        return ""
    if code := re.fullmatch(r"([a-z]{2})(?:[-_]\w+)*", stated):
        return code[1]
    import langcodes

    if re.fullmatch("[a-z]{3}", stated) and langcodes.tag_is_valid(stated):
        return langcodes.standardize_tag(stated)
    if named := {"english": "en", "inglese": "en", "italian": "it", "italiano": "it"}.get(stated):
        return named
    raise InputError(stated, "this is not a language code", "Use a code such as en or it")


def detect_language(text: str) -> str:
    """Judge by samples from all through the text, so that an opening notice does not decide."""
    step = max(_SAMPLE_CHARACTERS, len(text) // _SAMPLES)
    sample = "".join(text[n : n + _SAMPLE_CHARACTERS] for n in range(0, len(text), step)).lower()
    # Longer codes are dialects and historical languages, which only take votes from their parents.
    scores = {code: score + _HEAD_START.get(code, 0.0) for code, score in _ranker()(sample) if len(code) == 2}
    return max(scores, key=scores.__getitem__)


@once
def _ranker() -> Callable[[str], list[tuple[str, float]]]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE).rank  # type: ignore[no-any-return]


@once
def everyday_words(language: str) -> frozenset[str]:
    """The commonest hundred, which are nearly all grammar."""
    import wordfreq

    return frozenset(
        wordfreq.top_n_list(language, 100, "small") if language in wordfreq.available_languages("small") else ()
    )
