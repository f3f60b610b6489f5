"""Titles for topics, themes and chapters, made of their leading terms."""

from collections.abc import Sequence

from lectern_topics.candidates import Candidate
from lectern_topics.word_lists import AND

_LONGEST = 60
_CONSIDERED = 8
_PARTNER_SHARE = 0.5


def title_from(
    ranked: Sequence[tuple[Candidate, float]],
    language: str,
    taken: set[str],
    fallback: str,
    phrase_bonus: float = 1.4,
) -> str:
    """One term, or two if the second is nearly as strong. The title is added to `taken`, and differs from those."""
    weighed = [(term, weight * (phrase_bonus if len(term.words) > 1 else 1)) for term, weight in ranked[:_CONSIDERED]]
    leading = sorted(weighed, key=lambda pair: -pair[1])
    joiner = f" {AND[language]} " if language in AND else ", "
    for n, (first, weight) in enumerate(leading):
        partners = [(other, w) for other, w in leading[n + 1 :] if not _overlap(first, other)]
        strong = [[first, other] for other, w in partners if w >= _PARTNER_SHARE * weight]
        for terms in [*strong[:1], [first], *([first, other] for other, _ in partners)]:
            title = joiner.join(term.text for term in terms)
            identity = " ".join(sorted(term.key for term in terms))
            if identity not in taken and (len(title) <= _LONGEST or len(terms) == 1):
                taken.add(identity)
                return _capitalised(title)
    return f"{_capitalised(leading[0][0].text)} ({fallback})" if leading else fallback


def _overlap(first: Candidate, second: Candidate) -> bool:
    return any(a[:5].startswith(b[:5]) or b[:5].startswith(a[:5]) for a in first.words for b in second.words)


def _capitalised(title: str) -> str:
    """Names with a case of their own, such as mRNA and k-means, keep it."""
    word = title.split()[0]
    return title[0].upper() + title[1:] if word.islower() and word[1:2] != "-" else title
