"""GloVe word vectors (Pennington, Socher and Manning, 2014), for the paper's recipe. gensim cannot train them."""

from collections import Counter

import numpy as np
from scipy.sparse import coo_array

from lectern_topics.corpus import Array

_DIMENSIONS, _WINDOW, _EPOCHS, _FEWEST_MENTIONS = 50, 10, 15, 3
_FULL_WEIGHT_COUNT, _WEIGHT_POWER = 10, 0.75
_RATE, _BATCH = 0.1, 4096


def glove(lines: list[list[str]]) -> tuple[list[str], Array]:
    import torch

    words = sorted(
        word for word, count in Counter(w for line in lines for w in line).items() if count >= _FEWEST_MENTIONS
    )
    pairs = _cooccurrences(lines, words)
    rows, columns = (torch.from_numpy(side.astype(np.int64)) for side in pairs.coords)
    counts = torch.from_numpy(pairs.data.astype(np.float32))
    weights = (counts / _FULL_WEIGHT_COUNT).clamp(max=1) ** _WEIGHT_POWER
    targets = counts.log()

    seeded = torch.Generator().manual_seed(0)
    # The last column of each table is the word's bias.
    tables = ((torch.rand(2, len(words), _DIMENSIONS + 1, generator=seeded) - 0.5) / _DIMENSIONS).requires_grad_()
    optimiser = torch.optim.Adagrad([tables], lr=_RATE, initial_accumulator_value=1.0)
    for _ in range(_EPOCHS):
        for batch in torch.split(torch.randperm(len(counts), generator=seeded), _BATCH):
            word = tables[0].index_select(0, rows[batch])
            context = tables[1].index_select(0, columns[batch])
            guess = (word[:, :-1] * context[:, :-1]).sum(1) + word[:, -1] + context[:, -1]
            optimiser.zero_grad()
            (weights[batch] * (guess - targets[batch]) ** 2).sum().backward()  # type: ignore[no-untyped-call]
            optimiser.step()
    return words, tables.detach().sum(0)[:, :-1].numpy()


def _cooccurrences(lines: list[list[str]], words: list[str]) -> coo_array:
    numbers = {word: n for n, word in enumerate(words)}
    stream = np.array([n for line in lines for n in [*(numbers.get(w, -1) for w in line), *[-1] * _WINDOW]], int)
    total = coo_array((len(words), len(words)))
    for distance in range(1, _WINDOW + 1):
        left, right = stream[:-distance], stream[distance:]
        both = (left >= 0) & (right >= 0)
        total = total + coo_array((np.full(both.sum(), 1 / distance), (left[both], right[both])), total.shape)
    return coo_array(total + total.T)
