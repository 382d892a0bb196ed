"""Finds each article's likeliest neighbours through an inverted index, not among all pairs."""

import numpy as np
from scipy import sparse

from nutgraf.arrays import Indices
from nutgraf.stories.vectors import ALL, Matrix, Vectors, rows_of

QUERY_TERMS, INDEXED_TERMS = 20, 40
# A term leads to no more rows than this, so the work grows with the rows and not with the pairs.
MAX_POSTINGS = 64
MIN_PARTIAL_COSINE = 0.015
BLOCK_ROWS = 4096


def neighbours(
    vectors: Vectors, queries: Indices, targets: Indices, count: int
) -> tuple[Indices, Indices]:
    """Pairs of a query and one of the `count` targets that share most of its heaviest terms."""
    whole = vectors.matrix(vectors.values[:, ALL].copy())
    asked = _heaviest(whole[queries], QUERY_TERMS)
    postings = _heaviest(_heaviest(whole[targets], INDEXED_TERMS).T.tocsr(), MAX_POSTINGS)
    found = [np.zeros((2, 0), np.intp)]
    for at in range(0, len(queries), BLOCK_ROWS):
        scores = asked[at : at + BLOCK_ROWS] @ postings
        is_self = queries[at + rows_of(scores.indptr)] == targets[scores.indices]
        scores.data[is_self | (scores.data < MIN_PARTIAL_COSINE)] = 0
        scores.eliminate_zeros()
        best = _heaviest(scores, count)
        found.append(np.stack([queries[at + rows_of(best.indptr)], targets[best.indices]]))
    first, second = np.hstack(found)
    return first, second


def _heaviest(matrix: Matrix, count: int) -> Matrix:
    """The matrix with no more than the `count` largest values of each row."""
    rows = rows_of(matrix.indptr)
    within = np.arange(len(rows)) - matrix.indptr[rows]
    # Positive floats sort as their bits do. Packing the place in too spares a far slower argsort.
    place_bits = int(within.max(initial=0)).bit_length()
    value_bits = min(31, 63 - place_bits - int(matrix.shape[0]).bit_length())
    lightness = (0x7FFFFFFF - matrix.data.astype(np.float32).view(np.int32)) >> (31 - value_bits)
    ordered = np.sort((rows << value_bits | lightness) << place_bits | within)
    top = within < count
    kept = matrix.indptr[rows[top]] + (ordered[top] & (1 << place_bits) - 1)
    starts = np.append(0, np.minimum(np.diff(matrix.indptr), count).cumsum())
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], starts), matrix.shape)
