"""A fitted AdaBoost of shallow trees, evaluated from its arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.arrays import Bytes, Floats
from nutgraf.models import Model

DEPTH = 3
_FORKS = 2**DEPTH - 1
_VOTE_STEP = 2.0**-40


def boosted_arrays(boost: Any) -> dict[str, NDArray[Any]]:
    """Each tree in full, level by level: its forks' features and limits, and its leaves' votes.

    Features are bytes. A leaf above the last level repeats itself on both sides.
    """
    features, limits, votes = [], [], []
    for estimator, weight in zip(boost.estimators_, boost.estimator_weights_, strict=False):
        tree, nodes = estimator.tree_, [0]
        for fork in range(_FORKS):
            node = nodes[fork]
            sides = [tree.children_left[node], tree.children_right[node]]
            nodes += sides if sides[0] >= 0 else [node, node]
        features.append(np.maximum(tree.feature[nodes[:_FORKS]], 0))
        limits.append(np.maximum(tree.threshold[nodes[:_FORKS]], 0))
        votes.append(weight * (2 * tree.value[nodes[_FORKS:], 0].argmax(axis=1) - 1))
    return {
        "features": np.array(features, np.int16),
        "limits": np.array(limits).astype(np.uint8),
        "votes": np.array(votes),
    }


def margins(model: Model | dict[str, NDArray[Any]], rows: Bytes) -> Floats:
    """The trees' weighted vote on each column of features."""
    # A bit for each column: whether it goes right at a fork, and whether its leaf votes yes.
    right = np.packbits(rows[model["features"]] > model["limits"][:, :, None], axis=2)
    yes = np.where(model["votes"] > 0, 0xFF, 0).astype(np.uint8)[:, :, None]
    # From the last level up, each fork takes the vote of the side that it goes to.
    for level in reversed(range(DEPTH)):
        goes = right[:, 2**level - 1 : 2 ** (level + 1) - 1]
        yes = yes[:, ::2] & ~goes | yes[:, 1::2] & goes
    # Sums of these are exact, and so the same however many columns there are.
    weights = np.rint(np.abs(model["votes"][:, 0]) / _VOTE_STEP) * _VOTE_STEP
    ayes = weights @ np.unpackbits(yes[:, 0], axis=1, count=rows.shape[1])
    total: Floats = 2 * ayes - weights.sum()
    return total
