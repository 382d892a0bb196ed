"""A fitted scikit-learn MLP, evaluated from its arrays: `predict` costs more than an article."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats, Singles
from nutgraf.models import Model

# The hidden units of this many rows stay in the processor's cache.
ROWS_AT_ONCE = 512


def network_arrays(name: str, mlp: Any, scaler: Any = None) -> dict[str, Singles]:
    """The arrays of an MLP with ReLU units, with its StandardScaler folded into the first layer."""
    weights, biases = list(mlp.coefs_), list(mlp.intercepts_)
    if scaler is not None:
        weights[0] = weights[0] / scaler.scale_[:, None]
        biases[0] = biases[0] - scaler.mean_ @ weights[0]
    arrays = {f"{name}.weights{depth}": layer for depth, layer in enumerate(weights)}
    arrays |= {f"{name}.biases{depth}": layer for depth, layer in enumerate(biases)}
    return {key: layer.astype(np.float32) for key, layer in arrays.items()}


def layers_of(arrays: Mapping[str, NDArray[Any]], name: str) -> list[tuple[NDArray[Any], ...]]:
    """The weights and the biases of each layer, as `network_arrays` gave them."""
    depth = sum(key.startswith(f"{name}.weights") for key in arrays)
    return [(arrays[f"{name}.weights{n}"], arrays[f"{name}.biases{n}"]) for n in range(depth)]


@cache
def _double_layers(model: Model, name: str) -> list[tuple[Floats, Floats]]:
    layers = layers_of(model.arrays, name)
    return [(weights.astype(np.float64), biases.astype(np.float64)) for weights, biases in layers]


def forward(model: Model, name: str, features: NDArray[Any]) -> Floats:
    """The last layer's values before its link function, a row for each row of features.

    Double precision keeps a rounded result independent of the batch in which its row stands.
    """
    *hidden, (last_weights, last_biases) = _double_layers(model, name)
    results = np.empty((len(features), len(last_biases)))
    for start in range(0, len(features), ROWS_AT_ONCE):
        values = features[start : start + ROWS_AT_ONCE]
        for weights, biases in hidden:
            values = values @ weights
            values += biases
            np.maximum(values, 0, out=values)
        results[start : start + ROWS_AT_ONCE] = values @ last_weights
    results += last_biases
    return results


def sigmoid(values: NDArray[Any]) -> Floats:
    probabilities: Floats = 0.5 + 0.5 * np.tanh(0.5 * values)
    return probabilities
