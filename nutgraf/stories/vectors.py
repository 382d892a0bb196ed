"""Signatures as sparse vectors, their means, and their products."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from nutgraf.arrays import Flags, Floats, Indices
from nutgraf.stories import terms
from nutgraf.stories.records import Signature
from nutgraf.stories.sketches import unpack

Matrix = Any

# A term has a value in each view. The first three are unit vectors: of all terms, of names, and of
# the opening, which is the headline with the lead. The next three are shares that add up to 1: of
# the headline's words but its names (NEWS), of those names (SUBJECTS), and of the opening.
ALL, NAMES, TOP, NEWS, SUBJECTS, OPENING, PRESENT = range(7)
# Columns of a pair's products: three cosines, then for each view of shares how much of the first's
# the second has, and the reverse.
COSINES, NEWS_SHARES, SUBJECT_SHARES, OPENING_SHARES = (
    slice(0, 3),
    slice(3, 9, 3),
    slice(4, 9, 3),
    slice(5, 9, 3),
)

# A large day's own frequencies count this much against the background's, and half that at HALF_DAY.
OWN_SHARE = 0.75
HALF_DAY = 60
WEIGHT_POWER, RARITY_POWER = 1.25, 0.85
BURST_WEIGHT = 0.6
HEADLINE_BOOST = 1.2
# A word stays a name if this share of the day's reports that have it take it for one.
NAMED_SHARE = 0.3
# A group's mean forgets terms that are lighter than this, which bounds its size.
MIN_MEAN_WEIGHT = 0.003
BLOCK_PAIRS = 16384


@dataclass(frozen=True)
class Vectors:
    """Row `i` has the terms `columns[starts[i]:starts[i + 1]]`, with their `values` by view."""

    starts: Indices
    columns: NDArray[np.int32]
    values: NDArray[np.float32]
    width: int

    @classmethod
    def of(cls, signatures: Sequence[Signature], models: Path | None = None) -> "Vectors":
        packed = unpack(b"".join(signature.terms for signature in signatures))
        count = len(signatures)
        starts = np.cumsum([0, *(len(signature.terms) // 4 for signature in signatures)])
        rows = rows_of(starts)
        hashes, columns, frequency = np.unique(
            packed >> np.uint32(terms.HASH_SHIFT), return_inverse=True, return_counts=True
        )
        name, headline, lead = (packed & f > 0 for f in (terms.NAME, terms.HEADLINE, terms.LEAD))
        name = _settled_names(name, (np.bincount(rows, lead, count) > 0)[rows], columns)
        # Without a headline, the lead says what an article is about.
        headline |= lead & (np.bincount(rows, headline, count) == 0)[rows]
        own = OWN_SHARE * count / (count + HALF_DAY)
        rarity = (1 - own) * terms.rarity(hashes, models) + own * np.log((count + 1) / frequency)
        worth = rarity**RARITY_POWER * np.exp(BURST_WEIGHT * terms.burstiness(hashes, models))
        weights = (packed & terms.WEIGHT) ** WEIGHT_POWER * worth[columns]
        weights[headline] *= HEADLINE_BOOST
        values = np.ones((len(packed), PRESENT + 1), np.float32)
        squares = weights**2
        for view, mask in (
            (ALL, np.True_),
            (NAMES, name),
            (NEWS, headline & ~name),
            (SUBJECTS, headline & name),
            (OPENING, headline | lead),
        ):
            part = squares * mask
            values[:, view] = part / (np.bincount(rows, part, count) + 1e-9)[rows]
        values[:, COSINES] = np.sqrt(values[:, [ALL, NAMES, OPENING]])
        return cls(starts, columns.astype(np.int32), values, len(hashes) or 1)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def matrix(self, values: NDArray[Any]) -> Matrix:
        return sparse.csr_array((values, self.columns, self.starts), (len(self), self.width))

    def totals(self, values: NDArray[Any]) -> Floats:
        return np.bincount(rows_of(self.starts), values, len(self)).astype(np.float64)

    @cached_property
    def _cells(self) -> Matrix:
        return self.matrix(np.arange(1, len(self.columns) + 1, dtype=np.int32))

    def take(self, rows: Indices) -> "Vectors":
        taken = self._cells[rows]
        return Vectors(taken.indptr, taken.indices, self.values[taken.data - 1], self.width)

    def means(self, groups: Indices, shares: Floats, count: int) -> "Vectors":
        """Each group's mean, so that the product of two groups is their average linkage."""
        rows = rows_of(self.starts)
        cells = groups[rows].astype(np.int64) * self.width + self.columns
        order = np.argsort(cells, kind="stable")
        firsts = np.flatnonzero(np.diff(cells[order], prepend=-1))
        shared = shares[rows[order]].astype(np.float32)
        values = (
            sparse.csr_array(
                (shared, order, np.append(firsts, len(order))), (len(firsts), len(order))
            )
            @ self.values
        )
        kept = values[:, ALL] >= MIN_MEAN_WEIGHT
        rows, columns = np.divmod(cells[order[firsts[kept]]], self.width)
        starts = rows.searchsorted(np.arange(count + 1))
        return Vectors(starts, columns.astype(np.int32), values[kept], self.width)

    def products(self, first: Indices, second: Indices) -> Floats:
        """A row for each pair. Where a term is in only some of a group, it counts by its root."""
        found = np.zeros((len(first), OPENING_SHARES.stop))
        for at in range(0, len(first), BLOCK_PAIRS):
            block = slice(at, at + BLOCK_PAIRS)
            left, right = self._cells[first[block]], self._cells[second[block]]
            # One sparse product finds the shared terms, and a second their cells on the right.
            ours = left.multiply(right.astype(bool))
            theirs = right.multiply(ours.astype(bool))
            one, other = self.values[ours.data - 1], self.values[theirs.data - 1]
            parts = np.hstack(
                [
                    one[:, COSINES] * other[:, COSINES],
                    one[:, NEWS:PRESENT] * np.sqrt(other[:, PRESENT:]),
                    other[:, NEWS:PRESENT] * np.sqrt(one[:, PRESENT:]),
                ]
            )
            cells = np.arange(ours.nnz)
            adder = sparse.csr_array(
                (np.ones(ours.nnz), cells, ours.indptr), (ours.shape[0], ours.nnz)
            )
            found[block] = adder @ parts
        return found


def _settled_names(name: Flags, in_report: Flags, columns: Indices) -> Flags:
    """Whether each term is a name, by the day's use of it: a flash has no text that would tell."""
    uses = np.bincount(columns, in_report)[columns]
    named = np.bincount(columns, in_report & name)[columns]
    return np.where(
        in_report | (uses == 0), name & (named >= NAMED_SHARE * uses), 2 * named >= uses
    )


def rows_of(starts: NDArray[Any]) -> Indices:
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))
