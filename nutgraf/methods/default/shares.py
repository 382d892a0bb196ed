"""Tables of the share of some texts, such as a story's headlines, that have a stem or a pair."""

from collections.abc import Iterable, Sequence

import numpy as np

from nutgraf.arrays import Floats, Hashes, Indices
from nutgraf.methods.novelty import pair_hashes


class Shares:
    """Built from the stems of each task's texts."""

    def __init__(self, texts_by_task: Iterable[Sequence[Hashes]]) -> None:
        keys, shares = [np.zeros(1, np.uint64)], [np.zeros(1)]
        for task, texts in enumerate(texts_by_task):
            for stems in texts:
                found = np.unique(np.concatenate([stems, pair_hashes(stems[:-1], stems[1:])]))
                keys.append(pair_hashes(found, np.full(1, task, np.uint64)))
                shares.append(np.full(len(found), 1 / len(texts)))
        self._keys, rows = np.unique(np.concatenate(keys), return_inverse=True)
        self._shares = np.bincount(rows, np.concatenate(shares)).clip(max=1)

    def of(self, hashes: Hashes, tasks: Indices) -> Floats:
        if len(self._keys) == 1:
            return np.zeros(len(hashes))
        keys = pair_hashes(hashes, tasks.astype(np.uint64))
        rows = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        return np.asarray(self._shares[rows] * (self._keys[rows] == keys))
