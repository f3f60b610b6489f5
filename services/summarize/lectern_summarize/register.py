"""Tells a general truth from talk about the example on the board, by likeness to samples of each."""

import functools

import numpy as np

from lectern_core.embedder import Embedder, unit_rows

# In pairs on one subject, so that what differs between the two sides is the manner alone.
_PAIRS = (
    (
        "An enzyme lowers the energy that a reaction needs without being consumed.",
        "The enzyme on the left is the second one.",
    ),
    (
        "Inflation erodes savings because each unit of money buys fewer goods.",
        "Inflation is the subject of another course in more detail.",
    ),
    (
        "A contract is binding only when both parties give something of value.",
        "The contract was signed, the party, the other party, whatever.",
    ),
    (
        "Glaciers carve wide valleys as they move slowly downhill.",
        "The glacier in the picture is a little hard to see.",
    ),
    (
        "A cache keeps recently used data close to the processor to avoid slow memory.",
        "The cache is not used yet, means empty.",
    ),
    (
        "The derivative measures how fast a function changes at a point.",
        "The derivative is going to be three and the next term cancels.",
    ),
    (
        "Sonnets traditionally consist of fourteen lines with a fixed scheme of rhymes.",
        "The sonnet is interesting and a bit more complicated.",
    ),
    (
        "Vaccines train the immune system to recognise a pathogen before infection.",
        "The vaccine, so the patient gets it, and then goes back.",
    ),
    (
        "Random sampling ensures that every member of a population can be chosen.",
        "The first sample is an integer and the result is the same.",
    ),
    (
        "Friction converts kinetic energy into heat whenever surfaces slide.",
        "The friction will be the only thing left on the board.",
    ),
    (
        "Feudalism was a system in which land was held in exchange for service.",
        "The previous board was an overview of the feudal story.",
    ),
    (
        "Encryption protects confidentiality but does not guarantee integrity.",
        "The key is there, and the message gets sent off.",
    ),
    (
        "A metaphor describes one thing in terms of another to suggest a likeness.",
        "The metaphor is a good one and the reason is pretty clear.",
    ),
    (
        "Compilers translate source code into instructions that a machine can execute.",
        "The compiler prints the line and the value is wrong again.",
    ),
)


def generality(embedder: Embedder, vectors: np.ndarray) -> np.ndarray:
    """Above 0 for a sentence that is more like the general samples."""
    return np.asarray(vectors @ _direction(embedder))


@functools.cache
def _direction(embedder: Embedder) -> np.ndarray:
    general, particular = (embedder.embed(side).mean(0) for side in zip(*_PAIRS, strict=True))
    return unit_rows(general - particular)
