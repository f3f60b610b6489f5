import unicodedata
from bisect import bisect_right
from itertools import accumulate

from lectern_core.v1.artifacts_pb2 import Analysis, PartOfSpeech, Transcript
from lectern_nlp.mentions import find_mentions
from lectern_nlp.sentences import passage_starts, split_sentences
from lectern_nlp.tokens import Tagger

_TAGS = {name.removeprefix("PART_OF_SPEECH_"): number for name, number in PartOfSpeech.items()}
_CONTENT = {_TAGS[tag] for tag in ("NOUN", "PROPN", "ADJ", "VERB", "X")}
_LIGHT_VERBS = {
    "be", "have", "do", "go", "get", "make", "say", "see", "know", "think", "want", "let", "look", "take", "come",
    "put", "mean", "talk", "give", "use", "essere", "avere", "fare", "dire", "andare", "vedere", "sapere",
    "volere", "potere", "dovere",
}  # fmt: skip


def analyse(transcript: Transcript, tagger: Tagger) -> Analysis:
    spans = split_sentences(transcript)
    words = [unicodedata.normalize("NFC", word) for word in transcript.words]
    # Broadcast captions come in capitals, which would make every word a name.
    if sum(word.isupper() for word in words) > 0.7 * len(words):
        words = [word.lower() for word in words]
    word_start_ms = list(transcript.start_ms)
    sentences = ["".join(words[span.start : span.stop]).lstrip() for span in spans]
    analysis = Analysis(
        language=transcript.language,
        duration_ms=transcript.duration_ms,
        sentences=sentences,
        sentence_start_ms=[word_start_ms[span.start] for span in spans],
        sentence_end_ms=[transcript.end_ms[span.stop - 1] for span in spans],
        passage_first_sentence=passage_starts([len(span) for span in spans]),
    )
    lemmas: dict[str, int] = {}
    forms: dict[tuple[str, str], int] = {}
    for number, (span, text, tokens) in enumerate(zip(spans, sentences, tagger.tag(sentences), strict=True)):
        word_ends = list(accumulate(map(len, [words[span.start].lstrip(), *words[span.start + 1 : span.stop]])))
        start_ms = [word_start_ms[span.start + bisect_right(word_ends, token.start)] for token in tokens]
        offset = len(analysis.token_lemma)
        analysis.token_lemma.extend([lemmas.setdefault(token.lemma, len(lemmas)) for token in tokens])
        analysis.token_tag.extend([_TAGS.get(token.tag, _TAGS["X"]) for token in tokens])  # type: ignore[misc]
        analysis.token_sentence.extend([number] * len(tokens))
        analysis.token_start.extend([token.start for token in tokens])
        for key, first, last in find_mentions(tokens, start_ms, transcript.language):
            form = text[tokens[first].start : tokens[last].end]
            analysis.mention_form.append(forms.setdefault((form, key), len(forms)))
            analysis.mention_first_token.append(offset + first)
            analysis.mention_last_token.append(offset + last)
            analysis.mention_start_ms.append(start_ms[first])
    analysis.lemmas.extend(lemmas)
    analysis.forms.extend(form for form, _ in forms)
    analysis.form_keys.extend(key for _, key in forms)
    return analysis


def passage_texts(analysis: Analysis) -> list[str]:
    """Each passage's distinct content words: a quarter of the tokens to embed, and as good to search."""
    lemmas, firsts = list(analysis.lemmas), list(analysis.passage_first_sentence)
    passages: list[dict[str, None]] = [{} for _ in firsts]
    for lemma, tag, sentence in zip(analysis.token_lemma, analysis.token_tag, analysis.token_sentence, strict=True):
        if tag in _CONTENT and (word := lemmas[lemma]) not in _LIGHT_VERBS and (len(word) > 1 or not word.isascii()):
            passages[bisect_right(firsts, sentence) - 1][word] = None
    return [" ".join(words) for words in passages]
