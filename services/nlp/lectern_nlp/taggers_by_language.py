from pathlib import Path

from lectern_core.once import once
from lectern_nlp.published_tagger import PublishedTagger
from lectern_nlp.shipped_tagger import ShippedTagger
from lectern_nlp.tokens import PATTERNS, Tagger


@once
def load_tagger(cache: Path, language: str) -> Tagger:
    return ShippedTagger(cache, language) if language in PATTERNS else PublishedTagger(cache, language)
