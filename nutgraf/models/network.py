"""A fitted scikit-learn MLP, evaluated from its arrays: `predict` costs more than an article."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Floats
from nutgraf.models import Model


def network_arrays(name: str, mlp: Any, scaler: Any = None) -> dict[str, NDArray[np.float32]]:
    """The arrays of an MLP with ReLU units, with its StandardScaler folded into the first layer."""
    weights, biases = list(mlp.coefs_), list(mlp.intercepts_)
    if scaler is not None:
        weights[0] = weights[0] / scaler.scale_[:, None]
        biases[0] = biases[0] - scaler.mean_ @ weights[0]
    arrays = {f"{name}.weights{depth}": layer for depth, layer in enumerate(weights)}
    arrays |= {f"{name}.biases{depth}": layer for depth, layer in enumerate(biases)}
    return {key: layer.astype(np.float32) for key, layer in arrays.items()}


def forward(model: Model, name: str, features: NDArray[Any]) -> Floats:
    """The last layer's values before its link function, a row for each row of features.

    Double precision keeps a rounded result independent of the batch in which its row stands.
    """
    values = features.astype(np.float64, copy=False)
    depth = 0
    while f"{name}.weights{depth}" in model.arrays:
        if depth:
            np.maximum(values, 0, out=values)
        values = values @ model[f"{name}.weights{depth}"]
        values += model[f"{name}.biases{depth}"]
        depth += 1
    return values


def sigmoid(values: NDArray[Any]) -> Floats:
    probabilities: Floats = 0.5 + 0.5 * np.tanh(0.5 * values)
    return probabilities
