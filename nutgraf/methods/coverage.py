"""Concept coverage: choose the candidates whose concepts, each counted once, weigh the most.

Gillick and Favre 2009, "A Scalable Global Model for Summarization".
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, compress, count, pairwise

import numpy as np

from nutgraf.arrays import Flags, Floats, Indices
from nutgraf.methods.task import REPEAT_SHARE, Budget, Candidate, Task
from nutgraf.text import words
from nutgraf.text.tokens import tokenize

REASON_CONCEPTS = 5


def stems_of(texts: Sequence[str]) -> list[list[str]]:
    """The stems of each text's words."""
    tokens = tokenize("\n".join(texts))
    is_word = tokens[words.is_word]
    stems = tokens[words.stem][is_word].tolist()
    edges = tokens.begin[is_word].searchsorted(np.cumsum([0, *(len(text) + 1 for text in texts)]))
    return [stems[first:stop] for first, stop in pairwise(edges.tolist())]


def pairs_in(stems: Sequence[str]) -> list[str]:
    """A pair of stems is written with a space between them."""
    return list(map(" ".join, pairwise(stems)))


@dataclass(frozen=True)
class Coverage:
    """The problem. `covers` has a row for each candidate and a column for each concept.

    Candidates that `clash` exclude each other. One of the `openers`, if there are any, must be
    chosen. A candidate's `bonus` counts whatever else is chosen. One that is `leaning` needs
    another whose row of `supports` flags it.
    """

    candidates: Sequence[Candidate]
    concepts: Sequence[str]
    weights: Floats
    covers: Flags
    clash: Flags
    words: Indices
    openers: Flags
    bonus: Floats
    budget: Budget
    leaning: Flags | None = None
    supports: Flags | None = None

    def standing(self, supported: Flags | bool) -> Flags:
        """The candidates that need no support, or that have it."""
        free = np.ones(len(self.words), bool) if self.leaning is None else ~self.leaning
        return free | supported

    def supported_by(self, rows: Indices | int) -> Flags | bool:
        return False if self.supports is None else self.supports[rows]

    def value(self, rows: Sequence[int]) -> float:
        return float(self.weights[self.covers[rows].any(0)].sum() + self.bonus[rows].sum())

    def reasons(self, rows: Sequence[int]) -> list[str]:
        """For each of the rows, the heaviest concepts that no row before it has."""
        left, reasons = self.weights, []
        for row in rows:
            earned = left * self.covers[row]
            left = left - earned
            best = np.argsort(-earned, kind="stable")[:REASON_CONCEPTS].tolist()
            reasons.append(", ".join([self.concepts[i] for i in best if earned[i] > 0]))
        return reasons


def coverage_of(
    task: Task,
    candidates: Sequence[Candidate],
    weights: Mapping[str, float],
    budget: Budget,
    repeat_share: float = REPEAT_SHARE,
) -> Coverage:
    """The problem of covering weighted stems and pairs, with no opener and no bonus."""
    # Numbers begin at 1, so that `filter` can drop what is no concept without a loop in Python.
    number_of = dict(zip(weights, count(1))).get
    found = [
        list(filter(None, map(number_of, stems + pairs_in(stems))))
        for stems in stems_of([candidate.rewrite.text for candidate in candidates])
    ]
    covers = np.zeros((len(candidates), len(weights)), bool)
    rows = np.arange(len(found)).repeat(list(map(len, found)))
    covers[rows, np.fromiter(chain.from_iterable(found), np.intp) - 1] = True
    is_covered = np.asarray(covers.any(0))
    return Coverage(
        candidates,
        list(compress(weights, is_covered.tolist())),
        np.fromiter(weights.values(), float)[is_covered],
        covers[:, is_covered],
        task.repeats([candidate.sentence for candidate in candidates], repeat_share),
        np.array([candidate.words for candidate in candidates], np.intp),
        np.zeros(len(candidates), bool),
        np.zeros(len(candidates)),
        budget,
    )
