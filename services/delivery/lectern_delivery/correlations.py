"""How features go with people's ratings, and with what students learnt."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import stats

from lectern_core.v1.delivery_pb2 import Correlate, Correlations

_FEWEST_LECTURES = 5
# Fieller's allowance for ranks, in the variance of Fisher's z.
_VARIANCES = {"pearson": 1.0, "spearman": 1.06}


def knowledge_gain(before: Sequence[float], after: Sequence[float]) -> float:
    """The mean gain, in standard deviations of all of the lecture's scores."""
    spread = np.std([*before, *after])
    return float((np.mean(after) - np.mean(before)) / spread) if spread else 0.0


def correlate(lectures: Sequence[Correlate.Lecture]) -> Correlations:
    judged = {
        (aspect, "spearman"): [x.ratings.get(aspect) for x in lectures]
        for x in lectures
        for aspect in sorted(x.ratings)
    }
    judged["knowledge gain", "pearson"] = [knowledge_gain(x.before, x.after) if x.before else None for x in lectures]
    found = []
    for (aspect, method), scores in judged.items():
        for feature in sorted({feature for lecture in lectures for feature in lecture.features}):
            pairs = [
                (x.features[feature], s)
                for x, s in zip(lectures, scores, strict=True)
                if s is not None and feature in x.features
            ]
            if len(pairs) >= _FEWEST_LECTURES and np.ptp(pairs, 0).all():
                r, p = getattr(stats, f"{method}r")(*np.transpose(pairs))
                z = math.atanh(np.clip(r, -0.9999, 0.9999))
                reach = 1.96 * math.sqrt(_VARIANCES[method] / (len(pairs) - 3))
                # No ranking of so few lectures is rarer than one of their orders, whatever the approximation says.
                p = max(p, 2 / math.factorial(min(len(pairs), 20))) if method == "spearman" else p
                interval = {"low": math.tanh(z - reach), "high": max(r, math.tanh(z + reach))}
                found.append(
                    Correlations.Correlation(
                        aspect=aspect, feature=feature, method=method, lectures=len(pairs), r=r, p=p, **interval
                    )
                )
    for correlation, q in zip(found, stats.false_discovery_control([c.p for c in found]) if found else [], strict=True):
        correlation.q = q
    return Correlations(correlations=sorted(found, key=lambda correlation: correlation.p))
