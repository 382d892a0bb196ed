"""The tagger's networks, in whole numbers.

Single precision is twice as fast as double, but its rounding would depend on the other words of
a batch. Sums of whole numbers below 2**24 are exact in any order.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import SignedBytes, Singles
from nutgraf.models.network import ROWS_AT_ONCE, layers_of
from nutgraf.tagging.features import ONE

_WEIGHT_ONE = 256
LOGIT = ONE * _WEIGHT_ONE
"""The score that stands for a logit of 1."""


class Network:
    """An MLP with ReLU units, from the arrays that `network_arrays` gave it."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]], name: str) -> None:
        *hidden, self._last = [
            (np.rint(_WEIGHT_ONE * weights), np.rint(LOGIT * biases))
            for weights, biases in layers_of(arrays, name)
        ]
        # Dividing by a power of two is exact too, and brings a hidden unit back to ONE's scale.
        self._hidden = [(weights / _WEIGHT_ONE, biases / _WEIGHT_ONE) for weights, biases in hidden]

    def __call__(self, features: SignedBytes) -> Singles:
        """A column for each row of features: how far each class's score is below the best."""
        last_weights, last_biases = self._last
        scores = np.empty((len(last_biases), len(features)), np.float32)
        for start in range(0, len(features), ROWS_AT_ONCE):
            values = features[start : start + ROWS_AT_ONCE].astype(np.float32)
            for weights, biases in self._hidden:
                values = values @ weights
                values += biases
                values.clip(0, np.inf, out=values)
                np.rint(values, out=values)
            values = last_weights.T @ values.T
            values += last_biases[:, None]
            np.subtract(values, values.max(axis=0), out=scores[:, start : start + ROWS_AT_ONCE])
        return scores
