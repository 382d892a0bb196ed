"""Passages as tf·idf vectors, and the links between those that are alike."""

from typing import TYPE_CHECKING

import numpy as np

from nutgraf.arrays import Flags, Floats, Indices
from nutgraf.methods.background import background_counts
from nutgraf.methods.features import terms_of
from nutgraf.methods.task import Task
from nutgraf.models import Model

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# The content words of a usual article, which turn a word's rate into its share of articles.
ARTICLE_TERMS = 100
# With more passages than this, each is compared with an even sample of them.
MAX_NODES = 1500
BLOCK = 1000


def idf(task: Task, background: Model) -> Floats:
    """For each term, the logarithm of how many articles there are for one that has it."""
    counts, total = background_counts(background, terms_of(task.cas).codes)
    rarity: Floats = -np.log(-np.expm1(-ARTICLE_TERMS * counts / total))
    return rarity


def unit_vectors(task: Task, passage: Indices, weights: Floats) -> "csr_array":
    """A row for each passage of the content. `passage` has that of each sentence."""
    from scipy.sparse import csr_array

    terms = terms_of(task.cas)
    inside = task.content[terms.sentence]
    row, term = passage[terms.sentence[inside]], terms.term[inside]
    shape = passage[task.content].max() + 1, len(weights)
    vectors = csr_array((weights[term], (row, term)), shape=shape)
    row = np.repeat(np.arange(shape[0]), np.diff(vectors.indptr))
    vectors.data /= np.sqrt(np.bincount(row, vectors.data**2))[row] + np.finfo(float).tiny
    return vectors


def sample(size: int) -> Indices:
    """The passages that are the nodes of the graph."""
    nodes = min(size, MAX_NODES)
    return np.arange(nodes) * size // nodes


def links(vectors: "csr_array", nodes: "csr_array", threshold: float) -> Flags:
    """A row for each vector and a column for each node: is their cosine above the threshold?"""
    linked: Flags = (vectors @ nodes.T).toarray() > threshold
    return linked


def linked_sums(
    vectors: "csr_array", nodes: "csr_array", threshold: float, values: Floats
) -> Floats:
    """For each vector, the sum of the values of the nodes that it is linked to."""
    blocks = (vectors[start : start + BLOCK] for start in range(0, vectors.shape[0], BLOCK))
    return np.concatenate([links(block, nodes, threshold) @ values for block in blocks])
