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
    right = (rows[model["features"]] > model["limits"][:, :, None]).view(np.uint8)
    # From the last level up, each fork takes the leaf of the side that it goes to.
    leaf = right[:, _FORKS // 2 :]
    for level in reversed(range(DEPTH - 1)):
        goes = right[:, 2**level - 1 : 2 ** (level + 1) - 1]
        leaf = leaf[:, ::2] * (1 - goes) + (leaf[:, 1::2] + 2 ** (DEPTH - 1 - level)) * goes
    # Sums of these are exact, and so the same however many columns there are.
    votes = np.rint(model["votes"] / _VOTE_STEP) * _VOTE_STEP
    chosen = leaf[:, 0] + np.arange(0, votes.size, votes.shape[1])[:, None]
    total: Floats = votes.take(chosen).sum(axis=0)
    return total
