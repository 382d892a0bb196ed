"""Beam search for coverage problems. It takes a fraction of a millisecond for each sentence."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nutgraf.arrays import Flags, Floats, Indices
from nutgraf.methods.coverage import Coverage

MOST_PATHS = 6


@dataclass(frozen=True)
class Beam:
    """Summaries of one number of sentences: a row of `chosen` flags the candidates of each."""

    chosen: Flags
    value: Floats
    words: Indices
    solver: str
    """It is enumeration until a summary has been passed over, and beam from then on."""


def beams(problem: Coverage, width: int, word_price: float) -> Iterator[Beam]:
    """Summaries of one sentence, then of two and so on, while the budget allows.

    Those are kept whose value, less the price of their words, is highest. Weights are whole
    numbers, so that sums are exact and the order of adding them cannot decide a tie.
    """
    size, limit = len(problem.words), problem.budget.words
    is_shared = problem.covers.sum(0) > 1
    shared, weights = problem.covers[:, is_shared], problem.weights[is_shared]
    alone = problem.covers @ problem.weights + problem.bonus
    losses = (shared * weights).T
    chosen = np.zeros((1, size), bool)
    allowed = ~chosen
    standing = problem.standing(False)[None]
    covered = np.zeros((1, len(weights)), bool)
    value, words, is_complete = np.zeros(1), np.zeros(1, np.intp), True
    eligible = problem.openers[None] if problem.openers.any() else standing
    for depth in range(1, (problem.budget.count or size) + 1):
        values = value[:, None] + alone - covered @ losses
        lengths = words[:, None] + problem.words
        cells = np.flatnonzero(eligible & (lengths <= limit) if limit else eligible)
        if not len(cells):
            return
        merit = (values - word_price * lengths).ravel()[cells]
        # A summary can be reached from each of its parts, so more cells than `width` are needed.
        best = cells[np.argsort(-merit, kind="stable")[: width * min(depth, MOST_PATHS)]]
        parent, added = np.divmod(best, size)
        chosen = chosen[parent]
        chosen[np.arange(len(best)), added] = True
        firsts: dict[bytes, int] = {}
        for number, flags in enumerate(chosen):
            firsts.setdefault(flags.tobytes(), number)
        kept = list(firsts.values())[:width]
        is_complete = is_complete and len(best) == len(cells) and len(firsts) <= width
        parent, added, chosen = parent[kept], added[kept], chosen[kept]
        value, words = values[parent, added], lengths[parent, added]
        covered = covered[parent] | shared[added]
        allowed = allowed[parent] & ~problem.clash[added]
        standing = standing[parent] | problem.supported_by(added)
        eligible = allowed & standing
        yield Beam(chosen, value, words, "enumeration" if is_complete else "beam")
