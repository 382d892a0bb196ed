"""Concept coverage: choose the candidates whose concepts, each counted once, weigh the most.

Gillick and Favre 2009, "A Scalable Global Model for Summarization".
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, compress, count, pairwise, repeat
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Flags, Floats, Indices
from nutgraf.methods.task import REPEAT_SHARE, Budget, Candidate, Task
from nutgraf.text import words
from nutgraf.text.tokens import tokenize

REASON_CONCEPTS = 5


def _stem_stream(texts: Sequence[str]) -> tuple[list[str], Indices]:
    """The stems of all the texts' words, and the edges between the texts."""
    tokens = tokenize("\n".join(texts))
    is_word = tokens[words.is_word]
    edges = tokens.begin[is_word].searchsorted(np.cumsum([0, *[len(text) + 1 for text in texts]]))
    return tokens[words.stem][is_word].tolist(), edges


def stems_of(texts: Sequence[str]) -> list[list[str]]:
    """The stems of each text's words."""
    stems, edges = _stem_stream(texts)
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
    leaning: Flags
    supports: Flags

    @property
    def standing(self) -> Flags:
        """The candidates that need no support."""
        return ~self.leaning

    @property
    def worth(self) -> Floats:
        """The weight that each candidate covers."""
        return self.covers @ self.weights

    def value(self, rows: Sequence[int]) -> float:
        return float(self.weights[self.covers[rows].any(0)].sum() + self.bonus[rows].sum())

    def reasons(self, rows: Sequence[int]) -> list[str]:
        """For each of the rows, the heaviest concepts that no row before it has."""
        covers = self.covers.take(np.array(rows, np.intp), 0)
        earned = self.weights * (covers & (covers.cumsum(0) == 1))
        best = np.argsort(-earned, kind="stable")[:, :REASON_CONCEPTS].tolist()
        sizes = (earned > 0).sum(1).tolist()
        return [
            ", ".join([self.concepts[column] for column in columns[:size]])
            for columns, size in zip(best, sizes, strict=True)
        ]


class Offer(NamedTuple):
    """Some candidates of a task, and the weights of its stems and pairs."""

    task: Task
    candidates: Sequence[Candidate]
    weights: Mapping[str, float]
    budget: Budget


def coverages_of(offers: Sequence[Offer], repeat_share: float = REPEAT_SHARE) -> list[Coverage]:
    """The problems of covering the weights, with no opener, bonus or leaning candidate."""
    problems = []
    for (task, candidates, weights, budget), covers in zip(offers, _covers(offers), strict=True):
        is_covered, size = np.asarray(covers.any(0)), len(candidates)
        problems.append(
            Coverage(
                candidates,
                list(compress(weights, is_covered.tolist())),
                np.fromiter(weights.values(), float, len(weights))[is_covered],
                covers.compress(is_covered, 1),
                task.repeats([candidate.sentence for candidate in candidates], repeat_share),
                np.array([candidate.words for candidate in candidates], np.intp),
                np.zeros(size, bool),
                np.zeros(size),
                budget,
                np.zeros(size, bool),
                np.zeros((size, size), bool),
            )
        )
    return problems


def _covers(offers: Sequence[Offer]) -> list[Flags]:
    """For each offer: which of its candidates have which of its concepts?"""
    heights = np.array([len(offer.candidates) for offer in offers], np.intp)
    widths = np.array([len(offer.weights) for offer in offers], np.intp)
    of_row, of_column = (np.arange(len(offers)).repeat(sizes) for sizes in (heights, widths))
    stems, edges = _stem_stream([form.rewrite.text for each in offers for form in each.candidates])
    names = list(chain.from_iterable([offer.weights for offer in offers]))

    # Stems are numbered from 1. A concept's key has its offer and its two numbers, or one and 0.
    numbers: dict[str, int] = {}
    parts = " ".join(names).split(" ")
    named = np.fromiter(map(numbers.setdefault, parts, count(1)), np.intp, len(parts))
    is_pair = np.fromiter(map(str.count, names, repeat(" ")), np.intp, len(names))
    last, base = (is_pair + 1).cumsum() - 1, len(named) + 2
    keys = (of_column * base + named[last - is_pair]) * base + named[last] * is_pair

    met = np.fromiter(map(numbers.get, stems, repeat(base - 1)), np.intp, len(stems))
    row = np.arange(len(of_row)).repeat(np.diff(edges))
    single = (of_row[row] * base + met) * base
    joins = np.flatnonzero(row[:-1] == row[1:])
    row = np.concatenate([row, row[joins]])
    hits, column = _matches(np.concatenate([single, single[joins] + met[joins + 1]]), keys)

    # The offers' matrices lie one after another in a flat array, each row by row.
    row_starts = np.concatenate([[0], widths[of_row].cumsum()])
    flat = np.zeros(row_starts[-1], bool)
    flat[row_starts[row[hits]] + column - (widths.cumsum() - widths)[of_column[column]]] = True
    ends = (heights * widths).cumsum().tolist()
    return [
        flat[end - height * width : end].reshape(height, width)
        for end, height, width in zip(ends, heights.tolist(), widths.tolist(), strict=True)
    ]


def _matches(wanted: Indices, keys: Indices) -> tuple[Indices, Indices]:
    """Which of the wanted are among the keys, and where."""
    order = keys.argsort()
    ordered = np.append(keys[order], -1)
    places = ordered[:-1].searchsorted(wanted)
    hits = np.flatnonzero(ordered[places] == wanted)
    return hits, order[places[hits]]
